// Chooses the Code pane's document, and positions its cursor and viewport.
import type { Size } from '../../../common/pane.ts';
import type { Listing } from '../../../debugger/listing/listing.ts';
import type { DebugSession } from '../session.ts';
import type { CodeDocument } from './code-document.ts';
import { createDecompiledDocument } from './decompiled-document.ts';
import { createDisassemblyDocument } from './disassembly-document.ts';
import { createSourceDocument } from './source-document.ts';

export interface CodeView extends CodeDocument {
  readonly cursorIndex: number;
  /** Whether the view shows assembly because `prepareDecompiler` has not run yet. */
  readonly isAwaitingDecompiler: boolean;
}

/** Creates a view that has at least `height` lines on each side of the cursor, if they exist. */
export function createCodeView(session: DebugSession, listing: Listing, { width, height }: Size): CodeView {
  // Data has no decompiled form.
  const routine = session.isDecompiledCodeShown
    ? listing.analysis.findRoutine(session.selectedAddress)
    : undefined;
  const decompiledDocument = routine && createDecompiledDocument(session, listing, routine.address, width);
  const document =
    decompiledDocument ??
    createSourceDocument(session, listing, height) ??
    createDisassemblyDocument(session, listing, height);
  const keyIndex = document.lines.findIndex(({ key }) => key === session.selectedLineKey);
  return {
    ...document,
    cursorIndex: keyIndex < 0 ? document.addressIndex : keyIndex,
    isAwaitingDecompiler: routine !== undefined && !decompiledDocument,
  };
}

/**
 * Returns the index of the first visible line. It is the line `previousTopKey`, unless the cursor would then be out of
 * view or within `marginRows` of the bottom.
 */
export function computeTopIndex(
  { lines, cursorIndex }: CodeView,
  previousTopKey: string | undefined,
  height: number,
  marginRows: number,
): number {
  const previousIndex = lines.findIndex(({ key }) => key === previousTopKey);
  const cursorRow = cursorIndex - previousIndex;
  return previousIndex >= 0 && cursorRow >= 0 && cursorRow < Math.max(1, height - marginRows)
    ? previousIndex
    : Math.max(0, cursorIndex - Math.floor(height / 3));
}
