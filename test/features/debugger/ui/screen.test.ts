import { describe, expect, it } from 'vitest';
import type { Input } from '../../../../src/tui/terminal/keys.ts';
import { UPPERCASE_PROGRAM } from '../../../debugger/programs.ts';
import { createClientDriver } from '../../../support/client-driver.ts';
import { createScreenDriver } from '../../../support/screen-driver.ts';

/** Opens the Debugger tab, paused at address 8 while processing the first input character. */
async function createPausedDebugger(windowSize = {}) {
  const { driver, screen, size, getRows, getText, sendKeys } = await createScreenDriver(
    UPPERCASE_PROGRAM,
    windowSize,
  );
  await driver.type('/break 8', 'a', '/unbreak');
  const sendInput = async (input: Input) => {
    screen.handleInput(input, size);
    await driver.client.workQueue.waitUntilIdle();
  };
  const findText = (text: string) => {
    const row = getRows().findIndex((line) => line.includes(text));
    return { row, column: getRows()[row].indexOf(text) };
  };
  return {
    driver,
    findText,
    text: getText,
    getPcAndBreakpoints: () => [
      driver.game.history.machine.pc,
      [...driver.game.debugMetadata.breakpoints.keys()],
    ],
    press: (name: string, pointer?: { row: number; column: number }) =>
      sendInput({ kind: 'key', key: { name, pointer } }),
    clickText: (text: string) => sendInput({ kind: 'click', ...findText(text) }),
    async type(keys: string) {
      for (const key of keys) await sendKeys(key);
    },
  };
}

describe('keys while paused', () => {
  it.each([
    ['ss', 15, []],
    ['ssb', 12, []],
    ['s\rs\r', 15, []],
    ['s ', 12, [12]],
    ['step 3\r', 19, []],
    ['s 3\r', 19, []],
    ['step 3\r/back 2\r', 12, []],
    ['next \r', 12, []],
    ['next\r', 12, []],
    ['finish\r', 4, []],
    ['c\r', 0, []],
    ['continue\r', 0, []],
    ['b 19\r', 8, [19]],
    ['break fn_22\r', 8, [22]],
    ['bt\r', 8, []],
    ['set r5 1\r', 8, []],
    ['until 21\r', 21, []],
    [' ssR', 8, [8]],
    ['s\r\r\r', 19, []],
    ['step 2\r\r', 21, []],
    ['ssb\r\r', 8, []],
    ['backtrace\r', 8, []],
    ['frame\r', 8, []],
    [' clear\r', 8, []],
    ['b 19\rclear 19\r', 8, []],
    ['b 12\rclear 12\r', 8, []],
  ])('%j leaves pc at %i with breakpoints %j, and no error', async (keys, pc, breakpoints) => {
    const screen = await createPausedDebugger();
    await screen.type(keys);
    expect(screen.getPcAndBreakpoints()).toEqual([pc, breakpoints]);
    expect(screen.driver.turn).toBe(1);
    expect(
      screen.driver.game.history.playerRecord.transcript
        .getEntries()
        .filter(({ source }) => source === 'problem'),
    ).toEqual([]);
  });
});

it('plays a game command that follows the c that ended the turn', async () => {
  const screen = await createPausedDebugger();
  await screen.type('cleave\r');
  expect(screen.text()).toContain('LEAVE');
});

it('removes the output of the c that `clear` reverts', async () => {
  const screen = await createPausedDebugger();
  const { transcript } = screen.driver.game.history.playerRecord;
  const expectedEntries = [...transcript.getEntries(), { source: 'player', text: 'clear' }];
  await screen.type(' clear\r');
  expect(transcript.getEntries().slice(0, -1)).toEqual(expectedEntries);
});

it('keeps the condition of a breakpoint that the space in `s 2` toggled', async () => {
  const screen = await createPausedDebugger();
  await screen.driver.type('/break 12 if r0 == 5');
  await screen.type('s 2\r');
  expect(await screen.driver.type('/break')).toContain('12 if r0 == 5');
});

