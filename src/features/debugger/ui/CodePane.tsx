import { clamp } from 'es-toolkit';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { Link } from '../../../common/link.ts';
import type { Size } from '../../../common/pane.ts';
import { createLine, type Line } from '../../../common/text.ts';
import type { Listing } from '../../../debugger/listing/listing.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { useKeys, useLinks } from '../../../tui/hooks/use-input.ts';
import {
  followCursorLine,
  moveCursor,
  prepareDecompiler,
  toggleDecompiledCode,
} from '../code-view/actions.ts';
import { type CodeView, computeTopIndex, createCodeView } from '../code-view/code-view.ts';
import { DEBUGGER_KEYS } from '../keys.ts';
import type { DebugSession } from '../session.ts';

const STATUS_LABELS = { input: 'waiting for a command', budget: 'stopped', halt: 'halted', fault: 'fault' };
/** The pane scrolls when the cursor is within this many lines of the bottom. */
const SCROLL_MARGIN_ROWS = 2;

interface CodePaneProps {
  readonly session: DebugSession;
  /** Undefined until the analysis has run. */
  readonly listing?: Listing;
  readonly isBusy: boolean;
}

/**
 * The disassembly, source or decompiled code around the cursor. The arrow keys move the cursor and follow addresses.
 */
export function CodePane({ session, listing, isBusy }: CodePaneProps): ReactNode {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const view = listing && createCodeView(session, listing, size);
  // A clicked line is exempt from the scroll margin, so that it stays under the pointer.
  const [clickedKey, setClickedKey] = useState<string>();
  const marginRows = clickedKey && clickedKey === session.selectedLineKey ? 0 : SCROLL_MARGIN_ROWS;
  const topKey = useRef<string>(undefined);
  const topIndex = view ? computeTopIndex(view, topKey.current, size.height, marginRows) : 0;
  useLayoutEffect(() => {
    if (size.height > 0) topKey.current = view?.lines[topIndex].key;
  });
  const pendingAddress = view?.isAwaitingDecompiler && !isBusy ? session.selectedAddress : undefined;
  useEffect(() => {
    if (pendingAddress !== undefined) session.context.enqueueTask(() => prepareDecompiler(session));
  }, [session, pendingAddress]);

  function scrollRows(rowOffset: number): void {
    if (!view) return;
    topKey.current =
      view.lines[clamp(topIndex + moveCursor(session, rowOffset, size), 0, view.lines.length - 1)].key;
  }
  useKeys(DEBUGGER_KEYS, {
    move: (lineOffset) => moveCursor(session, lineOffset, size),
    navigateBack: () => session.navigateBack(),
    follow: () => followCursorLine(session),
    toggleDecompiledCode: () => toggleDecompiledCode(session),
  });
  useLinks({
    row({ address, lineKey }) {
      setClickedKey(lineKey);
      session.select(address, lineKey);
    },
  });

  const status = isBusy ? 'running' : STATUS_LABELS[session.game.history.status.kind];
  return (
    <Pane
      title={view?.title ? `Code · ${view.title}` : 'Code'}
      note={view && !view.isAwaitingDecompiler ? status : 'analysing'}
      onResize={setSize}
      onScroll={scrollRows}
    >
      {view && <Lines lines={renderVisibleLines(view, topIndex, size)} />}
    </Pane>
  );
}

/** Each line with an address is a link across the full `width`. */
function renderVisibleLines(
  { lines, cursorIndex }: CodeView,
  topIndex: number,
  { width, height }: Size,
): Line[] {
  return lines.slice(topIndex, topIndex + height).map(({ key, address, render }, row) => {
    const spans = render(topIndex + row === cursorIndex);
    if (address === undefined) return spans;
    const link: Link = { kind: 'row', address, lineKey: key };
    return createLine(spans, ' '.repeat(width)).map((span) => ({ ...span, link }));
  });
}
