import { createLine, createSpan, formatCount, type Line, parseInlineMarkup } from '../../common/text.ts';

/** Maximum number of rows in a list. Longer lists are truncated. */
export const MAX_LIST_ROWS = 200;

/** Renders "12 words changed", and appends "; the first 5" if `listedCount` is less than `totalCount`. */
export function renderCountHeading(
  totalCount: number,
  noun: string,
  suffix: string,
  listedCount: number = totalCount,
): Line {
  return createLine(
    createSpan(
      'strong',
      `${formatCount(totalCount, noun)} ${suffix}${listedCount < totalCount ? `; the first ${listedCount}` : ''}`,
    ),
  );
}

export function applyEmptyListMessage(lines: Line[], pluralNoun: string): Line[] {
  return lines.length > 0 ? lines : [parseInlineMarkup(`There are no ${pluralNoun}.`)];
}

/** Joins the first `maxCount` distinct `phrases`, and appends the number omitted. */
export function formatTruncatedList(phrases: readonly string[], maxCount: number): string {
  const distinctPhrases = [...new Set(phrases)];
  return (
    distinctPhrases.slice(0, maxCount).join(', ') +
    (distinctPhrases.length > maxCount ? ` and ${distinctPhrases.length - maxCount} more` : '')
  );
}
