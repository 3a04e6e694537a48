import type { DigitConstraint } from '../core/solver/algebra.ts';

/**
 * Formats arcs that connect the digit pairs in `constraints`. Each digit is at offset `inset` in its column. Only
 * digits from `first` to `end` (exclusive) are drawn, so an arc may be clipped on either side.
 */
export function formatArcRows(
  constraints: readonly DigitConstraint[],
  first: number,
  end: number,
  columnWidth: number,
  inset: number,
): string[] {
  const visibleConstraints = constraints.filter(
    ({ earlierDigit, laterDigit }) => laterDigit >= first && earlierDigit < end,
  );
  const width = (end - first) * columnWidth;
  const rows: string[][] = [];
  for (const { earlierDigit, laterDigit } of visibleConstraints.toSorted(
    (a, b) => a.laterDigit - a.earlierDigit - (b.laterDigit - b.earlierDigit),
  )) {
    const [left, right] = [earlierDigit, laterDigit].map((digit) => (digit - first) * columnWidth + inset);
    const [from, to] = [Math.max(0, left), Math.min(width, right + 1)];
    const level = rows.findLastIndex((row) => row.slice(from, to).some((character) => character !== ' ')) + 1;
    rows[level] ??= Array(width).fill(' ');
    rows[level].fill('─', from, to);
    for (const [column, corner, junction] of [
      [left, '╭', '├'],
      [right, '╮', '┤'],
    ] as const) {
      if (column < 0 || column >= width) continue;
      rows[level][column] = corner;
      for (const row of rows.slice(0, level))
        row[column] = { ' ': '│', '─': '┼', [corner]: junction }[row[column]] ?? row[column];
    }
  }
  return rows.map((row) => row.join('').trimEnd()).reverse();
}
