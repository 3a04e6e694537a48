// Enumerates the lattice points in a box (Schnorr-Euchner enumeration, with Wassermann's pruning).
//
// The coordinates are weighted so that the box is the cube [-1, 1]ⁿ, and a coordinate with one allowed value must be 0.
// A depth-first search chooses the multiplier of each basis vector, from the last to the first. The choices so far fix
// the projection w of the point v onto the Gram-Schmidt vectors passed, and a branch is pruned if it fails either of:
//
// - |w|² ≤ n, because v is inside the sphere around the cube.
// - |w|² ≤ Σ|wᵢ|, because |w|² = w·v and every |vᵢ| ≤ 1 (Hölder's inequality).
//
// Both tests allow for rounding error, and each point that passes is checked exactly.

import type { Interval } from './integer-math.ts';
import type { LatticeBasis } from './lattice-basis.ts';

/** The weight of a coordinate with one allowed value. Any other value is then far outside the sphere. */
const EQUATION_WEIGHT = 256;
/** Allowance for rounding error, which is below 1e-9 for a reduced basis. */
const ROUNDING_TOLERANCE = 1e-5;

/** Returns the weights that scale each side of `box` to length 2. */
export function computeBoxWeights(box: readonly Interval[]): number[] {
  return box.map(({ low, high }) => (low === high ? EQUATION_WEIGHT : 2 / Number(high - low)));
}

export class LatticeEnumerator {
  isExhausted = false;
  /** The number of search nodes visited. */
  nodeCount = 0;
  /** A lattice point near the centre of the box, minus the box's lower corner. Multipliers are relative to it. */
  private readonly start: bigint[];
  private readonly startCoefficients: Float64Array;
  /** Per coordinate: 1, or 0 if it has one allowed value. */
  private readonly halfWidths: Float64Array;
  private readonly squaredRadius: number;
  /** The remaining arrays have one element per level. Level i chooses the multiplier of basis vector i. */
  private readonly projections: Float64Array[];
  private readonly multipliers: Float64Array;
  /** The real multiplier that would add nothing to the projection. */
  private readonly centers: Float64Array;
  /** The next multiplier to try on each side of the centre, or an infinity once that side is pruned. */
  private readonly nextAbove: Float64Array;
  private readonly nextBelow: Float64Array;
  private level: number;

  /** `basis` must be reduced for `computeBoxWeights(box)`. */
  constructor(
    private readonly basis: LatticeBasis,
    private readonly box: readonly Interval[],
  ) {
    const rank = basis.vectors.length;
    const halfWidths = box.map(({ low, high }) => (low === high ? 0 : 1));
    this.halfWidths = Float64Array.from(halfWidths);
    this.squaredRadius = halfWidths.filter(Boolean).length;
    this.projections = Array.from({ length: rank + 1 }, () => new Float64Array(box.length));
    [this.startCoefficients, this.multipliers, this.centers, this.nextAbove, this.nextBelow] = Array.from(
      { length: 5 },
      () => new Float64Array(rank),
    );
    this.start = box.map(({ low }) => -low);
    basis.sizeReduce(this.start, rank, this.startCoefficients, this.projections[rank], halfWidths);
    this.level = rank - 1;
    this.enterLevel(this.level);
  }

  /** Returns the next point in the box, or undefined if there is none within `maxNodeCount` more nodes. */
  findNextPoint(maxNodeCount: number): bigint[] | undefined {
    const { multipliers, centers, nextAbove, nextBelow } = this;
    for (const end = this.nodeCount + maxNodeCount; this.nodeCount < end; this.nodeCount++) {
      const { level } = this;
      const isAbove = nextAbove[level] - centers[level] < centers[level] - nextBelow[level];
      const multiplier = isAbove ? nextAbove[level]++ : nextBelow[level]--;
      if (!Number.isFinite(multiplier)) {
        this.isExhausted = ++this.level === multipliers.length;
        if (this.isExhausted) return undefined;
      } else if (!this.extendProjection(level, multiplier - centers[level])) {
        // A multiplier further from the centre would fail too.
        if (isAbove) nextAbove[level] = Infinity;
        else nextBelow[level] = -Infinity;
      } else {
        multipliers[level] = multiplier;
        if (level > 0) this.enterLevel(--this.level);
        else {
          const point = this.getPointInBox();
          if (point) return point;
        }
      }
    }
    return undefined;
  }

  private enterLevel(level: number): void {
    const { multipliers } = this;
    const { coefficients } = this.basis;
    let center = -this.startCoefficients[level];
    for (let index = level + 1; index < multipliers.length; index++)
      center -= multipliers[index] * coefficients[index][level];
    this.centers[level] = center;
    this.nextBelow[level] = Math.floor(center);
    this.nextAbove[level] = Math.floor(center) + 1;
  }

  /** Adds `distance` times the Gram-Schmidt vector of `level`, and returns whether the projection passes both tests. */
  private extendProjection(level: number, distance: number): boolean {
    const { halfWidths } = this;
    const previousProjection = this.projections[level + 1];
    const projection = this.projections[level];
    const direction = this.basis.orthogonalVectors[level];
    let squaredNorm = 0;
    let absoluteSum = 0;
    for (let axis = 0; axis < projection.length; axis++) {
      const value = previousProjection[axis] + distance * direction[axis];
      projection[axis] = value;
      squaredNorm += value * value;
      absoluteSum += Math.abs(value) * halfWidths[axis];
    }
    return squaredNorm <= Math.min(absoluteSum, this.squaredRadius) + ROUNDING_TOLERANCE;
  }

  private getPointInBox(): bigint[] | undefined {
    const { box, halfWidths, multipliers } = this;
    const [approximation] = this.projections;
    for (let axis = 0; axis < box.length; axis++)
      if (Math.abs(approximation[axis]) > halfWidths[axis] + ROUNDING_TOLERANCE) return undefined;
    const point = this.start.map((offset, axis) => offset + box[axis].low);
    for (let index = 0; index < multipliers.length; index++)
      if (multipliers[index] !== 0) this.basis.addBasisVector(point, index, multipliers[index]);
    return point.every((value, axis) => value >= box[axis].low && value <= box[axis].high)
      ? point
      : undefined;
  }
}
