import type { Progress, Task } from '../common/task.ts';
import { TaskScheduler } from '../common/task-scheduler.ts';

/** Runs tasks sequentially, so that type-ahead and pasted lines need no synchronisation. */
export class WorkQueue {
  /** Progress of the running task. Set only after a time slice has expired. */
  progress?: Progress;
  private readonly scheduler = new TaskScheduler();
  private lastTaskPromise: Promise<void> = Promise.resolve();
  private pendingCount = 0;
  private abortController = new AbortController();

  /** `onChange` is called whenever a task pauses or ends. */
  constructor(private readonly onChange: () => void) {}

  get isBusy(): boolean {
    return this.pendingCount > 0;
  }

  /** Queues `task`, which must catch its own errors. */
  add(task: Task<void>): Promise<void> {
    const { signal } = this.abortController;
    if (this.pendingCount++ === 0) this.scheduler.startSlice();
    this.lastTaskPromise = this.lastTaskPromise.then(async () => {
      if (!signal.aborted)
        await this.scheduler.run(task, signal, (progress) => this.reportProgress(progress));
      this.pendingCount--;
      this.reportProgress(undefined);
      if (this.isBusy && this.scheduler.isSliceExpired) await this.scheduler.yieldToEventLoop();
    });
    return this.lastTaskPromise;
  }

  waitUntilIdle(): Promise<void> {
    return this.lastTaskPromise;
  }

  /** Aborts the running task and discards the queued ones. */
  interrupt(): void {
    this.abortController.abort();
    this.abortController = new AbortController();
  }

  private reportProgress(progress: Progress | undefined): void {
    this.progress = progress;
    this.onChange();
  }
}
