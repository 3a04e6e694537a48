import { MAX_VALUE } from '../../src/vm/words.ts';
import type { Random } from '../random.ts';

/** An operand of the equation, with its preceding operator and its exponent. */
export interface Slot {
  readonly sign: string;
  readonly power: number;
}

export interface CoinPuzzle {
  /** The value of each coin. */
  readonly values: readonly number[];
  readonly slots: readonly Slot[];
  readonly targetValue: number;
  readonly equation: string;
  /** The only permutation of `values` that solves the equation. */
  readonly answer: readonly number[];
}

export function generateCoinPuzzle(random: Random): CoinPuzzle {
  for (;;) {
    const values = random.shuffle([2, 3, 4, 5, 6, 7, 8, 9]).slice(0, 5);
    const signs = ['+', ...random.shuffle(['+', '-', '*', random.pickElement(['+', '-', '*'])])];
    const slots = random.shuffle([1, 1, 1, 2, 3]).map((power, index) => ({ sign: signs[index], power }));
    const answer = random.shuffle(values);
    const targetValue = evaluateSlots(slots, answer);
    // The runtime computes modulo 32,768, so the solution must be unique under that modulus.
    const solutions = listPermutations(values).filter(
      (order) => (evaluateSlots(slots, order) & MAX_VALUE) === targetValue,
    );
    if (targetValue >= 100 && targetValue < 1000 && solutions.length === 1) {
      return { values, slots, targetValue, equation: `${formatLeftSide(slots)} = ${targetValue}`, answer };
    }
  }
}

function formatLeftSide(slots: readonly Slot[]): string {
  const parts = slots.flatMap(({ sign, power }) => [sign, power === 1 ? '_' : `_^${power}`]);
  return parts.slice(1).join(' ');
}

function evaluateSlots(slots: readonly Slot[], order: readonly number[]): number {
  const terms: number[] = [];
  slots.forEach(({ sign, power }, index) => {
    const factor = order[index] ** power;
    if (sign === '*') terms[terms.length - 1] *= factor;
    else terms.push(sign === '-' ? -factor : factor);
  });
  return terms.reduce((sum, term) => sum + term);
}

function listPermutations(values: readonly number[]): number[][] {
  if (values.length === 0) return [[]];
  return values.flatMap((firstValue, index) =>
    listPermutations(values.toSpliced(index, 1)).map((remainingValues) => [firstValue, ...remainingValues]),
  );
}
