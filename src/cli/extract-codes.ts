// Extracts codes from user input: quoted arguments, MD5 hashes, and free-form text files.

import { formatInteger } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { MD5_PATTERN, stripQuotes } from '../solvers/code-check.ts';
import { isExistingPath, readText, STANDARD_INPUT } from '../storage/files.ts';

/** Limit on distinct words, each of which is compared with every code. A full transcript has a few thousand. */
const MAX_WORDS = 50_000;
/** Matches 10 to 12 mixed-case characters. The spec's code can be shorter than the others. */
const CODE_PATTERN = /^(?=.*[a-z])(?=.+[A-Z])[A-Za-z\d]{10,12}$/;
/** Matches camel-case identifiers such as `readRegister`, which have mixed case but are not codes. */
const IDENTIFIER_PATTERN = /^[A-Z]?[a-z]{2,}([A-Z][a-z]{2,}){1,2}\d*$/;
/** Matches 12 characters alone on a line or as a list item, excluding capitalised words such as "Headquarters". */
const LIST_ITEM_PATTERN = /^(?:[-*]|\d+[.)])? ?(?![A-Z][a-z]+\b)([A-Za-z\d]{12})[ \t]*$/gm;

/**
 * Returns `argument` itself, or the codes in the file that it names. Words that satisfy `isNearKnownCode` are included
 * even if they do not match the code format.
 */
export function extractCodes(argument: string, isNearKnownCode: (word: string) => boolean): string[] {
  const unquotedArgument = stripQuotes(argument);
  if (argument !== '-' && !isExistingPath(argument) && !/[./\\]/.test(unquotedArgument))
    return unquotedArgument ? [unquotedArgument] : [];

  const sourceName = argument === '-' ? 'The input' : argument;
  const text = readText(argument === '-' ? STANDARD_INPUT : argument);
  if (text.includes('\0'))
    throw new UserError(`${sourceName} is not UTF-8 text. Give codes, or a text file of them.`);
  const words = [...new Set(text.match(/[\p{L}\d]+/gu))];
  if (words.length > MAX_WORDS)
    throw new UserError(
      `${sourceName} has more than ${formatInteger(MAX_WORDS)} different words. Copy the codes out of it.`,
    );

  const listItems = new Set(Array.from(text.matchAll(LIST_ITEM_PATTERN), ([, word]) => word));
  const codes = words.filter(
    (word) => listItems.has(word) || matchesCodeFormat(word) || isNearKnownCode(word),
  );
  if (codes.length === 0) throw new UserError(`${sourceName} contains no text in the format of a code.`);
  return codes;
}

function matchesCodeFormat(word: string): boolean {
  return MD5_PATTERN.test(word) || (CODE_PATTERN.test(word) && !IDENTIFIER_PATTERN.test(word));
}
