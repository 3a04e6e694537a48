// The teleporter's check, modulo 32768, where k is r7:
//
//     f(0, b) = b + 1      f(a, 0) = f(a - 1, k)      f(a, b) = f(a - 1, f(a, b - 1))
//
// So row a is row a - 1 applied b + 1 times to k. Rows 0 to 2 are affine functions of b, and an
// affine function iterated n times is affine, which repeated squaring computes in 15 steps. That makes row 3
// cheap, and row 4 only b + 1 times as expensive.

import type { Task } from '../../common/task.ts';
import { MAX_VALUE } from '../../vm/words.ts';
import { SOLVER_PROGRESS, SolverError } from '../solver-error.ts';

export const FORMULA = ['  f(0, b) = b + 1', '  f(a, 0) = f(a - 1, r7)', '  f(a, b) = f(a - 1, f(a, b - 1))'];

/** Limit on evaluations of row 3 in one search. This many take a few seconds. */
const MAX_EVALUATIONS = 50_000_000;
const EVALUATIONS_BETWEEN_YIELDS = 20_000;

export function evaluateRecurrence(a: number, b: number, k: number): number {
  if (a === 0) return (b + 1) & MAX_VALUE;
  if (a === 1) return (b + k + 1) & MAX_VALUE;
  if (a === 2) return ((k + 1) * b + 2 * k + 1) & MAX_VALUE;
  if (a === 3) return iterateAffineMap(k + 1, 2 * k + 1, b + 1, k);
  let value = k;
  for (let iteration = 0; iteration <= b; iteration++) value = evaluateRecurrence(a - 1, value, k);
  return value;
}

/**
 * Applies `x => slope * x + offset` to `initialValue`, `iterationCount` times. Overflow at 32 bits does not affect the
 * low 15 bits.
 */
function iterateAffineMap(
  slope: number,
  offset: number,
  iterationCount: number,
  initialValue: number,
): number {
  let value = initialValue;
  for (let remaining = iterationCount; remaining > 0; remaining >>= 1) {
    // An even slope becomes 0 within four squarings, and the map is then constant.
    if ((slope & MAX_VALUE) === 0) return offset & MAX_VALUE;
    // Uses a mask instead of an `if`, because a branch on these bits is unpredictable.
    value = (value + (-(remaining & 1) & (Math.imul(slope - 1, value) + offset))) | 0;
    offset = Math.imul(slope + 1, offset);
    slope = Math.imul(slope, slope);
  }
  return value & MAX_VALUE;
}

/** Returns every r7 from 1 to `MAX_VALUE` for which f(a, b) equals `expectedResult`. */
export function* searchR7(a: number, b: number, expectedResult: number): Task<number[]> {
  const evaluationsPerCandidate = a < 4 ? 1 : b + 1;
  if (a > 4 || evaluationsPerCandidate * MAX_VALUE > MAX_EVALUATIONS) {
    throw new SolverError(`The check is f(${a}, ${b}), which is too expensive to evaluate for every r7.`);
  }
  const batchSize = Math.ceil(EVALUATIONS_BETWEEN_YIELDS / evaluationsPerCandidate);
  const matches: number[] = [];
  for (let first = 1; first <= MAX_VALUE; first += batchSize) {
    matches.push(...searchRange(a, b, expectedResult, first, Math.min(first + batchSize - 1, MAX_VALUE)));
    yield { ...SOLVER_PROGRESS, fraction: first / MAX_VALUE };
  }
  return matches;
}

function searchRange(a: number, b: number, expectedResult: number, first: number, last: number): number[] {
  const matches: number[] = [];
  for (let k = first; k <= last; k++) if (evaluateRecurrence(a, b, k) === expectedResult) matches.push(k);
  return matches;
}
