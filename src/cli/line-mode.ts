import { once } from 'node:events';
import type { Client } from '../client/client.ts';
import { removeBoxDrawing, toAscii } from '../common/ascii.ts';
import { allowsDrawings } from '../features/feature-context.ts';
import { PlainTextFormatter } from '../game/plain-writer.ts';
import { readInputLines } from './input-lines.ts';

/** Delay before the prompt is printed. Pasted lines arrive at shorter intervals, so no prompt appears between them. */
const PROMPT_DEBOUNCE_MS = 10;

/** Runs `client` in line mode, without cursor movement, until standard input ends. */
export async function openLineMode(client: Client): Promise<void> {
  const { stdout } = process;
  const isInteractive = client.frontEnd.isInteractive;
  const formatter = new PlainTextFormatter();
  /** A line that the terminal has already echoed. */
  let echoedLine: string | undefined;
  let outputBuffer = '';
  let promptTimer: NodeJS.Timeout | undefined;

  // A command's output is buffered into one write, which is much faster than one write per entry.
  function flushOutput(): void {
    if (outputBuffer !== '') stdout.write(outputBuffer);
    outputBuffer = '';
  }

  client.on('entry', (entry) => {
    const text = formatter.formatEntry(
      'lines' in entry && !allowsDrawings(client)
        ? { ...entry, lines: removeBoxDrawing(entry.lines) }
        : entry,
    );
    if (entry.source === 'player' && entry.text === echoedLine) echoedLine = undefined;
    else outputBuffer += client.settings.values.ascii && 'lines' in entry ? toAscii(text) : text;
  });
  client.on('change', flushOutput).prependListener('quit', flushOutput);

  if (isInteractive) {
    process.on('SIGINT', () =>
      client.workQueue.isBusy ? client.workQueue.interrupt() : client.requestQuit(),
    );
    for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
  }

  async function printPrompt(): Promise<void> {
    promptTimer = undefined;
    await client.endBatch();
    if (!client.hasQuit) stdout.write('> ');
  }

  await client.workQueue.waitUntilIdle();
  if (isInteractive) await printPrompt();
  for await (const text of readInputLines()) {
    clearTimeout(promptTimer);
    if (isInteractive && stdout.isTTY) echoedLine = text.trim();
    // A line that arrives before the prompt is printed is part of a paste.
    await client.submit(text, promptTimer !== undefined);
    if (isInteractive) promptTimer = setTimeout(printPrompt, PROMPT_DEBOUNCE_MS);
    if (stdout.writableNeedDrain) await once(stdout, 'drain');
  }
  await client.endBatch();
  const { status, currentEntry } = client.game.history;
  const hasBootTimedOut =
    status.kind === 'budget' && currentEntry.turn === 0 && !currentEntry.replay && currentEntry.isOrigin;
  if (status.kind === 'fault' || hasBootTimedOut) process.exitCode = 1;
  if (isInteractive) stdout.write('\n');
  client.quit();
}
