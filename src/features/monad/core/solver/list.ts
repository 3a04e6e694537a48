// Lists every accepted number in ascending order.
//
// The search in digit order (ordered-search.ts) needs no count, so it produces the first numbers. The counting search
// (search.ts) runs interleaved with it. If that finishes, it takes over, because its summaries show which digits lead
// to an accepted number, and so the rest are listed without backtracking. On a linear program the search in digit
// order is usually the faster, so the counting search runs only while that finds nothing.

import type { Progress, Task } from '../../../../common/task.ts';
import { DIGITS, type Program } from '../program.ts';
import { catchLimitErrors, SearchBudget, type UnknownResult, WORK_UNITS_PER_SLICE } from './budget.ts';
import { type EquationSolutions, listTransitions, solveEquation } from './equation.ts';
import { linearizeProgram } from './linearize.ts';
import { visitAcceptedNumbers } from './ordered-search.ts';
import { ResumableSearch } from './resumable-search.ts';
import type { SearchState } from './runner.ts';
import { getInitialWorkUnits, SymbolicSearch } from './search.ts';
import { listDigitValues } from './solution-set.ts';

/** `digits` extends the prefix towards an accepted number, and `state` is the resulting search state. */
interface Branch {
  readonly digits: string;
  readonly state: SearchState | EquationState;
}

/** A partial solution of an equation: the terms from `termIndex` must sum to `remainder`. */
interface EquationState {
  readonly solutions: EquationSolutions;
  readonly termIndex: number;
  readonly remainder: number;
}

/** Number of characters written between yields. */
const BATCH_CHARACTERS = 64_000;

/** The caches are cleared above this many states, to bound memory use. */
const MAX_CACHED_STATES = 40_000;

/** Work units that a search with priority runs per resumption. */
const PRIORITY_WORK_UNITS = 10 * WORK_UNITS_PER_SLICE;

/** Passes every accepted number to `writeLines` in ascending order, in batches of complete lines. */
export function listAcceptedNumbers(
  program: Program,
  writeLines: (lines: string) => void,
): Task<UnknownResult | undefined> {
  return catchLimitErrors(runListings(program, new NumberWriter(writeLines)));
}

class NumberWriter {
  lastNumber: string | undefined;
  totalCount: bigint | undefined;
  private writtenCount = 0;
  private batch = '';

  constructor(private readonly writeLines: (lines: string) => void) {}

  get isBatchEmpty(): boolean {
    return this.batch === '';
  }

  get isBatchFull(): boolean {
    return this.batch.length >= BATCH_CHARACTERS;
  }

  append(modelNumber: string): void {
    this.lastNumber = modelNumber;
    this.batch += `${modelNumber}\n`;
    this.writtenCount++;
  }

  /** Writes the current batch, and returns the progress. */
  flushBatch(): Progress {
    const { batch, writtenCount, totalCount } = this;
    if (batch !== '') this.writeLines(batch);
    this.batch = '';
    if (totalCount === undefined) return { label: `Listed ${writtenCount}` };
    return { label: `Listed ${writtenCount} of ${totalCount}`, fraction: writtenCount / Number(totalCount) };
  }
}

function* runListings(program: Program, writer: NumberWriter): Task<UnknownResult | undefined> {
  const countingSearch = new ResumableSearch(new SearchBudget(), (budget) =>
    createCountedSearch(program, budget),
  );
  const orderedSearch = new ResumableSearch(new SearchBudget(), (budget) =>
    visitAcceptedNumbers(program, 'ascending', budget, (modelNumber) => {
      writer.append(modelNumber);
      return true;
    }),
  );
  // The timeout applies to each number, and excludes the time for which writing it blocks.
  const flushOutput = (): Progress => {
    if (!writer.isBatchEmpty) orderedSearch.budget.resetDeadline();
    return writer.flushBatch();
  };
  let countOutcome = yield* countingSearch.resume(
    getInitialWorkUnits(program) + PRIORITY_WORK_UNITS,
    flushOutput,
  );
  const isLinear =
    countOutcome?.kind !== 'returned' && (yield* linearizeProgram(program, new SearchBudget())) !== undefined;
  while (countOutcome?.kind !== 'returned') {
    const { lastNumber } = writer;
    const outcome = yield* orderedSearch.resume(
      isLinear ? PRIORITY_WORK_UNITS : WORK_UNITS_PER_SLICE,
      flushOutput,
    );
    if (outcome?.kind === 'returned' || (outcome && countOutcome)) {
      flushOutput();
      return outcome.kind === 'unknown' ? outcome : undefined;
    }
    if (!isLinear || writer.lastNumber === lastNumber)
      countOutcome = yield* countingSearch.resume(PRIORITY_WORK_UNITS, flushOutput);
  }
  writer.totalCount = countOutcome.value.count;
  try {
    if (writer.totalCount > 0n) yield* listRemainingNumbers(program, countOutcome.value.search, writer);
  } finally {
    flushOutput();
  }
  return undefined;
}

