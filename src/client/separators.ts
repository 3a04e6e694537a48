/**
 * Matches text in which `;` is literal: a double-quoted string, a single-quoted string as a shell writes it, or `\;`.
 * An apostrophe inside a word does not open a string.
 */
const QUOTED_TEXT_PATTERN = /"(?:\\"|[^"])*"|(?<![\p{L}\p{N}'])'(?:'\\''|[^'])*'|\\;/gu;

/** Returns the indexes of the semicolons in `text` that separate commands. */
export function findSeparatorIndexes(text: string): number[] {
  const maskedText = text.replace(QUOTED_TEXT_PATTERN, (quotedText) => '_'.repeat(quotedText.length));
  return Array.from(maskedText.matchAll(/;/g), ({ index }) => index);
}
