// Counts the numbers that any ALU program accepts, by symbolic execution. The summary includes both extremes.
//
// The digits start unassigned, and each register is a linear expression over them (algebra.ts). This is exact for stack
// operations in base 26: a push is a multiplication and an addition, and a pop splits the expression. Execution forks,
// once per value of one digit, only at an instruction that the expressions cannot decide. Four optimisations limit the
// forks:
//
// - A path is pruned when a register leaves the range from which z can reach 0 (range-analysis.ts).
// - Forks with equal live registers are explored once (steps.ts, runner.ts).
// - If acceptance requires a constraint between two digits, only the pairs that satisfy it are tried. These constraints
// explain a MONAD.
// - If only one equation over many digits remains, it is solved without forking (equation.ts).
//
// The summary of a fork counts complete model numbers, with every digit that the remaining execution does not depend on
// left unconstrained. Assigned digits therefore need no tracking: the fork that assigned a digit restricts it on
// return.

import type { Task } from '../../../../common/task.ts';
import { countDigits, DIGITS, type Program } from '../program.ts';
import { SearchBudget } from './budget.ts';
import { solveEquation } from './equation.ts';
import { summarizeNonSolutions, summarizeSolutions } from './equation-summary.ts';
import { type Equation, type Fork, type SearchState, SymbolicRunner } from './runner.ts';
import {
  createDigitRestrictor,
  type DigitRestrictor,
  mergeSummaries,
  type SolutionSetSummary,
  summarizeAllNumbers,
} from './solution-set.ts';

/** Approximate size of a cache entry, excluding its key and its bigints. */
const CACHE_ENTRY_BYTES = 250;

export class SymbolicSearch {
  readonly digitCount: number;
  readonly runner: SymbolicRunner;
  private readonly allNumbers: SolutionSetSummary;
  private readonly digitRestrictors: DigitRestrictor[];
  private readonly cache = new Map<string, SolutionSetSummary | undefined>();

  constructor(
    program: Program,
    readonly budget = new SearchBudget(),
  ) {
    this.digitCount = countDigits(program);
    this.runner = new SymbolicRunner(program, this.budget);
    this.allNumbers = summarizeAllNumbers(this.digitCount);
    this.digitRestrictors = Array.from({ length: this.digitCount }, (_, digit) =>
      createDigitRestrictor(digit, this.digitCount),
    );
  }

  /** Summarises the numbers that are accepted from `state`. Returns undefined if there are none. */
  *summarize(state: SearchState): Task<SolutionSetSummary | undefined> {
    return this.isUncachedFork(state) ? yield* this.exploreFork(state) : this.getKnownSummary(state);
  }

  private *exploreFork(fork: Fork): Task<SolutionSetSummary | undefined> {
    if (this.budget.shouldYield()) yield { label: `Searching: ${this.cache.size} states so far` };
    const equation = this.runner.findDecidingEquation(fork);
    if (equation) return this.storeInCache(fork, yield* this.summarizeEquation(equation));

    const { runner, digitRestrictors } = this;
    const requiredConstraint = runner.findRequiredConstraint(fork);
    const constraint = requiredConstraint?.constraint;
    const digit = constraint?.earlierDigit ?? fork.digit;
    let mergedSummary: SolutionSetSummary | undefined;
    for (const value of DIGITS) {
      const laterValue = value + (constraint?.difference ?? 0);
      if (laterValue < 1 || laterValue > 9) continue;
      let nextState = runner.assignDigit(requiredConstraint?.next ?? fork, digit, value);
      if (constraint) nextState = runner.assignDigit(nextState, constraint.laterDigit, laterValue);
      // `summarize` is inlined here, because most states are cached and need no generator.
      const branchSummary = this.isUncachedFork(nextState)
        ? yield* this.exploreFork(nextState)
        : this.getKnownSummary(nextState);
      if (branchSummary)
        mergedSummary = mergeSummaries(
          mergedSummary,
          digitRestrictors[digit](
            constraint ? digitRestrictors[constraint.laterDigit](branchSummary, laterValue) : branchSummary,
            value,
          ),
        );
    }
    return this.storeInCache(
      fork,
      mergedSummary && constraint
        ? { ...mergedSummary, constraints: [constraint, ...mergedSummary.constraints] }
        : mergedSummary,
    );
  }

  private *summarizeEquation({ expression, mustHold }: Equation): Task<SolutionSetSummary | undefined> {
    const solutions = yield* solveEquation(expression, this.budget);
    if (mustHold) return solutions && summarizeSolutions(solutions, this.digitCount);
    return summarizeNonSolutions(expression, solutions?.count ?? 0n, this.digitCount);
  }

  private storeInCache(
    { key }: Fork,
    summary: SolutionSetSummary | undefined,
  ): SolutionSetSummary | undefined {
    this.budget.allocate(
      CACHE_ENTRY_BYTES + key.length + (summary ? 3 * this.digitCount + 8 * summary.constraints.length : 0),
    );
    this.budget.recordWork(key.length);
    this.cache.set(key, summary);
    return summary;
  }

  private isUncachedFork(state: SearchState): state is Fork {
    return typeof state !== 'string' && !this.cache.has(state.key);
  }

  private getKnownSummary(state: SearchState): SolutionSetSummary | undefined {
    if (typeof state !== 'string') return this.cache.get(state.key);
    return state === 'accepted' ? this.allNumbers : undefined;
  }
}

/** Summarises the numbers that `program` accepts. Returns undefined if there are none. */
export function* summarizeProgram(
  program: Program,
  budget: SearchBudget,
): Task<SolutionSetSummary | undefined> {
  const search = new SymbolicSearch(program, budget);
  return yield* search.summarize(search.runner.start());
}

/**
 * Returns the work units that the counting search runs before the other searches start. They suffice for a MONAD with
 * as many digits as `program`.
 */
export function getInitialWorkUnits(program: Program): number {
  return 9_000 + 3 * countDigits(program) ** 2;
}