/** Returns a search whose cache covers the whole of `program`, and the count. */
function* createCountedSearch(
  program: Program,
  budget: SearchBudget,
): Task<{ search: SymbolicSearch; count: bigint }> {
  const search = new SymbolicSearch(program, budget);
  return { search, count: (yield* search.summarize(search.runner.start()))?.count ?? 0n };
}

/** Lists the numbers above `writer.lastNumber`. It follows only branches that the search reports as non-empty. */
function* listRemainingNumbers(
  program: Program,
  countedSearch: SymbolicSearch,
  writer: NumberWriter,
): Task<void> {
  let search = countedSearch;
  const start = search.runner.start();
  const { lastNumber } = writer;
  const createCache = (): Map<string, Branch[]>[] =>
    Array.from({ length: search.digitCount }, () => new Map());
  let branchCache = createCache();
  let cachedCount = 0;
  const pendingBranches: { prefix: string; state: Branch['state'] }[] = [{ prefix: '', state: start }];
  for (let pendingBranch = pendingBranches.pop(); pendingBranch; pendingBranch = pendingBranches.pop()) {
    const { prefix, state } = pendingBranch;
    const digit = prefix.length;
    if (lastNumber && prefix <= lastNumber && (prefix === lastNumber || !lastNumber.startsWith(prefix)))
      continue;
    if (digit === search.digitCount) {
      writer.append(prefix);
      if (writer.isBatchFull) yield writer.flushBatch();
      continue;
    }
    const pushBranch = (branch: Branch): number =>
      pendingBranches.push({ prefix: prefix + branch.digits, state: branch.state });
    if (typeof state !== 'string' && 'solutions' in state) {
      listEquationBranches(state, digit).forEach(pushBranch);
      continue;
    }
    const key = typeof state === 'string' ? state : state.key;
    let branches = branchCache[digit].get(key);
    if (!branches) {
      if (++cachedCount > MAX_CACHED_STATES)
        [search, branchCache, cachedCount] = [new SymbolicSearch(program), createCache(), 0];
      const branchTask = listBranches(search, state, digit);
      let step = branchTask.next();
      for (; !step.done; step = branchTask.next()) yield writer.flushBatch();
      branches = step.value;
      branchCache[digit].set(key, branches);
    }
    branches.forEach(pushBranch);
  }
}

/** Returns the branches in descending order, because they are pushed onto a stack. */
function* listBranches(search: SymbolicSearch, state: SearchState, digit: number): Task<Branch[]> {
  search.budget.resetDeadline();
  const equation = typeof state === 'string' ? undefined : search.runner.findDecidingEquation(state);
  const solutions = equation?.mustHold && (yield* solveEquation(equation.expression, search.budget));
  if (solutions)
    return listEquationBranches({ solutions, termIndex: 0, remainder: solutions.layers[0][0] }, digit);
  const summary = yield* search.summarize(state);
  if (!summary) return [];
  const [largest, smallest] = [summary.largest, summary.smallest].map((extreme) =>
    String(extreme).slice(digit),
  );
  if (largest === smallest) return [{ digits: largest, state: 'accepted' }];
  return listDigitValues(summary, digit)
    .reverse()
    .map((value) => ({ digits: String(value), state: search.runner.assignDigit(state, digit, value) }));
}

function listEquationBranches(state: EquationState, digit: number): Branch[] {
  const { solutions, termIndex, remainder } = state;
  if (solutions.terms[termIndex]?.digit !== digit) {
    return DIGITS.map((value) => ({ digits: String(value), state })).reverse();
  }
  return listTransitions(solutions, termIndex, remainder)
    .map(([value, nextRemainder]) => ({
      digits: String(value),
      state: { solutions, termIndex: termIndex + 1, remainder: nextRemainder },
    }))
    .reverse();
}
