// Finds the largest and smallest accepted numbers, and then their count.
//
// No one method suits every program, so several are interleaved:
//
// 1. The counting search (search.ts) starts alone. It finishes a real MONAD at once, and also yields the extremes.
// 2. Two searches in digit order (ordered-search.ts) join it, one for each extreme. They get most of the time if the
//    program is linear, because they then rarely need much.
// 3. Once both extremes are known, the counting search continues. If the program is linear, system-count.ts joins it.
//
// Whatever is known when the limits are reached is returned. Every extreme is checked on the reference ALU.

import type { Progress, Task } from '../../../../common/task.ts';
import { Alu, parseDigits } from '../alu.ts';
import { countDigits, type Program } from '../program.ts';
import type { DigitConstraint } from './algebra.ts';
import {
  catchLimitErrors,
  SearchBudget,
  SearchLimitError,
  type UnknownResult,
  WORK_UNITS_PER_SLICE,
} from './budget.ts';
import { linearizeProgram } from './linearize.ts';
import { findFirstAcceptedNumber } from './ordered-search.ts';
import { ResumableSearch } from './resumable-search.ts';
import { getInitialWorkUnits, summarizeProgram } from './search.ts';
import { listDigitValues, type SolutionSetSummary } from './solution-set.ts';
import { summarizeSystems } from './system-count.ts';

/** An extreme is undefined while it is unknown. */
export interface Extremes {
  readonly largest?: string;
  readonly smallest?: string;
}

export interface SolvedResult extends Required<Extremes> {
  readonly kind: 'solved';
  readonly count: bigint;
  /** For each digit, the values that it has in some accepted number. */
  readonly values: readonly (readonly number[])[];
  /** Constraints that every accepted number satisfies, sorted by `laterDigit`. */
  readonly constraints: readonly DigitConstraint[];
}

/** At least one extreme is known, and the count is not. */
export interface PartialResult extends Extremes {
  readonly kind: 'partial';
  /** The cause of the missing count or extreme. */
  readonly reason: string;
}

export type Solution = SolvedResult | PartialResult | { readonly kind: 'none' } | UnknownResult;

export interface SolveOptions {
  /** If false, the search stops once both extremes are found, with or without the count. Default: true. */
  readonly shouldCount?: boolean;
  /** Called when an extreme is found before the count. */
  readonly onExtremes?: (extremes: Extremes) => void;
  /** Supplies the deadline. */
  readonly budget?: SearchBudget;
}

const EXTREME_ORDERS = [
  ['largest', 'descending'],
  ['smallest', 'ascending'],
] as const;

/** Additional initial work units when `shouldCount` is true. They suffice for a checksum with a small modulus. */
const COUNT_INITIAL_WORK_UNITS = 70_000;
/** A search with priority runs for at least this many slices at a time, and doubles its work. Others run for one. */
const MIN_PRIORITY_SLICES = 20;
/** After this much work (about a second), a search loses its priority. */
const PRIORITY_WORK_UNITS = 4_000_000;
/** Counting by linear systems gets this many times the work of the counting search. */
const SYSTEM_COUNT_RATIO = 4;

export function solveProgram(program: Program, options: SolveOptions = {}): Task<Solution> {
  return catchLimitErrors(runSearches(program, options));
}

export function hasBothExtremes<Result extends Solution>(
  solution: Result,
): solution is Result & Required<Extremes> {
  return 'largest' in solution && 'smallest' in solution;
}

