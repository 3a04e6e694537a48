// The expected behaviour of each command is that of GNU gdb 13.
import { expect, it } from 'vitest';
import { UPPERCASE_PROGRAM } from '../../debugger/programs.ts';
import { assembleImage } from '../../support/assembly.ts';
import { createClientDriver } from '../../support/client-driver.ts';

/** Pauses at address 8, inside one call, with r0 = 97 and r1 = 5. */
async function createPausedDriver() {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  await driver.type('/poke 200 "hi" 0 0 0 5 "Hello"', '/break 8', 'abc', '/unbreak', '/set r1 5');
  return driver;
}

it('sends a gdb command name to the game while it waits for input', async () => {
  expect(await (await createClientDriver(UPPERCASE_PROGRAM)).type('b 8')).toContain('B 8\n');
});

it('inspects a waiting adventure in the Debugger tab, and still plays its abbreviations', async () => {
  const driver = await createClientDriver();
  expect(await driver.type('/debug', 'p 1+1', 'x/x 0')).toMatch(/= 2\n.*0: +0x/s);
  expect(driver.turn).toBe(0);
  await driver.type('n');
  expect(driver.turn).toBe(1);
});

it.each([
  ['p r0+1', /r0 \+ 1 = 98 /],
  ['p$r1*2 - 20', /= -10 /],
  ['print 100', /100 = 100 /],
  ['p *100', /= 1\n/],
  ['p 010', /= 8\n/],
  ["p r0 == '='", /= 0\n/],
  ['p/x $r0', /r0 = 0x61\n/],
  ['p/x -1', /= 0xffffffff\n/],
  ['p /t 5', /= 101\n/],
  ['p/c 65', /= 65 'A'\n/],
  ["p r0='b'", /r0: 97 → 98/],
  ['x/s 200', /200: +"hi"\n/],
  ['x/s 205', /205: +"Hello"\n/],
  ['x/4x 200', /200: +0x0068 +0x0069 +0x0000 +0x0000\n/],
  ['x/2hc 200', /104 'h' +105 'i'\n/],
  ['x/2 200', /200: +104 +105\n/],
  ['x 200', /200: +0x0068\n/],
  ['x/d $r0+3', /100: +1\n/],
  ['x/2x 200\nx\nx/1 206', /202: +0x0000 +0x0000\n.*206: +0x0048\n/s],
  ['x/2i $pc', /▶ +8 {2}gt r1 r0 96\n.* 12 {2}jf r1 at_19\n$/],
  ['x/9i 32767', /32767 {2}halt\n$/],
  ['disas', /fn_6:\n.*call fn_22.* 21 {2}ret\n$/s],
  ['disassemble 8,+5', /gt r1.*\n.*jf r1 at_19\n$/],
  ['bt', /#0 +8 in fn_6\n\| #1 +4 in fn_0\n$/],
  ['where 1', /#0 .*\n.*More stack frames/],
  ['f', /#0 +8 in fn_6\n.*▶ +8/],
  ['set $r0 = $r1 + 1', /r0: 97 → 6/],
  ['set var *200 = r0', /200: 104 → 97/],
  ['set $pc = $pc + 4', /pc: 8 → 12/],
  ['set r0 1', /r0: 97 → 1/],
  ['b', /Breakpoint at 8\./],
  ['b if r0 == 99', /Breakpoint at 8 if r0 == 99\./],
  ['break *$r1+1', /Breakpoint at 6\./],
  ['b 19\nb\nclear\nwatch r3\ni b', /> i b\n\| Breakpoint at 19\.\n\| Watching writes to r3.*\n$/],
  ['b 19\nwatch *100\nd\ninfo break', /no breakpoints.*no watchpoints/s],
  ['watch r1\ns\nc', /r1 went from 5 to 1.*r1 went from 1 to 0/s],
  ['watch *100 if r0 == 99\nc', /100 went from 2 to 3/],
  ['i r', /stack depth 1/],
  ['info registers r0', /\| r0 = 97 .*\n$/],
  ['display/x r0\nn 3', /1: r0 = 0x61.*1: r0 = 0x41/s],
  ['si 1+1', /▶ +15/],
  ['until 19', /▶ +19/],
  ['until 25', /▶ +4 /],
  ['advance 25', /▶ +4 /],
  ['fin\nuntil 25', /▶ +4 .*ABC\n/s],
  ['fin\nadvance 25', /▶ +25/],
  ['n\nreverse-stepi', /▶ +12.*▶ +8/s],
])('runs %j as gdb does', async (lines, expected) => {
  const output = await (await createPausedDriver()).type(...lines.split('\n'));
  expect(output).toMatch(expected);
  expect(output).not.toMatch(/^!/m);
});

it('leaves a loop with until', async () => {
  const driver = await createClientDriver(
    assembleImage('in r0\nloop: add r0 r0 -1\njt r0 loop\nnoop\nin r0'),
  );
  expect(await driver.type('/break 6', 'x', 'clear', 'u')).toMatch(/▶ +9 {2}noop\n$/);
});

// biome-ignore format: a table
it.each([
  'c 3', 'd 1', 'back', 'f 1', 'bt full', 'x/4bx 200', 'x/-2 200', 'x/f 200', 'p', 'p/f r0', 'display/i $pc', 'b +2',
  'b 19 if r0 = 1', 'watch r0 + 1', 'watch *r0', 'set pagination off', 'set r0 += 1', 'set fn_6 = 1', 'disas /r',
  'info frame', 'tbreak 19', 'run', 'call fn_6()', 'up', 'p r0; c', 'rwatch r0',
])('reports that %j is not supported, and changes nothing', async (line) => {
  const driver = await createPausedDriver();
  await driver.type('/break 1');
  const getDebuggerState = () => [driver.game.history.currentEntry.snapshot, driver.game.debugMetadata.toJSON()];
  const stateBefore = getDebuggerState();
  expect(await driver.type(line)).toMatch(/^! .*not supported/im);
  expect(getDebuggerState()).toEqual(stateBefore);
});

it('counts a gdb command in a paste as one line', async () => {
  const driver = await createClientDriver();
  await driver.type('/watch r0', 'look', '/unwatch');
  expect(await driver.paste('s\ns\nc\nlook\nxyzzy plugh\nlook')).toMatch(/line 5\b/i);
});
