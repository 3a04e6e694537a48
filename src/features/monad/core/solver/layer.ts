// The sorted remainder lists used by equation.ts.

import { MAX_SEARCH_MEGABYTES } from '../limits.ts';

const ELEMENT_BYTES = 2 * Float64Array.BYTES_PER_ELEMENT;
const ELEMENTS_PER_PAGE = 512;
/** A longer layer exceeds the memory limit, so `onGrowth` throws before a builder overflows. */
const MAX_LAYER_LENGTH = (MAX_SEARCH_MEGABYTES * 2 ** 20) / ELEMENT_BYTES;

export interface Layer {
  /** Ascending, without duplicates. */
  readonly remainders: Float64Array;
  /** The number of digit assignments that lead to each remainder. */
  readonly pathCounts: Float64Array;
}

/**
 * Iterates in ascending order over every remainder + digit × `step` from `low` to `high`. Each digit shifts the whole
 * sorted layer, so this is a nine-way merge.
 */
export class LayerMerger {
  remainder = 0;
  pathCount = 0;
  /** For each digit, its index into the layer; `heads` has the shifted remainder at that index. */
  private readonly cursors = new Int32Array(9).fill(-1);
  private readonly heads = new Float64Array(9);

  constructor(
    private readonly layer: Layer,
    private readonly step: number,
    low: number,
    private readonly high: number,
  ) {
    for (let listIndex = 0; listIndex < 9; listIndex++) {
      do this.advanceCursor(listIndex);
      while (this.heads[listIndex] < low);
    }
  }

  /** Moves to the next remainder, and returns whether there was one. */
  advance(): boolean {
    const { heads } = this;
    let minHead = heads[0];
    for (let listIndex = 1; listIndex < 9; listIndex++)
      if (heads[listIndex] < minHead) minHead = heads[listIndex];
    if (minHead > this.high) return false;
    let pathCount = 0;
    for (let listIndex = 0; listIndex < 9; listIndex++) {
      if (heads[listIndex] !== minHead) continue;
      pathCount += this.layer.pathCounts[this.cursors[listIndex]];
      this.advanceCursor(listIndex);
    }
    this.remainder = minHead;
    this.pathCount = pathCount;
    return true;
  }

  private advanceCursor(listIndex: number): void {
    const { remainders } = this.layer;
    const index = ++this.cursors[listIndex];
    this.heads[listIndex] =
      index < remainders.length ? remainders[index] + (listIndex + 1) * this.step : Infinity;
  }
}

/**
 * Append-only layer. It reserves its maximum length at once, because copying millions of elements to grow would block
 * the UI. The operating system commits only the pages that are written, and `onGrowth` is called with their size.
 */
export class LayerBuilder {
  private readonly remainders: Float64Array;
  private readonly pathCounts: Float64Array;
  private length = 0;

  constructor(
    maxLength: number,
    private readonly onGrowth: (bytes: number) => void,
  ) {
    const capacity = Math.min(maxLength, MAX_LAYER_LENGTH);
    this.remainders = new Float64Array(capacity);
    this.pathCounts = new Float64Array(capacity);
  }

  add(remainder: number, pathCount: number): void {
    if (this.length % ELEMENTS_PER_PAGE === 0) this.onGrowth(ELEMENTS_PER_PAGE * ELEMENT_BYTES);
    this.remainders[this.length] = remainder;
    this.pathCounts[this.length++] = pathCount;
  }

  build(): Layer {
    return {
      remainders: this.remainders.subarray(0, this.length),
      pathCounts: this.pathCounts.subarray(0, this.length),
    };
  }
}
