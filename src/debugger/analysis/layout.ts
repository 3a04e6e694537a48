// biome-ignore format: a table
const BLOCK_KINDS = [
  'data',        // unclassified words
  'instruction',
  'output',      // a run of `out` that prints up to one line of text
  'string',
  'hidden',      // a string that is decrypted only when it is printed
  'list',
  'room',
  'item',
] as const;

export type BlockKind = (typeof BLOCK_KINDS)[number];

/** A contiguous address range of one `BlockKind`. */
export interface Block {
  readonly kind: BlockKind;
  readonly address: number;
  /** Exclusive end address. */
  readonly endAddress: number;
}

/** Partitions memory into blocks. The first claim on a word takes precedence, and unclaimed words are `data`. */
export class MemoryLayout {
  private readonly kinds: Uint8Array;
  private readonly isStart: Uint8Array;

  constructor(readonly size: number) {
    this.kinds = new Uint8Array(size);
    this.isStart = new Uint8Array(size + 1);
  }

  isFree(address: number): boolean {
    return this.kinds[address] === 0;
  }

  getKind(address: number): BlockKind | undefined {
    return BLOCK_KINDS[this.kinds[address]];
  }

  /** Whether a block of `kind` starts at `address`. */
  hasBlock(kind: BlockKind, address: number): boolean {
    return this.isStart[address] === 1 && this.getKind(address) === kind;
  }

  /** Creates a block and returns true, or returns false if any word in the range is already claimed. */
  claim(kind: BlockKind, address: number, endAddress: number): boolean {
    for (let wordAddress = address; wordAddress < endAddress; wordAddress++)
      if (!this.isFree(wordAddress)) return false;
    this.replace(kind, address, endAddress);
    return true;
  }

  /** Replaces the range, which must consist of whole blocks, with one block of `kind`. */
  replace(kind: BlockKind, address: number, endAddress: number): void {
    const kindIndex = BLOCK_KINDS.indexOf(kind);
    for (let wordAddress = address; wordAddress < endAddress; wordAddress++) {
      this.kinds[wordAddress] = kindIndex;
      this.isStart[wordAddress] = 0;
    }
    this.isStart[address] = 1;
    this.isStart[endAddress] = 1;
  }

  /** Returns the block that contains `innerAddress`, which must be below `size`. */
  getBlock(innerAddress: number): Block {
    const address = Math.max(0, this.isStart.lastIndexOf(1, innerAddress));
    const endAddress = this.isStart.indexOf(1, innerAddress + 1);
    return {
      kind: BLOCK_KINDS[this.kinds[innerAddress]],
      address,
      endAddress: endAddress < 0 ? this.size : endAddress,
    };
  }

  *iterateBlocks(): Generator<Block> {
    for (let address = 0; address < this.size; ) {
      const block = this.getBlock(address);
      yield block;
      address = block.endAddress;
    }
  }
}
