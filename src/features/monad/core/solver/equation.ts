// Counts the solutions of one linear equation over the digits by meet-in-the-middle search. Unlike lattice enumeration
// (lattice-solver.ts), it does not visit each solution.
//
// Example: 5a + 3b + 2c = 23. Layer k lists the possible sums of the terms from index k. Layer 0 is {23}; subtracting
// 5a gives layer 1, {3, 8, 13, 18}. The last layer is {0}; adding 2c gives the previous one, {2, 4, … 18}. Layers are
// built from both ends until they meet, so 14 digits cost 2 × 9^7 steps instead of 9^14. Remainders that lead to no
// solution are then pruned, so every remaining path is a solution.
//
// Remainders are stored as doubles in sorted arrays, because there can be millions.

import { sum } from 'es-toolkit';
import type { Task } from '../../../../common/task.ts';
import { DIGITS } from '../program.ts';
import { type SearchBudget, WORK_UNITS_PER_SLICE } from './budget.ts';
import { type Layer, LayerBuilder, LayerMerger } from './layer.ts';
import type { LinearExpression, Term } from './linear-expression.ts';

/** Up to this many terms per side, the path count of a remainder is exact in a double. */
const MAX_TERMS_PER_SIDE = 16;
/** Approximate cost of one search fork, in units of one remainder. */
const REMAINDERS_PER_FORK = 500;
const EQUATION_PROGRESS = { label: 'Solving an equation between the digits' };

/** The solutions of `expression = 0`. */
export interface EquationSolutions {
  readonly terms: readonly Term[];
  readonly count: bigint;
  /** For each term, plus one final layer, the remainders that occur in some solution. */
  readonly layers: readonly Float64Array[];
  /** For each term, the values that its digit has in some solution. */
  readonly values: readonly (readonly number[])[];
}

/** Returns whether meet-in-the-middle is applicable, and cheaper than forking on the largest factor first. */
export function shouldMeetInMiddle({ terms, low, high }: LinearExpression): boolean {
  if (terms.length > 2 * MAX_TERMS_PER_SIDE || high - low > Number.MAX_SAFE_INTEGER / 4) return false;
  const factors = terms.map(({ factor }) => Math.abs(Number(factor)));
  const [forwardSizes, backwardSizes] = [
    estimateLayerSizes(factors),
    estimateLayerSizes(factors.toReversed()).reverse(),
  ];
  const remainderCount = sum(forwardSizes.map((size, layer) => Math.min(size, backwardSizes[layer])));
  const forkCount = sum(estimateLayerSizes(factors.toSorted((a, b) => b - a)));
  return remainderCount < forkCount * REMAINDERS_PER_FORK;
}

/** Returns an upper bound on the size of each layer, assuming that all layers are built from the front. */
function estimateLayerSizes(factors: readonly number[]): number[] {
  const sizes = [1];
  let [consumedSpan, remainingSpan, step] = [0, 8 * sum(factors), 0];
  for (const factor of factors) {
    [consumedSpan, remainingSpan, step] = [
      consumedSpan + 8 * factor,
      remainingSpan - 8 * factor,
      computeGcd(step, factor),
    ];
    sizes.push(Math.min(9 * sizes[sizes.length - 1], Math.min(consumedSpan, remainingSpan) / step + 1));
  }
  return sizes;
}

export function* solveEquation(
  { terms, constant }: LinearExpression,
  budget: SearchBudget,
): Task<EquationSolutions | undefined> {
  const factors = terms.map(({ factor }) => Number(factor));
  const targetSum = -Number(constant);
  /**
   * Creates the merger that builds `layer` from the adjacent `sourceLayer`, bounded by the sum range of the terms on
   * each side.
   */
  const createMerger = (layer: number, sourceLayer: number): LayerMerger => {
    const [prefixRange, suffixRange] = [
      computeSumRange(factors.slice(0, layer)),
      computeSumRange(factors.slice(layer)),
    ];
    const step = sourceLayer < layer ? -factors[sourceLayer] : factors[layer];
    const [low, high] = [
      Math.max(suffixRange.low, targetSum - prefixRange.high),
      Math.min(suffixRange.high, targetSum - prefixRange.low),
    ];
    return new LayerMerger(layers[sourceLayer], step, low, high);
  };

  const layers: Layer[] = [];
  let [frontIndex, backIndex] = [0, terms.length];
  layers[frontIndex] = { remainders: Float64Array.of(targetSum), pathCounts: Float64Array.of(1) };
  layers[backIndex] = { remainders: Float64Array.of(0), pathCounts: Float64Array.of(1) };
  const allocation = budget.beginAllocationScope();
  const createBuilder = (sourceLayer: number): LayerBuilder =>
    new LayerBuilder(DIGITS.length * layers[sourceLayer].remainders.length, allocation.allocate);
  while (backIndex - frontIndex > 2) {
    const isFrontSmaller = layers[frontIndex].pathCounts.length <= layers[backIndex].pathCounts.length;
    const isFrontFull = frontIndex + 1 === MAX_TERMS_PER_SIDE;
    const isBackFull = terms.length - backIndex + 1 === MAX_TERMS_PER_SIDE;
    const [sourceLayer, layer] =
      isBackFull || (isFrontSmaller && !isFrontFull) ? [frontIndex, ++frontIndex] : [backIndex, --backIndex];
    layers[layer] = yield* collectLayer(createMerger(layer, sourceLayer), createBuilder(sourceLayer), budget);
  }

  // The middle layer would be the largest, so only the intersection of the two sides is stored.
  const middle = frontIndex + 1;
  const intersection = createBuilder(frontIndex);
  const count = yield* intersectLayers(
    createMerger(middle, frontIndex),
    createMerger(middle, backIndex),
    intersection,
    budget,
  );
  layers[middle] = intersection.build();
  allocation.release();
  if (count === 0n) return undefined;

  const reachableRemainders = layers.map(({ remainders }) => remainders);
  const values: number[][] = [];
  for (let termIndex = frontIndex; termIndex >= 0; termIndex--) {
    [reachableRemainders[termIndex], values[termIndex]] = yield* filterLinkedRemainders(
      reachableRemainders[termIndex],
      reachableRemainders[termIndex + 1],
      -factors[termIndex],
      budget,
    );
  }
  for (let termIndex = middle; termIndex < terms.length; termIndex++) {
    [reachableRemainders[termIndex + 1], values[termIndex]] = yield* filterLinkedRemainders(
      reachableRemainders[termIndex + 1],
      reachableRemainders[termIndex],
      factors[termIndex],
      budget,
    );
  }
  return { terms, count, layers: reachableRemainders, values };
}

