import * as z from 'zod/mini';
import { LAST_REGISTER } from '../vm/words.ts';
import { comparisonSchema, type Expression, expressionSchema } from './expression/syntax.ts';

const addressSchema = z.int().check(z.gte(0), z.lte(LAST_REGISTER));
const rangeSchema = z.union([addressSchema, z.tuple([addressSchema, addressSchema])]);

const storedMetadataSchema = z.object({
  labels: z.array(z.tuple([addressSchema, z.string()])),
  breakpoints: z.array(z.tuple([addressSchema, z.nullable(comparisonSchema)])),
  writes: z.array(rangeSchema),
  reads: z.array(rangeSchema),
  comments: z.optional(z.array(z.tuple([addressSchema, z.string()]))),
  texts: z.optional(z.array(z.string())),
  conditionalBreakpoints: z.optional(z.array(z.tuple([addressSchema, expressionSchema]))),
  conditionalWatchpoints: z.optional(
    z.array(
      z.object({
        access: z.enum(['read', 'write']),
        first: addressSchema,
        last: addressSchema,
        condition: expressionSchema,
      }),
    ),
  ),
});

/** Earlier releases stored a condition in `breakpoints`. Parsing moves it to `conditionalBreakpoints`. */
export const debugMetadataSchema = z.pipe(
  storedMetadataSchema,
  z.transform(
    (storedMetadata): z.infer<typeof storedMetadataSchema> => ({
      ...storedMetadata,
      ...partitionBreakpoints([
        ...storedMetadata.breakpoints,
        ...(storedMetadata.conditionalBreakpoints ?? []),
      ]),
    }),
  ),
);

export type SerializedDebugMetadata = z.infer<typeof debugMetadataSchema>;

/** Inclusive range. Either end may be a register address. */
export interface AddressRange {
  readonly first: number;
  readonly last: number;
}

export interface Watchpoint extends AddressRange {
  readonly access: 'read' | 'write';
  readonly condition?: Expression;
}

function partitionBreakpoints(entries: readonly [number, Expression | null][]): {
  breakpoints: [number, null][];
  conditionalBreakpoints: [number, Expression][];
} {
  return {
    breakpoints: entries.filter((entry): entry is [number, null] => entry[1] === null),
    conditionalBreakpoints: entries.filter((entry): entry is [number, Expression] => entry[1] !== null),
  };
}

function isSameWatchpoint(a: Watchpoint, b: Watchpoint): boolean {
  return a.access === b.access && a.first === b.first && a.last === b.last;
}

/** Converts a saved range. A single number is a range of one address. */
export function deserializeRange(serializedRange: z.infer<typeof rangeSchema>): AddressRange {
  return typeof serializedRange === 'number'
    ? { first: serializedRange, last: serializedRange }
    : { first: serializedRange[0], last: serializedRange[1] };
}

/** User-defined labels, comments, breakpoints and watchpoints for a program. */
export class DebugMetadata {
  readonly comments = new Map<number, string>();
  readonly breakpoints = new Map<number, Expression | null>();
  /** Execution pauses after the program prints any of these strings. */
  readonly textBreakpoints = new Set<string>();
  watchpoints: readonly Watchpoint[] = [];
  private readonly labelsByAddress = new Map<number, string>();
  /** Keys are lower case, since label lookup is case-insensitive. */
  private readonly addressesByLabel = new Map<string, number>();

  /** Includes text breakpoints. */
  get hasBreakpointsOrWatchpoints(): boolean {
    return this.breakpoints.size + this.textBreakpoints.size + this.watchpoints.length > 0;
  }

  get isEmpty(): boolean {
    return !this.hasBreakpointsOrWatchpoints && this.labelsByAddress.size + this.comments.size === 0;
  }

  get labels(): ReadonlyMap<number, string> {
    return this.labelsByAddress;
  }

  getLabelAddress(label: string): number | undefined {
    return this.addressesByLabel.get(label.toLowerCase());
  }

  /** Removes any existing label at `address` or named `name`, so that the mapping stays one-to-one. */
  setLabel(address: number, name: string): void {
    this.removeLabel(address);
    this.removeLabel(this.getLabelAddress(name) ?? address);
    this.labelsByAddress.set(address, name);
    this.addressesByLabel.set(name.toLowerCase(), address);
  }

  /** Returns whether there was a label to remove. */
  removeLabel(address: number): boolean {
    this.addressesByLabel.delete(this.labelsByAddress.get(address)?.toLowerCase() ?? '');
    return this.labelsByAddress.delete(address);
  }

  /** Replaces any watchpoint with the same access and range. */
  setWatchpoint(watchpoint: Watchpoint): void {
    this.watchpoints = [
      ...this.watchpoints.filter((otherWatchpoint) => !isSameWatchpoint(otherWatchpoint, watchpoint)),
      watchpoint,
    ];
  }

  clear(): void {
    for (const collection of [
      this.comments,
      this.breakpoints,
      this.textBreakpoints,
      this.labelsByAddress,
      this.addressesByLabel,
    ])
      collection.clear();
    this.watchpoints = [];
  }

  /** Adds saved entries without overwriting existing ones, so that loading an old save loses no metadata. */
  merge(savedMetadata: SerializedDebugMetadata): void {
    const { labels, breakpoints, conditionalBreakpoints = [], comments = [], texts = [] } = savedMetadata;
    for (const [address, name] of labels) {
      if (!this.labels.has(address) && this.getLabelAddress(name) === undefined) this.setLabel(address, name);
    }
    for (const [address, condition] of [...breakpoints, ...conditionalBreakpoints]) {
      if (!this.breakpoints.has(address)) this.breakpoints.set(address, condition);
    }
    for (const [address, comment] of comments)
      if (!this.comments.has(address)) this.comments.set(address, comment);
    for (const text of texts) this.textBreakpoints.add(text);
    const watchpoints: Watchpoint[] = [
      ...savedMetadata.writes.map((range) => ({ access: 'write' as const, ...deserializeRange(range) })),
      ...savedMetadata.reads.map((range) => ({ access: 'read' as const, ...deserializeRange(range) })),
      ...(savedMetadata.conditionalWatchpoints ?? []),
    ];
    for (const watchpoint of watchpoints)
      if (!this.watchpoints.some((otherWatchpoint) => isSameWatchpoint(otherWatchpoint, watchpoint)))
        this.setWatchpoint(watchpoint);
  }

  toJSON(): SerializedDebugMetadata {
    const serializeRanges = (requestedAccess: Watchpoint['access']): SerializedDebugMetadata['reads'] =>
      this.watchpoints
        .filter(({ access, condition }) => access === requestedAccess && !condition)
        .map(({ first, last }) => (first === last ? first : [first, last]));
    return {
      labels: [...this.labels],
      ...partitionBreakpoints([...this.breakpoints]),
      writes: serializeRanges('write'),
      reads: serializeRanges('read'),
      comments: [...this.comments],
      texts: [...this.textBreakpoints],
      conditionalWatchpoints: this.watchpoints.flatMap(({ access, first, last, condition }) =>
        condition ? { access, first, last, condition } : [],
      ),
    };
  }
}
