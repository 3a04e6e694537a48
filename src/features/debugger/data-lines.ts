// Renders registers, stack and memory for the panes and for the commands that print them.
import { createLine, createSpan, formatCount, formatTable, type Line, type Span } from '../../common/text.ts';
import { MIN_LIKELY_ADDRESS } from '../../debugger/analysis/references.ts';
import type { Listing } from '../../debugger/listing/listing.ts';
import { findCallSite, foldStack } from '../../debugger/stack.ts';
import { listChangedAddresses } from '../../vm/snapshot.ts';
import {
  FIRST_REGISTER,
  formatRegister,
  isRegister,
  LAST_REGISTER,
  MAX_VALUE,
  REGISTER_COUNT,
} from '../../vm/words.ts';
import { renderSourceAt } from './code-lines.ts';
import { MAX_LIST_ROWS, renderCountHeading } from './list-output.ts';
import type { DebugSession } from './session.ts';

const REGISTER_ADDRESSES = Array.from({ length: REGISTER_COUNT }, (_, index) => FIRST_REGISTER + index);
const PEEK_COLUMNS = 4;

/** Describes the target of `value`: its label or routine name, and the string, room or item at that address. */
export function renderPointerTarget(listing: Listing, value: number): Line {
  const isLikelyAddress = value >= MIN_LIKELY_ADDRESS && value < MAX_VALUE;
  const isRoutine = listing.analysis.names.getPrefix(value) === 'fn';
  const name =
    isLikelyAddress && (isRoutine ? listing.getName(value) : listing.annotations.labels?.getLabel(value));
  const description = listing.describePointer(value);
  return createLine(
    name ? createSpan('exit', name) : [],
    name && description ? ' ' : [],
    description ? createSpan('item', description) : [],
  );
}

/** Renders the word at `address`, with `*` if it differs from `previousMemory`. */
function renderWord({ game, previousMemory, radix }: DebugSession, address: number): Span {
  const word = game.history.machine.memory[address];
  return word === previousMemory[address]
    ? { text: `${radix.pad(word)} ` }
    : createSpan('changed', `${radix.pad(word)}*`);
}

function renderRegisterCell(session: DebugSession, register: number): Line {
  return createLine(createSpan('dim', `${formatRegister(register)} `), renderWord(session, register));
}

/** Renders three registers per line, with pc last. `gap` separates the columns. */
export function renderRegisterGrid(session: DebugSession, gap = ' '): Line[] {
  const cells = REGISTER_ADDRESSES.map((register) => createLine(renderRegisterCell(session, register), gap));
  cells.push(createLine(createSpan('dim', 'pc '), session.radix.pad(session.game.history.machine.pc)));
  return [0, 3, 6].map((start) => cells.slice(start, start + 3).flat());
}

/** Renders one line for each register that holds a recognised pointer. */
export function renderRegisterNotes(listing: Listing): Line[] {
  return REGISTER_ADDRESSES.flatMap((register) => {
    const targetDescription = renderPointerTarget(listing, listing.memory[register]);
    return targetDescription.length > 0
      ? [createLine(createSpan('dim', `${formatRegister(register)} → `), targetDescription)]
      : [];
  });
}

/** Renders one register per line, with a description of its target. */
export function renderRegisterColumn(session: DebugSession, listing: Listing): Line[] {
  const { pc } = session.game.history.machine;
  return [
    ...REGISTER_ADDRESSES.map((register) =>
      createLine(
        renderRegisterCell(session, register),
        ' ',
        renderPointerTarget(listing, listing.memory[register]),
      ),
    ),
    createLine(
      createSpan('dim', 'pc '),
      listing.radix.pad(pc),
      createSpan('dim', `  ${listing.describeAddress(pc) ?? ''}`),
    ),
  ];
}

function renderAddressColumn({ radix }: DebugSession, address: number): Span {
  return createSpan(
    'dim',
    `${isRegister(address) ? formatRegister(address).padStart(radix.width) : radix.pad(address)}: `,
  );
}

