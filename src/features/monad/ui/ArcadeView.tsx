import { type PropsWithChildren, type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import { createSpan, type Line } from '../../../common/text.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { Sidebar, SplitLayout } from '../../../tui/components/SplitLayout.tsx';
import type { Arcade } from '../arcade/arcade.ts';
import { renderArcadePane } from '../arcade/pane.ts';
import { renderProgress } from '../arcade/results.ts';

const MIN_WIDTH_FOR_SIDEBAR = 120;
const SIDEBAR_WIDTH = 34;
const BEST_SCORE_ROWS = 4;

interface ArcadeViewProps {
  readonly arcade: Arcade;
  /** 0 hides the sidebar. */
  readonly sidebarWidth: number;
}

/** The lock above `children`, beside the run's progress and the best scores. */
export function ArcadeView({
  arcade,
  sidebarWidth,
  children,
}: PropsWithChildren<ArcadeViewProps>): ReactNode {
  const { run, scores } = arcade;
  const sidebar = sidebarWidth > 0 && run.kind !== 'rush' && (
    <Sidebar width={sidebarWidth}>
      <Pane title="This run">
        <Lines lines={renderProgress(run.session)} />
      </Pane>
      <ScoresPane scoreLines={scores.renderRunScores()} />
    </Sidebar>
  );
  return (
    <SplitLayout sidebar={sidebar}>
      <LockPane arcade={arcade} />
      {children}
    </SplitLayout>
  );
}

export function computeArcadeSidebarWidth({ run }: Arcade, { width }: Size): number {
  return width < MIN_WIDTH_FOR_SIDEBAR || run.kind === 'rush' || run.kind === 'custom' ? 0 : SIDEBAR_WIDTH;
}

/** The dials of the current lock, a paused rush, or the results of a run. */
function LockPane({ arcade }: { readonly arcade: Arcade }): ReactNode {
  const [size, setSize] = useState<Size>();
  // Large digits use half-block characters, which have no ASCII fallback.
  const allowsLargeDigits = !arcade.context.settings.values.ascii;
  const content = size && renderArcadePane(arcade, { ...size, width: size.width - 1 }, allowsLargeDigits);
  return (
    <Pane title={content?.title} note={content?.note} onResize={setSize}>
      <Lines lines={content?.lines ?? []} />
    </Pane>
  );
}

function ScoresPane({ scoreLines }: { readonly scoreLines: readonly Line[] }): ReactNode {
  return (
    <Pane title="Best scores" rows={BEST_SCORE_ROWS}>
      <Lines lines={scoreLines.length > 0 ? scoreLines : [[createSpan('dim', 'None yet.')]]} />
    </Pane>
  );
}
