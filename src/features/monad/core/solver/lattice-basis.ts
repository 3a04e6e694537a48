// LLL lattice basis reduction (Lenstra, Lenstra and Lovász), in the floating-point form of Schnorr and Euchner.
//
// Reduction makes the basis vectors short and nearly orthogonal, by subtracting them from each other and swapping
// neighbours. The vectors are exact bigints, so they always generate the same lattice. Only their Gram-Schmidt
// orthogonalisation is in doubles, and it is recomputed from the exact vector after every change.

import type { Task } from '../../../../common/task.ts';
import type { SearchBudget } from './budget.ts';

/** The Lovász constant δ. Closer to 1 gives a shorter basis after more swaps. */
const SWAP_THRESHOLD = 0.99;
/** A coefficient up to this size is reduced. The excess over 1/2 prevents oscillation. */
const MAX_REDUCED_COEFFICIENT = 0.51;
/** A component whose squared length is below this fraction of the vector's may be rounding error. */
const ROUNDING_ERROR_RATIO = 2 ** -70;

export class LatticeBasis {
  /** The Gram-Schmidt vectors, in weighted coordinates. */
  readonly orthogonalVectors: Float64Array[];
  readonly squaredNorms: Float64Array;
  /** `coefficients[i][j]` is the component of vector i along `orthogonalVectors[j]`, for j < i. */
  readonly coefficients: Float64Array[];
  /** The scale of each coordinate in the norm. */
  private weights: readonly number[] = [];

  /** `vectors` must be linearly independent. They are modified in place. */
  constructor(readonly vectors: bigint[][]) {
    this.orthogonalVectors = vectors.map(({ length }) => new Float64Array(length));
    this.squaredNorms = new Float64Array(vectors.length);
    this.coefficients = vectors.map(() => new Float64Array(vectors.length));
  }

  /** Reduces the basis for the norm that scales each coordinate by its element of `weights`. */
  *reduce(weights: readonly number[], budget: SearchBudget): Task<void> {
    this.weights = weights;
    for (let index = 0; index < this.vectors.length; ) {
      index = this.reduceVector(index);
      budget.recordWork(2 * weights.length + ((index * weights.length) >> 3));
      if (budget.shouldYield()) yield { label: 'Reducing a lattice basis' };
    }
  }

  /**
   * Subtracts from `vector` the combination of the first `count` basis vectors that leaves it shortest (Babai's nearest
   * plane). Writes its components along their Gram-Schmidt vectors to `coefficients`, and the rest to `residual`. If
   * given, `origin` is subtracted from the weighted coordinates first.
   */
  sizeReduce(
    vector: bigint[],
    count: number,
    coefficients: Float64Array,
    residual: Float64Array,
    origin?: readonly number[],
  ): void {
    const { weights, orthogonalVectors, squaredNorms } = this;
    for (let hasChanged = true; hasChanged; ) {
      for (let axis = 0; axis < vector.length; axis++)
        residual[axis] = Number(vector[axis]) * weights[axis] - (origin ? origin[axis] : 0);
      const roundingErrorBound = computeDotProduct(residual, residual) * ROUNDING_ERROR_RATIO;
      for (let index = 0; index < count; index++) {
        coefficients[index] = computeDotProduct(residual, orthogonalVectors[index]) / squaredNorms[index];
        subtractMultiple(residual, orthogonalVectors[index], coefficients[index], residual.length);
      }
      hasChanged = false;
      for (let index = count - 1; index >= 0; index--) {
        const coefficient = coefficients[index];
        if (Math.abs(coefficient) <= MAX_REDUCED_COEFFICIENT) continue;
        if (coefficient * coefficient * squaredNorms[index] < roundingErrorBound) continue;
        const multiplier = Math.round(coefficient);
        this.addBasisVector(vector, index, -multiplier);
        subtractMultiple(coefficients, this.coefficients[index], multiplier, index);
        hasChanged = true;
      }
    }
  }

  /** Adds `multiplier` times the basis vector at `index` to `vector`, exactly. */
  addBasisVector(vector: bigint[], index: number, multiplier: number): void {
    const addend = this.vectors[index];
    const exactMultiplier = BigInt(multiplier);
    for (let axis = 0; axis < vector.length; axis++)
      if (addend[axis] !== 0n) vector[axis] += exactMultiplier * addend[axis];
  }

  /** Performs one step of LLL on the vector at `index`, and returns the index for the next step. */
  private reduceVector(index: number): number {
    const { vectors, orthogonalVectors, squaredNorms, coefficients } = this;
    this.sizeReduce(vectors[index], index, coefficients[index], orthogonalVectors[index]);
    squaredNorms[index] = computeDotProduct(orthogonalVectors[index], orthogonalVectors[index]);
    if (index === 0) return 1;
    const minSquaredNorm = (SWAP_THRESHOLD - coefficients[index][index - 1] ** 2) * squaredNorms[index - 1];
    if (squaredNorms[index] >= minSquaredNorm) return index + 1;
    [vectors[index - 1], vectors[index]] = [vectors[index], vectors[index - 1]];
    return index - 1;
  }
}

function computeDotProduct(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += a[axis] * b[axis];
  return sum;
}

/** Subtracts `multiplier` × `source` from the first `length` elements of `target`. */
function subtractMultiple(
  target: Float64Array,
  source: Float64Array,
  multiplier: number,
  length: number,
): void {
  for (let axis = 0; axis < length; axis++) target[axis] -= multiplier * source[axis];
}
