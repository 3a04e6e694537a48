// Converts ANSI rows to cells and back. Only the SGR parameters of the theme in `StyledText` are supported.
import { splitGraphemes } from '../../common/text.ts';

export const CSI = '\x1b[';

/** The field names match those of Ink's own cells. */
export interface Cell {
  readonly value: string;
  /** SGR parameters, such as 1 and 35. Adjacent cells with the same style share the array. */
  readonly styles: readonly number[];
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds escape sequences
const SGR_PATTERN = /\x1b\[([\d;]*)m/g;
/** Latin letters, punctuation, arrows and drawing characters take one cell. Terminals disagree about the width of others. */
export const NARROW_TEXT_PATTERN = /^[ -\u02ff\u2010-\u2027\u2030-\u205e\u2190-\u27bf]*$/;

/** Parses `row` into one cell per grapheme, regardless of display width. */
export function parseCells(row: string): Cell[] {
  const cells: Cell[] = [];
  let styles: number[] = [];
  row.split(SGR_PATTERN).forEach((segment, index) => {
    if (index % 2 === 1) styles = segment.split(';').map(Number).reduce(applySgrParameter, styles);
    else
      for (const value of NARROW_TEXT_PATTERN.test(segment) ? segment : splitGraphemes(segment))
        cells.push({ value, styles });
  });
  return cells;
}

export function serializeCells(cells: readonly Cell[]): string {
  let row = '';
  let styles: readonly number[] = [];
  for (const cell of cells) {
    if (!isSameStyle(styles, cell.styles)) row += formatStyleTransition(styles, cell.styles);
    row += cell.value;
    styles = cell.styles;
  }
  return row + formatStyleTransition(styles, []);
}

export function isSameStyle(a: readonly number[], b: readonly number[]): boolean {
  // This runs for every cell of every frame, where a callback to `every` would be allocated each time.
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Emits a separate SGR sequence for each parameter, so that `stripColor` can remove the colours. */
function formatStyleTransition(from: readonly number[], to: readonly number[]): string {
  return [...from.map(getResetParameter), ...to].map((parameter) => `${CSI}${parameter}m`).join('');
}

export function stripStyles(row: string): string {
  return row.replace(SGR_PATTERN, '');
}

export function stripColor(row: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it removes escape sequences
  return row.replace(/\x1b\[[39]\dm/g, '');
}

/** Returns the active SGR parameters after applying `parameter`. */
function applySgrParameter(activeParameters: readonly number[], parameter: number): number[] {
  if (parameter === 0) return [];
  const others = activeParameters.filter(
    (active) => active !== parameter && getResetParameter(active) !== parameter,
  );
  return getResetParameter(parameter) === parameter ? others : [...others, parameter];
}

/** Returns the SGR parameter that resets `parameter`: 22 for bold and dim, 24 for underline, 39 for a colour. */
function getResetParameter(parameter: number): number {
  if (parameter < 10) return Math.max(parameter, 2) + 20;
  return parameter < 30 ? parameter : 39;
}
