import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { assembleImage } from '../support/assembly.ts';
import { adventure } from '../support/bundled.ts';
import { CLI_PATH, createEnvironment, isUnix } from '../support/environment.ts';
import { encodeClick, PseudoTerminal } from '../support/pseudo-terminal.ts';
import { KEYS, openScreen } from '../support/screen.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

const openBundledGame = (options = {}) => openScreen([], { readyText: 'codes 2/7', ...options });
const waitForPromptText = (screen, text: string) =>
  screen.waitForText(() => screen.lines.at(-2).trimEnd() === ` > ${text}`.trimEnd());

describe('the adventure tab', () => {
  it('shows the game and every pane at 80×24, also under CI', async () => {
    const screen = await openBundledGame({ env: { CI: 'true' } });
    for (const expectedText of [
      'MONAD',
      'Debugger',
      '─ Map ─',
      '─ Inventory ─',
      '─ Registers ─',
      'r7 ',
      'pc ',
      'The Quay',
      'bundled game',
    ]) {
      expect(screen.text).toContain(expectedText);
    }
    expect(screen.text).not.toContain('What do you do?');
    screen.sendKeys('take tablet\r');
    await screen.waitForText(/─ Inventory ─+\n.*│ tablet/);
  });

  it('shows progress for a long turn, undoes it on Esc, and can stop it in the debugger', async () => {
    const screen = await openScreen([createTempFile('p.bin', assembleImage('in r0\nloop: jmp loop'))]);
    screen.sendKeys('x\r');
    await screen.waitForText('Running');
    screen.sendKeys(KEYS.escape);
    await screen.waitForText(/turn 0.*undid "x"/s);
    screen.sendKeys(`x\r${KEYS.f3}`);
    await screen.waitForText('stop here');
    screen.sendKeys(KEYS.escape);
    await screen.waitForText(/stopped.*▶ +2: jmp at_2/s);
  });

  it('copies a code that is clicked', async () => {
    const screen = await openBundledGame();
    const [code] = adventure.codes;
    const row = screen.lines.findIndex((text) => text.includes(code));
    screen.sendKeys(encodeClick(screen.lines[row].indexOf(code) + 1, row + 1));
    await screen.waitForText('clipboard');
    expect(screen.rawOutput).toContain(`\x1b]52;c;${btoa(code)}\x07`);
  });
});

describe('the prompt', () => {
  it('repaints only its own row during editing', async () => {
    const screen = await openBundledGame();
    const initialLength = screen.rawOutput.length;
    screen.sendKeys('x');
    await waitForPromptText(screen, 'x');
    expect(screen.rawOutput.length - initialLength).toBeLessThan(100);
    screen.sendKeys(`ake tablt${KEYS.left}e${KEYS.home}${KEYS.delete}t${KEYS.end}!${KEYS.backspace}`);
    await waitForPromptText(screen, 'take tablet');
    expect(screen.rawOutput).not.toContain('\x1b[2J');
  });

  it.each(isUnix ? ['SIGHUP', 'SIGKILL'] : [undefined])(
    'restores the input history and the game after %s',
    async (signal) => {
      const home = createTempDirectory();
      const firstScreen = await openBundledGame({ home });
      firstScreen.sendKeys('north\r');
      await firstScreen.waitForText('turn 1');
      const listWrittenFiles = () =>
        readdirSync(home, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
      const hasFileWithText = (namePattern: RegExp, text: string) =>
        listWrittenFiles().some(
          (file) =>
            namePattern.test(file.name) &&
            readFileSync(join(file.parentPath, file.name), 'utf8').includes(text),
        );
      if (signal !== 'SIGHUP')
        await expect
          .poll(
            () => hasFileWithText(/^settings.json$/, 'north') && hasFileWithText(/\.save$/, 'Harbour Floor'),
            {
              timeout: 10_000,
            },
          )
          .toBe(true);
      await firstScreen.kill(signal);
      const secondScreen = await openScreen([], { home, readyText: 'Resumed' });
      expect(secondScreen.text).toContain('== Harbour Floor ==');
      secondScreen.sendKeys(KEYS.up);
      await waitForPromptText(secondScreen, 'north');
    },
  );
});

it('steps through a turn in the debugger with single keys', async () => {
  const source = 'read: in r0\ncall twice\njmp read\ntwice: add r1 r0 r0\nret';
  const screen = await openScreen([createTempFile('p.bin', assembleImage(source))]);
  screen.sendKeys(encodeClick(30, 1));
  await screen.waitForText('waiting for a command');
  screen.sendKeys(`${KEYS.down}${KEYS.right} a\r`);
  await screen.waitForText(/4 +call fn_6 at 2.*●▶ +6 +add r1 r0 r0/s);
  screen.sendKeys('s');
  await screen.waitForText(/r1 +194\*.*▶ +10 +ret/s);
  screen.sendKeys('b');
  await screen.waitForText(/r1 +0\*.*▶ +6 +add/s);
});

describe('the terminal', () => {
  it.each([
    ['/quit', (screen) => screen.sendKeys('/quit\r')],
    ['Ctrl-C', (screen) => screen.sendKeys(KEYS.ctrlC)],
    ['Ctrl-D', (screen) => screen.sendKeys(KEYS.ctrlD)],
    ...(isUnix ? ['SIGTERM', 'SIGHUP'] : []).map((signal) => [signal, (screen) => screen.kill(signal)]),
  ])('is restored after %s', async (_, triggerExit) => {
    const screen = await openBundledGame();
    triggerExit(screen);
    await screen.exited;
    const { buffer, modes } = screen.emulator;
    expect([
      buffer.active.type,
      modes.mouseTrackingMode,
      modes.bracketedPasteMode,
      modes.wraparoundMode,
    ]).toEqual(['normal', 'none', false, true]);
  });

  it.runIf(isUnix)('is restored after a crash, with the error message visible', async () => {
    const crashScriptPath = createTempFile(
      'crash.cjs',
      "process.on('SIGUSR2', () => { throw new Error('injected failure'); });",
    );
    const screen = await openBundledGame({ env: { NODE_OPTIONS: `--require ${crashScriptPath}` } });
    expect(await screen.kill('SIGUSR2')).toBe(1);
    expect([screen.emulator.buffer.active.type, screen.text.trim()]).toEqual([
      'normal',
      expect.stringMatching(/^synacor: .*injected failure\n/),
    ]);
  });

  it.runIf(isUnix)('is restored on Ctrl-Z, and returns to full-screen mode on resume', async () => {
    const home = createTempDirectory();
    const bash = new PseudoTerminal('bash', ['--norc', '-i'], { cwd: home, env: createEnvironment(home) });
    bash.sendKeys(`"${process.execPath}" "${CLI_PATH}"\r`);
    await bash.waitForText('The Quay');
    bash.sendKeys('\x1a');
    await bash.waitForText('Stopped');
    bash.sendKeys('fg\r');
    await bash.waitForText('The Quay');
    bash.sendKeys('n\r');
    expect(await bash.waitForText('turn 1')).toContain('Harbour Floor');
    await bash.kill('SIGHUP');
  });

  it('receives no colour under NO_COLOR, and only ASCII with the ascii setting', async () => {
    const screen = await openBundledGame({ env: { NO_COLOR: '1' } });
    screen.sendKeys('n\r/settings ascii on\r/settings mouse off\r');
    await screen.waitForText(/mouse +off/);
    expect(screen.text).toMatch(/^[\n -~]+$/);
    expect(screen.rawOutput).not.toMatch(/[[;]3\d[;m]/);
    expect(screen.emulator.modes.mouseTrackingMode).toBe('none');
  });
});
