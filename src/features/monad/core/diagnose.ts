// Diagnoses why a model number is wrong, by solving for the accepted numbers that share its prefixes.

import type { Task } from '../../../common/task.ts';
import { Alu, parseDigits } from './alu.ts';
import { MAX_DIAGNOSIS_SECONDS } from './limits.ts';
import { type Program, substituteInputs } from './program.ts';
import { isConstraintViolated } from './solver/algebra.ts';
import { SearchBudget, type UnknownResult } from './solver/budget.ts';
import { hasBothExtremes, type SolvedResult, solveProgram } from './solver/solve.ts';

/** Digit indices are zero-based. */
export type Diagnosis =
  /**
   * `firstIncreasableDigit` is the first digit that is higher in the largest accepted number; `firstDecreasableDigit`
   * the first that is lower in the smallest.
   */
  | {
      readonly kind: 'accepted';
      readonly firstIncreasableDigit?: number;
      readonly firstDecreasableDigit?: number;
    }
  /** The digits before `firstInvalidDigit` are the longest prefix shared with an accepted number. */
  | { readonly kind: 'rejected'; readonly firstInvalidDigit: number }
  /** The program accepts no number, so no digit can be identified as the cause. */
  | { readonly kind: 'none' }
  | UnknownResult;

export function* diagnoseModelNumber(program: Program, digits: readonly number[]): Task<Diagnosis> {
  const options = { shouldCount: false, budget: new SearchBudget(MAX_DIAGNOSIS_SECONDS) };
  const solution = yield* solveProgram(program, options);
  if (solution.kind === 'none' || solution.kind === 'unknown') return solution;
  if (new Alu(program, digits).run().accepted) {
    if (!hasBothExtremes(solution)) return { kind: 'unknown', reason: solution.reason };
    const [firstIncreasableDigit, firstDecreasableDigit] = [solution.largest, solution.smallest].map(
      (extreme) => {
        const firstDifference = parseDigits(extreme).findIndex((value, digit) => value !== digits[digit]);
        return firstDifference < 0 ? undefined : firstDifference;
      },
    );
    return { kind: 'accepted', firstIncreasableDigit, firstDecreasableDigit };
  }

  // Binary search for the longest prefix of an accepted number. The first probe is the prefix before the first
  // violation, which is conclusive for a puzzle input of any length.
  let validLength = 0;
  let invalidLength = solution.kind === 'solved' ? findFirstViolation(solution, digits) + 1 : digits.length;
  for (let length = invalidLength - 1; length > validLength; length = (validLength + invalidLength) >> 1) {
    const prefixSolution = yield* solveProgram(substituteInputs(program, digits.slice(0, length)), options);
    if (prefixSolution.kind === 'unknown') return prefixSolution;
    if (prefixSolution.kind === 'none') invalidLength = length;
    else validLength = length;
  }
  return { kind: 'rejected', firstInvalidDigit: validLength };
}

/**
 * Returns the index of the first digit that is outside its domain in `solution` or violates a constraint, or else the
 * last index.
 */
function findFirstViolation(solution: SolvedResult, digits: readonly number[]): number {
  const violatedConstraints = solution.constraints.filter((constraint) =>
    isConstraintViolated(constraint, digits),
  );
  const outOfDomainIndex = digits.findIndex((value, digit) => !solution.values[digit].includes(value));
  return Math.min(
    outOfDomainIndex < 0 ? digits.length - 1 : outOfDomainIndex,
    ...violatedConstraints.map(({ laterDigit }) => laterDigit),
  );
}
