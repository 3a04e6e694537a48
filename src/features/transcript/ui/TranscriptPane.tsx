import { type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import type { Transcript } from '../../../game/transcript.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane, type PaneProps } from '../../../tui/components/Pane.tsx';
import { useKeys } from '../../../tui/hooks/use-input.ts';
import { TRANSCRIPT_KEYS } from '../../global-keys.ts';
import { type ScrollState, Viewport, type ViewportOptions } from './viewport.ts';

/** Rows that remain visible after scrolling by a page. */
const PAGE_OVERLAP_ROWS = 2;

interface TranscriptPaneProps extends ViewportOptions, Pick<PaneProps, 'title' | 'rows'> {
  readonly transcript: Transcript;
}

/** A scrollable transcript. Only its visible rows are wrapped and rendered. */
export function TranscriptPane({ transcript, title, rows, ...options }: TranscriptPaneProps): ReactNode {
  const [size, setSize] = useState<Size>();
  const [scroll, setScroll] = useState<ScrollState>();
  const viewport = size && new Viewport(transcript, size, options);
  const scrollRows = (rowOffset: number): void => setScroll(viewport?.scrollBy(scroll, rowOffset));
  const scrollPages = (pageOffset: number): void =>
    scrollRows(pageOffset * Math.max(1, (size?.height ?? 0) - PAGE_OVERLAP_ROWS));
  useKeys(TRANSCRIPT_KEYS, {
    scroll: scrollPages,
    nextPage: viewport?.hasNextPage(scroll) && (() => scrollPages(1)),
  });

  const content = viewport?.renderContent(scroll);
  return (
    <Pane title={title} note={content?.note} rows={rows} onResize={setSize} onScroll={scrollRows}>
      <Lines lines={content?.lines ?? []} />
    </Pane>
  );
}
