import { MAX_VALUE, MEMORY_SIZE } from '../../src/vm/words.ts';
import type { Random } from '../random.ts';

/** The check requires f(a, b) to equal `expected`, which holds for exactly one value of r7. */
export interface TeleporterPuzzle {
  readonly a: number;
  readonly b: number;
  readonly expected: number;
  readonly r7: number;
}

export function generateTeleporterPuzzle(random: Random): TeleporterPuzzle {
  for (;;) {
    // With a = 3, `b` must be large for naive evaluation to be as infeasible as with a = 4.
    const [a, b] = random.pickElement([
      [4, random.generateInt(2, 3)],
      [3, random.generateInt(10_000, 30_000)],
    ]);
    const results = new Uint16Array(MEMORY_SIZE).map((_, r7) => evaluateRecurrence(a, b, r7));
    const isUniqueResult = (expected: number): boolean =>
      results.indexOf(expected) === results.lastIndexOf(expected);
    // With an odd r7 the rows converge to a fixed point, which can make the check terminate quickly.
    const candidates = Array.from({ length: 20 }, () => 2 * random.generateInt(1000, 16_000));
    const r7 = candidates.find((candidate) => isUniqueResult(results[candidate]));
    if (r7 !== undefined) return { a, b, expected: results[r7], r7 };
  }
}

/** Computes f(a, b) for `a` >= 3. Row `a` is row `a` - 1 applied `b` + 1 times to `r7`. */
function evaluateRecurrence(a: number, b: number, r7: number): number {
  let value = r7;
  if (a > 3) {
    for (let iteration = 0; iteration <= b; iteration++) value = evaluateRecurrence(a - 1, value, r7);
    return value;
  }
  // Row 2 is the affine map x ↦ (r7 + 1)x + 2·r7 + 1. Affine maps are closed under composition, so repeated squaring
  // applies.
  let scale = r7 + 1;
  let shift = 2 * r7 + 1;
  for (let exponent = b + 1; exponent > 0; exponent >>= 1) {
    if (exponent & 1) value = (Math.imul(scale, value) + shift) & MAX_VALUE;
    shift = Math.imul(scale + 1, shift) & MAX_VALUE;
    scale = Math.imul(scale, scale) & MAX_VALUE;
  }
  return value;
}
