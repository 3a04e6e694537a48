import {
  createLine,
  createSpan,
  highlightMatches,
  type Line,
  measureWidth,
  sliceLine,
  toPlainText,
} from '../../../common/text.ts';
import { wrapLine } from '../../../common/wrap.ts';
import { renderEntryLines } from '../../../game/entry-lines.ts';
import type { TranscriptEntry } from '../../../game/transcript.ts';
import { linkSuggestions } from '../suggestions.ts';

/** Margin markers that distinguish client output from game output. */
const MARGIN_MARKERS = { client: createSpan('exit', '▏ '), problem: createSpan('bad', '! ') };

const wrappedRowCache = new WeakMap<TranscriptEntry, { width: number; rows: Line[] }>();

/** Wraps `entry` into rows of at most `width` cells. The result is cached per entry. */
export function wrapEntry(entry: TranscriptEntry, width: number): Line[] {
  const cacheEntry = wrappedRowCache.get(entry);
  if (cacheEntry?.width === width) return cacheEntry.rows;
  const rows = wrapEntryLines(entry, width).flat();
  wrappedRowCache.set(entry, { width, rows });
  return rows;
}

/** Wraps each line of `entry` separately, highlighting `match.text` in line `match.line`. */
export function wrapEntryLines(
  entry: TranscriptEntry,
  width: number,
  match?: { line: number; text: string },
): Line[][] {
  const margin = 'lines' in entry && width >= 4 ? [MARGIN_MARKERS[entry.source]] : [];
  return renderEntryLines(entry).map((line, lineIndex) => {
    const spans = 'lines' in entry ? linkSuggestions(line) : line;
    const highlightedSpans =
      lineIndex === match?.line ? highlightMatches(spans, match.text, 'selected') : spans;
    const rows = wrapWithIndent(highlightedSpans, width - measureWidth(margin), margin.length > 0).map(
      (row) => createLine(margin, row),
    );
    return entry.source === 'player' ? [[], ...rows] : rows;
  });
}

/**
 * Word-wraps `unwrappedLine` to `width`. Continuation rows align with its indentation or, if `mayBeTable`, with its
 * second column.
 */
export function wrapWithIndent(unwrappedLine: Line, width: number, mayBeTable = false): Line[] {
  if (measureWidth(unwrappedLine) <= width) return [unwrappedLine];
  const text = toPlainText(unwrappedLine);
  const [prefix] = (mayBeTable ? /^ *(?:\S.{0,24}? {2,})?/ : /^ */).exec(text) ?? [''];
  const prefixLength = measureWidth(createLine(prefix)) < width / 2 ? prefix.length : 0;
  return wrapLine(sliceLine(unwrappedLine, prefixLength), width, sliceLine(unwrappedLine, 0, prefixLength));
}
