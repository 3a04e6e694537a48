import { formatInteger } from '../common/text.ts';
import {
  type AssemblyError,
  type Diagnostic,
  LimitExceededError,
  type SourceLocation,
} from './diagnostic.ts';

/** Limit on distinct diagnostics. A file that exceeds it is probably not assembly source. */
export const MAX_DIAGNOSTICS = 1000;
/** Limit on total errors, including repeats: about three for each word of memory. */
const MAX_ERROR_COUNT = 100_000;

/** A file with errors on this many listing lines is reported as a listing. */
const MIN_LISTING_LINES = 3;

interface CountedDiagnostic {
  readonly message: string;
  /** Index of the first line with this error. */
  readonly lineIndex: number;
  repeatCount: number;
}

/** Collects the errors of one assembler run, deduplicated by `groupKey`. */
export class DiagnosticList {
  /** True once a limit is exceeded and assembly should stop. */
  isFull = false;
  private readonly entries = new Map<string, CountedDiagnostic>();
  private readonly listingLineIndexes = new Set<number>();
  private errorCount = 0;
  private abortDiagnostic?: CountedDiagnostic;

  /** Records that the line at `lineIndex`, which has an error, looks like a disassembler's listing. */
  addListingLine(lineIndex: number): void {
    this.listingLineIndexes.add(lineIndex);
    this.isFull ||= this.listingLineIndexes.size >= MIN_LISTING_LINES;
  }

  add(error: AssemblyError, lineIndex: number): void {
    const existingEntry = this.entries.get(error.groupKey);
    if (this.errorCount === MAX_ERROR_COUNT || (!existingEntry && this.entries.size === MAX_DIAGNOSTICS)) {
      this.abortDiagnostic = {
        message: `assembly aborted after ${formatInteger(this.errorCount)} errors`,
        lineIndex,
        repeatCount: 0,
      };
    } else if (existingEntry) existingEntry.repeatCount++;
    else this.entries.set(error.groupKey, { message: error.message, lineIndex, repeatCount: 0 });
    this.errorCount++;
    this.isFull ||= this.abortDiagnostic !== undefined || error instanceof LimitExceededError;
  }

  /** Returns the diagnostics in source order. Insertion order differs, because forward references are resolved last. */
  toArray(getLocation: (lineIndex: number) => SourceLocation): Diagnostic[] {
    if (this.listingLineIndexes.size >= MIN_LISTING_LINES) {
      const message = "this is another disassembler's listing, with an address column or unquoted characters";
      return [{ ...getLocation(Math.min(...this.listingLineIndexes)), message, isListing: true }];
    }
    const entries = [...this.entries.values()].sort((a, b) => a.lineIndex - b.lineIndex);
    return [...entries, ...(this.abortDiagnostic ? [this.abortDiagnostic] : [])].map(
      ({ message, lineIndex, repeatCount }) => ({
        ...getLocation(lineIndex),
        message: repeatCount > 0 ? `${message} (and ${formatInteger(repeatCount)} more like it)` : message,
      }),
    );
  }
}
