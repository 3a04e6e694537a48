// Strings are length-prefixed: one length word, then one word per character.
import { isTextCharacter } from '../../asm/quoting.ts';

/** Returns, for each address, the number of consecutive text characters that start there. */
export function measureTextRuns(memory: Uint16Array): Uint16Array {
  const textRunLengths = new Uint16Array(memory.length + 1);
  for (let address = memory.length - 1; address >= 0; address--) {
    if (isTextCharacter(memory[address])) textRunLengths[address] = textRunLengths[address + 1] + 1;
  }
  return textRunLengths;
}

/**
 * Returns the addresses of the strings in `memory`. A length word can also be a printable character. Such a word counts
 * as a length only if it directly follows a string, or if the chain of lengths that starts there ends exactly at the
 * end of the text.
 */
export function findStrings(memory: Uint16Array): number[] {
  const textRunLengths = measureTextRuns(memory);
  const isValidLength = (address: number): boolean => memory[address] <= textRunLengths[address + 1];
  const isAlignedWithTextEnd = new Uint8Array(memory.length + 1);
  for (let address = memory.length - 1; address >= 0; address--) {
    const endAddress = address + 1 + memory[address];
    if (isValidLength(address) && (textRunLengths[endAddress] === 0 || isAlignedWithTextEnd[endAddress]))
      isAlignedWithTextEnd[address] = 1;
  }

  const stringAddresses: number[] = [];
  for (let address = 0, lastEnd = -1; address < memory.length; address++) {
    const isLength = textRunLengths[address] === 0 || address === lastEnd || isAlignedWithTextEnd[address];
    if (memory[address] === 0 || !isLength || !isValidLength(address)) continue;
    if (/[a-z]{2}/i.test(readString(memory, address))) stringAddresses.push(address);
    address += memory[address];
    lastEnd = address + 1;
  }
  return stringAddresses;
}

/** Returns the elements of the length-prefixed list at `address`. */
export function readList(memory: Uint16Array, address: number): Uint16Array {
  return memory.subarray(address + 1, address + 1 + memory[address]);
}

export function readString(memory: Uint16Array, address: number): string {
  return decodeText(readList(memory, address));
}

export function decodeText(words: Uint16Array): string {
  return Buffer.from(words).toString('latin1');
}

/** Returns the text printed by `words`, a sequence of `out` instructions. */
export function decodeOutInstructions(words: Uint16Array): string {
  return decodeText(words.filter((_, index) => index % 2 === 1));
}
