import { clamp } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { listKeyHints } from '../../../common/key-table.ts';
import type { Size } from '../../../common/pane.ts';
import type { Line } from '../../../common/text.ts';
import type { Transcript } from '../../../game/transcript.ts';
import { useKeyHints } from '../../../tui/components/KeyHints.tsx';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { SplitLayout } from '../../../tui/components/SplitLayout.tsx';
import { PromptContext, useRequiredContext } from '../../../tui/contexts.ts';
import { useInputEvents } from '../../../tui/hooks/use-input.ts';
import { dispatchKey } from '../../../tui/key-handlers.ts';
import { resolveCommandResult } from '../../command.ts';
import { TRANSCRIPT_KEYS } from '../../global-keys.ts';
import { TranscriptPane } from '../../transcript/ui/TranscriptPane.tsx';
import { wrapEntry } from '../../transcript/ui/wrap-entry.ts';
import { Arcade } from '../arcade/arcade.ts';
import { OUTPUT_KEYS } from '../keys.ts';
import type { MonadTab } from '../tab.ts';
import { ArcadeView, computeArcadeSidebarWidth } from './ArcadeView.tsx';
import { createArcadeControls } from './arcade-controls.ts';
import type { Action, Controls } from './controls.ts';
import { computeWorkbenchSidebarWidth, WorkbenchView } from './WorkbenchView.tsx';
import { createWorkbenchControls } from './workbench-controls.ts';

const OUTPUT_ROWS = { min: 2, arcade: 3, workbench: 12 };
/** Rows that the dials get before the output grows beyond its minimum. */
const DIAGRAM_ROWS = 19;

interface MonadViewProps {
  readonly size: Size;
  readonly tab: MonadTab;
}

/** The arcade or the workbench above the latest output. Output that does not fit opens the whole transcript. */
export function MonadView({ size, tab }: MonadViewProps): ReactNode {
  const { activity, transcript, context } = tab;
  const prompt = useRequiredContext(PromptContext);
  const [firstUnreadIndex, setFirstUnreadIndex] = useState(0);
  // `transcript.endIndex` when the player opened the transcript, so that a new entry closes it.
  const [openedAtIndex, setOpenedAtIndex] = useState<number>();

  const isArcade = activity instanceof Arcade;
  const sidebarWidth = isArcade
    ? computeArcadeSidebarWidth(activity, size)
    : computeWorkbenchSidebarWidth(activity, size);
  const outputRows = clamp(size.height - DIAGRAM_ROWS, OUTPUT_ROWS.min, OUTPUT_ROWS[tab.mode]);
  const outputSize = { width: Math.max(1, size.width - 2 - sidebarWidth), height: outputRows + 1 };
  const output = renderLatestOutput(transcript, firstUnreadIndex, outputSize);
  const isTranscriptOpen = openedAtIndex === transcript.endIndex || output.length > outputRows;

  function markOutputRead(): void {
    setFirstUnreadIndex(transcript.endIndex);
    setOpenedAtIndex(undefined);
  }

  function enqueueAction(action: Action): void {
    context.enqueueTask(function* () {
      tab.finishIncomingProgram();
      try {
        const lines = yield* resolveCommandResult(action());
        if (lines) markOutputRead();
        context.printLines(lines);
      } catch (error) {
        // An error message replaces the previous output, as normal output does.
        markOutputRead();
        throw error;
      }
    });
  }

  const controls = createControls(tab);
  const outputHandlers = isTranscriptOpen
    ? { close: markOutputRead }
    : { open: () => setOpenedAtIndex(transcript.endIndex) };
  useInputEvents('view', {
    onKey(key) {
      const isTyping = prompt.text !== '';
      if (dispatchKey(OUTPUT_KEYS, outputHandlers, key, isTyping)) return true;
      if (isTyping || !controls.findKeyAction(key)) return false;
      if (isTranscriptOpen) markOutputRead();
      // Earlier queued work may change the mode, so the action is resolved again when it runs.
      enqueueAction(() => createControls(tab).findKeyAction(key)?.());
      return true;
    },
    onLink(link) {
      const action = controls.findLinkAction(link);
      if (action) enqueueAction(action);
      return action !== undefined;
    },
  });
  useKeyHints(
    isTranscriptOpen
      ? [
          ...listKeyHints(OUTPUT_KEYS),
          ...listKeyHints(TRANSCRIPT_KEYS),
          { label: '/help' },
          ...controls.keyHints.filter(({ label }) => label === '?'),
        ]
      : controls.keyHints,
  );

  if (isTranscriptOpen)
    return (
      <SplitLayout>
        <TranscriptPane transcript={transcript} />
      </SplitLayout>
    );
  const outputPane = (
    <Pane hasHeader={false} rows={outputRows}>
      <Lines lines={output.length > 0 ? output : tab.renderIntroduction()} />
    </Pane>
  );
  return isArcade ? (
    <ArcadeView arcade={activity} sidebarWidth={sidebarWidth}>
      {outputPane}
    </ArcadeView>
  ) : (
    <WorkbenchView workbench={activity} sidebarWidth={sidebarWidth}>
      {outputPane}
    </WorkbenchView>
  );
}

function createControls({ activity, context }: MonadTab): Controls {
  return activity instanceof Arcade
    ? createArcadeControls(activity)
    : createWorkbenchControls(activity, context);
}

/** Renders the entries from `firstIndex` that follow the last player input. Stops once it has `height` rows. */
function renderLatestOutput(transcript: Transcript, firstIndex: number, { width, height }: Size): Line[] {
  const rows: Line[] = [];
  for (let index = transcript.endIndex - 1; index >= Math.max(firstIndex, transcript.startIndex); index--) {
    const entry = transcript.getEntry(index);
    if (entry.source === 'player' || rows.length >= height) break;
    rows.unshift(...wrapEntry(entry, width).slice(0, height));
  }
  return rows;
}
