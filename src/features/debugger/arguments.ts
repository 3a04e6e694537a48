// Parses the arguments of debugger commands: values, addresses, ranges, expressions and instructions.
import { normalize, resolve, sep } from 'node:path';
import { uniq } from 'es-toolkit';
import { AssemblyError } from '../../asm/diagnostic.ts';
import type { SymbolResolver } from '../../asm/symbol-table.ts';
import { assembleStatements, parseValues } from '../../asm/values.ts';
import { formatCount } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { AddressRange } from '../../debugger/debug-metadata.ts';
import { evaluateExpression } from '../../debugger/expression/evaluate.ts';
import { parseExpression } from '../../debugger/expression/parse.ts';
import { type Expression, ExpressionError, type VariableName } from '../../debugger/expression/syntax.ts';
import { LAST_REGISTER, MAX_VALUE, MEMORY_SIZE } from '../../vm/words.ts';
import { formatTruncatedList } from './list-output.ts';
import type { DebugSession } from './session.ts';

/** Parses `text` as words no greater than `maxValue`. As in the assembler, a negative value wraps modulo 32768. */
export function parseWords(session: DebugSession, text: string, maxValue: number): number[] {
  return wrapInputErrors(() => parseValues(text, createSymbolResolver(session))).map((value) =>
    convertToWord(value, maxValue),
  );
}

/** Evaluates `text` as the new value of a register or of pc. */
export function evaluateWord(session: DebugSession, text: string): number {
  return convertToWord(evaluateArgument(session, text), MAX_VALUE);
}

/** Evaluates `text` as an expression, on the live machine. */
export function evaluateArgument(session: DebugSession, text: string): number {
  return evaluateOnMachine(session, parseExpressionArgument(session, text));
}

/** Evaluates `expression` as a memory address. Unlike in `parseLocation`, a register evaluates to its value. */
export function evaluateAddress(session: DebugSession, expression: Expression): number {
  const address = evaluateOnMachine(session, expression);
  return checkRange(`Address ${address}`, address, 0, MAX_VALUE);
}

function evaluateOnMachine({ game }: DebugSession, expression: Expression): number {
  return wrapInputErrors(() => evaluateExpression(expression, game.history.machine));
}

export function parseExpressionArgument(
  { labels }: DebugSession,
  text: string,
  variables: readonly VariableName[] = ['pc'],
): Expression {
  return wrapInputErrors(() => parseExpression(text, { resolveSymbol: labels.resolveName, variables }));
}

/** Parses `text` as a memory address. */
export function parseAddress(session: DebugSession, text: string): number {
  return parseLocation(session, text, MEMORY_SIZE - 1);
}

/** Parses `text` as a memory address, a register or `FILE:LINE`. */
export function parseLocation(session: DebugSession, text: string, maxValue = LAST_REGISTER): number {
  const [, fileName, lineText] = /^(.+):(\d+)$/.exec(text) ?? [];
  if (fileName) return findLineAddress(session, fileName, Number(lineText));
  // Accept gdb's `*ADDRESS` syntax.
  const values = wrapInputErrors(() => parseValues(text.replace(/^\*/, ''), createSymbolResolver(session)));
  return checkRange(text, requireSingleValue(values), 0, maxValue);
}

/** Parses `100..107`, or one address. `100-107` and `100 107` are ranges too, since neither is a valid address. */
export function parseRange(session: DebugSession, text: string): AddressRange {
  const [, firstDigits, lastDigits] = /^(\d+)-(\d+)$/.exec(text) ?? [];
  const bounds = text.split(
    Number(firstDigits) < Number(lastDigits) ? '-' : /\s*\.\.+\s*|\s+to\s+|(?<=\w)\s+(?=\w)/,
  );
  const [first, last = first] = bounds.map((bound) => parseLocation(session, bound));
  if (bounds.length > 2 || last < first)
    throw new UserError('Invalid range. Give the first address and then the last, as in `100..107`.');
  return { first, last };
}

/** Assembles the `;`-separated statements in `text` at the address `origin`. */
export function parseStatements(session: DebugSession, text: string, origin: number): number[] {
  return [
    ...wrapInputErrors(() =>
      assembleStatements(text, { origin, resolveSymbol: createSymbolResolver(session) }),
    ),
  ];
}

/** Returns the unquoted text if all of `argument` is quoted. One character in single quotes is a value, not text. */
export function parseQuotedText(argument: string): string | undefined {
  const [, doubleQuotedText, singleQuotedText] =
    /^["\u201c](.*)["\u201d]$|^'([^'\\][^']+)'$/.exec(argument) ?? [];
  return doubleQuotedText ?? singleQuotedText;
}

export function listLabelNames({ labels }: DebugSession): string[] {
  return labels.listLabels().map(([, name]) => name);
}

function findLineAddress({ game }: DebugSession, fileName: string, line: number): number {
  const { source } = game.file;
  if (!source)
    throw new UserError(`${game.file.name} has no source lines. Open a .asm file to use FILE:LINE.`);
  const names = uniq(source.files.map(({ name }) => name));
  const exactMatches = names.filter((name) => resolve(name) === resolve(fileName));
  const matches =
    exactMatches.length > 0
      ? exactMatches
      : names.filter((name) => resolve(name).endsWith(sep + normalize(fileName)));
  if (matches.length !== 1)
    throw new UserError(
      `${fileName} matches ${formatCount(matches.length, 'source file')}. The files are ${formatTruncatedList(names, 8)}.`,
    );
  const address = source.map.findLineAddress({ file: matches[0], line });
  if (address === undefined) throw new UserError(`${fileName} has no statement at or after line ${line}.`);
  return address;
}

function createSymbolResolver({ game, labels }: DebugSession): SymbolResolver {
  return (name) => (name.toLowerCase() === 'pc' ? game.history.machine.pc : labels.resolveName(name));
}

function convertToWord(value: number, maxValue: number): number {
  checkRange(String(value), value, -MEMORY_SIZE, maxValue);
  return value < 0 ? value + MEMORY_SIZE : value;
}

function requireSingleValue(values: readonly number[]): number {
  if (values.length !== 1) throw new UserError(`Expected one value, not ${values.length}.`);
  return values[0];
}

function checkRange(text: string, value: number, minValue: number, maxValue: number): number {
  if (value < minValue || value > maxValue)
    throw new UserError(`${text} is out of range: it must be from ${minValue} to ${maxValue}.`);
  return value;
}

/** Converts an error of the assembler or of an expression to a `UserError`. */
export function wrapInputErrors<Result>(parseInput: () => Result): Result {
  try {
    return parseInput();
  } catch (error) {
    if (!(error instanceof AssemblyError || error instanceof ExpressionError)) throw error;
    throw new UserError(error.message.replace(/[^?]$/, '$&.'));
  }
}
