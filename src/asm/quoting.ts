// Formats and parses character and string literals. Literals denote bytes, since `out` writes bytes.
import { AssemblyError } from './diagnostic.ts';

const CHARACTERS_BY_ESCAPE_LETTER = new Map(
  Object.entries({ n: '\n', t: '\t', r: '\r', 0: '\0', '\\': '\\', "'": "'", '"': '"' }),
);
const ESCAPE_LETTERS = new Map(
  [...CHARACTERS_BY_ESCAPE_LETTER].map(([letter, character]) => [character, letter]),
);

/** Whether `word` is printable ASCII or a line feed. */
export function isTextCharacter(word: number): boolean {
  return (word >= 32 && word < 127) || word === 10;
}

/** Formats `text` as a literal in printable ASCII. Every character code in `text` must be below 256. */
export function quoteLiteral(text: string, delimiter: '"' | "'" = '"'): string {
  const escapePattern = delimiter === '"' ? /[^ -~]|[\\"]/g : /[^ -~]|[\\']/g;
  const escapedText = text.replace(
    escapePattern,
    (character) =>
      `\\${ESCAPE_LETTERS.get(character) ?? `x${character.charCodeAt(0).toString(16).padStart(2, '0')}`}`,
  );
  return delimiter + escapedText + delimiter;
}

/** Returns the bytes of `literal`, which includes its quotation marks. Non-ASCII characters are encoded as UTF-8. */
export function unquoteLiteral(literal: string): Buffer {
  const bytes = Buffer.from(literal.slice(1, -1)).toString('latin1');
  return Buffer.from(bytes.replace(/\\(x[\da-f]{2}|.)/gi, resolveEscape), 'latin1');
}

function resolveEscape(sequence: string, escapeBody: string): string {
  if (escapeBody.length > 1) return String.fromCharCode(Number.parseInt(escapeBody.slice(1), 16));
  const character = CHARACTERS_BY_ESCAPE_LETTER.get(escapeBody);
  if (character === undefined)
    throw new AssemblyError(`${sequence} is not an escape; a backslash is written \\\\`);
  return character;
}
