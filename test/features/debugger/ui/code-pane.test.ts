import { describe, expect, it, vi } from 'vitest';
import { UPPERCASE_PROGRAM } from '../../../debugger/programs.ts';
import { createScreenDriver } from '../../../support/screen-driver.ts';
import { createTempFile } from '../../../support/temp-files.ts';

const [UP_KEY, DOWN_KEY, RIGHT_KEY, LEFT_KEY] = [...'ABCD'].map((letter) => `\x1b[${letter}`);

describe('decompiled code', () => {
  async function createDecompiledScreen() {
    const screen = await createScreenDriver(UPPERCASE_PROGRAM, { width: 100, height: 40 });
    await screen.driver.type('/break 6', 'a', '/unbreak');
    await screen.sendKeys('\t');
    await vi.waitFor(() => expect(screen.getText()).toContain('function fn_6('));
    return screen;
  }

  it('marks the current line while stepping, and switches back with Tab', async () => {
    const { getText, sendKeys } = await createDecompiledScreen();
    expect(getText()).toMatch(/▶ +6 .*fn_22\(/);
    expect(await sendKeys('s')).toMatch(/Code · fn_22.*▶ +22 /s);
    expect(await sendKeys('\t')).toMatch(/▶ +22 {2}rmem r2 var_100/);
  });

  it('follows a call, and returns to it', async () => {
    const { sendKeys } = await createDecompiledScreen();
    expect(await sendKeys(RIGHT_KEY)).toContain('function fn_22(');
    expect(await sendKeys(LEFT_KEY)).toContain('function fn_6(');
  });

  it('sets a breakpoint on a clicked line, stops there, and removes every breakpoint of the line', async () => {
    const { driver, sendKeys, clickText } = await createDecompiledScreen();
    await clickText('r0 > 96');
    expect(await sendKeys(' ')).toMatch(/● +8 .*r0 > 96/);
    expect(await sendKeys('c')).toMatch(/●▶ +8 .*r0 > 96/);
    await driver.type('/break 12');
    await sendKeys(' ');
    expect(driver.game.debugMetadata.breakpoints.size).toBe(0);
  });

  it('shows data as assembly', async () => {
    const { driver, getText } = await createDecompiledScreen();
    await driver.type('/disasm 100');
    expect(getText()).toContain('var_100:');
  });
});

describe('source', () => {
  const commentLines = Array.from({ length: 30 }, (_, index) => `; remark ${index}`);
  const source = [
    'LIMIT = 2 * 5',
    'main:\tin r0 ; read one',
    "\tADD r0, r0, ';'",
    '\tcall helper',
    '\tjmp data',
    ...commentLines,
    'helper: out "ab"',
    '\tret',
    'data: .word 21 99',
  ].join('\r\n');

  async function createSourceScreen() {
    const screen = await createScreenDriver(createTempFile('p.asm', source));
    await screen.driver.type('/break p.asm:3', 'x', '/unbreak');
    return screen;
  }

  it('is shown as written, with line numbers and the current line', async () => {
    const { getText } = await createSourceScreen();
    expect(getText()).toMatch(
      /Code · p\.asm:3.*\n +1 LIMIT = 2 \* 5 .*\n +2 main: {3}in r0 ; read one .*\n +▶ +3 {9}ADD r0, r0, ';' /,
    );
  });

  it('follows a call, and sets a breakpoint', async () => {
    const { sendKeys } = await createSourceScreen();
    await sendKeys(DOWN_KEY + RIGHT_KEY);
    expect(await sendKeys(' ')).toMatch(/● +36 helper: out "ab"/);
    expect(await sendKeys(LEFT_KEY)).toContain('p.asm:4 ');
    expect(await sendKeys('c')).toMatch(/●▶ +36 helper/);
  });

  it('scrolls through a comment that is taller than the pane', async () => {
    const { sendKeys } = await createSourceScreen();
    expect(await sendKeys(DOWN_KEY.repeat(18))).toMatch(/p\.asm:21 .*21 ; remark 15/s);
    expect(await sendKeys(UP_KEY.repeat(30))).toContain('p.asm:1 ');
  });

  it('marks a patched line, and shows memory after a jump into data', async () => {
    const { driver, getText } = await createSourceScreen();
    await driver.type('/patch main+6 jmp data');
    expect(getText()).toContain('call helper (now jmp data)');
    await driver.type('/step 2');
    expect(getText()).toMatch(/▶ +15: noop/);
  });
});
