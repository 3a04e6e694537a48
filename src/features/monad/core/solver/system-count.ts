// Counts the solutions of linear systems, by two methods that complement search.ts.
//
// - Dynamic programming assigns the digit with the largest factor, propagates bounds, and caches each remaining system.
//   It suits comparisons of long numbers, in which a few digits decide a constraint, however many solutions there are.
// - Lattice enumeration visits every solution. It suits hashes and knapsacks, which have few.

import { sumBy } from 'es-toolkit';
import type { Task } from '../../../../common/task.ts';
import { DIGITS } from '../program.ts';
import { findDominantDigit } from './algebra.ts';
import type { SearchBudget } from './budget.ts';
import type { Interval } from './integer-math.ts';
import { isEnumerable, LatticeSolver } from './lattice-solver.ts';
import { getTermsKey } from './linear-expression.ts';
import { type LinearSystem, listConstrainedVariables, restrictVariable } from './linear-system.ts';
import {
  createDigitRestrictor,
  type DigitRestrictor,
  mergeSummaries,
  type SolutionSetSummary,
  summarizeAllNumbers,
} from './solution-set.ts';

const COUNTING_PROGRESS = { label: 'Counting the solutions of linear constraints' };
/** Dynamic programming is abandoned after this much work times the square of the digit count. */
const RECURSION_WORK_UNITS = 400;
const MAX_RECURSION_WORK_UNITS = 30_000_000;
/** Enumeration is attempted if it is estimated to visit at most this many points, which takes seconds. */
const MAX_ENUMERATED_POINTS = 300_000;
/** Approximate size of a cache entry, excluding its key. */
const CACHE_ENTRY_BYTES = 300;

/** Summarises a system's solutions, treating the digits that occur in no constraint as unconstrained. */
type CountingMethod = (system: LinearSystem) => Task<SolutionSetSummary | undefined>;

/** Summarises the solutions of the disjoint `systems`. Returns undefined if there are none, or neither method suits. */
export function* summarizeSystems(
  systems: readonly LinearSystem[],
  digitCount: number,
  budget: SearchBudget,
): Task<SolutionSetSummary | undefined> {
  // search.ts caches remainders better than a recursion that has quotient variables.
  if (systems.every(({ domains }) => domains.slice(digitCount).every(({ low, high }) => low === high))) {
    const workLimit = Math.min(RECURSION_WORK_UNITS * digitCount ** 2, MAX_RECURSION_WORK_UNITS);
    const recursion = new SystemCounter(digitCount, budget).summarizeByRecursion(systems);
    while (budget.totalWorkUnits < workLimit) {
      const step = recursion.next();
      if (step.done) return step.value;
      yield step.value;
    }
  }
  const hasFewPoints =
    systems.every(isEnumerable) && sumBy(systems, estimatePointCount) <= MAX_ENUMERATED_POINTS;
  return hasFewPoints
    ? yield* new SystemCounter(digitCount, budget).summarizeByEnumeration(systems)
    : undefined;
}

export class SystemCounter {
  private readonly allNumbers: SolutionSetSummary;
  private readonly digitRestrictors: DigitRestrictor[];
  private readonly cache = new Map<string, SolutionSetSummary | undefined>();

  constructor(
    private readonly digitCount: number,
    private readonly budget: SearchBudget,
  ) {
    this.allNumbers = summarizeAllNumbers(digitCount);
    this.digitRestrictors = Array.from({ length: digitCount }, (_, digit) =>
      createDigitRestrictor(digit, digitCount),
    );
  }

  /** Summarises the solutions of the disjoint `systems`. */
  summarizeByRecursion(systems: readonly LinearSystem[]): Task<SolutionSetSummary | undefined> {
    return this.summarizeUnion(systems, [...this.digitRestrictors.keys()], (system) =>
      this.branchOnDigit(system),
    );
  }

