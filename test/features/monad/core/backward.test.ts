import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runTaskSync } from '../../../../src/common/task.ts';
import { Alu } from '../../../../src/features/monad/core/alu.ts';
import { analyzeBackward } from '../../../../src/features/monad/core/explain/backward.ts';
import { DIGITS } from '../../../../src/features/monad/core/program.ts';
import { buildStackProgram } from '../../../../src/features/monad/core/stack.ts';
import { getIterationCount } from '../../../support/iteration-count.ts';
import { parseAluProgram, stackMachineArbitrary } from './programs.ts';

const countViableValues = (program) =>
  runTaskSync(analyzeBackward(program)).viableSets.map(({ count }) => count);

describe('the backward analysis', () => {
  it('matches brute force over z on the last two blocks of a stack machine', () => {
    const smallMachineArbitrary = stackMachineArbitrary.map(({ base, blockParameters }) => ({
      base: 2 + (base % 11),
      blockParameters: blockParameters.slice(0, 2),
    }));
    fc.assert(
      fc.property(smallMachineArbitrary, ({ base, blockParameters }) => {
        let viableValues = [0];
        const expected = blockParameters.toReversed().map((parameters) => {
          const block = buildStackProgram({ base, blockParameters: [parameters] });
          const isViable = (z, digit) => {
            const machine = new Alu(block, [digit]);
            machine.registers[3] = BigInt(z);
            return viableValues.includes(Number(machine.run().registers[3]));
          };
          viableValues = [...Array(base ** 2 + 1).keys()].filter((z) =>
            DIGITS.some((digit) => isViable(z, digit)),
          );
          return viableValues.length;
        });
        expect(countViableValues(buildStackProgram({ base, blockParameters }))).toEqual(expected.reverse());
      }),
      { numRuns: getIterationCount(40, 1000) },
    );
  });

  it('evaluates the values in range for a program that is not a stack machine', () => {
    expect(countViableValues(parseAluProgram('inp w, add z w, inp w, add z w, add z -15'))).toEqual([1, 4]);
  });

  it('stops at values above the safe integer range', () => {
    const program = parseAluProgram('inp w, add z 9007199254740992, inp w, add z -9007199254740992');
    expect(runTaskSync(analyzeBackward(program)).stopReason).toBe('value limit');
  });

  it('stops at a block that reads registers other than z', () => {
    expect(runTaskSync(analyzeBackward(parseAluProgram('inp x, inp w, add z x, eql z w')))).toMatchObject({
      stopReason: 'other registers',
    });
  });
});
