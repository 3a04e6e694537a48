import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { debugMetadataSchema } from '../../../src/debugger/debug-metadata.ts';
import { ENCRYPTED_TEXT_PROGRAM, UPPERCASE_PROGRAM } from '../../debugger/programs.ts';
import { assembleImage } from '../../support/assembly.ts';
import { adventure } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { runCli } from '../../support/command-line.ts';
import { createTempDirectory, createTempFile } from '../../support/temp-files.ts';

const getPc = (driver) => driver.game.history.machine.pc;

describe('arguments', () => {
  it.each([
    ['/peek nowhere', 'not a label or a number'],
    ['/peek 40000', 'out of range'],
    ['/comment 40000 x', 'from 0 to 32767'],
    ['/set r8 1', 'r0 to r7'],
    ['/set r0 32768', 'out of range'],
    ['/poke 32775 1 2', 'past the last register'],
    ['/poke ,', 'Usage: /poke'],
    ['/break 2 when r0', 'Expected if, not "when r0"'],
    ['/label 5 r1', "not a register's name"],
    ['/unbreak 9', 'no breakpoint at 9'],
    ['/peek -1', 'out of range'],
    ["/set r0 'ab'", 'not one byte'],
    ['/break 2 if 100 = 5', 'is always false. To read the word that is stored there, write if [100] = 5'],
    ['/break 2 if r0 < 0', 'is always false'],
    ['/break 2 if r1 != r1', 'is always false'],
    ['/break ""', 'between the quotes'],
    ['/break 2 if r0 = 1 &&', 'Expected a value'],
    ['/break some words', 'put it alone in quotes'],
    ['/watch 9..3', 'Invalid range'],
    ['/patch 2 set r0', 'set takes 2 operands, not 1.'],
    ['/patch 2 ;', 'nothing to write'],
    ['/patch 32767 out 1', 'past the end of memory'],
    ['/comment 5', 'no comment at 5'],
    ['/step', 'waiting for a command'],
  ])('rejects %s', async (line, expectedMessage) => {
    expect(await (await createClientDriver(UPPERCASE_PROGRAM)).type(line)).toContain(expectedMessage);
  });

  it('reports when a label is reassigned from another address', async () => {
    expect(await (await createClientDriver(UPPERCASE_PROGRAM)).type('/label 5 a', '/label 9 a')).toContain(
      'and 5 no longer is',
    );
  });

  it('parses values in assembler syntax', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type(
      '/label 22 Tally',
      `/set r1 'A'; /set r2 -1; /poke 200 ';' ' ' "a;b" tally+1 fn_6 -2 r0 0b11`,
    );
    const { memory, registers } = driver.game.history.machine;
    expect([...registers.subarray(1, 3)]).toEqual([65, 32767]);
    expect([...memory.subarray(200, 210)]).toEqual([59, 32, 97, 59, 98, 23, 6, 32766, 32768, 3]);
  });
});

describe('/patch', () => {
  it('assembles in place, as one undo step', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    expect(await driver.type("/patch 8 jmp over; out ';'; over: out '!'; ret", 'a')).toContain('!!');
    expect(await driver.type('/undo 2', 'a')).toContain('A\n');
  });

  it.each([
    ['8 eq r1 r0 97', /→ [\d ]+\n$/],
    ['8 set r0 6; out r0', /overruns "jf r1 19" at 12, and leaves 2 words of it\. That would run next/],
    ['6 set r0 6; ret', /overruns "gt r1 r0 96" at 8, and leaves 2 words of it\.\n/],
    ['9 noop', /starts in the middle of "gt r1 r0 96" at 8/],
    ['15 out "abc"', /covers at_19/],
  ])('reports the instructions that /patch %s overwrites', async (patch, expectedWarning) => {
    expect(await (await createClientDriver(UPPERCASE_PROGRAM)).type(`/patch ${patch}`)).toMatch(
      expectedWarning,
    );
  });
});

