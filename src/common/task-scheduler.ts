import { InterruptedError, type Progress, type Task } from './task.ts';

/** Maximum time for which tasks may block the event loop, delaying input and rendering. */
const TIME_SLICE_MS = 8;

/** Runs tasks in time slices, so that the process stays responsive. */
export class TaskScheduler {
  private sliceStartTime = Date.now();

  /**
   * Runs `task` until it completes or `signal` aborts. `onPause` is called whenever a time slice expires, so short
   * tasks report no progress.
   */
  async run<Result>(
    task: Task<Result>,
    signal?: AbortSignal,
    onPause?: (progress: Progress) => void,
  ): Promise<Result> {
    let step = task.next();
    while (!step.done) {
      if (step.value.blockedOn) await step.value.blockedOn;
      if (this.isSliceExpired) {
        onPause?.(step.value);
        await this.yieldToEventLoop();
      }
      step = signal?.aborted ? task.throw(new InterruptedError()) : task.next();
    }
    return step.value;
  }

  /** Starts a new time slice. Call it after an idle period. */
  startSlice(): void {
    this.sliceStartTime = Date.now();
  }

  get isSliceExpired(): boolean {
    return Date.now() - this.sliceStartTime > TIME_SLICE_MS;
  }

  /** Waits for one event loop iteration, then starts a new time slice. */
  async yieldToEventLoop(): Promise<void> {
    await new Promise(setImmediate);
    this.startSlice();
  }
}
