import {
  createLine,
  type Line,
  measureTextWidth,
  measureWidth,
  sliceLine,
  splitGraphemes,
  toDisplayText,
  toPlainText,
} from './text.ts';

interface Word {
  readonly start: number;
  readonly end: number;
}

/**
 * Word-wraps `line` to rows of at most `width` cells. `prefix` starts the first row, and the other rows are indented by
 * `indentWidth`. A word wider than a row is split between graphemes.
 */
export function wrapLine(
  line: Line,
  width: number,
  prefix: Line = [],
  indentWidth = measureWidth(prefix),
): Line[] {
  const spans = line.map((span) => ({
    ...span,
    text: toDisplayText(span.text),
  }));
  const text = toPlainText(spans);
  const rowWidth = Math.max(1, width - indentWidth);
  const rows: Word[] = [];
  const firstRowWidth = width - measureWidth(prefix);
  let usedWidth = 0;
  for (const word of findWords(spans, text, rowWidth)) {
    const row = rows.at(-1);
    usedWidth += measureTextWidth(text.slice(row?.end ?? word.start, word.end));
    if (row && usedWidth <= (rows.length === 1 ? firstRowWidth : rowWidth))
      rows[rows.length - 1] = { start: row.start, end: word.end };
    else {
      rows.push(word);
      usedWidth = measureTextWidth(text.slice(word.start, word.end));
    }
  }
  if (rows.length === 0) return [prefix];
  return rows.map(({ start, end }, index) =>
    createLine(index === 0 ? prefix : ' '.repeat(indentWidth), sliceLine(spans, start, end)),
  );
}

/** `wrapLine` for unstyled text. */
export function wrapText(text: string, width: number, prefix = ''): string[] {
  return wrapLine(createLine(text), width, createLine(prefix)).map(toPlainText);
}

/** `wrapText` that keeps the leading spaces of `text`, on every row. */
export function wrapIndentedText(text: string, width: number, prefix = ''): string[] {
  return wrapText(text, width, prefix + ' '.repeat(Math.max(0, text.search(/[^ ]/))));
}

/** Yields the unbreakable ranges of `text`. A command that fits a row is one range, so that it can be copied. */
function* findWords(spans: Line, text: string, rowWidth: number): Generator<Word> {
  const maskedText = spans
    .map((span) =>
      span.style === 'command' && span.text.length < rowWidth ? span.text.replaceAll(' ', '_') : span.text,
    )
    .join('');
  for (const { 0: word, index: start } of maskedText.matchAll(/[^ ]+/g)) {
    if (measureTextWidth(word) <= rowWidth) yield { start, end: start + word.length };
    else {
      let end = start;
      for (const grapheme of splitGraphemes(text.slice(start, start + word.length))) {
        end += grapheme.length;
        if (grapheme !== ' ') yield { start: end - grapheme.length, end };
      }
    }
  }
}
