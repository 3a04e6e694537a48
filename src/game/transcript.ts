import { sumBy } from 'es-toolkit';
import { type Line, parseInlineMarkup } from '../common/text.ts';

export type TranscriptEntry =
  | { readonly source: 'player'; readonly text: string }
  | { readonly source: 'game'; readonly text: string }
  | { readonly source: 'client' | 'problem'; readonly lines: readonly Line[] };

/** Creates a client entry from `message`, in which backticks delimit commands. */
export function createInfoEntry(message: string): TranscriptEntry {
  return { source: 'client', lines: [parseInlineMarkup(message)] };
}

export function createErrorEntry(message: string): TranscriptEntry {
  return { source: 'problem', lines: message.split('\n').map(parseInlineMarkup) };
}

/** Transcript size limit. 10,000 turns produce about 3,000,000 characters. */
const MAX_CHARACTERS = 32_000_000;
const PAGE_SIZE = 64_000;
/** Size added to each text span, so that empty entries count towards the limit. */
const ENTRY_OVERHEAD = 32;

/** Log of all input and output, oldest first. The oldest page is evicted when the size exceeds `MAX_CHARACTERS`. */
export class Transcript {
  private readonly entries: TranscriptEntry[] = [];
  private readonly fullPages: (readonly TranscriptEntry[])[] = [];
  private currentPage: TranscriptEntry[] = [];
  private currentPageSize = 0;
  private fullPagesSize = 0;
  /** Absolute index of the oldest retained entry. Eviction does not change an entry's index. */
  startIndex = 0;

  /** Absolute index of the newest entry, plus 1. */
  get endIndex(): number {
    return this.startIndex + this.entries.length;
  }

  /** Total size in characters, including `ENTRY_OVERHEAD`. */
  get size(): number {
    return this.fullPagesSize + this.currentPageSize;
  }

  getEntry(index: number): TranscriptEntry {
    return this.entries[index - this.startIndex];
  }

  getEntries(): readonly TranscriptEntry[] {
    return this.entries;
  }

  /** Full pages have a stable array identity, so saving compresses each only once. */
  listPages(): (readonly TranscriptEntry[])[] {
    return [...this.fullPages, [...this.currentPage]];
  }

  add(entry: TranscriptEntry): void {
    this.entries.push(entry);
    this.currentPage.push(entry);
    this.currentPageSize += computeEntrySize(entry);
    if (this.currentPageSize >= PAGE_SIZE) this.finishPage();
  }

  /** Appends a page of a saved transcript. A full `page` is stored by reference, so that transcripts can share it. */
  addPage(page: readonly TranscriptEntry[]): void {
    const size = sumBy(page, computeEntrySize);
    if (size < PAGE_SIZE || this.currentPage.length > 0) for (const entry of page) this.add(entry);
    else {
      for (const entry of page) this.entries.push(entry);
      this.currentPageSize = size;
      this.finishPage(page);
    }
  }

  /** Removes the entries from the absolute index `endIndex` on. */
  truncate(endIndex: number): void {
    for (const entry of this.entries.splice(Math.max(0, endIndex - this.startIndex)).reverse()) {
      if (this.currentPage.length === 0) {
        this.currentPage = [...(this.fullPages.pop() ?? [])];
        this.currentPageSize = sumBy(this.currentPage, computeEntrySize);
        this.fullPagesSize -= this.currentPageSize;
      }
      this.currentPage.pop();
      this.currentPageSize -= computeEntrySize(entry);
    }
  }

  private finishPage(page: readonly TranscriptEntry[] = this.currentPage): void {
    this.fullPages.push(page);
    this.fullPagesSize += this.currentPageSize;
    this.currentPage = [];
    this.currentPageSize = 0;
    while (this.fullPagesSize > MAX_CHARACTERS && this.fullPages.length > 1) {
      const [oldestPage] = this.fullPages.splice(0, 1);
      this.entries.splice(0, oldestPage.length);
      this.startIndex += oldestPage.length;
      for (const entry of oldestPage) this.fullPagesSize -= computeEntrySize(entry);
    }
  }
}

function computeEntrySize(entry: TranscriptEntry): number {
  const spans = 'text' in entry ? [entry] : entry.lines.flat();
  return spans.reduce((size, { text }) => size + text.length + ENTRY_OVERHEAD, 0);
}
