import { toAscii } from '../common/ascii.ts';
import { renderProgressBar } from '../common/progress-bar.ts';
import type { Progress, Task } from '../common/task.ts';
import { toPlainText } from '../common/text.ts';
import { writeStdout } from './output.ts';

/** Minimum interval between redraws. A task that finishes sooner shows no bar. */
const REDRAW_INTERVAL_MS = 100;
const BAR_WIDTH = 24;
const ERASE_LINE_SEQUENCE = '\r\x1b[K';

/** A one-line progress bar on standard error. It is drawn only if that stream is a TTY that can erase a line. */
export class ProgressBar {
  private lastDrawTime = Date.now();
  private text = '';

  /** Redraws the bar, at most once per `REDRAW_INTERVAL_MS`. */
  update(progress: Progress): void {
    if (Date.now() - this.lastDrawTime > REDRAW_INTERVAL_MS) this.show(progress);
  }

  show(progress: Progress): void {
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    this.text = formatProgress(progress);
    this.lastDrawTime = Date.now();
    process.stderr.write(ERASE_LINE_SEQUENCE + this.text);
  }

  /** Writes `output` to standard output, and redraws the bar below it. */
  async writeAbove(output: string): Promise<void> {
    const needsRedraw = this.text !== '' && process.stdout.isTTY;
    if (needsRedraw) process.stderr.write(ERASE_LINE_SEQUENCE);
    await writeStdout(output);
    if (needsRedraw) process.stderr.write(this.text);
  }

  eraseLine(): void {
    if (this.text !== '') process.stderr.write(ERASE_LINE_SEQUENCE);
    this.text = '';
  }
}

/** Runs `task` with a progress bar. `takeOutput` returns and clears the task's buffered output. */
export async function runWithProgress<Result>(
  task: Task<Result>,
  takeOutput = (): string => '',
): Promise<Result> {
  const bar = new ProgressBar();
  for (;;) {
    const step = task.next();
    if (step.done) bar.eraseLine();
    const output = takeOutput();
    if (output !== '') await bar.writeAbove(output);
    if (step.done) return step.value;
    bar.update(step.value);
  }
}

function formatProgress({ label, fraction }: Progress): string {
  const bar =
    fraction === undefined ? '' : `[${toAscii(toPlainText(renderProgressBar(fraction, BAR_WIDTH)))}] `;
  return (bar + label).slice(0, (process.stderr.columns || 80) - 1);
}
