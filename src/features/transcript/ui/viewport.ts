// A scrollable viewport on a transcript.
//
// A transcript can contain 100,000 turns, so it is never wrapped as a whole. A position is an entry index and a row
// within that entry, and scrolling wraps only the entries that it crosses. If entries 7 and 8 wrap to five rows and
// two, then four rows above {entryIndex: 8, row: 1} is {entryIndex: 7, row: 2}.
//
// The only state is the last scroll position, which is valid until the user submits a line or selects another search
// match. Otherwise the position is derived from the transcript and the search.
import type { PaneContent, Size } from '../../../common/pane.ts';
import { createLine, createSpan, type Line } from '../../../common/text.ts';
import type { Transcript, TranscriptEntry } from '../../../game/transcript.ts';
import { parseRoomTitle } from '../../../world/format.ts';
import { isClientCommand } from '../../command.ts';
import type { Search } from '../../search/search.ts';
import { wrapEntry, wrapEntryLines } from './wrap-entry.ts';

interface RowPosition {
  readonly entryIndex: number;
  readonly row: number;
}

export interface ScrollState {
  /** Undefined if scrolled to the end, in which case the viewport follows new output. */
  readonly top?: RowPosition;
  /** The displayed state when the scroll occurred. A change to any of these three fields invalidates `top`. */
  readonly transcript: Transcript;
  readonly lastCommandIndex: number;
  readonly search?: Search;
}

export interface ViewportOptions {
  readonly search?: Search;
  /** Whether the pane starts at the first line, and Enter at an empty prompt advances one page. */
  readonly isPaged?: boolean;
  readonly maxWidth?: number;
  /** Whether the game-command links in `entry` are still valid. If omitted, none are. */
  isInCurrentVisit?(entry: TranscriptEntry): boolean;
}

const MORE_PROMPT = createLine(
  createSpan('selected', ' ↓ Enter for more '),
  createSpan('dim', ' or just type'),
);

/** A transcript wrapped to one size. */
export class Viewport {
  private readonly width: number;
  private readonly height: number;
  private readonly search?: Search;
  /** Index of the player's latest entry, or `transcript.startIndex - 1` if there is none. */
  private readonly lastCommandIndex: number;

  constructor(
    private readonly transcript: Transcript,
    { width, height }: Size,
    private readonly options: ViewportOptions,
  ) {
    // Reserve one column on the right, to match the left margin.
    this.width = Math.max(1, Math.min(width - 1, options.maxWidth ?? width));
    this.search = options.search;
    this.height = Math.max(1, height);
    this.lastCommandIndex =
      transcript.startIndex + transcript.getEntries().findLastIndex(({ source }) => source === 'player');
  }

  renderContent(scroll?: ScrollState): PaneContent {
    const { transcript, search, height } = this;
    const anchoredTop = this.computeTop(scroll);
    const top = anchoredTop ?? this.computeLastPageTop();
    const lines = this.renderVisibleRows(top.entryIndex, top.row, height);
    for (
      let entryIndex = top.entryIndex + 1;
      entryIndex < transcript.endIndex && lines.length < height;
      entryIndex++
    ) {
      lines.push(...this.renderVisibleRows(entryIndex, 0, height - lines.length));
    }
    if (search) return { lines, note: `match ${search.index + 1} of ${search.matches.length}` };
    if (this.hasNextPage(scroll)) return { lines: [...lines.slice(0, -1), MORE_PROMPT] };
    if (anchoredTop) return { lines, note: '↓ PgDn for more' };
    const outputStart = this.shiftPosition({ entryIndex: this.lastCommandIndex + 1, row: 0 }, 0);
    return { lines, note: isBefore(outputStart, top) ? '↑ PgUp for more' : undefined };
  }

  hasNextPage(scroll?: ScrollState): boolean {
    return Boolean(this.options.isPaged && !this.search && this.height > 2 && this.computeTop(scroll));
  }

  scrollBy(scroll: ScrollState | undefined, rowDelta: number): ScrollState {
    const { transcript, lastCommandIndex, search } = this;
    const top = this.discardIfAtEnd(
      this.shiftPosition(this.computeTop(scroll) ?? this.computeLastPageTop(), rowDelta),
    );
    return { top, transcript, lastCommandIndex, search };
  }

