import { isTextCharacter, quoteLiteral } from '../../asm/quoting.ts';
import { INVENTORY_LOCATION, NULL_LOCATION } from '../../world/records.ts';
import type { Analysis } from '../analysis/analysis.ts';
import type { Block } from '../analysis/layout.ts';
import { RECORD_FIELDS } from '../analysis/records.ts';
import { readList, readString } from '../analysis/strings.ts';
import type { LabelResolver } from '../labels.ts';
import { DECIMAL, type Radix } from '../radix.ts';
import { type ListingRow, splitIntoRows } from './rows.ts';

/** Labels, comments and row breaks to apply to a listing. */
export interface Annotations {
  readonly labels?: LabelResolver;
  readonly comments?: ReadonlyMap<number, string>;
  /** Decimal by default. */
  readonly radix?: Radix;
  /** Addresses that must start a row, such as pc and breakpoints. */
  readonly rowStartAddresses?: readonly number[];
}

/** Maximum number of characters shown of a string that a value points to. */
const PREVIEW_LENGTH = 60;

/** The ellipsis is ASCII, so that the result can be quoted as a string literal. */
export function truncatePreview(text: string, maxLength = PREVIEW_LENGTH): string {
  return text.length > maxLength ? `${text.slice(0, maxLength - 3)}...` : text;
}

/**
 * A view of `memory` through its `analysis`: rows, address names and pointer descriptions. It caches rows, so create a
 * new listing when `memory` or `annotations` change.
 */
export class Listing {
  private rowBreaks?: Uint8Array;
  private cachedBlockRows?: { readonly address: number; readonly rows: readonly ListingRow[] };

  constructor(
    readonly analysis: Analysis,
    readonly memory: Uint16Array = analysis.memory,
    readonly annotations: Annotations = {},
  ) {}

  get radix(): Radix {
    return this.annotations.radix ?? DECIMAL;
  }

  get size(): number {
    return this.analysis.layout.size;
  }

  /** Yields the rows from the one that contains `start` to the end of memory. */
  *iterateRowsFrom(start: number): Generator<ListingRow> {
    for (let address = start; address < this.size; ) {
      const block = this.analysis.layout.getBlock(address);
      for (const row of this.getBlockRows(block)) if (row.endAddress > start) yield row;
      address = block.endAddress;
    }
  }

  /** Yields the rows that end at or before `end`, in reverse order. */
  *iterateRowsBefore(end: number): Generator<ListingRow> {
    for (let address = Math.min(end, this.size - 1); address >= 0; ) {
      const block = this.analysis.layout.getBlock(address);
      for (const row of this.getBlockRows(block).toReversed()) if (row.endAddress <= end) yield row;
      address = block.address - 1;
    }
  }

  /** Returns the row that contains `address`, which must be below `size`. */
  getRow(address: number): ListingRow {
    const [row] = this.iterateRowsFrom(address);
    return row;
  }

  /** Returns the label of `address`, or else its generated name if a row can start there. */
  getName(address: number): string | undefined {
    const { labels } = this.annotations;
    const label = labels?.getLabel(address);
    const prefix = this.analysis.names.getPrefix(address);
    if (label !== undefined || !prefix || !this.canStartRow(address)) return label;
    const name = `${prefix}_${address}`;
    return !labels || labels.resolveName(name) === address ? name : undefined;
  }

  /** Whether a routine or a record starts at `address`. */
  startsSection(address: number): boolean {
    const prefix = this.analysis.names.getPrefix(address);
    return prefix === 'fn' || prefix === 'room' || prefix === 'item';
  }

  getRoutineName(start: number): string {
    return this.annotations.labels?.getLabel(start) ?? `fn_${start}`;
  }

  /** Returns the name of the routine that contains `address`. */
  findRoutineName(address: number): string | undefined {
    const routine = this.analysis.findRoutine(address);
    return routine && this.getRoutineName(routine.address);
  }

  /** Describes the string, room, item or list of those that `value` points to, if any. */
  describePointer(value: number): string | undefined {
    const { layout } = this.analysis;
    if (!layout.hasBlock('list', value)) return this.describeTarget(value);
    const entries = Array.from(readList(this.memory, value), (entry) =>
      this.describeTarget(entry)?.replace(/^(room|item) /, ''),
    );
    return entries.length > 0 && entries.every(Boolean) ? entries.join(', ') : undefined;
  }

  /** Describes the block that contains `address`, as in `location of item "lamp"` or `in fn_1480`. */
  describeAddress(address: number): string | undefined {
    if (address >= this.size) return undefined;
    const block = this.analysis.layout.getBlock(address);
    if (this.analysis.isCode(address)) return `in ${this.findRoutineName(address)}`;
    if (block.kind === 'room' || block.kind === 'item') {
      return `${RECORD_FIELDS[block.kind][address - block.address]} of ${this.describePointer(block.address)}`;
    }
    if (block.kind === 'data') return undefined;
    const name = this.getName(block.address);
    return `in ${name ?? `the ${block.kind === 'list' ? 'list' : 'string'} at ${this.radix.format(block.address)}`}`;
  }

  /** Returns the name of the record field at `index`, with a description of `value` if there is one. */
  describeField(kind: keyof typeof RECORD_FIELDS, index: number, value: number): string {
    const field = RECORD_FIELDS[kind][index];
    const specialLocations: Record<number, string> =
      field === 'location' ? { [INVENTORY_LOCATION]: 'carried', [NULL_LOCATION]: 'nowhere' } : {};
    const description = specialLocations[value] ?? this.describePointer(value);
    return description ? `${field}: ${description}` : field;
  }

  private describeTarget(value: number): string | undefined {
    const { analysis, memory } = this;
    const formatPreview = (text: string): string => quoteLiteral(truncatePreview(text));
    const isString = (address: number): boolean =>
      analysis.layout.hasBlock('string', address) && readList(memory, address).every(isTextCharacter);
    if (isString(value)) return formatPreview(readString(memory, value));
    const hiddenText = analysis.layout.hasBlock('hidden', value) && analysis.getHiddenText(value);
    if (hiddenText) return `hidden ${formatPreview(hiddenText.text)}`;
    const recordKind = (['room', 'item'] as const).find((kind) => analysis.layout.hasBlock(kind, value));
    return recordKind && `${recordKind} ${formatPreview(readString(memory, memory[value]))}`;
  }

  private canStartRow(address: number): boolean {
    const { analysis } = this;
    const kind = analysis.layout.getKind(address);
    if (analysis.isCode(address)) return analysis.startsInstruction(address);
    return kind === 'string' || kind === 'list'
      ? analysis.layout.hasBlock(kind, address)
      : kind !== undefined;
  }

  private getBlockRows(block: Block): readonly ListingRow[] {
    // One data block can span most of memory, and rendering a pane requests its rows several times.
    if (this.cachedBlockRows?.address !== block.address) {
      this.rowBreaks ??= this.computeRowBreaks();
      this.cachedBlockRows = {
        address: block.address,
        rows: splitIntoRows(this.memory, block, this.rowBreaks),
      };
    }
    return this.cachedBlockRows.rows;
  }

  /** Returns an array that is non-zero at each address that must start a row. */
  private computeRowBreaks(): Uint8Array {
    const { labels, comments, rowStartAddresses = [] } = this.annotations;
    const rowBreaks = this.analysis.names.toFlags();
    for (const addresses of [labels?.listAddresses() ?? [], comments?.keys() ?? [], rowStartAddresses]) {
      for (const address of addresses) rowBreaks[address] = 1;
    }
    return rowBreaks;
  }
}
