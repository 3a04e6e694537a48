// Finds all solutions of a linear system as the points of a lattice.
//
// An assignment of the variables is mapped to a vector: the variables, then the sum of each constraint. These vectors
// form a lattice, and the solutions are its points in the box that the domains and the constraints' bounds define.
// After basis reduction (lattice-basis.ts), enumerating them (lattice-enumerator.ts) takes time that depends on the
// number of variables and of solutions, and hardly on the size of the factors. An 18-digit knapsack needs thousands of
// steps and no table, where meet-in-the-middle needs 9^9 of each.

import type { Task } from '../../../../common/task.ts';
import type { SearchBudget } from './budget.ts';
import type { Interval } from './integer-math.ts';
import { LatticeBasis } from './lattice-basis.ts';
import { computeBoxWeights, LatticeEnumerator } from './lattice-enumerator.ts';
import { type LinearSystem, listConstrainedVariables } from './linear-system.ts';

/** Above this many variables, enumeration is too slow and doubles are too imprecise. */
const MAX_VARIABLES = 48;
const MAX_CONSTRAINTS = 64;
/** Squared lengths must fit in a double. */
const MAX_MAGNITUDE = 2n ** 400n;
const MAX_CACHED_BASES = 64;
const NODES_PER_BATCH = 2000;
/** The cost of computing one point exactly, in work units per variable. */
const POINT_WORK_UNITS = 4;

export class LatticeSolver {
  /** Systems that differ only in their bounds share a basis, which is then nearly reduced already. */
  private readonly bases = new Map<string, LatticeBasis>();

  constructor(private readonly budget: SearchBudget) {}

  /**
   * Calls `onSolution` with the values of `variables`, which is `listConstrainedVariables(system)`, in each solution.
   * Returns whether the enumeration is complete: it stops when `onSolution` returns false or after `maxWorkUnits`.
   */
  *enumerate(
    system: LinearSystem,
    variables: readonly number[],
    maxWorkUnits: number,
    onSolution: (values: readonly bigint[]) => boolean,
  ): Task<boolean> {
    if (variables.length === 0) return onSolution([]);
    if (!isEnumerable(system)) return false;
    const { domains, constraints } = system;
    const { budget, bases } = this;
    const box = [...variables.map((variable) => domains[variable]), ...constraints];
    const vectors = variables.map((variable) => [
      ...variables.map((otherVariable) => (otherVariable === variable ? 1n : 0n)),
      ...constraints.map(({ terms }) => terms.find(({ digit }) => digit === variable)?.factor ?? 0n),
    ]);
    const factors = vectors.flatMap((vector) => vector.slice(variables.length));
    const key = `${variables.length} ${factors}`;
    const basis = bases.get(key) ?? new LatticeBasis(vectors);
    if (bases.size === MAX_CACHED_BASES) bases.clear();
    bases.set(key, basis);
    yield* basis.reduce(computeBoxWeights(box), budget);

    const enumerator = new LatticeEnumerator(basis, box);
    const workLimit = budget.totalWorkUnits + maxWorkUnits;
    while (!enumerator.isExhausted) {
      if (budget.totalWorkUnits > workLimit) return false;
      const { nodeCount } = enumerator;
      const point = enumerator.findNextPoint(NODES_PER_BATCH);
      if (point && !onSolution(point)) return false;
      budget.recordWork(enumerator.nodeCount - nodeCount + (point ? POINT_WORK_UNITS * point.length : 0));
      if (budget.shouldYield()) yield { label: 'Enumerating lattice points' };
    }
    return true;
  }
}

export function isEnumerable(system: LinearSystem): boolean {
  const isSmall = (value: bigint): boolean => value < MAX_MAGNITUDE && value > -MAX_MAGNITUDE;
  const hasSmallBounds = ({ low, high }: Interval): boolean => isSmall(low) && isSmall(high);
  const { domains, constraints } = system;
  return (
    constraints.length <= MAX_CONSTRAINTS &&
    listConstrainedVariables(system).length <= MAX_VARIABLES &&
    constraints.every(
      (constraint) =>
        hasSmallBounds(constraint) &&
        constraint.terms.every(({ digit, factor }) => isSmall(factor) && hasSmallBounds(domains[digit])),
    )
  );
}