  /** Returns the position of the first visible row, or undefined if the viewport is at the end. */
  private computeTop(scroll?: ScrollState): RowPosition | undefined {
    const { transcript, lastCommandIndex, search } = this;
    const isScrollValid =
      scroll?.transcript === transcript &&
      scroll.lastCommandIndex === lastCommandIndex &&
      scroll.search === search;
    const top = isScrollValid ? scroll.top : search ? this.computeMatchTop(search) : this.findOutputStart();
    return top && top.entryIndex >= transcript.startIndex ? this.discardIfAtEnd(top) : undefined;
  }

  /**
   * Output taller than the viewport is shown from its start, except for a room description, whose exits come last. If
   * `options.isPaged` is set, this also applies to game output that client messages follow, such as the ending.
   */
  private findOutputStart(): RowPosition | undefined {
    const { transcript, lastCommandIndex, options } = this;
    if (lastCommandIndex < transcript.startIndex) return this.findIntroStart();
    const entryIndex = lastCommandIndex + 1;
    const [firstEntry, ...laterEntries] = transcript.getEntries().slice(entryIndex - transcript.startIndex);
    if (!firstEntry || ('text' in firstEntry && parseRoomTitle(firstEntry.text))) return undefined;
    const isPageable =
      options.isPaged &&
      firstEntry.source === 'game' &&
      laterEntries.every(({ source }) => source === 'client');
    return laterEntries.length === 0 || isPageable ? { entryIndex, row: 0 } : undefined;
  }

  /** Returns the start of the start-up text, unless it ends with a warning, which must stay visible. */
  private findIntroStart(): RowPosition | undefined {
    const { transcript, options } = this;
    const shouldOpenAtTitle =
      options.isPaged && !transcript.getEntries().some(({ source }) => source === 'problem');
    return shouldOpenAtTitle ? { entryIndex: transcript.startIndex, row: 0 } : undefined;
  }

  private computeMatchTop({ matches, index }: Search): RowPosition | undefined {
    const { entryIndex, lineIndex } = matches[index];
    if (entryIndex < this.transcript.startIndex) return undefined;
    const row = wrapEntryLines(this.transcript.getEntry(entryIndex), this.width)
      .slice(0, lineIndex)
      .flat().length;
    return this.shiftPosition({ entryIndex, row }, -Math.floor(this.height / 4));
  }

  private discardIfAtEnd(top: RowPosition): RowPosition | undefined {
    return isBefore(top, this.computeLastPageTop()) ? top : undefined;
  }

  private computeLastPageTop(): RowPosition {
    return this.shiftPosition({ entryIndex: this.transcript.endIndex, row: 0 }, -this.height);
  }

  private shiftPosition(from: RowPosition, rowDelta: number): RowPosition {
    const { startIndex, endIndex } = this.transcript;
    let { entryIndex } = from;
    let row = from.row + rowDelta;
    while (row < 0 && entryIndex > startIndex) row += this.getEntryRows(--entryIndex).length;
    while (entryIndex < endIndex && row >= this.getEntryRows(entryIndex).length)
      row -= this.getEntryRows(entryIndex++).length;
    return { entryIndex, row: Math.max(0, row) };
  }

  /**
   * Returns up to `maxRows` rows of an entry, from `firstRow`. Outside the current room visit, only client-command
   * links are retained.
   */
  private renderVisibleRows(entryIndex: number, firstRow: number, maxRows: number): Line[] {
    const rows = this.getEntryRows(entryIndex).slice(firstRow, firstRow + maxRows);
    if (rows.length === 0 || this.options.isInCurrentVisit?.(this.transcript.getEntry(entryIndex)))
      return rows;
    return rows.map((spans) =>
      spans.map(({ link, ...span }) =>
        link && (link.kind !== 'command' || isClientCommand(link.command)) ? { ...span, link } : span,
      ),
    );
  }

  private getEntryRows(entryIndex: number): Line[] {
    const { transcript, search, width } = this;
    const entry = transcript.getEntry(entryIndex);
    if (!entry) return [];
    const match = search?.matches[search.index];
    if (!search || match?.entryIndex !== entryIndex) return wrapEntry(entry, width);
    return wrapEntryLines(entry, width, { line: match.lineIndex, text: search.text }).flat();
  }
}

function isBefore(a: RowPosition, b: RowPosition): boolean {
  return a.entryIndex < b.entryIndex || (a.entryIndex === b.entryIndex && a.row < b.row);
}
