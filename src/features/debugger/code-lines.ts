// Renders the listing for the Code pane and for the commands that print part of it.
import { createLine, createSpan, type Line, type Span, toPlainText } from '../../common/text.ts';
import type { Listing } from '../../debugger/listing/listing.ts';
import type { ListingRow } from '../../debugger/listing/rows.ts';
import { renderRowSource } from '../../debugger/listing/source.ts';
import type { Radix } from '../../debugger/radix.ts';
import { emphasizeLine, renderGutter } from './code-view/code-document.ts';
import type { DebugSession } from './session.ts';

/** Column of a note, relative to the start of the source. Longer source shifts the note to the right. */
const NOTE_COLUMN = 18;
/** Columns beside the address: two marker columns before it, and two after it. */
const MARKER_COLUMNS = 4;

/** Renders `address` as a link to its code. */
export function renderAddressLink({ radix }: { readonly radix: Radix }, address: number): Span {
  return { text: radix.pad(address), link: { kind: 'address', address } };
}

/** Renders the lines above a row: a blank line before a routine or record, the row's name, and comments. */
export function renderRowHeader(listing: Listing, { kind, address, endAddress }: ListingRow): Line[] {
  const { labels, comments } = listing.annotations;
  const isSection = listing.startsSection(address);
  const lines: Line[] = isSection ? [[]] : [];
  // An unlabelled jump target gets a marker but no name line, to save pane rows.
  const name =
    listing.analysis.names.getPrefix(address) === 'at' ? labels?.getLabel(address) : listing.getName(address);
  if (name) lines.push(createLine(createSpan(isSection ? 'command' : 'exit', `${name}:`)));
  // A label or comment starts a new row where possible, so a `zeros` row contains none after its first word.
  for (
    let wordAddress = address;
    wordAddress < (kind === 'zeros' ? address + 1 : endAddress);
    wordAddress++
  ) {
    const [label, comment] = [
      wordAddress > address && labels?.getLabel(wordAddress),
      comments?.get(wordAddress),
    ];
    if (label) lines.push(createLine(createSpan('exit', `${label} = ${listing.radix.format(wordAddress)}`)));
    if (comment)
      lines.push(
        createLine(' '.repeat(listing.radix.width + MARKER_COLUMNS), createSpan('strong', `; ${comment}`)),
      );
  }
  return lines;
}

/** Renders `row`, with markers for a breakpoint, pc and a jump target. */
export function renderRow(
  { game }: DebugSession,
  listing: Listing,
  row: ListingRow,
  isSelected = false,
): Line {
  const { address } = row;
  const isAtPc = address === game.history.machine.pc;
  const { source, note } = renderRowSource(listing, row);
  const padding = ' '.repeat(Math.max(1, NOTE_COLUMN - toPlainText(source).length));
  return createLine(
    renderGutter(listing.radix.pad(address), {
      hasBreakpoint: game.debugMetadata.breakpoints.has(address),
      isAtPc,
      isSelected,
    }),
    createSpan('exit', listing.analysis.names.getPrefix(address) === 'at' ? ': ' : '  '),
    emphasizeLine(source, isAtPc),
    note ? createSpan('dim', `${padding}; ${note}`) : [],
  );
}

/** Renders up to `maxRows` rows, from the row that contains `start` to the last row before `endAddress`. */
export function renderListing(
  session: DebugSession,
  start: number,
  { maxRows = Infinity, endAddress = Infinity },
): Line[] {
  const listing = session.createListing();
  const lines: Line[] = [];
  let rowCount = 0;
  for (const row of listing.iterateRowsFrom(start)) {
    if (rowCount++ === maxRows || row.address >= endAddress) break;
    lines.push(...renderRowHeader(listing, row), renderRow(session, listing, row));
  }
  return lines[0]?.length === 0 ? lines.slice(1) : lines;
}

/** Renders the source of the row that contains `address`, without markers or note. */
export function renderSourceAt(listing: Listing, address: number): Line {
  return renderRowSource(listing, listing.getRow(address)).source;
}
