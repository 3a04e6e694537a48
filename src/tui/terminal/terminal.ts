import { formatCopySequence } from '../../common/clipboard.ts';
import { registerExitHandler } from '../../common/exit.ts';
import type { Size } from '../../common/pane.ts';
import { CSI } from './cells.ts';
import { diffFrames, formatCursorMove } from './repaint.ts';

export interface Frame {
  readonly rows: readonly string[];
  /** 0-based coordinates. */
  readonly cursor: { readonly row: number; readonly column: number };
}

const ALTERNATE_SCREEN = 1049;
const BRACKETED_PASTE = 2004;
const LINE_WRAP = 7;
const CURSOR_VISIBLE = 25;
const MOUSE_MODES = [1000, 1006];

const enableModes = (...modes: number[]): string => modes.map((mode) => `${CSI}?${mode}h`).join('');
const disableModes = (...modes: number[]): string => modes.map((mode) => `${CSI}?${mode}l`).join('');

/** Switches the terminal to full-screen mode, writes only changed cells, and restores the terminal on any exit. */
export class Terminal {
  private previousRows: readonly string[] = [];
  private isMouseEnabled = false;
  private isOpen = false;

  /** `onInvalidate` is called when the whole screen must be repainted. */
  constructor(private readonly onInvalidate: () => void) {
    registerExitHandler(() => this.close());
    process.on('SIGTSTP', () => this.suspend());
    process.on('SIGCONT', () => this.open());
    process.stdout.on('resize', () => this.refresh());
    process.stdin.on('end', () => process.exit()).on('error', () => process.exit(1));
    this.open();
  }

  get size(): Size {
    return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
  }

  drawFrame({ rows, cursor }: Frame, shouldEnableMouse: boolean): void {
    if (!this.isOpen) return;
    const changes = diffFrames(this.previousRows, rows, this.size.width);
    const mouseSequence =
      shouldEnableMouse === this.isMouseEnabled
        ? ''
        : (shouldEnableMouse ? enableModes : disableModes)(...MOUSE_MODES);
    this.previousRows = rows;
    this.isMouseEnabled = shouldEnableMouse;
    process.stdout.write(
      disableModes(CURSOR_VISIBLE) +
        mouseSequence +
        changes +
        formatCursorMove(cursor.row, cursor.column) +
        enableModes(CURSOR_VISIBLE),
    );
  }

  refresh(): void {
    this.previousRows = [];
    this.onInvalidate();
  }

  copyToClipboard(text: string): void {
    process.stdout.write(formatCopySequence(text));
  }

  /** Suspends the whole process group, like Ctrl-Z: under `npm start` the shell waits for npm, not for this process. */
  suspend(): void {
    if (process.platform === 'win32') return;
    this.close();
    process.removeAllListeners('SIGTSTP');
    process.kill(0, 'SIGTSTP');
    // Reached on resume, or immediately if the process cannot be suspended.
    process.on('SIGTSTP', () => this.suspend());
    this.open();
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.isMouseEnabled = false;
    // Without an alternate screen, as in GNU screen, the frame stays visible, so the shell must continue below it.
    process.stdout.write(
      `${formatCursorMove(this.size.height - 1, 0)}\r\n` +
        disableModes(...MOUSE_MODES, BRACKETED_PASTE, ALTERNATE_SCREEN) +
        enableModes(LINE_WRAP, CURSOR_VISIBLE),
    );
    process.stdin.setRawMode(false);
  }

  private open(): void {
    if (!this.isOpen) {
      this.isOpen = true;
      process.stdin.setRawMode(true);
      process.stdout.write(enableModes(ALTERNATE_SCREEN, BRACKETED_PASTE) + disableModes(LINE_WRAP));
    }
    this.refresh();
  }
}
