// The specification defines no assembly language, so third-party disassemblers use their own dialects. This module
// detects the common differences, reports each one, and rewrites the tokens so that assembly continues without
// cascading errors.
import { stripVTControlCharacters } from 'node:util';
import { findOpcodeByName } from '../vm/opcodes.ts';
import { AssemblyError } from './diagnostic.ts';
import { type Token, tokenizeLine } from './tokens.ts';

// biome-ignore format: a table
const MNEMONIC_ALIASES = new Map(Object.entries({
  nop: 'noop', hlt: 'halt', mov: 'set', mul: 'mult', jump: 'jmp', return: 'ret',
  jz: 'jf', jnz: 'jt', load: 'rmem', store: 'wmem',
}));

/** Register prefixes of other dialects, as in `$0`, `%r0` and `@0`. */
const REGISTER_PREFIXES = new Set('$%@');

/** The address, the raw words and the mnemonic of a listing fit in this many columns. */
const MAX_LISTING_COLUMNS = 120;

type ErrorReporter = (error: AssemblyError) => void;

/** Tokenises `line` and normalises other dialects' syntax, passing each difference to `reportError`. */
export function tokenizeAnyDialect(line: string, reportError: ErrorReporter): Token[] {
  const tokens = tokenizeWithoutColor(line, reportError);
  dropAddressColumn(tokens, reportError);
  joinHyphenatedLabel(tokens, reportError);
  normalizeMnemonic(tokens, reportError);
  normalizeRegisters(tokens, reportError);
  return tokens;
}

/**
 * Whether `line` looks like a disassembler's listing: an instruction after an address column, or `out` with an unquoted
 * character.
 */
export function isListingLine(line: string): boolean {
  const text = stripVTControlCharacters(line.slice(0, MAX_LISTING_COLUMNS)).toLowerCase();
  if (/^\W*\d/.test(text))
    return text.split(/\W+/).some((word) => MNEMONIC_ALIASES.has(word) || findOpcodeByName(word));
  return /^\s*(\w+:\s*)?out\s+[^\s\d]\s*$/.test(text);
}

/** Returns an error if the undefined symbol `name` is a register name in another dialect. */
export function detectMisspelledRegister(name: string): AssemblyError | undefined {
  const digit = /^reg(?:ister)?_?([0-7])$/i.exec(name)?.[1];
  return digit === undefined ? undefined : createRegisterError(name, digit);
}

function createHyphenError(name: string): AssemblyError {
  return new AssemblyError(
    `names can't have hyphens: write ${name.replaceAll('-', '_')}, not ${name}`,
    'hyphen',
  );
}

function createRegisterError(spelling: string, digit: string): AssemblyError {
  return new AssemblyError(`registers are r0 to r7: write r${digit}, not ${spelling}`, 'register');
}

/**
 * Strips the ANSI colour codes of a listing saved from a terminal. Escape characters that occur only inside literals
 * are preserved.
 */
function tokenizeWithoutColor(line: string, reportError: ErrorReporter): Token[] {
  const tokens = tokenizeLine(line);
  if (!tokens.some(({ text }) => text === '\x1b')) return tokens;
  reportError(
    new AssemblyError("the line has a terminal's colour codes in it: save the source without colour"),
  );
  return tokenizeLine(stripVTControlCharacters(line));
}

/** Removes a leading address such as `12:`, `0012`, `0x000c:` or `[12]` from `tokens`. */
function dropAddressColumn(tokens: Token[], reportError: ErrorReporter): void {
  const isBracketed = tokens[0]?.text === '[' && tokens[2]?.text === ']';
  if (!isBracketed && !/^\d/.test(tokens[0]?.text ?? '')) return;
  const tokenCount = isBracketed ? 3 : 1;
  tokens.splice(0, tokens[tokenCount]?.text === ':' ? tokenCount + 1 : tokenCount);
  reportError(
    new AssemblyError(
      "a line can't start with a number: remove the address column, or put .word before data",
    ),
  );
  // Also drop a column of raw words, which would otherwise cause a second error.
  while (/^\d/.test(tokens[0]?.text ?? '') || tokens[0]?.text === ',') tokens.shift();
}

function joinHyphenatedLabel(tokens: Token[], reportError: ErrorReporter): void {
  let endIndex = 1;
  while (
    tokens[endIndex]?.text === '-' &&
    !tokens[endIndex].hasLeadingSpace &&
    tokens[endIndex + 1]?.kind === 'word'
  )
    endIndex += 2;
  if (endIndex === 1 || (tokens[endIndex]?.text !== ':' && tokens[endIndex]?.text !== '=')) return;
  const text = tokens
    .slice(0, endIndex)
    .map((token) => token.text)
    .join('');
  tokens.splice(0, endIndex, { ...tokens[0], text });
  reportError(createHyphenError(text));
}

function normalizeMnemonic(tokens: Token[], reportError: ErrorReporter): void {
  let index = 0;
  while (tokens[index + 1]?.text === ':') index += 2;
  const token = tokens[index];
  const text = token && MNEMONIC_ALIASES.get(token.text.toLowerCase());
  if (!text || tokens[index + 1]?.text === '=') return;
  tokens[index] = { ...token, text };
  reportError(new AssemblyError(`${token.text} is not an instruction: write ${text}`));
}

function normalizeRegisters(tokens: Token[], reportError: ErrorReporter): void {
  for (let index = 0; index < tokens.length - 1; index++) {
    const prefixToken = tokens[index];
    const digit = REGISTER_PREFIXES.has(prefixToken.text) && /^r?([0-7])$/i.exec(tokens[index + 1].text)?.[1];
    if (!digit) continue;
    reportError(createRegisterError(prefixToken.text + tokens[index + 1].text, digit));
    tokens.splice(index, 2, { ...prefixToken, kind: 'word', text: `r${digit}` });
  }
}
