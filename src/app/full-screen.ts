import type { Client } from '../client/client.ts';
import { APP_KEYS } from '../features/global-keys.ts';
import { dispatchKey, type KeyHandlers } from '../tui/key-handlers.ts';
import { type Input, readInput } from '../tui/terminal/keys.ts';
import { Terminal } from '../tui/terminal/terminal.ts';
import { Screen } from './screen.tsx';

/** Interval between frames while a task is running, which limits the time spent on rendering. */
const BUSY_FRAME_INTERVAL_MS = 80;

/**
 * By default V8 lets the heap grow to 4 times its live size between collections. Repeated loads of a long game then
 * leave 100 MB of garbage resident.
 */
const HEAP_GROWTH_FLAG = '--heap-growing-percent=50';
/** Importing `node:v8` would delay the first frame, and a changed flag invalidates the bytecode of Node's own modules. */
const HEAP_GROWTH_FLAG_DELAY_MS = 500;

/** Connects `client` to the terminal until the process exits. */
export function openFullScreen(client: Client): void {
  const screen = new Screen(client, scheduleFrame);
  let isFrameScheduled = false;
  let busyTimer: NodeJS.Timeout | undefined;

  function drawFrame(): void {
    isFrameScheduled = false;
    clearTimeout(busyTimer);
    busyTimer = undefined;
    terminal.drawFrame(screen.renderFrame(terminal.size), client.settings.values.mouse);
  }

  /** Coalesces all changes in one event loop iteration into one frame. */
  function scheduleFrame(): void {
    if (!isFrameScheduled) setImmediate(drawFrame);
    isFrameScheduled = true;
  }

  const processKeyHandlers: KeyHandlers<typeof APP_KEYS> = {
    quit: () => (client.workQueue.progress ? client.workQueue.interrupt() : client.requestQuit()),
    // Like EOF on piped input, Ctrl-D lets the queued lines finish.
    endInput: quitWhenIdle,
    suspend: () => terminal.suspend(),
    redraw: () => terminal.refresh(),
  };

  function handleInput(input: Input): void {
    const isTyping = screen.prompts.active.text !== '';
    const isHandled = input.kind === 'key' && dispatchKey(APP_KEYS, processKeyHandlers, input.key, isTyping);
    if (!isHandled) screen.handleInput(input, terminal.size);
    scheduleFrame();
  }

  function quitWhenIdle(): void {
    if (client.workQueue.progress) client.workQueue.interrupt();
    client.workQueue.waitUntilIdle().then(() => client.requestQuit());
  }

  const terminal = new Terminal(scheduleFrame);
  readInput(process.stdin, handleInput);
  client.on('copy', (text) => terminal.copyToClipboard(text));
  // All lines of a paste are queued at once, so the batch ends when the queue is empty.
  client.on('change', () => client.workQueue.isBusy || client.endBatch());
  client.on('change', () => {
    if (client.workQueue.isBusy) busyTimer ??= setTimeout(drawFrame, BUSY_FRAME_INTERVAL_MS);
    else scheduleFrame();
  });
  setTimeout(
    async () => (await import('node:v8')).setFlagsFromString(HEAP_GROWTH_FLAG),
    HEAP_GROWTH_FLAG_DELAY_MS,
  ).unref();
  process.on('exit', () => {
    screen.prompts.history.flush();
    if (client.game.autosave.hasFailed)
      console.error('synacor: the last autosave failed, so your latest turns were not saved.');
  });
}
