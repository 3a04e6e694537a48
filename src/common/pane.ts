import type { Line } from './text.ts';

/** A size in terminal cells. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Pane content: a header rule with `title` on the left and `note` on the right, and `lines` below it. */
export interface PaneContent {
  readonly title?: string;
  readonly note?: string;
  readonly lines: readonly Line[];
}