  /** Like `summarizeByRecursion`. Every system must satisfy `isEnumerable`. */
  summarizeByEnumeration(systems: readonly LinearSystem[]): Task<SolutionSetSummary | undefined> {
    return this.summarizeUnion(systems, [...this.digitRestrictors.keys()], (system) =>
      this.enumerate(system),
    );
  }

  /** Merges the summaries of `systems`. Each of `digits` that occurs in no constraint is restricted to its domain. */
  private *summarizeUnion(
    systems: readonly LinearSystem[],
    digits: readonly number[],
    summarize: CountingMethod,
  ): Task<SolutionSetSummary | undefined> {
    let union: SolutionSetSummary | undefined;
    for (const system of systems) {
      let summary = yield* summarize(system);
      const constrainedVariables = new Set(listConstrainedVariables(system));
      for (const digit of digits) {
        if (!summary || constrainedVariables.has(digit)) continue;
        const { low, high } = system.domains[digit];
        const unrestrictedSummary: SolutionSetSummary = summary;
        summary = undefined;
        for (let value = Number(low); value <= high; value++)
          summary = mergeSummaries(summary, this.digitRestrictors[digit](unrestrictedSummary, value));
      }
      this.budget.recordWork(8 * digits.length);
      if (summary) union = mergeSummaries(union, summary);
    }
    return union;
  }

  private *branchOnDigit(system: LinearSystem): Task<SolutionSetSummary | undefined> {
    const { budget, cache, digitCount } = this;
    const { constraints, domains } = system;
    if (constraints.length === 0) return this.allNumbers;
    if (budget.shouldYield()) yield COUNTING_PROGRESS;
    const variables = listConstrainedVariables(system);
    const key = [
      ...constraints.map(({ terms, low, high }) => `${getTermsKey(terms)}:${low}:${high}`),
      ...variables.map((variable) => `${domains[variable].low}:${domains[variable].high}`),
    ].join(' ');
    budget.recordWork(key.length);
    if (cache.has(key)) return cache.get(key);

    // Propagation assigns a quotient as soon as its dividend is assigned, so some constraint has a digit.
    const terms = constraints.flatMap(({ terms }) => terms.filter(({ digit }) => digit < digitCount));
    const digit = findDominantDigit(terms);
    const branches = DIGITS.flatMap(
      (value) => restrictVariable(system, digit, { low: BigInt(value), high: BigInt(value) }, budget) ?? [],
    );
    const digits = variables.filter((variable) => variable < digitCount);
    const summary = yield* this.summarizeUnion(branches, digits, (branch) => this.branchOnDigit(branch));
    budget.allocate(CACHE_ENTRY_BYTES + key.length);
    cache.set(key, summary);
    return summary;
  }

  private *enumerate(system: LinearSystem): Task<SolutionSetSummary | undefined> {
    const variables = listConstrainedVariables(system);
    const digits = variables.filter((variable) => variable < this.digitCount);
    let union: SolutionSetSummary | undefined;
    yield* new LatticeSolver(this.budget).enumerate(system, variables, Infinity, (values) => {
      const summary = digits.reduce(
        (restrictedSummary, digit, axis) =>
          this.digitRestrictors[digit](restrictedSummary, Number(values[axis])),
        this.allNumbers,
      );
      union = mergeSummaries(union, summary);
      return true;
    });
    return union;
  }
}

/**
 * Estimates the number of lattice points that enumerating `system` visits, assuming that the constraints are
 * independent and that each sum is normally distributed around its constraint's bounds.
 */
function estimatePointCount(system: LinearSystem): number {
  const getSize = ({ low, high }: Interval): number => Number(high - low) + 1;
  let count = 1;
  for (const variable of listConstrainedVariables(system)) count *= getSize(system.domains[variable]);
  for (const constraint of system.constraints) {
    const variance = sumBy(
      constraint.terms,
      ({ digit, factor }) => (Number(factor) * getSize(system.domains[digit])) ** 2 / 12,
    );
    count *= Math.min(1, getSize(constraint) / Math.sqrt(2 * Math.PI * variance));
  }
  return count;
}
