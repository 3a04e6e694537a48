import type { Progress, Task } from '../../../../common/task.ts';
import { catchLimitErrors, type SearchBudget, type UnknownResult } from './budget.ts';

type Outcome<Result> = { readonly kind: 'returned'; readonly value: Result } | UnknownResult;

/** A search that runs in bounded portions, so that several can be interleaved. */
export class ResumableSearch<Result> {
  /** Undefined until the search has returned or exceeded a limit. */
  outcome: Outcome<Result> | undefined;
  readonly budget: SearchBudget;
  private readonly task: Task<Outcome<Result>>;

  /** Passes `createTask` a child of `parentBudget`, in which it must record its work. */
  constructor(parentBudget: SearchBudget, createTask: (budget: SearchBudget) => Task<Result>) {
    this.budget = parentBudget.createChild();
    this.task = catchLimitErrors(wrapResult(createTask(this.budget)));
  }

  /** Runs for at least `workUnits`, unless the search ends first. `getProgress` replaces its progress. */
  *resume(workUnits: number, getProgress: () => Progress): Task<Outcome<Result> | undefined> {
    const workLimit = this.budget.totalWorkUnits + workUnits;
    while (!this.outcome && this.budget.totalWorkUnits < workLimit) {
      const step = this.task.next();
      if (step.done) this.outcome = step.value;
      else yield getProgress();
    }
    return this.outcome;
  }

  *finish(getProgress: () => Progress): Task<Outcome<Result>> {
    while (!this.outcome) yield* this.resume(Infinity, getProgress);
    return this.outcome;
  }
}

function* wrapResult<Result>(task: Task<Result>): Task<Outcome<Result>> {
  return { kind: 'returned', value: yield* task };
}