/**
 * Returns each value of the digit at `termIndex` that leads from `remainder` to a solution, with the next remainder.
 */
export function listTransitions(
  { terms, layers }: EquationSolutions,
  termIndex: number,
  remainder: number,
): [value: number, next: number][] {
  const factor = Number(terms[termIndex].factor);
  return DIGITS.filter((value) => containsSortedValue(layers[termIndex + 1], remainder - value * factor)).map(
    (value) => [value, remainder - value * factor],
  );
}

function* collectLayer(merger: LayerMerger, builder: LayerBuilder, budget: SearchBudget): Task<Layer> {
  while (merger.advance()) {
    builder.add(merger.remainder, merger.pathCount);
    budget.recordWork(1);
    if (budget.shouldYield()) yield EQUATION_PROGRESS;
  }
  return builder.build();
}

/**
 * Adds the remainders common to `left` and `right` to `intersection`, and returns the number of solutions through them.
 */
function* intersectLayers(
  left: LayerMerger,
  right: LayerMerger,
  intersection: LayerBuilder,
  budget: SearchBudget,
): Task<bigint> {
  let count = 0n;
  let hasMore = left.advance() && right.advance();
  // The loop is outside the generator, where V8 optimises it better.
  const intersectBatch = (): void => {
    for (let stepCount = 0; hasMore && stepCount < WORK_UNITS_PER_SLICE; stepCount++) {
      if (left.remainder === right.remainder) {
        count += BigInt(left.pathCount) * BigInt(right.pathCount);
        intersection.add(left.remainder, 0);
      }
      hasMore = (left.remainder < right.remainder ? left : right).advance();
      budget.recordWork(1);
    }
  };
  while (hasMore) {
    intersectBatch();
    if (budget.shouldYield()) yield EQUATION_PROGRESS;
  }
  return count;
}

/**
 * Returns the `remainders` for which adding some digit × `step` gives an element of `reachableRemainders`, and those
 * digits.
 */
function* filterLinkedRemainders(
  remainders: Float64Array,
  reachableRemainders: Float64Array,
  step: number,
  budget: SearchBudget,
): Task<[linkedRemainders: Float64Array, digits: number[]]> {
  const isLinked = new Uint8Array(remainders.length);
  const digits: number[] = [];
  for (const digit of DIGITS) {
    if (markLinkedRemainders(remainders, reachableRemainders, digit * step, isLinked)) digits.push(digit);
    budget.recordWork(remainders.length + reachableRemainders.length);
    if (budget.shouldYield()) yield EQUATION_PROGRESS;
  }
  const linkedRemainders = new Float64Array(remainders.length);
  let linkedCount = 0;
  for (let index = 0; index < remainders.length; index++)
    if (isLinked[index]) linkedRemainders[linkedCount++] = remainders[index];
  return [linkedRemainders.slice(0, linkedCount), digits];
}

function markLinkedRemainders(
  remainders: Float64Array,
  reachableRemainders: Float64Array,
  shift: number,
  linkedFlags: Uint8Array,
): boolean {
  let isAnyLinked = false;
  for (
    let index = 0, reachableIndex = 0;
    index < remainders.length && reachableIndex < reachableRemainders.length;
  ) {
    const delta = remainders[index] + shift - reachableRemainders[reachableIndex];
    if (delta === 0) {
      linkedFlags[index] = 1;
      isAnyLinked = true;
    }
    if (delta > 0) reachableIndex++;
    else index++;
  }
  return isAnyLinked;
}

function containsSortedValue(sortedValues: Float64Array, target: number): boolean {
  let low = 0;
  for (let high = sortedValues.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sortedValues[middle] < target) low = middle + 1;
    else high = middle;
  }
  return sortedValues[low] === target;
}

/** Returns the minimum and maximum sum of terms with the given `factors`. */
function computeSumRange(factors: readonly number[]): { low: number; high: number } {
  return {
    low: sum(factors.map((factor) => Math.min(factor, 9 * factor))),
    high: sum(factors.map((factor) => Math.max(factor, 9 * factor))),
  };
}

function computeGcd(a: number, b: number): number {
  return b === 0 ? a : computeGcd(b, a % b);
}
