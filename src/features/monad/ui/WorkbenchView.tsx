import { type PropsWithChildren, type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import { formatCount } from '../../../common/text.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { Sidebar, SplitLayout } from '../../../tui/components/SplitLayout.tsx';
import { REGISTERS } from '../core/program.ts';
import { computeFullWidth, isStackVisible, renderWorkbenchDiagram } from '../workbench/diagram.ts';
import { renderListing, renderRegisters } from '../workbench/listing.ts';
import type { Workbench } from '../workbench/workbench.ts';

/** Widths of the sidebar, including its margin. */
const [NARROW_LISTING_WIDTH, WIDE_LISTING_WIDTH, ANNOTATED_LISTING_WIDTH] = [16, 24, 62];
/** Width of the stack diagram of a puzzle input, including the margin. */
const STACK_WIDTH = 78;

interface WorkbenchViewProps {
  readonly workbench: Workbench;
  /** 0 hides the sidebar. */
  readonly sidebarWidth: number;
}

/** The dials and the stack above `children`, beside the program listing and the ALU's registers. */
export function WorkbenchView({
  workbench,
  sidebarWidth,
  children,
}: PropsWithChildren<WorkbenchViewProps>): ReactNode {
  const sidebar = sidebarWidth > 0 && (
    <Sidebar width={sidebarWidth}>
      <ListingPane workbench={workbench} isAnnotated={sidebarWidth === ANNOTATED_LISTING_WIDTH} />
      <Pane title="Registers" rows={REGISTERS.length}>
        <Lines lines={renderRegisters(workbench.alu, sidebarWidth - 1)} />
      </Pane>
    </Sidebar>
  );
  return (
    <SplitLayout sidebar={sidebar}>
      <DialsPane workbench={workbench} />
      {children}
    </SplitLayout>
  );
}

export function computeWorkbenchSidebarWidth(workbench: Workbench, { width, height }: Size): number {
  if (width < 60 || height < 10) return 0;
  if (workbench.isRevealed('annotation') && width >= STACK_WIDTH + ANNOTATED_LISTING_WIDTH)
    return ANNOTATED_LISTING_WIDTH;
  if (width >= STACK_WIDTH + WIDE_LISTING_WIDTH) return WIDE_LISTING_WIDTH;
  // If both do not fit, the stack has priority over the listing, unless the player is single-stepping.
  const exceedsWidth =
    isStackVisible(workbench) && computeFullWidth(workbench) >= width - NARROW_LISTING_WIDTH;
  return exceedsWidth && !workbench.isStepping ? 0 : NARROW_LISTING_WIDTH;
}

function DialsPane({ workbench }: { readonly workbench: Workbench }): ReactNode {
  const [size, setSize] = useState<Size>();
  const { name, dials, shownHintCount, hints } = workbench;
  const hintProgress = shownHintCount > 0 ? `   hint ${shownHintCount} of ${hints.topics.length}` : '';
  return (
    <Pane title={name} note={formatCount(dials.values.length, 'digit') + hintProgress} onResize={setSize}>
      {size && <Lines lines={renderWorkbenchDiagram(workbench, size.width, size.height)} />}
    </Pane>
  );
}

interface ListingPaneProps {
  readonly workbench: Workbench;
  readonly isAnnotated: boolean;
}

function ListingPane({ workbench, isAnnotated }: ListingPaneProps): ReactNode {
  const [size, setSize] = useState<Size>();
  return (
    <Pane title="Listing" onResize={setSize}>
      {size && <Lines lines={renderListing(workbench, size.height, isAnnotated)} />}
    </Pane>
  );
}
