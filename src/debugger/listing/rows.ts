// Splits the blocks of an analysis into rows. Each row becomes one line of a listing.
import { isTextCharacter } from '../../asm/quoting.ts';
import type { Block } from '../analysis/layout.ts';
import { readList } from '../analysis/strings.ts';

export interface ListingRow {
  readonly kind: 'instruction' | 'output' | 'string' | 'list' | 'field' | 'zeros' | 'text' | 'words';
  readonly address: number;
  /** Exclusive end address. */
  readonly endAddress: number;
  readonly block: Block;
}

const WORDS_PER_ROW = 8;

/** A row starts at each address flagged in `rowBreaks`, unless it is inside an instruction, string or list. */
export function splitIntoRows(memory: Uint16Array, block: Block, rowBreaks: Uint8Array): ListingRow[] {
  const rows: ListingRow[] = [];
  for (let address = block.address; address < block.endAddress; address = rows[rows.length - 1].endAddress) {
    const [kind, endAddress] = measureRow(memory, block, address, rowBreaks);
    rows.push({ kind, address, endAddress, block });
  }
  return rows;
}

function measureRow(
  memory: Uint16Array,
  block: Block,
  address: number,
  rowBreaks: Uint8Array,
): [kind: ListingRow['kind'], next: number] {
  const findRowEnd = (stride: number, isIncluded: (wordAddress: number) => boolean): number => {
    let endAddress = address;
    while (
      endAddress < block.endAddress &&
      isIncluded(endAddress) &&
      (endAddress === address || !rowBreaks[endAddress])
    )
      endAddress += stride;
    return endAddress;
  };

  // `memory` may have changed since the analysis, so strings and lists are revalidated.
  const hasValidLength = address === block.address && address + 1 + memory[address] === block.endAddress;
  if (block.kind === 'instruction') return ['instruction', block.endAddress];
  if (block.kind === 'room' || block.kind === 'item') return ['field', address + 1];
  if (block.kind === 'list' && hasValidLength) return ['list', block.endAddress];
  if (block.kind === 'string' && hasValidLength && readList(memory, address).every(isTextCharacter))
    return ['string', block.endAddress];
  if (block.kind === 'output') {
    const endAddress = findRowEnd(2, () => true);
    return [endAddress - address > 2 ? 'output' : 'instruction', endAddress];
  }

  const zerosEnd = findRowEnd(1, (wordAddress) => memory[wordAddress] === 0);
  if (zerosEnd - address >= WORDS_PER_ROW) return ['zeros', zerosEnd];
  const textEnd = findRowEnd(1, (wordAddress) => isTextCharacter(memory[wordAddress]));
  if (textEnd - address >= WORDS_PER_ROW && block.kind !== 'hidden') return ['text', textEnd];
  return ['words', findRowEnd(1, (wordAddress) => wordAddress < address + WORDS_PER_ROW)];
}
