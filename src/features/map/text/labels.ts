// Abbreviated labels for rooms whose full names do not fit. Labels are unique within a map model.
//
//   width 15   Dark passage A   The Fish Market   Vault Lock A 11
//   width 8    DpA              Fish              A11
//   width 3    DpA              Fis               A11
import { groupByArea, type MapNode } from '../model/map-model.ts';
import { toPrintableAscii } from './title-format.ts';

/** A label consists of a prefix for the title, then the letter and any sign. */
export interface RoomLabel {
  readonly text: string;
  /** The title or its abbreviation. Empty if the sign replaces it. */
  readonly prefix: string;
  /** True if `prefix` is the full title, so no caption is needed. */
  readonly hasFullTitle: boolean;
}

/** A label of this width has no separator. */
export const MIN_LABEL_WIDTH = 3;

/** Below this width, a name with truncated words is no longer recognisable. */
const MIN_WIDTH_FOR_TRUNCATED_WORDS = 11;

export function computeLabels(nodes: readonly MapNode[], width: number): Map<MapNode, RoomLabel> {
  const labels = computeFittedLabels(nodes, width);
  if (width <= MIN_LABEL_WIDTH || width >= MIN_WIDTH_FOR_TRUNCATED_WORDS) return labels;
  // Unless whole words fit, a room has the same short label at every narrow width.
  const shortLabels = computeFittedLabels(nodes, MIN_LABEL_WIDTH);
  const shortTexts = new Set(Array.from(shortLabels.values(), ({ text }) => text.toLowerCase()));
  for (const [node, { text, prefix, hasFullTitle }] of labels) {
    const hasWholeWords =
      hasFullTitle ||
      (prefix !== '' && `${extractSignificantWords(node.title).join(' ')} `.startsWith(`${prefix} `));
    if (!hasWholeWords || shortTexts.has(text.toLowerCase()))
      labels.set(node, shortLabels.get(node) as RoomLabel);
  }
  return labels;
}

function computeFittedLabels(nodes: readonly MapNode[], width: number): Map<MapNode, RoomLabel> {
  const areas = groupByArea(nodes);
  const firstWordCounts = new Map<string, number>();
  for (const [firstWord] of Array.from(areas.keys(), extractSignificantWords))
    firstWordCounts.set(firstWord, (firstWordCounts.get(firstWord) ?? 0) + 1);

  const labels = new Map<MapNode, RoomLabel>();
  const usedLabels = new Set<string>();
  // Other areas may be drawn with full names, so an abbreviation must also differ from every other room's name.
  const titlesByName = new Map(nodes.map(({ name, title }) => [name.toLowerCase(), title]));
  const separator = width > MIN_LABEL_WIDTH ? ' ' : '';
  for (const [title, areaNodes] of areas) {
    const suffixes = areaNodes.map((node) => formatLabelSuffix(node, separator));
    const maxLength = Math.max(...suffixes.map(({ length }) => length));
    const prefixWidth = Math.max(1, width - (maxLength > 0 ? maxLength + separator.length : 0));
    const words = extractSignificantWords(title);
    const prefixes = generatePrefixes(toPrintableAscii(title), words, prefixWidth, {
      hasSigns: areaNodes.every(({ sign }) => sign),
      isFirstWordShared: firstWordCounts.get(words[0]) !== 1,
    });
    for (const prefix of prefixes) {
      const texts = suffixes.map((suffix) => [prefix, suffix].filter(Boolean).join(separator));
      const isLabelUsed = (text: string): boolean =>
        usedLabels.has(text) || (prefix !== title && (titlesByName.get(text) ?? title) !== title);
      if (texts.some((text) => isLabelUsed(text.toLowerCase()))) continue;
      const hasFullTitle = prefix === toPrintableAscii(title) || prefix === words.join(' ');
      areaNodes.forEach((node, index) => {
        labels.set(node, { text: texts[index], prefix, hasFullTitle });
        usedLabels.add(texts[index].toLowerCase());
      });
      break;
    }
  }
  return labels;
}

function formatLabelSuffix({ letter, sign = '' }: MapNode, separator: string): string {
  return letter && sign
    ? letter + (separator || ' '.repeat(Number(sign.length === 1))) + sign
    : letter + sign;
}

/** Yields an infinite sequence of prefixes for `title` in preference order, so an unused one always exists. */
function* generatePrefixes(
  title: string,
  words: readonly string[],
  width: number,
  { hasSigns, isFirstWordShared }: { hasSigns: boolean; isFirstWordShared: boolean },
): Generator<string> {
  yield* [title, words.join(' ')].filter(({ length }) => length <= width);
  if (hasSigns) yield '';
  if (!isFirstWordShared || words.length === 1) yield takeLeadingWords(words, width);
  const abbreviation = abbreviateWords(words, width);
  yield abbreviation;
  for (const letter of words.join('').slice(1)) yield abbreviation.slice(0, width - 1) + letter.toLowerCase();
  for (let number = 2; ; number++) yield `${abbreviation.slice(0, Math.max(1, width - 1))}${number}`;
}

/** Returns the words of `title` without stop words. The result is never empty. */
function extractSignificantWords(title: string): string[] {
  return title.match(/\b(?!(?:the|an?|and|of|in)\b)[a-z\d][a-z\d']*/gi) ?? ['Room'];
}

/** Returns as many leading `words` as fit in `width`, or else the truncated first word. */
function takeLeadingWords(words: readonly string[], width: number): string {
  const phrases = words.map((_, index) => words.slice(0, index + 1).join(' '));
  return phrases.findLast(({ length }) => length <= width) ?? words[0].slice(0, width);
}

/** Truncates the longest word until the result fits `width`: "Dark passage" becomes "Dark pas", then "DarPa". */
function abbreviateWords(words: readonly string[], width: number): string {
  const hasSpaces = width >= words.length * 4 - 1;
  const parts = words
    .slice(0, width)
    .map((word) => (hasSpaces ? word : word[0].toUpperCase() + word.slice(1)));
  const joinParts = (): string => parts.join(hasSpaces ? ' ' : '');
  while (joinParts().length > width) {
    const maxLength = Math.max(...parts.map(({ length }) => length));
    const index = parts.findLastIndex(({ length }) => length === maxLength);
    parts[index] = parts[index].slice(0, -1);
  }
  // A second capital could be mistaken for the room's letter, which follows without a separator.
  return width < MIN_LABEL_WIDTH ? joinParts()[0] + joinParts().slice(1).toLowerCase() : joinParts();
}
