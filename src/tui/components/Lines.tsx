import { Box, type DOMElement } from 'ink';
import { type ReactNode, useRef } from 'react';
import type { Link } from '../../common/link.ts';
import { type Line, measureWidth, toPlainText } from '../../common/text.ts';
import { BoundsContext, RendererContext, useRequiredContext } from '../contexts.ts';
import { useMouse } from '../hooks/use-input.ts';
import { StyledText } from './StyledText.tsx';

interface LinesProps {
  readonly lines: readonly Line[];
  /** Default: the width of the enclosing pane. */
  readonly width?: number;
}

/** Rows of styled text, truncated to the enclosing pane. A click on a span dispatches its link. */
export function Lines({ lines, width }: LinesProps): ReactNode {
  const bounds = useRequiredContext(BoundsContext);
  const { input } = useRequiredContext(RendererContext);
  const ref = useRef<DOMElement>(null);
  const maxWidth = width ?? bounds.width;
  const rows = maxWidth > 0 ? lines.slice(0, bounds.height) : [];
  const keys = createRowKeys(rows);
  useMouse(ref, {
    onClick({ column, row }) {
      const link = findLinkAtColumn(rows[row] ?? [], column);
      if (link) input.dispatchLink(link);
    },
  });
  return (
    <Box ref={ref} flexDirection="column" flexShrink={0} width={maxWidth}>
      {rows.map((spans, row) => (
        <StyledText key={keys[row]} spans={spans} maxWidth={maxWidth} />
      ))}
    </Box>
  );
}

/** Identifies each row by its text, so that React moves the rows of a scrolled pane instead of rendering them again. */
function createRowKeys(rows: readonly Line[]): string[] {
  const countsByText = new Map<string, number>();
  return rows.map(toPlainText).map((text) => {
    const count = countsByText.get(text) ?? 0;
    countsByText.set(text, count + 1);
    return `${count} ${text}`;
  });
}

function findLinkAtColumn(spans: Line, column: number): Link | undefined {
  let endColumn = 0;
  for (const span of spans) {
    endColumn += measureWidth([span]);
    if (column < endColumn) return span.style === 'code' ? { kind: 'copy', text: span.text } : span.link;
  }
  return undefined;
}
