import { type ReactNode, useMemo } from 'react';
import { createCommandHints, type KeyHint, listKeyHints } from '../../../common/key-table.ts';
import type { Size } from '../../../common/pane.ts';
import type { Radix } from '../../../debugger/radix.ts';
import type { Transcript } from '../../../game/transcript.ts';
import { useKeyHints } from '../../../tui/components/KeyHints.tsx';
import { Sidebar, SplitLayout } from '../../../tui/components/SplitLayout.tsx';
import { PromptContext, useRequiredContext } from '../../../tui/contexts.ts';
import { useInputEvents, useKeys, useLinks } from '../../../tui/hooks/use-input.ts';
import { useHasPainted } from '../../../tui/hooks/use-layout.ts';
import { resolveCommandResult } from '../../command.ts';
import { runToCursor, toggleBreakpoint } from '../code-view/actions.ts';
import { DEBUGGER_KEYS, STEP_KEYS } from '../keys.ts';
import type { DebugSession } from '../session.ts';
import { CodePane } from './CodePane.tsx';
import { DisplayPane } from './DisplayPane.tsx';
import { computeMemoryPaneWidth, MemoryPane } from './MemoryPane.tsx';
import { OutputPane } from './OutputPane.tsx';
import { AnnotatedRegistersPane } from './RegistersPane.tsx';
import { StackPane } from './StackPane.tsx';
import { StepKeyController } from './step-keys.ts';

/** Fraction of the height given to the Output and Memory panes. */
const LOWER_PANE_HEIGHT_RATIO = 0.43;
const MIN_SIZE_FOR_SIDEBAR: Size = { width: 70, height: 12 };
/** At this height or more, each register has its own line. */
const MIN_HEIGHT_FOR_REGISTER_COLUMN = 34;

interface DebuggerViewProps {
  readonly size: Size;
  readonly session: DebugSession;
  readonly transcript: Transcript;
  readonly isBusy: boolean;
}

export function DebuggerView({ size, session, transcript, isBusy }: DebuggerViewProps): ReactNode {
  const prompt = useRequiredContext(PromptContext);
  const stepKeys = useMemo(() => new StepKeyController(session), [session]);
  useInputEvents('capture', { onKey: (key) => stepKeys.handleContinuationKey(key, prompt) });
  useKeys(STEP_KEYS, stepKeys.getHandlers());
  useKeys(DEBUGGER_KEYS, {
    toggleBreakpoint: () =>
      session.context.enqueueTask(() => resolveCommandResult(toggleBreakpoint(session))),
    runToSelection: session.isMidTurn && (() => session.context.enqueueTask(() => runToCursor(session))),
  });
  useKeyHints(selectKeyHints(session));
  // Running `/disasm` instead would scroll the output.
  useLinks({ address: ({ address }) => session.navigateTo(address) });

  // The first listing runs the analysis, which takes several frames.
  const listing = useHasPainted() ? session.createListing('recent') : undefined;
  const lowerRows = Math.floor(size.height * LOWER_PANE_HEIGHT_RATIO) - 1;
  const sidebar = size.width >= MIN_SIZE_FOR_SIDEBAR.width && size.height >= MIN_SIZE_FOR_SIDEBAR.height && (
    <Sidebar width={computeSidebarWidth(size, session.radix)}>
      <AnnotatedRegistersPane
        session={session}
        listing={listing}
        isColumn={size.height >= MIN_HEIGHT_FOR_REGISTER_COLUMN}
      />
      {listing && session.displays.length > 0 && <DisplayPane session={session} />}
      <StackPane session={session} listing={listing} />
      <MemoryPane session={session} rows={lowerRows} />
    </Sidebar>
  );
  return (
    <SplitLayout sidebar={sidebar}>
      <CodePane session={session} listing={listing} isBusy={isBusy} />
      <OutputPane transcript={transcript} partialLine={session.partialOutputLine} rows={lowerRows} />
    </SplitLayout>
  );
}

function selectKeyHints({ isMidTurn, isSelectionAtPc, isDecompiledCodeShown }: DebugSession): KeyHint[] {
  const { bindings } = DEBUGGER_KEYS;
  const { toggleDecompiledCode, runToSelection } = bindings;
  const listingHints = [
    isDecompiledCodeShown ? { ...toggleDecompiledCode, hint: 'assembly' } : toggleDecompiledCode,
    bindings.toggleBreakpoint,
    bindings.move,
    bindings.follow,
  ];
  if (!isMidTurn)
    return [
      ...listingHints,
      { label: '/back', hint: 'into the last turn' },
      ...createCommandHints('/strings', '/xref', '/help'),
    ];
  return isSelectionAtPc
    ? [...listKeyHints(STEP_KEYS), ...listingHints]
    : [runToSelection, ...listingHints, ...listKeyHints(STEP_KEYS)];
}

function computeSidebarWidth({ width }: Size, radix: Radix): number {
  const memoryColumnCount = width < 100 ? 3 : width < 150 ? 4 : 8;
  return computeMemoryPaneWidth(memoryColumnCount, radix);
}
