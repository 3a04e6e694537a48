import type { Task } from '../common/task.ts';
import { createLine } from '../common/text.ts';
import type { FeatureContext } from '../features/feature-context.ts';

/** Discards the rest of a paste after a line that fails. Piped input is never discarded. */
export class PasteGuard {
  private state: 'executing' | 'failed' | 'reported' = 'executing';

  constructor(private readonly context: FeatureContext) {}

  /** `isContinuation` is true if `line` arrived in the same paste as the previous line. */
  *executeLine(line: string, isContinuation: boolean): Task<void> {
    const { context } = this;
    if (!isContinuation || !context.frontEnd.isInteractive || this.state === 'executing') {
      // If the line throws, the state remains `failed`.
      this.state = 'failed';
      yield* context.executeLine(line);
      this.state = 'executing';
    } else if (this.state === 'failed' && line.trim() !== '') {
      this.state = 'reported';
      context.printLines([
        createLine(`Stopped at that error. Not executed: "${line.trim()}" and any lines after it.`),
      ]);
    }
  }
}
