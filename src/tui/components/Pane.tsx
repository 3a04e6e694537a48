import { sumBy } from 'es-toolkit';
import { Box, type BoxProps, type DOMElement, measureElement } from 'ink';
import { type PropsWithChildren, type ReactNode, useContext, useRef, useState } from 'react';
import type { Size } from '../../common/pane.ts';
import { BoundsContext } from '../contexts.ts';
import { useMouse } from '../hooks/use-input.ts';
import { useLayout } from '../hooks/use-layout.ts';
import { Rule } from './Rule.tsx';
import { IsInSidebarContext, Junction } from './SplitLayout.tsx';

const MARGIN_WIDTH = 1;
/** A flexible pane shrinks to `minRows` before a pane with fixed `rows` loses any. */
const FLEXIBLE_SHRINK_FACTOR = 1000;

export interface PaneProps {
  readonly title?: string;
  /** Text at the right of the header. */
  readonly note?: string;
  /** Default: true. */
  readonly hasHeader?: boolean;
  /** Fixed content height. Without it the pane is flexible, and fills the remaining rows of its column. */
  readonly rows?: number;
  /** Content height that a flexible pane gets before an optional pane is shown. Default: 0. */
  readonly preferredRows?: number;
  /** Minimum content height of a flexible pane. Default: 0. */
  readonly minRows?: number;
  /** Whether to hide the pane unless every pane of its column gets its `rows` or `preferredRows`. */
  readonly isOptional?: boolean;
  /** The character at which the header meets the sidebar's divider. Default: `├`. */
  readonly junction?: string;
  /** Receives the content size after the first layout and after each change, before the frame is painted. */
  onResize?(size: Size): void;
  /** Receives wheel events. */
  onScroll?(rowOffset: number): void;
}

/** A header rule above a content area. Its size never depends on its children. */
export function Pane(props: PropsWithChildren<PaneProps>): ReactNode {
  const { title, note, hasHeader = true, isOptional, junction = '├', onResize, onScroll, children } = props;
  const headerRows = hasHeader ? 1 : 0;
  const isInSidebar = useContext(IsInSidebarContext);
  const ref = useRef<DOMElement>(null);
  const [size, setSize] = useState<Size>();
  const [isHidden, setIsHidden] = useState(false);

  useMouse(ref, { onScroll });
  useLayout(ref, (element) => {
    if (isOptional && isHidden !== isColumnOverfull(element)) setIsHidden(!isHidden);
    const outerSize = measureElement(element);
    const width = Math.max(0, outerSize.width - MARGIN_WIDTH);
    const height = Math.max(0, outerSize.height - headerRows);
    if (width === size?.width && height === size.height) return;
    setSize({ width, height });
    onResize?.({ width, height });
  });

  return (
    <Box
      ref={ref}
      flexDirection="column"
      display={isHidden ? 'none' : 'flex'}
      {...getFlexProps(props, headerRows)}
    >
      {size && hasHeader && <Rule width={size.width + MARGIN_WIDTH} title={title} note={note} />}
      {size && (
        <Box flexDirection="column" marginLeft={MARGIN_WIDTH}>
          <BoundsContext value={size}>{children}</BoundsContext>
        </Box>
      )}
      {isInSidebar && hasHeader && <Junction character={junction} />}
    </Box>
  );
}

function getFlexProps({ rows, preferredRows = 0, minRows = 0 }: PaneProps, headerRows: number): BoxProps {
  if (rows !== undefined) return { flexBasis: Math.max(0, rows + headerRows) };
  return {
    flexGrow: 1,
    flexShrink: FLEXIBLE_SHRINK_FACTOR,
    flexBasis: preferredRows + headerRows,
    minHeight: minRows + headerRows,
  };
}

/** Whether the panes in the column of `pane`, including hidden ones, request more rows than are above its bottom rule. */
function isColumnOverfull(pane: DOMElement): boolean {
  const column = pane.parentNode as DOMElement;
  return (
    sumBy(column.childNodes, ({ style }) => Number(style.flexBasis ?? 0)) >= measureElement(column).height
  );
}
