import { escapeControlCharacters } from '../../common/escape.ts';
import { toPlainText } from '../../common/text.ts';
import { MEMORY_SIZE } from '../../vm/words.ts';
import { Analysis } from '../analysis/analysis.ts';
import { type Annotations, Listing } from './listing.ts';
import type { ListingRow } from './rows.ts';
import { renderRowSource } from './source.ts';

const INDENT = ' '.repeat(8);
const COMMENT_COLUMN = 56;
/** Lines are joined in chunks, since the garbage collector is slow to move thousands of small strings. */
const LINES_PER_CHUNK = 256;

/** Returns source that assembles to exactly `image`. The comment on each line starts with its address. */
export function disassembleImage(image: Uint16Array, annotations: Annotations = {}): string {
  const listing = new Listing(new Analysis(image), image, annotations);
  // Entries are deleted from both maps as they are emitted. Those that start no row go in the header.
  const labels = new Map(annotations.labels?.listLabels());
  const comments = new Map(annotations.comments);

  const chunks: string[] = [];
  const lines: string[] = [];
  let previousRow: ListingRow | undefined;
  for (const row of listing.iterateRowsFrom(0)) {
    const { address } = row;
    const name = listing.getName(address);
    const comment = comments.get(address);
    const { source, note } = renderRowSource(listing, row);
    const statement = (INDENT + toPlainText(source)).padEnd(COMMENT_COLUMN - 1);
    if (previousRow && startsParagraph(listing, row, previousRow)) lines.push('\n');
    if (name) lines.push(`${name}:\n`);
    if (comment) lines.push(`${INDENT}; ${escapeControlCharacters(comment)}\n`);
    lines.push(`${statement} ; ${address}${note ? ` ${note}` : ''}\n`);
    if (lines.length > LINES_PER_CHUNK) chunks.push(lines.splice(0).join(''));
    labels.delete(address);
    comments.delete(address);
    previousRow = row;
  }

  const headerLines = [
    ...[...labels].map(([address, name]) => `${name} = ${address}\n`),
    ...[...comments].map(([address, comment]) => `; ${address}: ${escapeControlCharacters(comment)}\n`),
  ];
  return (headerLines.length > 0 ? `${headerLines.join('')}\n` : '') + chunks.concat(lines).join('');
}

/** Returns `memory` without its trailing zeros, but no shorter than `image`. */
export function trimUnusedMemory(memory: Uint16Array, image: Uint16Array): Uint16Array {
  const words = memory.subarray(0, MEMORY_SIZE);
  return words.subarray(0, Math.max(image.length, words.findLastIndex((word) => word !== 0) + 1));
}

function startsParagraph(listing: Listing, row: ListingRow, previousRow: ListingRow): boolean {
  const { analysis } = listing;
  const isAfterRecord = previousRow.kind === 'field' && row.kind !== 'field';
  return (
    listing.startsSection(row.address) ||
    isAfterRecord ||
    analysis.isCode(row.address) !== analysis.isCode(previousRow.address)
  );
}
