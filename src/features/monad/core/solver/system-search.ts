// Visits the solutions of a union of linear systems in digit order.
//
// A depth-first search assigns the digits from the left, and prunes by bounds propagation (linear-system.ts) and by the
// relaxation to real numbers (simplex.ts). That is enough for inequalities, but equations and congruences fail only at
// the last digits. So when the search backtracks to a digit, it asks the lattice solver for all solutions with
// that digit's remaining values, allowing it a multiple of the work that its earlier values took. The lattice solver is
// thus given ever longer suffixes, until one contains a solution, and takes bounded time on systems it does not suit.

import type { Task } from '../../../../common/task.ts';
import type { SearchBudget } from './budget.ts';
import { LatticeSolver } from './lattice-solver.ts';
import { type LinearSystem, listConstrainedVariables, restrictVariable } from './linear-system.ts';
import { isRefutedByRelaxation, tightenByRelaxation } from './simplex.ts';

export type Order = 'ascending' | 'descending';

/** The parameters and callback of a search in digit order. */
export interface SearchContext {
  readonly digitCount: number;
  readonly order: Order;
  readonly budget: SearchBudget;
  /** Receives each accepted number in `order`. Returning false stops the search. */
  visitNumber(modelNumber: string): boolean;
}

export const DIGITS_IN_ORDER: Record<Order, readonly number[]> = {
  ascending: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  descending: [9, 8, 7, 6, 5, 4, 3, 2, 1],
};

/** The lattice solver's work limit is the base plus the ratio times the work spent on the digit so far. */
const LATTICE_BASE_WORK_UNITS = 5000;
const LATTICE_WORK_RATIO = 4;
/** Above this work limit, the bounds are tightened before the lattice solver runs. */
const TIGHTENING_WORK_UNITS = 50_000;
/** Maximum number of solutions that are collected for sorting. */
const MAX_SORTED_NUMBERS = 20_000;

export class SystemSearch {
  /** The number of solutions visited. */
  visitedCount = 0;
  private abandonedWorkUnits = 0;
  private readonly latticeSolver: LatticeSolver;

  constructor(private readonly context: SearchContext) {
    this.latticeSolver = new LatticeSolver(context.budget);
  }

  /** Visits the solutions of `systems` that start with `prefix`. Returns false if the visitor stopped the search. */
  *visitSolutions(systems: readonly LinearSystem[], prefix: string): Task<boolean> {
    const { budget, digitCount, order } = this.context;
    if (systems.length === 0) return true;
    if (prefix.length === digitCount) return this.visitNumber(prefix);
    budget.recordWork(4);
    if (budget.shouldYield()) yield { label: 'Solving linear constraints' };

    const restrictDigit = (candidates: readonly LinearSystem[], low: number, high: number): LinearSystem[] =>
      candidates.flatMap(
        (system) =>
          restrictVariable(system, prefix.length, { low: BigInt(low), high: BigInt(high) }, budget) ?? [],
      );
    const [initialWorkUnits, initialCount] = [this.usefulWorkUnits, this.visitedCount];
    let remainingSystems = systems;
    let retryWorkUnits = 0;
    for (const value of DIGITS_IN_ORDER[order]) {
      const branch = restrictDigit(remainingSystems, value, value).filter(
        (system) => !isRefutedByRelaxation(system, budget),
      );
      if (branch.length === 0) continue;
      if (!(yield* this.visitSolutions(branch, prefix + value))) return false;

      const spentWorkUnits = this.usefulWorkUnits - initialWorkUnits;
      const hasManySolutions =
        8 * (this.visitedCount - initialCount) > MAX_SORTED_NUMBERS ||
        remainingSystems.some(({ constraints }) => constraints.length === 0);
      if (hasManySolutions || spentWorkUnits < retryWorkUnits) continue;
      retryWorkUnits = LATTICE_BASE_WORK_UNITS + LATTICE_WORK_RATIO * spentWorkUnits;
      const untriedSystems =
        order === 'ascending'
          ? restrictDigit(remainingSystems, value + 1, 9)
          : restrictDigit(remainingSystems, 1, value - 1);
      const solutionLists: (string[] | undefined)[] = [];
      for (const system of untriedSystems)
        solutionLists.push(yield* this.listSolutions(system, prefix, retryWorkUnits / untriedSystems.length));
      if (solutionLists.every((numbers) => numbers !== undefined)) {
        const numbers = solutionLists.flat().sort();
        return (order === 'ascending' ? numbers : numbers.reverse()).every((number) =>
          this.visitNumber(number),
        );
      }
      remainingSystems = untriedSystems.filter((_, index) => solutionLists[index]?.length !== 0);
    }
    return true;
  }

  /** Abandoned enumerations are excluded. Otherwise each would multiply the work limit of the next. */
  private get usefulWorkUnits(): number {
    return this.context.budget.totalWorkUnits - this.abandonedWorkUnits;
  }

  private visitNumber(modelNumber: string): boolean {
    this.visitedCount++;
    return this.context.visitNumber(modelNumber);
  }

  /**
   * Returns all solutions of `originalSystem` that start with `prefix`, unsorted, or undefined if `maxWorkUnits` or
   * `MAX_SORTED_NUMBERS` is exceeded.
   */
  private *listSolutions(
    originalSystem: LinearSystem,
    prefix: string,
    maxWorkUnits: number,
  ): Task<string[] | undefined> {
    const { digitCount, budget } = this.context;
    const initialWorkUnits = budget.totalWorkUnits;
    const system =
      maxWorkUnits > TIGHTENING_WORK_UNITS
        ? yield* tightenByRelaxation(originalSystem, budget)
        : originalSystem;
    if (!system) return [];
    const variables = listConstrainedVariables(system);
    const axes = new Map(variables.map((variable, axis) => [variable, axis]));
    const numbers: string[] = [];
    // A digit that occurs in no constraint takes every value of its domain.
    const appendNumbers = (start: string, values: readonly bigint[]): boolean => {
      if (start.length === digitCount) return numbers.push(start) <= MAX_SORTED_NUMBERS;
      const axis = axes.get(start.length);
      if (axis !== undefined) return appendNumbers(start + values[axis], values);
      const { low, high } = system.domains[start.length];
      for (let value = low; value <= high; value++) if (!appendNumbers(start + value, values)) return false;
      return true;
    };
    const isComplete = yield* this.latticeSolver.enumerate(system, variables, maxWorkUnits, (values) =>
      appendNumbers(prefix, values),
    );
    budget.recordWork(numbers.length);
    if (!isComplete) this.abandonedWorkUnits += budget.totalWorkUnits - initialWorkUnits;
    return isComplete ? numbers : undefined;
  }
}
