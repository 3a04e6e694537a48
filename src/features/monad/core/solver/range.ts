// Forward and backward interval arithmetic. Bounds are doubles, which are fast and can represent infinity. They are
// exact up to 2^53; above that each is widened by more than any rounding error, so a range is always an
// over-approximation.

import type { Operator } from '../program.ts';

export interface Range {
  readonly low: number;
  readonly high: number;
}

export const UNBOUNDED_RANGE: Range = { low: -Infinity, high: Infinity };
export const DIGIT_RANGE: Range = { low: 1, high: 9 };

const ROUNDING_MARGIN = 2 ** -50;

export function createRange(low: number, high = low): Range {
  return { low: widenLowerBound(low), high: 0 - widenLowerBound(-high) };
}

function widenLowerBound(bound: number): number {
  if (Math.abs(bound) <= Number.MAX_SAFE_INTEGER) return bound;
  const finiteBound = Math.min(bound, Number.MAX_VALUE);
  return finiteBound - Math.abs(finiteBound) * ROUNDING_MARGIN;
}

export function intersectRanges(a: Range, b: Range): Range {
  return { low: Math.max(a.low, b.low), high: Math.min(a.high, b.high) };
}

export function containsValue({ low, high }: Range, value: number | bigint): boolean {
  return low <= value && value <= high;
}

export function isSingleValue({ low, high }: Range): boolean {
  return low === high;
}

export function canCrash(op: Operator, a: Range, b: Range): boolean {
  return op === 'div' ? containsValue(b, 0) : op === 'mod' && (a.low < 0 || b.low <= 0);
}

/** Returns the range of `op a b`, assuming that it does not crash. */
export function computeResultRange(op: Operator, a: Range, b: Range): Range {
  switch (op) {
    case 'add':
      return createRange(a.low + b.low, a.high + b.high);
    case 'mul':
      return multiplyRanges(a, b);
    case 'div': {
      const divisor = excludeValue(b, 0);
      if (containsValue(divisor, 0) || isEmpty(divisor))
        return createRange(-computeMagnitude(a), computeMagnitude(a));
      const { low, high } = divideRanges(a, divisor);
      return createRange(Math.trunc(low), Math.trunc(high));
    }
    case 'mod':
      return a.low >= 0 && a.high < b.low ? a : createRange(0, Math.max(0, Math.min(a.high, b.high - 1)));
    case 'eql':
      if (isEmpty(intersectRanges(a, b))) return createRange(0);
      return createRange(isSingleValue(a) && isSingleValue(b) ? 1 : 0, 1);
  }
}

/**
 * Returns the range that the operand `side` must be in, given `otherOperand`, for `op` to yield a value in `result`.
 */
export function computeOperandRange(
  op: Operator,
  side: 'a' | 'b',
  operand: Range,
  otherOperand: Range,
  result: Range,
): Range {
  switch (op) {
    case 'add':
      return createRange(result.low - otherOperand.high, result.high - otherOperand.low);
    case 'mul': {
      const factor = containsValue(result, 0) ? otherOperand : excludeValue(otherOperand, 0);
      if (containsValue(factor, 0)) return operand;
      const { low, high } = divideRanges(result, factor);
      return createRange(Math.ceil(low), Math.floor(high));
    }
    case 'div': {
      if (side === 'b') return excludeValue(operand, 0);
      const { low, high } = multiplyRanges(result, otherOperand);
      return createRange(
        low - (computeMagnitude(otherOperand) - 1),
        high + (computeMagnitude(otherOperand) - 1),
      );
    }
    case 'mod':
      return createRange(side === 'a' ? 0 : 1, Infinity);
    case 'eql':
      if (result.low === 1) return otherOperand;
      return result.high === 0 && isSingleValue(otherOperand)
        ? excludeValue(operand, otherOperand.low)
        : operand;
  }
}

function isEmpty({ low, high }: Range): boolean {
  return low > high;
}

function computeMagnitude({ low, high }: Range): number {
  return Math.max(-low, high);
}

/** Removes `value` from the range if it is one of the bounds. */
function excludeValue({ low, high }: Range, value: number): Range {
  return { low: low === value ? low + 1 : low, high: high === value ? high - 1 : high };
}

function multiplyRanges(a: Range, b: Range): Range {
  const { low, high } = computeHull(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
  return createRange(low, high);
}

function divideRanges(a: Range, b: Range): Range {
  return computeHull(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

/** NaN (0 × ∞ or ∞ / ∞) is treated as 0: the other three arguments cover the rest of the range. */
function computeHull(p: number, q: number, r: number, s: number): Range {
  return { low: Math.min(p || 0, q || 0, r || 0, s || 0), high: Math.max(p || 0, q || 0, r || 0, s || 0) };
}
