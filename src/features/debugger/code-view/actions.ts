// The actions of the Code pane's keys. Each reads the current state, since several keys can arrive between two frames.
import { clamp } from 'es-toolkit';
import type { Size } from '../../../common/pane.ts';
import type { Task } from '../../../common/task.ts';
import { decompileToLines } from '../../../debugger/decompiler/decompile.ts';
import { MAX_VALUE } from '../../../vm/words.ts';
import type { DebugSession } from '../session.ts';
import { repeatLastStep } from '../step-commands.ts';
import type { CodeLine } from './code-document.ts';
import { createCodeView } from './code-view.ts';

/** Moves the cursor by `lineOffset` selectable lines. Returns the number of pane rows that it moved. */
export function moveCursor(session: DebugSession, lineOffset: number, { width }: Size): number {
  const { lines, cursorIndex } = createCodeView(session, session.createListing('recent'), {
    width,
    height: Math.abs(lineOffset),
  });
  const selectableLines = lines.filter(({ address }) => address !== undefined);
  const index = selectableLines.indexOf(lines[cursorIndex]) + lineOffset;
  const line = selectableLines[clamp(index, 0, selectableLines.length - 1)];
  session.select(line.address as number, line.key);
  return lines.indexOf(line) - cursorIndex;
}

export function followCursorLine(session: DebugSession): void {
  const target = findCursorLine(session).findTarget?.();
  if (target !== undefined && target <= MAX_VALUE) session.navigateTo(target);
}

/**
 * Removes the breakpoints on the cursor's line, or else sets a breakpoint at the line's first address. Prints nothing,
 * because the gutter marker shows the result and a toggle caused by the Space in `s 10` is reverted.
 */
export function toggleBreakpoint(session: DebugSession): void {
  const { breakpoints } = session.game.debugMetadata;
  const { address = session.selectedAddress, breakpoints: lineBreakpoints } = findCursorLine(session);
  const removedAddresses = [...lineBreakpoints, address].filter((candidate) => breakpoints.delete(candidate));
  if (removedAddresses.length === 0) breakpoints.set(address, null);
}

/** Runs to the cursor, or repeats the last step if the cursor is at pc. */
export function* runToCursor(session: DebugSession): Task<void> {
  if (session.isSelectionAtPc) yield* repeatLastStep(session) ?? [];
  else yield* session.context.runCommand('until', String(session.selectedAddress));
}

export function toggleDecompiledCode(session: DebugSession): void {
  session.isDecompiledCodeShown = !session.isDecompiledCodeShown;
}

/** Decompiles the selected routine. If that fails or is interrupted, the pane returns to assembly. */
export function* prepareDecompiler(session: DebugSession): Task<void> {
  const listing = session.createListing('recent');
  const routine = listing.analysis.findRoutine(session.selectedAddress);
  try {
    if (routine) yield* decompileToLines(listing, routine.address);
  } catch (error) {
    session.isDecompiledCodeShown = false;
    throw error;
  }
}

function findCursorLine(session: DebugSession): CodeLine {
  const { lines, cursorIndex } = createCodeView(session, session.createListing('recent'), {
    width: Infinity,
    height: 1,
  });
  return lines[cursorIndex];
}
