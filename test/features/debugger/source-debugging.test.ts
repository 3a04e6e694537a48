import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { restoreSnapshot } from '../../../src/vm/snapshot.ts';
import { assembleImage } from '../../support/assembly.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { runCli } from '../../support/command-line.ts';
import { createTempFile } from '../../support/temp-files.ts';

const COUNTER_SOURCE = `
main:  in r0
       set r1 0
       set r2 total
       call count
       jmp main
count: rmem r1 total
       add r1 r1 1
       wmem total r1
       ret
total: .word 0`;

it('runs a source file, and reports the source line of a fault', () => {
  const { stdout, stderr } = runCli(['run', createTempFile('p.asm', 'out "hi"\n\npop r0')]);
  expect([stdout, stderr]).toEqual(['hi', expect.stringMatching(/empty stack\. That is .*p\.asm:3\./)]);
});

it.each([
  ['jmp data\ndata: .word 99', /That is .*p\.asm:3\. .* after "jmp 4" at .*p\.asm:2\./],
  ['call f\nhalt\nf: push data\nret\ndata: .word 21 21 99', /after "ret" at .*p\.asm:5\./],
  ['jmp x + 1\nx: set r0 1', /after "jmp 5" at .*p\.asm:2\./],
  ['wmem 900 99\nset r1 900\ncall r1', /opcode\. Execution .* after "call r1" at .*p\.asm:4\./],
])('names the instruction that led to the fault in %j', async (source, expected) => {
  const path = createTempFile('p.asm', `in r0\n${source}`);
  expect(runCli(['run', path], { input: 'x' }).stderr).toMatch(expected);
  expect(await (await createClientDriver(path)).type('x')).toMatch(expected);
});

it('sets a breakpoint at FILE:LINE, or at the next line with a statement', async () => {
  const includedPath = createTempFile('my count.asm', COUNTER_SOURCE);
  const driver = await createClientDriver(
    createTempFile('p.asm', `noop\n.include ${JSON.stringify(includedPath)}`),
  );
  for (const [line, expected] of [
    ['/break my count.asm:1', 'Breakpoint at 1 (main).'],
    [`/unbreak ${includedPath}:2`, 'Removed the breakpoint at 1'],
    ['/break my count.asm:8 if r1 == 0', 'Breakpoint at 16 if r1 == 0.'],
    ['/break p.asm:9', 'no statement at or after line 9'],
    ['/break count.asm:1', 'count.asm matches 0 source files'],
    ['a', 'breakpoint at 16'],
    ['b 10', 'Breakpoint at 23.'],
  ])
    expect(await driver.type(line)).toContain(expected);
});

it.each([
  ['0: out G\n2: out o\n4: out d\n6: halt\n', /1 error:\n.*p\.asm:1: .*synacor disasm.*\n$/],
  ['noop\r\nout "\0"\r\nhalt\r\n', /p\.asm:2: a NUL byte/],
])('reports one located error for %j', (source, expected) => {
  expect(runCli(['run', createTempFile('p.asm', source)]).stderr).toMatch(expected);
});

it('prints the diagnostics of a source file that fails to assemble', () => {
  const { status, stderr } = runCli(['run', createTempFile('p.asm', 'nop\njmp x')]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/2 errors:\n.*p\.asm:1: nop .*\n.*p\.asm:2: x is/),
  ]);
});

it('pauses before the first instruction with --debug', () => {
  const { stdout } = runCli([createTempFile('p.asm', 'out "hi\\n"\npop r0'), '--debug'], {
    input: '/step\nc\n',
  });
  expect(stdout).toMatch(
    /first instruction.\n.*▶ +0 {2}out "hi\\n".*▶ +2 {2}out "i\\n".*\nhi\n.*p\.asm:2\./s,
  );
  expect(stdout).not.toContain('downloaded');
});

it('shows a source label only for operands that were written as that label', async () => {
  const driver = await createClientDriver(createTempFile('p.asm', COUNTER_SOURCE));
  expect(await driver.type('/disasm main 4')).toMatch(/main:.*set r1 0\n.*set r2 total\n.*call count/s);
  expect(await driver.type('/break count', 'a')).toContain('breakpoint at 12 (count).');
});

