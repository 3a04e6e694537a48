import { truncateText } from '../../../common/text.ts';

/** Replaces each character that is not printable ASCII with `?`. A poke can put any value in a title. */
export function toPrintableAscii(text: string): string {
  return text.replace(/[^ -~]/g, '?');
}

/** Wraps `title` at a word boundary into two lines of `firstWidth` and `secondWidth`. */
export function wrapTitle(title: string, [firstWidth, secondWidth]: [number, number]): [string, string] {
  const text = toPrintableAscii(title);
  const breakIndex = text.length > firstWidth ? text.lastIndexOf(' ', firstWidth) : text.length;
  if (breakIndex <= 0) return [truncateText(text, firstWidth), ''];
  return [text.slice(0, breakIndex), truncateText(text.slice(breakIndex + 1), secondWidth)];
}
