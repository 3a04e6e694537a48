import { escapeRegExp } from 'es-toolkit';
import { isTextCharacter } from '../../asm/quoting.ts';
import type { Analysis } from './analysis.ts';
import { decodeOutInstructions, decodeText, readString } from './strings.ts';

/** A string that the program can print. */
export interface ProgramText {
  /** A stored string, an encrypted string, or a sequence of `out` instructions. */
  readonly kind: 'string' | 'hidden' | 'output';
  readonly address: number;
  readonly text: string;
}

/** One occurrence of a search query. */
export interface TextMatch extends ProgramText {
  /** Offset of the match in `text`. */
  readonly index: number;
}

/** Lists all text in the program, in address order. */
export function listProgramTexts(analysis: Analysis): ProgramText[] {
  const { memory } = analysis;
  const texts: ProgramText[] = [];
  let outputStart: number | undefined;
  for (const { kind, address, endAddress } of analysis.layout.iterateBlocks()) {
    if (kind === 'string' && memory[address] > 0)
      texts.push({ kind, address, text: readString(memory, address) });
    if (kind === 'hidden') texts.push({ kind, address, text: analysis.getHiddenText(address)?.text ?? '' });
    if (kind !== 'output') continue;
    // A multi-line message has one block per line.
    outputStart ??= address;
    if (
      analysis.layout.hasBlock('output', endAddress) &&
      analysis.findRoutine(endAddress)?.address !== endAddress
    )
      continue;
    const text = decodeOutInstructions(memory.subarray(outputStart, endAddress));
    if (/\S/.test(text) && text.length > 1) texts.push({ kind, address: outputStart, text });
    outputStart = undefined;
  }
  return texts;
}

/** Returns a case-insensitive pattern for `query` that accepts any whitespace between its words. */
export function createSearchPattern(query: string): RegExp {
  return new RegExp(escapeRegExp(query).replace(/\s+/g, '\\s+'), 'gi');
}

/** Searches for `query` in hidden texts, in sequences of `out`, and in raw memory. */
export function findText(analysis: Analysis, query: string): TextMatch[] {
  const pattern = createSearchPattern(query);
  const matches: TextMatch[] = [];
  for (const text of listProgramTexts(analysis)) {
    if (text.kind === 'string') continue;
    for (const { index } of text.text.matchAll(pattern)) {
      matches.push({ ...text, index, address: text.address + (text.kind === 'output' ? 2 * index : 0) });
    }
  }
  // Exclude length words and encrypted words, which may be in the printable range but are not text.
  const { memory, layout } = analysis;
  const isCharacter = (word: number, address: number): boolean =>
    isTextCharacter(word) && !layout.hasBlock('string', address) && layout.getKind(address) !== 'hidden';
  const memoryText = decodeText(memory.map((word, address) => (isCharacter(word, address) ? word : 0)));
  for (const { 0: text, index: start } of memoryText.matchAll(/[^\0]+/g)) {
    for (const { index } of text.matchAll(pattern))
      matches.push({ kind: 'string', address: start + index, text, index });
  }
  return matches.sort((a, b) => a.address - b.address);
}
