import { basename } from 'node:path';
import { range } from 'es-toolkit';
import type { SourceMap } from '../../../asm/source-map.ts';
import { findCommentIndex } from '../../../asm/tokens.ts';
import { createLine, createSpan, type Line, toPlainText } from '../../../common/text.ts';
import type { Listing } from '../../../debugger/listing/listing.ts';
import { renderSourceAt } from '../code-lines.ts';
import type { DebugSession } from '../session.ts';
import { type CodeDocument, type CodeLine, emphasizeLine, renderGutter } from './code-document.ts';
import { findDestination } from './disassembly-document.ts';

const TAB_WIDTH = 8;
const LINE_NUMBER_WIDTH = 4;
/** Source lines are truncated to this length, which exceeds the width of any pane. */
const MAX_COLUMNS = 500;
const KEY_PREFIX = 'source ';

/**
 * Creates a document of the selected line of the user's source, and `lineCount` lines on each side of it. Included files
 * appear after their `.include`. Returns undefined if the source does not describe the selected address.
 */
export function createSourceDocument(
  session: DebugSession,
  listing: Listing,
  lineCount: number,
): CodeDocument | undefined {
  const { selectedAddress, selectedLineKey, game } = session;
  const sourceMap = game.file.source?.map;
  const statement = sourceMap?.findStatement(selectedAddress);
  if (!sourceMap || !statement) return undefined;
  // After a jump into data or into an operand, the source does not match the instruction at pc.
  if (selectedAddress === game.history.machine.pc && !sourceMap.startsInstruction(selectedAddress))
    return undefined;

  const cursorIndex = selectedLineKey?.startsWith(KEY_PREFIX)
    ? Number(selectedLineKey.slice(KEY_PREFIX.length))
    : statement.lineIndex;
  const firstIndex = Math.max(0, cursorIndex - lineCount);
  const { location } = sourceMap.getLine(cursorIndex);
  return {
    title: `${basename(location.file)}:${location.line}`,
    lines: range(firstIndex, Math.min(cursorIndex + lineCount + 1, sourceMap.lineCount)).map((lineIndex) =>
      createSourceLine(session, listing, sourceMap, lineIndex),
    ),
    addressIndex: cursorIndex - firstIndex,
  };
}

function createSourceLine(
  session: DebugSession,
  listing: Listing,
  sourceMap: SourceMap,
  lineIndex: number,
): CodeLine {
  const { history, debugMetadata } = session.game;
  const { machine } = history;
  const { location, text, address, endAddress } = sourceMap.getLine(lineIndex);
  const isInLine = (candidate: number): boolean => candidate >= address && candidate < endAddress;
  const breakpoints = [...debugMetadata.breakpoints.keys()].filter(isInLine);
  const isAtPc = isInLine(machine.pc);
  return {
    key: KEY_PREFIX + lineIndex,
    address: Math.min(address, sourceMap.size - 1),
    breakpoints,
    render: (isSelected) =>
      createLine(
        renderGutter(String(location.line).padStart(LINE_NUMBER_WIDTH), {
          hasBreakpoint: breakpoints.length > 0,
          isAtPc,
          isSelected,
        }),
        ' ',
        emphasizeLine(renderSourceText(text, renderLiveNote(session, listing, address, endAddress)), isAtPc),
      ),
    findTarget() {
      const labelWordAddress = range(address, endAddress).find((word) => sourceMap.isLabelReference(word));
      const isInstruction = address < endAddress && sourceMap.startsInstruction(address);
      return (
        (isInstruction ? findDestination(machine, address) : undefined) ??
        (labelWordAddress === undefined ? undefined : machine.memory[labelWordAddress])
      );
    },
  };
}

/** Renders `text` with `note` inserted before its comment, where `note` is least likely to be truncated. */
function renderSourceText(text: string, note: Line): Line {
  const expandedText = text
    .slice(0, MAX_COLUMNS)
    .replace(/([^\t]*)\t/g, (_, cell: string) => cell + ' '.repeat(TAB_WIDTH - (cell.length % TAB_WIDTH)));
  const commentIndex = findCommentIndex(expandedText);
  const code = expandedText.slice(0, commentIndex);
  return createLine(
    note.length > 0 ? createLine(code.trimEnd(), ' ', note, ' ') : code,
    createSpan('dim', expandedText.slice(commentIndex)),
  );
}

/** Renders the current value of a statement that was overwritten in memory, and the `/comment` text at `address`. */
function renderLiveNote({ game }: DebugSession, listing: Listing, address: number, endAddress: number): Line {
  const changedAddress = range(address, endAddress).find(
    (wordAddress) => listing.memory[wordAddress] !== game.file.image[wordAddress],
  );
  const formatCurrentValue = (wordAddress: number): string =>
    listing.analysis.isCode(wordAddress)
      ? toPlainText(renderSourceAt(listing, wordAddress))
      : listing.radix.format(listing.memory[wordAddress]) +
        (endAddress - address > 1 ? ` at +${wordAddress - address}` : '');
  const comment = address < endAddress ? game.debugMetadata.comments.get(address) : undefined;
  return createLine(
    changedAddress === undefined ? [] : createSpan('changed', `(now ${formatCurrentValue(changedAddress)})`),
    comment ? createSpan('strong', `; ${comment}`) : [],
  );
}
