import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RoutineCall } from '../../../src/debugger/routine-call.ts';
import { Machine } from '../../../src/vm/machine.ts';
import { ENCRYPTED_TEXT_PROGRAM, RECURSIVE_PROGRAM, UPPERCASE_PROGRAM } from '../../debugger/programs.ts';
import { assembleImage } from '../../support/assembly.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { describeShared, getSharedPath } from '../../support/shared.ts';

it('shows the result, output and changes, and leaves the game unchanged', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  const entry = driver.game.history.currentEntry;
  expect(await driver.type("/call fn_6 r0 = 'a' + 1, r2=9")).toMatch(
    /fn_6 returned r0 = 66 after 10 instructions\.\n.*1 character printed\n\| +B\n.*100 +0 → +1\n.*r0 +98 → +66.*r2 +9 → +1/s,
  );
  expect(driver.game.history.currentEntry).toBe(entry);
  expect(await driver.type('/peek 100')).toMatch(/100: +0 /);
});

it.each([
  ['/call 28 r5=51 r3=-1000', ENCRYPTED_TEXT_PROGRAM, /Open {2}sesame/],
  ['/call 0', UPPERCASE_PROGRAM, /stopped to wait for input at 0/],
  ['/call 500', UPPERCASE_PROGRAM, /halted at 500.*No instruction is known/s],
  ['/call 2', assembleImage('in r0\nmod r0 1 r1'), /did not return.*mod by zero/s],
  ['/call 2', assembleImage('in r0\npop r5\nset r0 7\njmp r5'), /returned r0 = 7/],
  ['/call 6', RECURSIVE_PROGRAM, /nested more than 1,000,000 calls/],
  ['/call 2', assembleImage('in r0\nl: out 65\njmp l'), /wrote more than 100,000 characters/],
  ['/call 6 r8=1', UPPERCASE_PROGRAM, /Usage: .*"r8=1" does not assign/],
  ['/call 6 4 1', UPPERCASE_PROGRAM, /Usage: /],
  ['/call 6 r0=40000', UPPERCASE_PROGRAM, /out of range/],
])('reports the outcome of %s (%#)', async (line, program, expected) => {
  expect(await (await createClientDriver(program)).type(line)).toMatch(expected);
});

it('memoises a routine although an unread register differs between its calls', async () => {
  const driver = await createClientDriver(
    assembleImage(`
           in r0
      fib: gt r2 r0 1
           jf r2 done
           push r0
           add r0 r0 -1
           call fib
           pop r1
           push r0
           add r0 r1 -2
           call fib
           pop r3
           add r0 r0 r3
      done: ret`),
  );
  expect(await driver.type('/call 2 r0=90')).toMatch(
    new RegExp(
      `r0 = ${2880067194370816120n % 32768n} after [\\d,]{3,5} instructions and \\d+ memoised calls`,
    ),
  );
});

it('gives the same state as the machine for random programs', () => {
  const registerArbitrary = fc.constantFrom('r0', 'r1', 'r7');
  const valueArbitrary = fc.oneof(registerArbitrary, fc.constantFrom('0', '1'));
  const createStatementArbitrary = (...parts) => fc.tuple(...parts).map((words) => words.join(' '));
  // `NEXT` is the following routine, so that every program terminates.
  const statementArbitrary = fc.oneof(
    { weight: 8, arbitrary: fc.constant('call NEXT') },
    {
      weight: 4,
      arbitrary: createStatementArbitrary(
        fc.constantFrom('eq', 'add', 'and'),
        registerArbitrary,
        valueArbitrary,
        valueArbitrary,
      ),
    },
    {
      weight: 2,
      arbitrary: createStatementArbitrary(
        fc.constantFrom('jt', 'jf'),
        registerArbitrary,
        fc.constant('.end'),
      ),
    },
    { weight: 2, arbitrary: createStatementArbitrary(fc.constant('set'), registerArbitrary, valueArbitrary) },
    createStatementArbitrary(fc.constantFrom('out', 'wmem 9000'), valueArbitrary),
    createStatementArbitrary(fc.constant('rmem'), registerArbitrary, fc.constant('9000')),
    fc.constantFrom('push r1\ncall NEXT\npop r1', 'pop r0\npush r0'),
  );
  let cacheHitCount = 0;
  fc.assert(
    fc.property(fc.array(fc.array(statementArbitrary, { maxLength: 7 }), { maxLength: 5 }), (routines) => {
      const source = [['call NEXT', 'call NEXT'], ...routines, []].map(
        (body, index) => `f${index}: ${body.join('\n').replaceAll('NEXT', `f${index + 1}`)}\n.end: ret`,
      );
      const image = assembleImage(source.join('\n'));
      const [actualMachine, expectedMachine] = [new Machine(image), new Machine(image)];
      const call = new RoutineCall(actualMachine, 0);
      expect([call.run(1e6).kind, expectedMachine.run(1e6).kind]).toEqual(['return', 'halt']);
      const getMachineState = (machine) => [
        ...machine.registers,
        machine.memory[9000],
        ...machine.takeOutput(),
      ];
      expect(getMachineState(actualMachine)).toEqual(getMachineState(expectedMachine));
      cacheHitCount += call.cacheHitCount;
    }),
    { numRuns: getIterationCount(600, 30_000), seed: 1 },
  );
  expect(cacheHitCount).toBeGreaterThan(100);
});

describeShared('/call', () => {
  it('evaluates the unpatched teleporter check', async () => {
    const driver = await createClientDriver(getSharedPath('synacor/binaries/standard-1.bin'));
    expect(await driver.type('/call 6027 r0=4 r1=1 r7=25734')).toContain('returned r0 = 6 ');
    expect(await driver.type('/call 6027 r0=4 r1=1 r7=1')).toContain('returned r0 = 32765 ');
  });
});
