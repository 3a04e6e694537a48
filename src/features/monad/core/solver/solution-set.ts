import { DIGITS } from '../program.ts';
import type { DigitConstraint } from './algebra.ts';

/** Summary of a non-empty set of model numbers. */
export interface SolutionSetSummary {
  readonly count: bigint;
  readonly largest: bigint;
  readonly smallest: bigint;
  /** Bit set with nine bits per digit, one for each value that the digit can have. */
  readonly values: bigint;
  /** Constraints that every number in the set satisfies. */
  readonly constraints: readonly DigitConstraint[];
}

export function summarizeAllNumbers(digitCount: number): SolutionSetSummary {
  const length = BigInt(digitCount);
  const largest = 10n ** length - 1n;
  return {
    count: 9n ** length,
    largest,
    smallest: largest / 9n,
    values: (1n << (9n * length)) - 1n,
    constraints: [],
  };
}

/**
 * Restricts `summary`, in which one digit is still unconstrained, to the numbers in which that digit equals `value`.
 */
export type DigitRestrictor = (summary: SolutionSetSummary, value: number) => SolutionSetSummary;

export function createDigitRestrictor(digit: number, digitCount: number): DigitRestrictor {
  const digitWeight = 10n ** BigInt(digitCount - 1 - digit);
  const bitOffset = BigInt(9 * digit);
  return ({ count, largest, smallest, values, constraints }, value) => ({
    count: count / 9n,
    largest: largest - BigInt(9 - value) * digitWeight,
    smallest: smallest + BigInt(value - 1) * digitWeight,
    values: values ^ (BigInt(0x1ff ^ (1 << (value - 1))) << bitOffset),
    constraints,
  });
}

/** Returns the summary of the union of the disjoint sets `a` and `b`. */
export function mergeSummaries(a: SolutionSetSummary | undefined, b: SolutionSetSummary): SolutionSetSummary {
  if (!a) return b;
  const [summaryWithLargest, summaryWithSmallest] = [
    a.largest > b.largest ? a : b,
    a.smallest < b.smallest ? a : b,
  ];
  return {
    count: a.count + b.count,
    largest: summaryWithLargest.largest,
    smallest: summaryWithSmallest.smallest,
    values: a.values | b.values,
    constraints:
      a.constraints === b.constraints
        ? a.constraints
        : a.constraints.filter((constraint) =>
            b.constraints.some((otherConstraint) => isSameConstraint(constraint, otherConstraint)),
          ),
  };
}

export function listDigitValues({ values }: SolutionSetSummary, digit: number): number[] {
  const bits = Number(BigInt.asUintN(9, values >> BigInt(9 * digit)));
  return DIGITS.filter((value) => bits & (1 << (value - 1)));
}

export function isSameConstraint(a: DigitConstraint, b: DigitConstraint): boolean {
  return a.earlierDigit === b.earlierDigit && a.laterDigit === b.laterDigit && a.difference === b.difference;
}
