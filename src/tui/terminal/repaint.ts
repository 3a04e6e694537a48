// Computes the terminal output that transforms one frame into the next. A changed row is split into cells, and only the
// cells that differ are written: "turn 9" to "turn 10" is a cursor move to the "9", followed by "10".

import { measureTextWidth } from '../../common/text.ts';
import { type Cell, CSI, isSameStyle, NARROW_TEXT_PATTERN, parseCells, stripStyles } from './cells.ts';

const BLANK: Cell = { value: ' ', styles: [] };
/** Approximate length in bytes of a cursor-move or erase sequence. A shorter run of cells is cheaper to rewrite. */
const SEQUENCE_COST = 5;

export function formatCursorMove(row: number, column: number): string {
  return `${CSI}${row + 1};${column + 1}H`;
}

/**
 * Returns the output that transforms `previousRows` into `rows`. Rows missing from `previousRows` are fully redrawn. No
 * SGR style is active before or after.
 */
export function diffFrames(previousRows: readonly string[], rows: readonly string[], width: number): string {
  return rows
    .map((text, row) => {
      if (text === previousRows[row]) return '';
      const [before, after] = [
        row < previousRows.length && parseNarrowCells(previousRows[row]),
        parseNarrowCells(text),
      ];
      // Erase before writing: after a full-width row, the erase would delete its last character.
      return before && after
        ? diffRow(row, before, after, width)
        : `${formatCursorMove(row, 0)}${CSI}K${text}`;
    })
    .join('');
}

function diffRow(row: number, before: readonly Cell[], after: readonly Cell[], width: number): string {
  const isUnchanged = (column: number): boolean =>
    isSameCell(before[column] ?? BLANK, after[column] ?? BLANK);
  const isBlank = (column: number): boolean => isSameCell(after[column] ?? BLANK, BLANK);
  /** Returns the first column from `start` that does not satisfy `predicate`. */
  function findRunEnd(predicate: (column: number) => boolean, start: number): number {
    let end = start;
    while (end < width && predicate(end)) end++;
    return end;
  }

  let output = '';
  let cursor: number | undefined;
  let style = '';
  function writeAtColumn(column: number, text: string, targetStyle: string): void {
    if (cursor !== column)
      output += cursor === undefined ? formatCursorMove(row, column) : `${CSI}${column + 1}G`;
    if (style !== targetStyle) output += `${CSI}${style && targetStyle && '0;'}${targetStyle}m`;
    output += text;
    style = targetStyle;
  }

  for (let column = findRunEnd(isUnchanged, 0); column < width; ) {
    const blanksEnd = findRunEnd(isBlank, column);
    if (blanksEnd === width || blanksEnd - column > 2 * SEQUENCE_COST) {
      writeAtColumn(column, blanksEnd === width ? `${CSI}K` : `${CSI}${blanksEnd - column}X`, '');
      cursor = column;
      column = blanksEnd;
    } else {
      const cell = after[column] ?? BLANK;
      writeAtColumn(column, cell.value, cell.styles.join(';'));
      cursor = ++column;
    }
    const unchangedEnd = findRunEnd(isUnchanged, column);
    if (unchangedEnd === width || unchangedEnd - column > SEQUENCE_COST || cursor !== column)
      column = unchangedEnd;
  }
  return style ? `${output}${CSI}m` : output;
}

/** Parses `row` into cells, or returns undefined if any character might not be exactly one cell wide. */
function parseNarrowCells(row: string): Cell[] | undefined {
  const text = stripStyles(row);
  return NARROW_TEXT_PATTERN.test(text) && measureTextWidth(text) === text.length
    ? parseCells(row)
    : undefined;
}

function isSameCell(a: Cell, b: Cell): boolean {
  return a.value === b.value && isSameStyle(a.styles, b.styles);
}
