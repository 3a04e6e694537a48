import { DIGITS } from '../program.ts';
import { type EquationSolutions, listTransitions } from './equation.ts';
import type { LinearExpression } from './linear-expression.ts';
import { type SolutionSetSummary, summarizeAllNumbers } from './solution-set.ts';

/** Summarises the model numbers that satisfy an equation. Digits without a term are unconstrained. */
export function summarizeSolutions(solutions: EquationSolutions, digitCount: number): SolutionSetSummary {
  const { terms, layers } = solutions;
  // Every remainder in the layers leads to a solution, so a greedy choice of each digit finds the extreme.
  const findExtreme = (freeDigitValue: number, transitionIndex: 0 | -1): bigint => {
    const digitValues = Array(digitCount).fill(freeDigitValue);
    let remainder = layers[0][0];
    for (const [termIndex, { digit }] of terms.entries()) {
      [[digitValues[digit], remainder]] = listTransitions(solutions, termIndex, remainder).slice(
        transitionIndex,
      );
    }
    return BigInt(digitValues.join(''));
  };
  let { values } = summarizeAllNumbers(digitCount);
  for (const [termIndex, { digit }] of terms.entries()) {
    const excludedValues = DIGITS.filter((value) => !solutions.values[termIndex].includes(value));
    for (const value of excludedValues) values ^= 1n << BigInt(9 * digit + value - 1);
  }
  const count = solutions.count * 9n ** BigInt(digitCount - terms.length);
  return { count, largest: findExtreme(9, -1), smallest: findExtreme(1, 0), values, constraints: [] };
}

/** Summarises the model numbers for which a multi-term expression is not 0, given its `solutionCount`. */
export function summarizeNonSolutions(
  { terms, constant }: LinearExpression,
  solutionCount: bigint,
  digitCount: number,
): SolutionSetSummary {
  const allNumbers = summarizeAllNumbers(digitCount);
  const factorSum = terms.reduce((sum, { factor }) => sum + factor, 0n);
  // If all nines or all ones is a solution, changing the digit of the last term by 1 gives a non-solution.
  const lastDigitWeight = 10n ** BigInt(digitCount - 1 - terms[terms.length - 1].digit);
  return {
    ...allNumbers,
    count: allNumbers.count - solutionCount * 9n ** BigInt(digitCount - terms.length),
    largest: allNumbers.largest - (9n * factorSum + constant === 0n ? lastDigitWeight : 0n),
    smallest: allNumbers.smallest + (factorSum + constant === 0n ? lastDigitWeight : 0n),
  };
}