describe('breakpoints and watchpoints', () => {
  it('breaks only when the condition is true', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/break 19 if r0 = 67', 'abcd');
    expect(await driver.type('/regs')).toMatch(/r0 +67\*.*r2 +3\*/);
    expect(await driver.type('/continue')).toContain('ABCD\n');
  });

  it('reports a write with both values and its instruction, and a read before it happens', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    expect(await driver.type('/watch 100', 'a')).toContain(
      '100 went from 0 to 1, by "wmem var_100 r2" at 29',
    );
    expect(await driver.type('/unwatch', '/watch read 100', '/continue')).toContain(
      'at 22 in fn_22, which is about to read 100 = 1',
    );
  });

  it('reads memory in a condition, directly or through a register', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/label 100 letters', '/break 19 if [letters] = 2', 'abc');
    expect(await driver.type('/regs')).toMatch(/r0 +66/);
    await driver.type('/set r5 letters', '/break 19 if [r5] > 2', '/continue');
    expect(await driver.type('/regs')).toMatch(/r0 +67/);
  });

  it('matches a text breakpoint regardless of whitespace, and across pauses', async () => {
    const driver = await createClientDriver(ENCRYPTED_TEXT_PROGRAM);
    await driver.type('/break "SESAME bye"', '/break 10', '');
    expect(await driver.type('/continue')).toContain('Stopped at 16 in fn_0, having printed: Bye');
    expect(await driver.type('/unbreak "sesame bye"', '/unbreak 10', '/continue', '')).not.toContain(
      'Stopped',
    );
  });

  it.each(['98..102', '98-102', '98 102'])('watches the range %s', async (range) => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    expect(await driver.type(`/watch ${range}`, 'a')).toMatch(/writes to 98\.\.102.*100 went from 0 to 1/s);
    expect(await driver.type('/unwatch 100', '/continue')).toMatch(
      /Removed the watchpoint at 98\.\.102.*A\n/s,
    );
  });

  it.each([
    ['98..100', true],
    ['100..102', true],
    ['98..99', false],
    ['101..102', false],
  ])('includes both ends of the range %s', async (range, isHit) => {
    for (const access of ['read', 'write']) {
      const driver = await createClientDriver(UPPERCASE_PROGRAM);
      expect((await driver.type(`/watch ${access} ${range}`, 'a')).includes('Stopped')).toBe(isHit);
    }
  });

  it.each([
    ['/break 19 if r0 > 65 && ([100] % 2 == 1 || r0 == -1)', 3],
    ['/watch 100 if old + new == 7', 4],
    ['/watch 90..110 if new > 1', 2],
    ["/watch read 100 if r0 == 'c'", 2],
  ])('stops for %s when the counter is %i', async (line, expectedCount) => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    expect(await driver.type(line, 'abcde')).toContain('Stopped');
    expect(driver.game.history.machine.memory[100]).toBe(expectedCount);
  });

  it('stops at a condition that cannot be evaluated, and names the cause', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    expect(await driver.type('/break 19 if r0 / r5', 'a')).toContain('"r0 / r5" failed. Division by zero.');
  });

  it('loads the conditions of earlier releases', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    const breakpoints = [
      [2, null],
      [6, { left: { at: 32768 }, comparison: '!=', right: 0 }],
      [19, { left: { at: 100 }, comparison: '=', right: 32770 }],
    ];
    driver.game.debugMetadata.merge(
      debugMetadataSchema.parse({ labels: [], breakpoints, writes: [], reads: [] }),
    );
    expect(await driver.type('/break')).toMatch(/at 2\.\n.*6 if \[r0\] != 0\.\n.*19 if \[100\] = r2\./);
  });

  it('saves comments, text breakpoints, watched ranges and conditions with the game', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    const listCommands = ['/break', '/watch', '/comment'];
    await driver.type(
      '/break 2 if [r0] != 3',
      '/break "zz"',
      '/watch read 200..300',
      '/watch r3 if new != old',
      '/comment 6 loud',
      '/save a',
    );
    const secondDriver = await createClientDriver(UPPERCASE_PROGRAM, {
      home: driver.home,
      frontEnd: 'piped',
    });
    await secondDriver.type('/load a');
    const expectedOutput = await driver.type(...listCommands);
    expect(expectedOutput).toMatch(/\[r0\] != 3.*"zz".*200\.\.300.*r3 if new != old.*loud/s);
    expect(await secondDriver.type(...listCommands)).toBe(expectedOutput);
  });

  it('limits a turn to a tenth of the instruction budget when a breakpoint is set', async () => {
    const driver = await createClientDriver(assembleImage('in r0\nloop: jmp loop'), { frontEnd: 'piped' });
    Object.assign(driver.game.options, { turnInstructionLimit: 2_000_000 });
    expect(await driver.type('/break 100', 'x')).toContain('more than 200,000 instructions');
  });

  it('stops at a breakpoint on the first instruction', async () => {
    const driver = await createClientDriver(assembleImage('out "hi"\nin r0'));
    expect(await driver.type('/break 0', '/restart')).toContain('breakpoint at 0');
    expect(await driver.type('/continue')).toContain('hi');
  });

  it('records the codes and exits of a turn that pauses midway or at its last instruction', async () => {
    const driver = await createClientDriver();
    await driver.type(`/break ${getPc(driver)}`, '/restart', '/unbreak');
    expect([driver.room, driver.codes.length]).toEqual(['The Quay', 2]);

    await driver.type(`/watch ${adventure.getAddress('here')}`, 'north', '/unwatch', '/continue');
    expect(driver.game.history.playerRecord.roomGraph.toJSON().rooms[0].exits[0].to).toHaveLength(1);
  });

  it('does not trigger watchpoints in cloned machines', async () => {
    const driver = await createClientDriver();
    await driver.type('/watch r0', '/watch read r1');
    expect(await driver.type('/hint', '/codes', '/solve all show')).not.toContain('Stopped');
  });

  it('rejects game input while paused mid-turn, and supports save, load and undo', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/break 19 if r0 = 66', 'abc', '/save middle');
    expect(await driver.type('more')).toContain('stopped in the middle of a turn');
    expect(await driver.type('/undo', 'x')).toContain('X\n');

    const secondDriver = await createClientDriver(UPPERCASE_PROGRAM, {
      home: driver.home,
      frontEnd: 'piped',
    });
    expect(await secondDriver.type('/load middle', '/continue')).toContain('\nABC\n');
    expect(await secondDriver.type('/break')).toContain('Breakpoint at 19 if r0 = 66');
  });
});

