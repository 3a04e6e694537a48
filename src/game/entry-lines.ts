import { createCommandLink } from '../common/link.ts';
import { createLine, createSpan, type Line, type Style, toPlainText } from '../common/text.ts';
import {
  EXITS_HEADING_PATTERN,
  findCodes,
  GAME_PROMPT,
  INVENTORY_HEADING,
  LIST_LINE_PATTERN,
  TITLE_LINE_PATTERN,
} from '../world/format.ts';
import type { TranscriptEntry } from './transcript.ts';

/** The style of a list's items, and the verb that a click on an item sends. */
interface ListKind {
  readonly style: Style;
  readonly verb: string;
}

const EXIT_LIST_KIND: ListKind = { style: 'exit', verb: 'go' };
const ROOM_ITEM_LIST_KIND: ListKind = { style: 'item', verb: 'take' };
const INVENTORY_LIST_KIND: ListKind = { style: 'item', verb: 'look' };

/** Line lengths of paragraphs that a game has hard-wrapped for an 80-column terminal. */
const WRAP_WIDTHS = { min: 40, threshold: 77, max: 80 };

/** Renders `entry` as styled lines, without the input prompt or redundant blank lines. */
export function renderEntryLines(entry: TranscriptEntry): readonly Line[] {
  switch (entry.source) {
    case 'player':
      return [createLine(createSpan('dim', '> '), createSpan('command', entry.text))];
    case 'game':
      return renderGameOutput(entry.text);
    default:
      return entry.lines;
  }
}

function renderGameOutput(output: string): Line[] {
  const normalizedOutput = output
    .replaceAll(`\n${GAME_PROMPT}\n`, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+|\n+$/g, '');
  if (normalizedOutput === '' || normalizedOutput === GAME_PROMPT) return [];

  let listKind = ROOM_ITEM_LIST_KIND;
  const lines = normalizedOutput.split('\n').map((text) => {
    const name = LIST_LINE_PATTERN.exec(text)?.[1];
    if (name)
      return createLine(createSpan('dim', '- '), {
        ...createSpan(listKind.style, name),
        link: createCommandLink(`${listKind.verb} ${name}`),
      });
    listKind = EXITS_HEADING_PATTERN.test(text)
      ? EXIT_LIST_KIND
      : text === INVENTORY_HEADING
        ? INVENTORY_LIST_KIND
        : ROOM_ITEM_LIST_KIND;
    return TITLE_LINE_PATTERN.test(text) ? [createSpan('title', text)] : highlightCode(text);
  });
  // Only the output of an adventure turn is unwrapped. Line breaks may be significant in other programs.
  return output.includes(GAME_PROMPT) ? unwrapLines(lines) : lines;
}

function highlightCode(text: string): Line {
  const [code] = findCodes(text);
  if (!code) return createLine(text);
  const codeIndex = text.indexOf(code);
  return createLine(text.slice(0, codeIndex), createSpan('code', code), text.slice(codeIndex + code.length));
}

/** Joins the lines of hard-wrapped paragraphs, so that they can be rewrapped to the window width. */
function unwrapLines(lines: readonly Line[]): Line[] {
  const texts = lines.map(toPlainText);
  const joinedLines: Line[] = [];
  lines.forEach((spans, index) => {
    const previousText = texts[index - 1] ?? '';
    if (!isSoftLineBreak(previousText, texts[index])) joinedLines.push(spans);
    else joinedLines.push(createLine(joinedLines.pop() ?? [], /\w-$/.test(previousText) ? [] : ' ', spans));
  });
  return joinedLines;
}

/**
 * Whether `text` continues in `nextText`: it ends in mid-sentence, or the first word of `nextText` would not have
 * fitted.
 */
function isSoftLineBreak(text: string, nextText: string): boolean {
  const isParagraphText = (candidate: string): boolean =>
    /^[\w"(]/.test(candidate) && !EXITS_HEADING_PATTERN.test(candidate);
  if (
    !isParagraphText(text) ||
    !isParagraphText(nextText) ||
    text.length < WRAP_WIDTHS.min ||
    text.length > WRAP_WIDTHS.max
  )
    return false;
  return /[a-z,-]$/.test(text) || `${text} ${nextText.split(' ')[0]}`.length > WRAP_WIDTHS.threshold;
}
