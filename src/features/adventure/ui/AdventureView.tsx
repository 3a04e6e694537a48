import { clamp } from 'es-toolkit';
import type { PropsWithChildren, ReactNode } from 'react';
import { createCommandHints, type KeyHint, listKeyHints } from '../../../common/key-table.ts';
import type { Size } from '../../../common/pane.ts';
import type { Transcript } from '../../../game/transcript.ts';
import { useKeyHints } from '../../../tui/components/KeyHints.tsx';
import { Sidebar, SplitLayout } from '../../../tui/components/SplitLayout.tsx';
import { useKeys } from '../../../tui/hooks/use-input.ts';
import { APP_KEYS, PROMPT_KEYS, TRANSCRIPT_KEYS } from '../../global-keys.ts';
import type { SearchFeature } from '../../search/index.ts';
import { TranscriptPane } from '../../transcript/ui/TranscriptPane.tsx';
import { SEARCH_KEYS } from '../keys.ts';
import type { VisitTracker } from '../visit-tracker.ts';

const MIN_SIZE_FOR_SIDEBAR: Size = { width: 76, height: 15 };
/** Minimum width at which the map shows a room and its neighbours. */
const MIN_SIDEBAR_WIDTH = 31;
/** Range of readable transcript widths, in columns. */
const TRANSCRIPT_WIDTH = { min: 80, max: 100 };
/** The transcript's two margins and the divider take a column each. */
const TRANSCRIPT_PADDING = 3;

const KEY_HINTS: KeyHint[] = [
  ...createCommandHints('/help', '/hint'),
  PROMPT_KEYS.bindings.complete,
  { ...TRANSCRIPT_KEYS.bindings.scroll, label: 'PgUp' },
  ...listKeyHints(APP_KEYS),
  PROMPT_KEYS.bindings.searchHistory,
];

interface AdventureViewProps {
  readonly size: Size;
  readonly transcript: Transcript;
  readonly search: SearchFeature;
  readonly visitTracker: VisitTracker;
  /** False for another kind of program, which may print wide output and receives an empty line as input. */
  readonly isAdventure: boolean;
}

/** The transcript, with `children` as side panes if they fit. */
export function AdventureView(props: PropsWithChildren<AdventureViewProps>): ReactNode {
  const { size, transcript, search, visitTracker, isAdventure, children } = props;
  const isSearching = search.current !== undefined;
  useKeyHints(isSearching ? listKeyHints(SEARCH_KEYS) : KEY_HINTS);
  useKeys(SEARCH_KEYS, {
    previousMatch: isSearching && (() => search.moveSelection(-1)),
    nextMatch: isSearching && (() => search.moveSelection(1)),
    endSearch: isSearching && (() => search.endSearch()),
  });

  const hasSidebar = size.width >= MIN_SIZE_FOR_SIDEBAR.width && size.height >= MIN_SIZE_FOR_SIDEBAR.height;
  return (
    <SplitLayout sidebar={hasSidebar && <Sidebar width={computeSidebarWidth(size)}>{children}</Sidebar>}>
      <TranscriptPane
        transcript={transcript}
        search={search.current}
        isPaged={isAdventure}
        maxWidth={isAdventure ? TRANSCRIPT_WIDTH.max : undefined}
        isInCurrentVisit={(entry) => visitTracker.isInCurrentVisit(entry)}
      />
    </SplitLayout>
  );
}

/** The transcript's width is allocated first, and the sidebar gets the remainder. */
function computeSidebarWidth({ width }: Size): number {
  const transcriptWidth = clamp(Math.floor(width / 2), TRANSCRIPT_WIDTH.min, TRANSCRIPT_WIDTH.max);
  return Math.max(MIN_SIDEBAR_WIDTH, width - transcriptWidth - TRANSCRIPT_PADDING);
}
