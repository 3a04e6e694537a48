// Column layout with one column per block, which holds the block's dial, constants and stack.

import { createLine, type Line, type Span } from '../../../common/text.ts';

/** The visible blocks, from `first` (inclusive) to `end` (exclusive). */
export interface BlockColumns {
  readonly first: number;
  readonly end: number;
  readonly columnWidth: number;
  /** Spaces between adjacent stack cells. With 0, an element that stays on the stack forms a continuous bar. */
  readonly gap?: number;
}

/** Returns the largest range of blocks that fits in `width` and contains `cursor`. */
export function computeVisibleColumns(
  cursor: number,
  blockCount: number,
  columnWidth: number,
  width: number,
): BlockColumns {
  const visibleCount = Math.min(blockCount, Math.max(1, Math.floor(width / columnWidth)));
  const first = Math.max(0, Math.min(cursor - (visibleCount >> 1), blockCount - visibleCount));
  return { first, end: first + visibleCount, columnWidth };
}

/** Renders one row, with the result of `renderCell` centred in each block's column. */
export function renderBlockRow(
  { first, end, columnWidth }: BlockColumns,
  renderCell: (block: number) => Span | string | undefined,
): Line {
  return Array.from({ length: end - first }, (_, column) => {
    const span = renderCell(first + column) ?? '';
    const text = typeof span === 'string' ? span : span.text;
    const leftPadding = Math.max(0, columnWidth - text.length + 1) >> 1;
    return createLine(
      ' '.repeat(leftPadding),
      span,
      ' '.repeat(Math.max(0, columnWidth - text.length - leftPadding)),
    );
  }).flat();
}
