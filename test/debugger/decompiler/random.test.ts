import fc from 'fast-check';
import { expect, it } from 'vitest';
import { UserError } from '../../../src/common/user-error.ts';
import { assembleImage } from '../../support/assembly.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { compileScript, createScript, runMachine } from './harness.ts';
import { generateProgram } from './random-programs.ts';

const PROGRAM_INPUT = 'some input\nand more\n';
const registerValueArbitrary = fc.oneof(fc.constantFrom(0, 1, 2, 32767), fc.nat(32767));
const arbitraries = [
  fc.noBias(fc.noShrink(fc.integer({ min: 1, max: 2 ** 31 - 2 }))),
  fc.array(fc.array(registerValueArbitrary, { minLength: 8, maxLength: 8 }), { minLength: 6, maxLength: 6 }),
] as const;

/** Returns the fraction of terminating runs in which the script threw although the machine continued. */
function compareWithMachine(isIrregular: boolean) {
  let [runCount, thrownCount] = [0, 0];
  const property = fc.property(...arbitraries, (seed, registerSets) => {
    const image = assembleImage(generateProgram(seed, isIrregular));
    let runScript: ReturnType<typeof compileScript>;
    try {
      runScript = compileScript(createScript(image));
    } catch (error) {
      if (isIrregular && error instanceof UserError) return;
      throw error;
    }
    for (const registers of registerSets) {
      const expected = runMachine(image, { registers, input: PROGRAM_INPUT });
      if (!expected) continue;
      runCount++;
      const { error, ...actual } = runScript(registers, PROGRAM_INPUT);
      if (error) expect(error).toMatch(/^Error: /);
      if (isIrregular && /overwrites|decompiled|did not push/.test(error ?? '')) {
        thrownCount += Number(expected.ending !== 'fault');
        expect(expected.output.slice(0, actual.output.length)).toBe(actual.output);
      } else expect(actual, error).toEqual(expected);
    }
  });
  const numRuns = getIterationCount(100, 3000);
  fc.assert(property, { numRuns, endOnFailure: true });
  expect(runCount).toBeGreaterThan(2 * numRuns);
  return thrownCount / runCount;
}

it('gives the output, result and faults of the machine for random programs', () => {
  expect(compareWithMachine(false)).toBe(0);
}, 600_000);

it('matches the machine or throws for random programs that manipulate return addresses and code', () => {
  expect(compareWithMachine(true)).toBeLessThan(0.3);
}, 600_000);
