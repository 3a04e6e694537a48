// Exact arithmetic on bigints and on closed intervals of them.

export interface Interval {
  readonly low: bigint;
  readonly high: bigint;
}

/** Returns undefined if the intersection is empty. */
export function intersectIntervals(a: Interval, b: Interval): Interval | undefined {
  let { low, high } = a;
  if (b.low > low) low = b.low;
  if (b.high < high) high = b.high;
  return low <= high ? { low, high } : undefined;
}

/** `divisor` must be positive. */
export function floorDivide(value: bigint, divisor: bigint): bigint {
  return (value < 0n ? value - divisor + 1n : value) / divisor;
}

/** `divisor` must be positive. */
export function ceilDivide(value: bigint, divisor: bigint): bigint {
  return -floorDivide(-value, divisor);
}

/** Returns the non-negative greatest common divisor. */
export function computeGcd(a: bigint, b: bigint): bigint {
  let [divisor, remainder] = [a, b];
  while (remainder !== 0n) {
    const nextRemainder = divisor % remainder;
    divisor = remainder;
    remainder = nextRemainder;
  }
  return divisor < 0n ? -divisor : divisor;
}
