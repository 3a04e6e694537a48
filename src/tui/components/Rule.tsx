import { Box } from 'ink';
import type { ReactNode } from 'react';
import { createLine, createSpan, measureWidth, truncateText } from '../../common/text.ts';
import { StyledText } from './StyledText.tsx';

/** Columns around a title or note: a rule character and two spaces. */
const LABEL_PADDING = 3;

interface RuleProps {
  readonly width: number;
  readonly title?: string;
  readonly note?: string;
}

/** A horizontal rule with `title` on the left and `note` on the right. The note is truncated first. */
export function Rule({ width, title, note }: RuleProps): ReactNode {
  const left = title ? createLine(createSpan('dim', '─ '), createSpan('strong', title), ' ') : [];
  const noteWidth = width - measureWidth(left) - LABEL_PADDING;
  const right =
    note && noteWidth > 1 ? createLine(` ${truncateText(note, noteWidth)} `, createSpan('dim', '─')) : [];
  return (
    <Box width={width} height={1} flexShrink={0}>
      {left.length > 0 && <StyledText spans={left} maxWidth={width} />}
      <Box
        flexGrow={1}
        borderStyle="single"
        borderDimColor
        borderBottom={false}
        borderLeft={false}
        borderRight={false}
      />
      {right.length > 0 && <StyledText spans={right} maxWidth={width} />}
    </Box>
  );
}
