import type { Settings } from '../../storage/settings.ts';

export const MAX_HISTORY_LINES = 500;

/** Delay that batches the lines of a paste into one write, and defers the write until after the command's frame. */
const SAVE_DELAY_MS = 200;

/** Persists the input history. It merges with the stored history, which another client may have updated. */
export class HistorySaver {
  /** Ordered oldest first. */
  private unsavedLines: string[] = [];
  private timer?: NodeJS.Timeout;

  constructor(private readonly settings: Settings) {}

  addLine(line: string): void {
    if (line.trim() === '') return;
    this.unsavedLines.push(line);
    this.timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS).unref();
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const lines = this.unsavedLines.splice(0).reverse();
    if (lines.length === 0) return;
    this.settings.update('history', (savedLines) =>
      [...new Set([...lines, ...savedLines])].slice(0, MAX_HISTORY_LINES),
    );
  }
}
