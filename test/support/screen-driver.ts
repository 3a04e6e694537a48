import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { Screen } from '../../src/app/screen.tsx';
import { readInput } from '../../src/tui/terminal/keys.ts';
import { createClientDriver } from './client-driver.ts';
import { encodeClickOnText } from './pseudo-terminal.ts';

/** Creates an in-process driver for the full-screen UI, which is much faster than a pseudo-terminal. */
export async function createScreenDriver(
  source?: string | Uint16Array,
  { home = undefined, width = 80, height = 24 } = {},
) {
  const driver = await createClientDriver(source, { frontEnd: 'screen', home });
  const screen = new Screen(driver.client);
  const size = { width, height };
  const input = new PassThrough();
  readInput(input, (event) => screen.handleInput(event, size));
  function getRows() {
    // The debugger's first frame precedes its analysis.
    if (driver.client.tab.id === 'debugger') screen.renderFrame(size);
    return screen.renderFrame(size).rows.map((row) => stripVTControlCharacters(row).trimEnd());
  }
  const getText = () => getRows().join('\n');

  /** Sends `bytes` as terminal input, and returns the screen text once the work queue is idle. */
  async function sendKeys(bytes: string) {
    if (bytes === '\x1b') screen.handleInput({ kind: 'key', key: { name: 'escape' } }, size);
    else input.emit('data', bytes);
    await driver.client.workQueue.waitUntilIdle();
    return getText();
  }

  return {
    driver,
    screen,
    size,
    getRows,
    getText,
    sendKeys,
    getPromptText: () => getRows().at(-2).slice(' > '.length),
    clickText: (text: string) => sendKeys(encodeClickOnText(getRows(), text)),
  };
}
