import { AssemblyError } from './diagnostic.ts';

export interface Token {
  readonly kind: 'word' | 'character' | 'string' | 'punctuation';
  readonly text: string;
  /** Distinguishes the two operands `a -1` from the single operand `a-1`. */
  readonly hasLeadingSpace: boolean;
}

const TOKEN_PATTERN = /(\s*)(?:([\w.]+)|('(?:[^'\\]|\\.)*')|("(?:[^"\\]|\\.)*")|([^\s;]))/suy;

/** Twice the length of the longest statement that fits in memory, a string of 32,767 escapes. */
export const MAX_LINE_LENGTH = 2 ** 18;

/** Returns the tokens of `line`, excluding its comment. */
export function tokenizeLine(line: string): Token[] {
  if (line.length > MAX_LINE_LENGTH)
    throw new AssemblyError(`the line is longer than ${MAX_LINE_LENGTH} characters`);
  const tokens: Token[] = [];
  TOKEN_PATTERN.lastIndex = 0;
  for (let match = TOKEN_PATTERN.exec(line); match; match = TOKEN_PATTERN.exec(line)) {
    const [, space, word, character, string, punctuation] = match;
    const kind = word ? 'word' : character ? 'character' : string ? 'string' : 'punctuation';
    tokens.push({ kind, text: word ?? character ?? string ?? punctuation, hasLeadingSpace: space !== '' });
    // Ignore the text after an unclosed quotation mark, but keep earlier tokens so that a label is still defined.
    if (isQuotationMark(punctuation)) break;
  }
  return tokens;
}

/** Returns the index of the `;` that starts the comment of `line`, or the length of `line` if it has none. */
export function findCommentIndex(line: string): number {
  let endIndex = 0;
  TOKEN_PATTERN.lastIndex = 0;
  while (TOKEN_PATTERN.test(line)) endIndex = TOKEN_PATTERN.lastIndex;
  const commentIndex = line.indexOf(';', endIndex);
  return commentIndex < 0 ? line.length : commentIndex;
}

function isQuotationMark(text: string | undefined): boolean {
  return text === '"' || text === "'";
}

export function createUnexpectedTokenError({ text }: Token): AssemblyError {
  if (isQuotationMark(text)) return new AssemblyError(`the closing ${text} is missing`);
  return new AssemblyError(
    `unexpected ${text}${text === '#' || text === '/' ? '; comments start with ;' : ''}`,
  );
}
