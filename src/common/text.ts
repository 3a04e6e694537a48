// Styled text, independent of the output device. The full-screen UI and line mode each render it.

import { escapeRegExp } from 'es-toolkit';
import stringWidth from 'fast-string-width';
import { escapeControlCharacters } from './escape.ts';
import type { Link } from './link.ts';

/** Styles that distinguish map areas. */
export const AREA_STYLES = ['area1', 'area2', 'area3', 'area4', 'area5'] as const;

export const STYLES = [
  'title', // room titles and headings
  'exit',
  'item',
  'code',
  'command', // text that the user can type
  'strong',
  'dim',
  'good',
  'bad',
  'changed', // a value that differs from the previous state
  'selected', // the cursor, the player's location, a search match
  ...AREA_STYLES,
] as const;

export type Style = (typeof STYLES)[number];

export interface Span {
  readonly text: string;
  readonly style?: Style;
  readonly link?: Link;
}

/** One line, without line breaks. Its text is untrusted: rendering escapes control characters. */
export type Line = readonly Span[];

export type LinePart = string | Span | Line;

export function createSpan(style: Style, text: string): Span {
  return { text, style };
}

export function createLine(...parts: LinePart[]): Line {
  return parts.flatMap((part) => (typeof part === 'string' ? { text: part } : part));
}

/** Parses `text` into spans. Segments in backticks get the `command` style. */
export function parseInlineMarkup(text: string): Line {
  return text
    .split('`')
    .map((segment, index) => (index % 2 ? createSpan('command', segment) : { text: segment }));
}

export function toPlainText(spans: Line): string {
  return spans.map((span) => span.text).join('');
}

/** Aligns the cells of `rows` in columns, two spaces apart. */
export function formatTable(rows: readonly (readonly LinePart[])[]): Line[] {
  const cells = rows.map((row) => row.map((cell) => createLine(cell)));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, measureWidth(cell));
    });
  }
  const getPadding = (cell: Line, column: number): string =>
    ' '.repeat(widths[column] - measureWidth(cell) + 2);
  return cells.map((row) =>
    row.flatMap((cell, column) =>
      column === row.length - 1 ? cell : createLine(cell, getPadding(cell, column)),
    ),
  );
}

/** Formats `amount` with thousands separators: "17,640". */
export function formatInteger(amount: number | bigint): string {
  // toLocaleString would load the locale data, which takes longer than starting the game.
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Formats `amount` with the singular or plural noun: "1 turn", "2,048 turns". */
export function formatCount(amount: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${formatInteger(amount)} ${Number(amount) === 1 ? noun : plural}`;
}

/** Matches printable ASCII and the client's symbols. Each is one cell wide, so measuring skips `stringWidth`. */
const SINGLE_CELL_TEXT_PATTERN =
  /^[ -~\u00b1\u00b2\u00b6\u00b7\u00d7\u2020\u2022\u2026\u2190-\u2193\u21ba\u2200-\u22ff\u2500-\u25fc\u2605\u2713\u2717]*$/;

/** Limits the prefix that `takeCells` splits into graphemes. A family emoji has 11 code units in two cells. */
const MAX_CODE_UNITS_PER_CELL = 8;

let graphemeSegmenter: Intl.Segmenter | undefined;

export function splitGraphemes(text: string): string[] {
  if (SINGLE_CELL_TEXT_PATTERN.test(text)) return [...text];
  graphemeSegmenter ??= new Intl.Segmenter();
  return Array.from(graphemeSegmenter.segment(text), ({ segment }) => segment);
}

/** Escapes the control characters in `text` and replaces newlines with spaces. */
export function toDisplayText(text: string): string {
  return escapeControlCharacters(text).replaceAll('\n', ' ');
}

/** Returns the display width of `text` in terminal cells, with its control characters escaped. */
export function measureTextWidth(text: string): number {
  return SINGLE_CELL_TEXT_PATTERN.test(text) ? text.length : stringWidth(toDisplayText(text));
}

export function measureWidth(spans: Line): number {
  return measureTextWidth(toPlainText(spans));
}

/** Returns the longest prefix of `text` that ends between graphemes and fits `width` cells. */
function takeCells(text: string, width: number): string {
  let prefix = '';
  let remainingWidth = width;
  for (const grapheme of splitGraphemes(text.slice(0, (width + 1) * MAX_CODE_UNITS_PER_CELL))) {
    remainingWidth -= measureTextWidth(grapheme);
    if (remainingWidth < 0) break;
    prefix += grapheme;
  }
  return prefix;
}

/** Truncates `text` between graphemes to `width` cells, ending with an ellipsis if it was shortened. */
export function truncateText(text: string, width: number): string {
  return measureTextWidth(text) > width ? `${takeCells(text, Math.max(width - 1, 0)).trimEnd()}…` : text;
}

/** Like `truncateText`, for styled text. It escapes control characters, and cuts trailing spaces without an ellipsis. */
export function truncateLine(line: Line, width: number): Line {
  const spans = line
    .filter(({ text }) => text !== '')
    .map(({ text, style, link }) => ({ text: toDisplayText(text), style, link }));
  const text = toPlainText(spans);
  const excessWidth = measureTextWidth(text) - width;
  if (excessWidth <= 0) return spans;
  if (text.endsWith(' '.repeat(excessWidth))) return sliceLine(spans, 0, text.length - excessWidth);
  return createLine(sliceLine(spans, 0, truncateText(text, width).length - 1), '…');
}

/** Like `truncateText`, but truncates at a word boundary. */
export function truncateAtWord(text: string, width: number): string {
  if (text.length <= width) return text;
  return `${text.slice(0, Math.max(0, text.lastIndexOf(' ', width - 2))).trimEnd()} …`;
}

/** Returns the characters from `start` to `end` (exclusive), preserving their styles. */
export function sliceLine(spans: Line, start: number, end = Number.POSITIVE_INFINITY): Line {
  let offset = 0;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += span.text.length;
    return text === '' ? [] : { ...span, text };
  });
}

/** Applies `style` to every case-insensitive occurrence of `query`. */
export function highlightMatches(spans: Line, query: string, style: Style): Line {
  const plainText = toPlainText(spans);
  const pattern = new RegExp(escapeRegExp(query), 'gi');
  const parts: LinePart[] = [];
  let offset = 0;
  for (const { 0: match, index } of plainText.matchAll(pattern)) {
    parts.push(sliceLine(spans, offset, index), createSpan(style, match));
    offset = index + match.length;
  }
  return createLine(...parts, sliceLine(spans, offset));
}
