import { range } from 'es-toolkit';
import { createLine, type Line, sliceLine, toPlainText } from '../../../common/text.ts';
import { wrapLine } from '../../../common/wrap.ts';
import { type DecompiledLine, decompileToLines } from '../../../debugger/decompiler/decompile.ts';
import type { Listing } from '../../../debugger/listing/listing.ts';
import type { DebugSession } from '../session.ts';
import { type CodeDocument, type CodeLine, emphasizeLine, renderGutter } from './code-document.ts';
import { findDestination } from './disassembly-document.ts';

/** Columns beside the address: two markers before it, and a space after. */
const MARKER_COLUMNS = 3;
const CONTINUATION_INDENT = 4;
const MAX_INSTRUCTION_SIZE = 4;
const MIN_WRAP_WIDTH = 20;

/**
 * Creates a document of the decompiled routine at `routineAddress`, wrapped to `width`. Returns undefined if the
 * decompiler has not yet analysed the program or a large routine, which takes longer than one frame.
 */
export function createDecompiledDocument(
  session: DebugSession,
  listing: Listing,
  routineAddress: number,
  width: number,
): CodeDocument | undefined {
  const { done, value: decompiledLines } = decompileToLines(listing, routineAddress).next();
  if (!done) return undefined;
  const { debugMetadata, history } = session.game;
  const { pc } = history.machine;
  const { radix } = listing;
  // An instruction that several paths share, such as a `ret`, occurs in several lines. This returns the index of the
  // first line that contains `address`.
  const findLineIndex = (address: number): number =>
    decompiledLines.findIndex(({ addresses }) => addresses.includes(address));
  const pcIndex = findLineIndex(pc);
  const gutterWidth = radix.width + MARKER_COLUMNS;

  const lines = decompiledLines.flatMap(({ text, addresses, callTarget }, index): CodeLine[] => {
    const key = `decompiled ${routineAddress} ${index}`;
    const isAtPc = index === pcIndex;
    const breakpoints = addresses.filter((address) => debugMetadata.breakpoints.has(address));
    // A line can contain several instructions, so the line at `pcIndex` is labelled with `pc`.
    const label = addresses.length > 0 ? radix.pad(isAtPc ? pc : addresses[0]) : ' '.repeat(radix.width);
    const [firstRow, ...otherRows] = wrapCode(
      emphasizeLine(text, isAtPc),
      Math.max(MIN_WRAP_WIDTH, width - gutterWidth),
    );
    return [
      {
        key,
        address: findLineAddress(decompiledLines, index) ?? routineAddress,
        breakpoints,
        render: (isSelected) =>
          createLine(
            renderGutter(label, { hasBreakpoint: breakpoints.length > 0, isAtPc, isSelected }),
            ' ',
            firstRow,
          ),
        findTarget: () => callTarget ?? findIndirectCallTarget(session, addresses),
      },
      ...otherRows.map((row, rowIndex) => ({
        key: `${key} ${rowIndex}`,
        breakpoints: [],
        render: () => createLine(' '.repeat(gutterWidth), row),
      })),
    ];
  });
  // The selection can be an operand, after a click on a reference.
  const { selectedAddress } = session;
  const selectedIndex = range(selectedAddress, selectedAddress - MAX_INSTRUCTION_SIZE, -1)
    .map(findLineIndex)
    .find((index) => index >= 0);
  return {
    title: listing.getRoutineName(routineAddress),
    lines,
    addressIndex: lines.findIndex(({ key }) => key === `decompiled ${routineAddress} ${selectedIndex ?? 0}`),
  };
}

/** Returns the first address of the line at `index`, of the next line with code, or else of the last line with code. */
function findLineAddress(lines: readonly DecompiledLine[], index: number): number | undefined {
  const hasCode = ({ addresses }: DecompiledLine): boolean => addresses.length > 0;
  return (lines.slice(index).find(hasCode) ?? lines.findLast(hasCode))?.addresses[0];
}

/**
 * Returns the target of a call through a register. It is defined only if the call is at pc, and `addresses` contains
 * pc.
 */
function findIndirectCallTarget({ game }: DebugSession, addresses: readonly number[]): number | undefined {
  const { machine } = game.history;
  return addresses.includes(machine.pc) && machine.instruction?.opcode.flow === 'call'
    ? findDestination(machine, machine.pc)
    : undefined;
}

function wrapCode(code: Line, width: number): Line[] {
  const text = toPlainText(code);
  if (text.length <= width) return [code];
  const indentWidth = text.length - text.trimStart().length;
  return wrapLine(
    sliceLine(code, indentWidth),
    width,
    sliceLine(code, 0, indentWidth),
    Math.min(indentWidth + CONTINUATION_INDENT, Math.floor(width / 2)),
  );
}