/** Renders `wordCount` words from `start` as numbers and as characters, `columnCount` per line. */
export function renderMemory(
  session: DebugSession,
  start: number,
  wordCount: number,
  columnCount: number,
): Line[] {
  const { memory } = session.game.history.machine;
  const end = Math.min(start + wordCount, LAST_REGISTER + 1);
  const lines: Line[] = [];
  for (let address = start; address < end; address += columnCount) {
    const words = [...memory.subarray(address, Math.min(address + columnCount, end))];
    const text = words.map((word) => (word >= 32 && word < 127 ? String.fromCharCode(word) : '.')).join('');
    const padding = ' '.repeat(
      (Math.min(columnCount, wordCount) - words.length) * (session.radix.width + 1) + 1,
    );
    const wordSpans = words.map((_, index) => renderWord(session, address + index));
    lines.push(
      createLine(renderAddressColumn(session, address), wordSpans, padding, createSpan('item', text)),
    );
  }
  return lines;
}

/** Like `renderMemory`, but each recognised pointer gets its own line with a description of its target. */
export function renderPeekLines(session: DebugSession, start: number, wordCount: number): Line[] {
  const listing = session.createListing();
  const end = Math.min(start + wordCount, LAST_REGISTER + 1);
  const lines: Line[] = [];
  let pendingStart = start;
  for (let address = start; address < end; address++) {
    const kind = listing.analysis.layout.getKind(address);
    const targetDescription =
      kind === 'string' || kind === 'hidden' ? [] : renderPointerTarget(listing, listing.memory[address]);
    if (targetDescription.length === 0) continue;
    lines.push(...renderMemory(session, pendingStart, address - pendingStart, PEEK_COLUMNS));
    lines.push(
      createLine(renderAddressColumn(session, address), renderWord(session, address), ' ', targetDescription),
    );
    pendingStart = address + 1;
  }
  return lines.concat(renderMemory(session, pendingStart, end - pendingStart, PEEK_COLUMNS));
}

/** Lists the words and registers that differ between `memoryBefore` and `memoryAfter`. */
export function renderMemoryChanges(
  session: DebugSession,
  memoryBefore: Uint16Array,
  memoryAfter: Uint16Array,
): Line[] {
  const listing = session.createListing();
  const addresses = listChangedAddresses(memoryBefore, memoryAfter);
  const rows = addresses.slice(0, MAX_LIST_ROWS).map((address) => {
    const targetDescription = renderPointerTarget(listing, memoryAfter[address]);
    const change = `${listing.radix.pad(memoryBefore[address])} → ${listing.radix.pad(memoryAfter[address])}`;
    return [
      session.formatAddress(address),
      change,
      ...(targetDescription.length > 0 ? [targetDescription] : []),
    ];
  });
  return [renderCountHeading(addresses.length, 'word', 'changed', rows.length), ...formatTable(rows)];
}

/**
 * Renders the stack from the top in about `maxLines` lines. `wordCount` is the number of stack words that `lines`
 * represents.
 */
export function renderStack(
  { game }: DebugSession,
  listing: Listing,
  maxLines: number,
): { lines: Line[]; wordCount: number } {
  const lines: Line[] = [];
  let coveredWordCount = 0;
  for (const { words, repeatCount } of foldStack(game.history.machine.stack.getView())) {
    if (lines.length >= maxLines) break;
    lines.push(...words.map((word) => renderStackWord(listing, word)));
    coveredWordCount += words.length * repeatCount;
    const subject = words.length === 1 ? 'this' : `these ${words.length}`;
    if (repeatCount > 1)
      lines.push(createLine(createSpan('strong', `    ↑  ${subject}, ${formatCount(repeatCount, 'time')}`)));
  }
  return { lines, wordCount: coveredWordCount };
}

function renderStackWord(listing: Listing, word: number): Line {
  const callAddress = findCallSite(listing.memory, word);
  if (callAddress === undefined || !listing.analysis.startsInstruction(callAddress)) {
    const targetDescription = renderPointerTarget(listing, word);
    return targetDescription.length > 0
      ? createLine(listing.radix.pad(word), '  ', targetDescription)
      : createLine(listing.radix.pad(word));
  }
  const spans = createLine(
    listing.radix.pad(word),
    '  ',
    renderSourceAt(listing, callAddress),
    createSpan('dim', ` at ${listing.radix.format(callAddress)} ${listing.describeAddress(callAddress)}`),
  );
  return spans.map((span) => ({ ...span, link: { kind: 'address', address: callAddress } }));
}
