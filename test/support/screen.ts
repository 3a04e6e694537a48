import { onTestFinished } from 'vitest';
import { CLI_PATH, createEnvironment } from './environment.ts';
import { PseudoTerminal, type TerminalOptions } from './pseudo-terminal.ts';
import { createTempDirectory } from './temp-files.ts';

export { KEYS } from './pseudo-terminal.ts';

/** Starts the client with `args` in a pseudo-terminal, and waits until the screen shows `readyText`. */
export async function openScreen(
  args: string[],
  options: TerminalOptions & { home?: string; readyText?: string } = {},
) {
  const { home = createTempDirectory(), readyText = 'Adventure' } = options;
  const env = { ...createEnvironment(home), ...options.env };
  const screen = new PseudoTerminal(process.execPath, [CLI_PATH, ...args], { cwd: home, ...options, env });
  onTestFinished(async () => void (await screen.kill()));
  await screen.waitForText(readyText);
  return screen;
}