it('shows displays, an incomplete line of output and hexadecimal numbers in the panes', async () => {
  const screen = await createPausedDebugger();
  await screen.driver.type('/display r0 + 1', '/until 21');
  expect(screen.text()).toMatch(/─ Display.*\n.*1: r0 \+ 1 = 66/);
  expect(screen.text()).toMatch(/^ A +│.*\n─+┴/m);
  await screen.driver.type('/settings hex on');
  for (const expected of [
    /▶0x0015 {2}ret/,
    /r2 0x0001/,
    /│ 0x0004 {2}call/,
    /│ 0x\w{4}: (0x\w{4}.){3} \S{3}\n/,
  ])
    expect(screen.text()).toMatch(expected);
});

it('shows the result of /disasm in one pane only', async () => {
  const screen = await createPausedDebugger({ width: 100, height: 40 });
  await screen.driver.type('/disasm fn_22');
  expect(screen.text().match(/wmem var_100/g)).toHaveLength(1);
});

it('discards a pending b after the selection or the machine state changes', async () => {
  const screen = await createPausedDebugger();
  await screen.type('ssb');
  await screen.press('down');
  await screen.type(' ');
  expect(screen.getPcAndBreakpoints()).toEqual([12, [15]]);

  await screen.type('b');
  await screen.driver.type('/until 21');
  await screen.driver.type('/unbreak', '/until 21');
  await screen.type(' ');
  expect(screen.getPcAndBreakpoints()).toEqual([21, [21]]);
});

it('saves a breakpoint that Space sets', async () => {
  const screen = await createPausedDebugger();
  await screen.type(' /quit\r');
  const driver = await createClientDriver(UPPERCASE_PROGRAM, { home: screen.driver.home });
  expect(await driver.type('/break')).toContain('Breakpoint at 8.');
});

it.each(['step 3', 's 3'])('reports no breakpoint for the space in `%s`', async (line) => {
  const screen = await createPausedDebugger();
  await screen.type(`${line}\r`);
  expect(screen.text()).not.toContain('Breakpoint at 12');
});

it('treats b as text input when there is no instruction to step back over', async () => {
  const screen = await createPausedDebugger();
  await screen.driver.type('/set r5 1');
  await screen.type('b 19\r');
  expect(screen.getPcAndBreakpoints()).toEqual([8, [19]]);
  expect(screen.text()).not.toContain('limit of reverse stepping');
});

it('selects a clicked row without scrolling, and runs to it on Enter', async () => {
  const screen = await createPausedDebugger();
  const positionBefore = screen.findText('out r0');
  await screen.clickText('out r0');
  expect(screen.findText('out r0')).toEqual(positionBefore);
  await screen.type('\r');
  expect(screen.text()).toMatch(/▶ +19: out r0/);
});

it('navigates to a call target and a variable with Right, and back with Left', async () => {
  const screen = await createPausedDebugger();
  for (const key of ['up', 'right']) await screen.press(key);
  expect(screen.text()).toContain('Code · fn_22');
  await screen.press('right');
  expect(screen.text()).toMatch(/var_100:.*\n +100 {2}\.word 1/);
  for (const key of ['left', 'left']) await screen.press(key);
  await screen.type(' ');
  expect(screen.getPcAndBreakpoints()).toEqual([8, [6]]);
});

it('selects an address that is clicked in command output', async () => {
  const screen = await createPausedDebugger();
  await screen.driver.type('/xref 100');
  await screen.clickText('29  fn_22');
  await screen.type(' ');
  expect(screen.getPcAndBreakpoints()).toEqual([8, [29]]);
});

it('scrolls the Memory pane with keys, and with the wheel over it', async () => {
  const screen = await createPausedDebugger();
  const getFirstMemoryAddress = () => Number(/─ Memory.*\n.*│ +(\d+):/.exec(screen.text())[1]);
  await screen.driver.type('/peek 100');
  await screen.type(']');
  expect(getFirstMemoryAddress()).toBeGreaterThan(100);
  await screen.type('[');
  await screen.press('wheelup', screen.findText('Memory'));
  expect(getFirstMemoryAddress()).toBe(91);
});

it.each([1, 2, 5, 13, 40])('renders in a window %i rows high, at both ends of memory', async (height) => {
  const screen = await createPausedDebugger({ width: height * 4, height });
  for (const line of ['/disasm 32767', '/disasm 0', '/poke 32767 21', '/set pc 32767', '/step']) {
    await screen.driver.type(line);
    for (const key of ['down', 'tab', 'up', 'wheeldown', 'right']) await screen.press(key);
    expect(screen.text().split('\n')).toHaveLength(height);
  }
  expect(await screen.driver.type('/regs')).toContain('pc 32768');
});
