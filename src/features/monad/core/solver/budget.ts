import type { Task } from '../../../../common/task.ts';
import { MAX_SEARCH_MEGABYTES, MAX_SEARCH_SECONDS } from '../limits.ts';

/** Thrown when a search exceeds a limit. The message names the limit. */
export class SearchLimitError extends Error {}

/** A work unit is one operation on one term. One slice takes a few milliseconds. */
export const WORK_UNITS_PER_SLICE = 20_000;

/** Enforces the time and memory limits of a search. */
export class SearchBudget {
  /** The work recorded so far. Unlike elapsed time, it is deterministic. */
  totalWorkUnits = 0;
  private sliceEnd = WORK_UNITS_PER_SLICE;
  private allocatedBytes = 0;
  private isYieldDue = false;

  constructor(
    readonly timeoutSeconds = MAX_SEARCH_SECONDS,
    /** `startTime` is set at the end of the first slice, so a short search never reads the clock. */
    private readonly clock: { startTime?: number } = {},
  ) {}

  get elapsedSeconds(): number {
    this.clock.startTime ??= Date.now();
    return (Date.now() - this.clock.startTime) / 1000;
  }

  /** Returns a budget with the same deadline, and its own counts of work and memory. */
  createChild(): SearchBudget {
    return new SearchBudget(this.timeoutSeconds, this.clock);
  }

  recordWork(workUnits: number): void {
    this.totalWorkUnits += workUnits;
    if (this.totalWorkUnits < this.sliceEnd) return;
    this.sliceEnd = this.totalWorkUnits + WORK_UNITS_PER_SLICE;
    this.isYieldDue = true;
    if (this.elapsedSeconds > this.timeoutSeconds) {
      throw new SearchLimitError(`the search took longer than the limit of ${this.timeoutSeconds} seconds`);
    }
  }

  allocate(bytes: number): void {
    this.allocatedBytes += bytes;
    if (this.allocatedBytes > MAX_SEARCH_MEGABYTES * 2 ** 20) {
      throw new SearchLimitError(`the search needs more than the limit of ${MAX_SEARCH_MEGABYTES} MB`);
    }
  }

  /** Tracks temporary memory: `release` restores `allocatedBytes` to its value at this call. */
  beginAllocationScope(): { allocate(bytes: number): void; release(): void } {
    const initialBytes = this.allocatedBytes;
    return {
      allocate: (bytes) => this.allocate(bytes),
      release: () => this.allocate(initialBytes - this.allocatedBytes),
    };
  }

  /** Returns true once for each slice of work. */
  shouldYield(): boolean {
    const { isYieldDue } = this;
    this.isYieldDue = false;
    return isYieldDue;
  }

  resetDeadline(): void {
    this.clock.startTime = undefined;
  }
}

/** The search was inconclusive; `reason` gives the cause. */
export interface UnknownResult {
  readonly kind: 'unknown';
  readonly reason: string;
}

export function* catchLimitErrors<Result>(task: Task<Result>): Task<Result | UnknownResult> {
  try {
    return yield* task;
  } catch (error) {
    if (error instanceof SearchLimitError) return { kind: 'unknown', reason: error.message };
    throw error;
  }
}
