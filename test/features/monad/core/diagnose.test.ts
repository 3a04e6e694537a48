import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runTaskSync } from '../../../../src/common/task.ts';
import { diagnoseModelNumber } from '../../../../src/features/monad/core/diagnose.ts';
import { countDigits } from '../../../../src/features/monad/core/program.ts';
import { buildStackProgram } from '../../../../src/features/monad/core/stack.ts';
import { getIterationCount } from '../../../support/iteration-count.ts';
import { programArbitrary, solveByBruteForce, stackMachineArbitrary } from './programs.ts';

it('diagnoses a model number consistently with the brute-force list of accepted numbers', () => {
  const anyProgramArbitrary = fc.oneof(programArbitrary, stackMachineArbitrary.map(buildStackProgram));
  fc.assert(
    fc.property(anyProgramArbitrary, fc.stringMatching(/^[1-9]{3}$/), (program, inputDigits) => {
      const modelNumber = inputDigits.slice(0, countDigits(program));
      const acceptedNumbers = solveByBruteForce(program);
      const findFirstDigit = (predicate) => [...Array(modelNumber.length).keys()].find(predicate);
      let expected = { kind: 'none' };
      if (acceptedNumbers.includes(modelNumber)) {
        const firstIncreasableDigit = findFirstDigit(
          (digit) => acceptedNumbers.at(-1)[digit] > modelNumber[digit],
        );
        const firstDecreasableDigit = findFirstDigit(
          (digit) => acceptedNumbers[0][digit] < modelNumber[digit],
        );
        expected = { kind: 'accepted', firstIncreasableDigit, firstDecreasableDigit };
      } else if (acceptedNumbers.length > 0) {
        const firstInvalidDigit = findFirstDigit(
          (digit) =>
            !acceptedNumbers.some((acceptedNumber) =>
              acceptedNumber.startsWith(modelNumber.slice(0, digit + 1)),
            ),
        );
        expected = { kind: 'rejected', firstInvalidDigit };
      }
      expect(runTaskSync(diagnoseModelNumber(program, Array.from(modelNumber, Number)))).toEqual(expected);
    }),
    { numRuns: getIterationCount(150, 5000) },
  );
});
