// Visits the accepted numbers of any program in ascending or descending order, without counting them.
//
// A depth-first search assigns the digits from the left, so the first number that it reaches is an extreme. It prunes a
// prefix if interval arithmetic shows that z cannot end at 0, or if an equal state has already failed. As soon as the
// rest of the program is linear (linearize.ts), which is often before any digit is assigned, system-search.ts takes
// over.

import type { Task } from '../../../../common/task.ts';
import { countDigits, type Program } from '../program.ts';
import type { SearchBudget } from './budget.ts';
import { createUnconstrainedSystem, type LinearSystem } from './linear-system.ts';
import { linearizeFork } from './linearize.ts';
import { type Fork, type SearchState, SymbolicRunner } from './runner.ts';
import { DIGITS_IN_ORDER, type Order, type SearchContext, SystemSearch } from './system-search.ts';

/** Fewer unassigned digits are cheaper to try than to linearise. */
const MIN_LINEARIZED_DIGITS = 3;
/** After a failed linearisation, the number of attempts skipped at that depth grows by this factor. */
const BACKOFF_FACTOR = 4;
/** The cache of failed states is cleared at this size. */
const MAX_CACHE_BYTES = 8 * 2 ** 20;
const CACHE_ENTRY_BYTES = 60;

/** Returns the first accepted number in `order`, or undefined if there is none. */
export function* findFirstAcceptedNumber(
  program: Program,
  order: Order,
  budget: SearchBudget,
): Task<string | undefined> {
  let firstNumber: string | undefined;
  yield* visitAcceptedNumbers(program, order, budget, (modelNumber) => {
    firstNumber = modelNumber;
    return false;
  });
  return firstNumber;
}

/** Calls `visitNumber` with each accepted number in `order`, until it returns false. */
export function* visitAcceptedNumbers(
  program: Program,
  order: Order,
  budget: SearchBudget,
  visitNumber: SearchContext['visitNumber'],
): Task<void> {
  const runner = new SymbolicRunner(program, budget);
  const search = new OrderedSearch(runner, { digitCount: countDigits(program), order, budget, visitNumber });
  yield* search.visitAcceptedFromState(runner.start(), '');
}

class OrderedSearch {
  private readonly systemSearch: SystemSearch;
  private readonly failedKeys = new Set<string>();
  private cacheBytes = 0;
  /**
   * Per prefix length: `remainingCount` linearisation attempts are still to be skipped, in a backoff period of
   * `totalCount`.
   */
  private readonly backoffs: { remainingCount: number; totalCount: number }[];

  constructor(
    private readonly runner: SymbolicRunner,
    private readonly context: SearchContext,
  ) {
    this.systemSearch = new SystemSearch(context);
    this.backoffs = Array.from({ length: context.digitCount }, () => ({ remainingCount: 0, totalCount: 1 }));
  }

  /** Visits the numbers that start with `prefix` and are accepted from `state`. Returns false if stopped. */
  *visitAcceptedFromState(state: SearchState, prefix: string): Task<boolean> {
    const { runner, context, systemSearch } = this;
    if (state === 'rejected') return true;
    if (state === 'accepted')
      return yield* systemSearch.visitSolutions([createUnconstrainedSystem(context.digitCount)], prefix);
    if (this.failedKeys.has(state.key) || !runner.canReachZero(state)) return true;
    if (context.budget.shouldYield()) yield { label: 'Searching in digit order' };

    const initialCount = systemSearch.visitedCount;
    const systems = this.shouldLinearize(prefix.length)
      ? yield* this.linearizeWithBackoff(state, prefix.length)
      : undefined;
    if (systems) {
      if (!(yield* systemSearch.visitSolutions(systems, prefix))) return false;
    } else {
      for (const value of DIGITS_IN_ORDER[context.order]) {
        const nextState = runner.assignDigit(state, prefix.length, value);
        if (nextState !== 'rejected' && !(yield* this.visitAcceptedFromState(nextState, prefix + value)))
          return false;
      }
    }
    if (systemSearch.visitedCount === initialCount) this.recordFailure(state);
    return true;
  }

  private shouldLinearize(depth: number): boolean {
    return (
      this.context.digitCount - depth >= MIN_LINEARIZED_DIGITS && this.backoffs[depth].remainingCount-- <= 0
    );
  }

  private *linearizeWithBackoff(fork: Fork, depth: number): Task<LinearSystem[] | undefined> {
    const { digitCount, budget } = this.context;
    const systems = yield* linearizeFork(fork, this.runner.steps, digitCount, budget);
    const totalCount = systems ? 1 : this.backoffs[depth].totalCount * BACKOFF_FACTOR;
    this.backoffs[depth] = { remainingCount: totalCount - 1, totalCount };
    return systems;
  }

  private recordFailure({ key }: Fork): void {
    this.context.budget.recordWork(key.length);
    this.cacheBytes += CACHE_ENTRY_BYTES + key.length;
    if (this.cacheBytes > MAX_CACHE_BYTES) {
      this.failedKeys.clear();
      this.cacheBytes = 0;
    }
    this.failedKeys.add(key);
  }
}