function* runSearches(
  program: Program,
  { shouldCount = true, onExtremes, budget = new SearchBudget() }: SolveOptions,
): Task<Solution> {
  let extremes: Extremes = {};
  const getProgress = (): Progress => describeProgress(extremes, budget);
  const countingSearch = new ResumableSearch(budget, (childBudget) => summarizeProgram(program, childBudget));
  const initialWorkUnits = getInitialWorkUnits(program) + (shouldCount ? COUNT_INITIAL_WORK_UNITS : 0);
  let countOutcome = yield* countingSearch.resume(initialWorkUnits, getProgress);
  if (countOutcome?.kind === 'returned') return createSolution(program, countOutcome.value);

  const systems = yield* linearizeProgram(program, budget);
  const isLinear = systems !== undefined;
  if (!isLinear) countOutcome = yield* countingSearch.resume(getWorkQuota(countingSearch, true), getProgress);
  let runningSearches = EXTREME_ORDERS.map(([name, order]) => ({
    name,
    search: new ResumableSearch(budget, (childBudget) =>
      findFirstAcceptedNumber(program, order, childBudget),
    ),
  }));
  let failure: UnknownResult | undefined;
  while (runningSearches.length > 0 && countOutcome?.kind !== 'returned') {
    for (const { name, search } of runningSearches) {
      const outcome = yield* search.resume(getWorkQuota(search, isLinear), getProgress);
      if (outcome?.kind === 'unknown') failure = outcome;
      if (outcome?.kind !== 'returned') continue;
      if (outcome.value === undefined) return { kind: 'none' };
      extremes = { ...extremes, [name]: verifyAcceptedNumber(program, outcome.value) };
      onExtremes?.(extremes);
      yield getProgress();
    }
    runningSearches = runningSearches.filter(({ search }) => !search.outcome);
    if (runningSearches.length > 0)
      countOutcome = yield* countingSearch.resume(getWorkQuota(countingSearch, !isLinear), getProgress);
  }
  if (countOutcome?.kind === 'returned') return createSolution(program, countOutcome.value);
  if (!failure && !shouldCount) return { kind: 'partial', ...extremes, reason: 'the count was skipped' };

  if (!failure && isLinear) {
    const search = new ResumableSearch(budget, (childBudget) =>
      summarizeSystems(systems, countDigits(program), childBudget),
    );
    while (countingSearch.outcome?.kind !== 'returned' && !search.outcome) {
      const outcome = yield* search.resume(SYSTEM_COUNT_RATIO * WORK_UNITS_PER_SLICE, getProgress);
      if (outcome?.kind === 'returned' && outcome.value) return createSolution(program, outcome.value);
      yield* countingSearch.resume(WORK_UNITS_PER_SLICE, getProgress);
    }
  }
  countOutcome = yield* countingSearch.finish(getProgress);
  if (countOutcome.kind === 'returned') return createSolution(program, countOutcome.value);
  const { reason } = failure ?? countOutcome;
  return Object.keys(extremes).length > 0
    ? { kind: 'partial', ...extremes, reason }
    : { kind: 'unknown', reason };
}

/** Returns the work that `search` may do before the next search runs. */
function getWorkQuota({ budget }: ResumableSearch<unknown>, hasPriority: boolean): number {
  if (!hasPriority || budget.totalWorkUnits >= PRIORITY_WORK_UNITS) return WORK_UNITS_PER_SLICE;
  return Math.max(MIN_PRIORITY_SLICES * WORK_UNITS_PER_SLICE, budget.totalWorkUnits);
}

/** The label reveals no digit, because hints also run the solver. */
function describeProgress({ largest, smallest }: Extremes, budget: SearchBudget): Progress {
  const missingNames = [largest ? [] : 'largest', smallest ? [] : 'smallest'].flat();
  const activity =
    missingNames.length > 0
      ? `Searching for the ${missingNames.join(' and the ')}`
      : 'Counting the accepted numbers';
  const { elapsedSeconds, timeoutSeconds } = budget;
  return {
    label: `${activity}: ${Math.floor(elapsedSeconds)} s of at most ${timeoutSeconds}`,
    fraction: Math.min(1, elapsedSeconds / timeoutSeconds),
  };
}

function createSolution(program: Program, summary: SolutionSetSummary | undefined): Solution {
  if (!summary) return { kind: 'none' };
  const digitCount = countDigits(program);
  const [largest, smallest] = [summary.largest, summary.smallest].map((extreme) =>
    verifyAcceptedNumber(program, String(extreme).slice(0, digitCount)),
  );
  const values = Array.from(largest, (_, digit) => listDigitValues(summary, digit));
  const constraints = summary.constraints.toSorted((a, b) => a.laterDigit - b.laterDigit);
  return { kind: 'solved', largest, smallest, count: summary.count, values, constraints };
}

/** Returns `modelNumber`. Throws a `SearchLimitError` if the reference ALU does not accept it. */
function verifyAcceptedNumber(program: Program, modelNumber: string): string {
  const { accepted, halt } = new Alu(program, parseDigits(modelNumber)).run();
  if (accepted) return modelNumber;
  throw new SearchLimitError(
    `the search found ${modelNumber}, but on the reference ALU ${halt?.cause ?? 'z is not 0'}`,
  );
}
