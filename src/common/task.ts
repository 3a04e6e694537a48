export interface Progress {
  /** Description of the current operation, such as "Searching for r7". */
  readonly label: string;
  /** From 0 to 1, if known. */
  readonly fraction?: number;
  /** The task is blocked until this promise resolves. */
  readonly blockedOn?: Promise<unknown>;
}

/** A long-running operation that yields every few milliseconds, so that the caller can render or cancel it. */
export type Task<Result> = Generator<Progress, Result, void>;

/** Runs `task` to completion synchronously, discarding its progress. */
export function runTaskSync<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** Awaits `promise` inside a task. Such a task requires a `TaskScheduler`: `runTaskSync` would never return. */
export function* waitForPromise<Result>(promise: Promise<Result>, label: string): Task<Result> {
  const results: PromiseSettledResult<Result>[] = [];
  const blockedOn = Promise.allSettled([promise]).then(([settledResult]) => results.push(settledResult));
  while (results.length === 0) yield { label, blockedOn };
  const [result] = results;
  if (result.status === 'rejected') throw result.reason;
  return result.value;
}

/** Thrown into a task at a `yield` when the user cancels it. */
export class InterruptedError extends Error {}