it('reloads edited source on /restart, and remaps debug metadata', async () => {
  const path = createTempFile('p.asm', COUNTER_SOURCE);
  const driver = await createClientDriver(path);
  await driver.type('/break count+7 if [total] = 1', '/break 2', '/comment count+3 one more');
  writeFileSync(
    path,
    `out "v2\\n"${COUNTER_SOURCE.replace('set r1 0\n', '').replace('add r1', 'noop\nadd r1')}`,
  );
  expect(await driver.type('/restart')).toMatch(
    /p\.asm:3, which is no longer in the source.*v2\n.*your edits/s,
  );
  expect(await driver.type('a')).toMatch(/Stopped at the breakpoint.*\n.*wmem total r1/);
  expect(await driver.type('/peek total', '/disasm count')).toMatch(/: +1\*.*; one more\n.*add r1 r1 1/s);
});

it('remaps debug metadata when the source is edited between sessions', async () => {
  const includedPath = createTempFile('count.asm', COUNTER_SOURCE);
  const path = createTempFile('p.asm', `.include ${JSON.stringify(includedPath)}`);
  const firstDriver = await createClientDriver(path);
  await firstDriver.type('/label count+7 store', '/break store', '/break 2', '/quit');

  writeFileSync(includedPath, COUNTER_SOURCE.replace('set r1 0\n', '').replace('add r1', 'noop\nadd r1'));
  const secondDriver = await createClientDriver(path, { home: firstDriver.home });
  expect(secondDriver.startupOutput).toContain('count.asm:3, which is no longer');
  expect(await secondDriver.type('a')).toMatch(/breakpoint at 17 \(store\).*\n.*wmem total r1/);
  await secondDriver.type('/unbreak', '/quit');

  writeFileSync(path, `noop\n.include ${JSON.stringify(includedPath)}`);
  const thirdDriver = await createClientDriver(path, { home: firstDriver.home });
  expect(thirdDriver.startupOutput).not.toContain('Removed the annotations');
  expect(await thirdDriver.type('/break', '/label')).toMatch(/no breakpoints.*18 \(store\)/s);
});

it('steps back repeatedly in a long turn, and restores its output', async () => {
  const source =
    'in r0\nout "a"\nloop: add r1 r1 1\njt r1 loop\nadd r2 r2 1\ngt r3 r2 9\njf r3 loop\nend: out "b\\n"';
  const driver = await createClientDriver(createTempFile('p.asm', source));
  await driver.type('/break end', 'x', '/back 4');
  const { history } = driver.game;
  const states = [];
  for (const steps of [1, 2, 200_000, 2]) {
    await driver.type(`/back ${steps}`);
    states.push([history.currentEntry.replay.stepCount, ...history.machine.registers.subarray(1, 3)]);
  }
  const expectedStates = states.map(([steps]) => {
    const machine = restoreSnapshot(history.currentEntry.replay.startSnapshot);
    machine.run(steps);
    return [steps, ...machine.registers.subarray(1, 3)];
  });
  expect(states).toEqual(expectedStates);
  expect(states[0][0]).toBeGreaterThan(600_000);
  expect(await driver.type('/unbreak', '/continue')).toContain('ab\n');
});

it('preserves output printed before /set when stepping back', async () => {
  const driver = await createClientDriver(createTempFile('p.asm', 'in r0\nout "abc"\nmid: out "def\\n"'));
  expect(await driver.type('/break mid', 'x', '/set r1 1', '/step', '/back', '/continue')).toContain(
    'abcdef\n',
  );
});

it('opens a program that fails its self-test only if it is source or --debug is given', () => {
  const source = 'out "self-test\\nno add op\\n"';
  const binaryPath = createTempFile('p.bin', assembleImage(source));
  expect(runCli([binaryPath]).stderr).toContain('fails its own self-test');
  expect(runCli([binaryPath, '--debug']).stdout).toContain('Stopped before the first instruction');
  expect(runCli([createTempFile('p.asm', source)]).stdout).toContain('no add op');
});

it('keeps the running program when the edited source fails to assemble', async () => {
  const path = createTempFile('p.asm', COUNTER_SOURCE);
  const driver = await createClientDriver(path);
  await driver.type('a');
  writeFileSync(path, 'jmp gone');
  expect(await driver.type('/restart')).toContain('p.asm:1: gone is not defined');
  expect(driver.turn).toBe(1);
});