describe('stepping', () => {
  it('steps into, over and out of calls', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/break 2', 'a', '/unbreak');
    const runAndGetPc = async (line: string) => (await driver.type(line)) && getPc(driver);
    expect([
      await runAndGetPc('/step'),
      await runAndGetPc('/next'),
      await runAndGetPc('/finish'),
      await runAndGetPc('/step 3'),
    ]).toEqual([6, 8, 4, 6]);
    expect(await driver.type('/stack')).toContain('call fn_6 at 2');
  });

  it('runs to an address with /until, and back to each earlier pause with /reverse', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type(
      '/break 2',
      'abc',
      '/unbreak',
      '/until 19',
      '/until 19',
      '/until 19',
      '/break 19',
      '/watch 100',
    );
    expect(await driver.type('/reverse')).toContain('100 went from 2 to 3');
    expect(await driver.type('/reverse', '/regs')).toMatch(/breakpoint at 19.*r0 +66/s);
    expect(await driver.type('/unwatch', '/reverse', '/reverse')).toMatch(
      /breakpoint at 19.*limit of reverse stepping/s,
    );
    expect(await driver.type('/unbreak', '/continue')).toContain('ABC\n');
  });

  it('counts each call as one of the N steps of /next', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/break 2', 'ab', '/unbreak', '/next 4');
    expect([getPc(driver), driver.game.history.machine.memory[100]]).toEqual([4, 2]);
  });

  it('shows an incomplete line of output once for each change', async () => {
    const driver = await createClientDriver(assembleImage('in r0\nout "abc"\nnoop\nout "\\n"'));
    await driver.type('/break 2', 'x');
    expect(await driver.type('/step 3')).toContain('Output so far: abc\n');
    expect(await driver.type('/step')).not.toContain('abc');
    expect(await driver.type('/continue')).toContain('\nabc\n');
  });

  it('repeats the last step on an empty line, until the turn ends', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/break 6', 'a', '/next 2', '/regs', '');
    expect(getPc(driver)).toBe(19);
    await driver.type('rs', '');
    expect(getPc(driver)).toBe(12);
    await driver.type('/continue', '/continue', 'b');
    expect(await driver.type('')).toContain('middle of a turn');
  });

  it('does not repeat a step for a blank line of piped input', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM, { frontEnd: 'piped' });
    await driver.type('/break 6', 'a', '/step', '');
    expect(getPc(driver)).toBe(22);
  });

  it('restores pc, stack and memory exactly with /back', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1, max: 30 }),
        fc.integer({ min: 1, max: 30 }),
        async (initialSteps, extraSteps) => {
          const driver = await createClientDriver(UPPERCASE_PROGRAM);
          await driver.type('/break 2', 'hello', '/unbreak', `/step ${initialSteps}`);
          const { memory, pc, stack } = driver.game.history.machine.clone();
          await driver.type(`/step ${extraSteps}`, `/back ${extraSteps}`);
          const { machine } = driver.game.history;
          expect([machine.pc, machine.stack.getView()]).toEqual([pc, stack.getView()]);
          expect(Buffer.from(machine.memory.buffer).equals(Buffer.from(memory.buffer))).toBe(true);
          expect(await driver.type('/continue')).toContain('HELLO\n');
        },
      ),
      { numRuns: 8, seed: 1 },
    );
  });

  it('makes each write an undo step', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/set r3 7', '/poke 32772 8', '/undo');
    expect(await driver.type('/regs')).toMatch(/r3 +7 +r4 +0\*/);
  });
});

it('run --trace writes one line per instruction, with the register values before it executes', () => {
  const tracePath = join(createTempDirectory(), 'trace');
  const programPath = createTempFile('p.bin', assembleImage('in r1\nadd r0 r1 1\nout r0\nhalt'));
  expect(runCli(['run', programPath, '--trace', tracePath], { input: 'a' }).stdout).toBe('b');
  expect(readFileSync(tracePath, 'utf8').split('\n')).toEqual([
    '0 in r1 | 0 0 0 0 0 0 0 0',
    '2 add r0 r1 1 | 0 97 0 0 0 0 0 0',
    '6 out r0 | 98 97 0 0 0 0 0 0',
    '8 halt | 98 97 0 0 0 0 0 0',
    '',
  ]);
});
