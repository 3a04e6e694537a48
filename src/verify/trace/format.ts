// Describes the layout of a trace line, and parses lines by it. infer-format.ts finds the layout.
import { stripVTControlCharacters } from 'node:util';
import { range } from 'es-toolkit';
import { findOpcodeByName } from '../../vm/opcodes.ts';
import { formatOperand, REGISTER_COUNT } from '../../vm/words.ts';

/** Locates a number among the tokens of a line. */
export interface Field {
  /** `offset` counts from the first occurrence of this token. Without it, a negative `offset` counts from the end. */
  readonly label?: string;
  readonly offset: number;
  /** Applies to numbers without a `0x` prefix. */
  readonly radix: 10 | 16;
}

export interface AddressField extends Field {
  readonly notation: keyof typeof ADDRESS_NOTATIONS;
}

export type RegisterLayout =
  /** Eight values, `stride` tokens apart. */
  | { readonly kind: 'list'; readonly start: Field; readonly stride: number }
  /** Any registers, written as `r1=5` or `r1(5)`. */
  | { readonly kind: 'named'; readonly radix: Field['radix'] };

export interface RegisterFormat {
  readonly layout: RegisterLayout;
  /** Whether a line shows the registers before or after its instruction. */
  readonly timing: 'before' | 'after';
}

export interface TraceFormat {
  readonly address: AddressField;
  readonly registers?: RegisterFormat;
  /** Whether instructions are spelled as by `--trace`, so that operands can be compared too. */
  readonly hasOperands?: boolean;
  /** The mnemonics whose spelling in the trace matches the specification. */
  readonly mnemonics?: ReadonlySet<string>;
}

/** Values are strings, because a wrong one may not be an integer: `2.5` and `NaN` must be reported too. */
export type RegisterValues = readonly (string | undefined)[];

export interface TraceEntry {
  readonly address: number;
  readonly registers: RegisterValues;
  readonly tokens: readonly string[];
}

/** A log shows `scale * address + bias`. The most common notation is first, and wins a tie. */
export const ADDRESS_NOTATIONS = {
  word: { scale: 1, bias: 0 },
  'word after opcode': { scale: 1, bias: 1 },
  byte: { scale: 2, bias: 0 },
  'byte after opcode': { scale: 2, bias: 2 },
};

/** The format that `--trace` writes. */
export const NATIVE_FORMAT: TraceFormat = {
  address: { offset: 0, radix: 10, notation: 'word' },
  registers: {
    layout: { kind: 'list', start: { label: '|', offset: 1, radix: 10 }, stride: 1 },
    timing: 'before',
  },
  hasOperands: true,
};

/** Maximum number of characters parsed per line, which bounds the cost of a line that dumps memory or the stack. */
const MAX_LINE_LENGTH = 1000;
/** A word, a number, or a punctuation mark other than those with which languages print lists. */
const TOKEN_PATTERN = /-?\w+(?:\.\d+)?|[^\s,;[\]()]/g;
const CANONICAL_DECIMAL_PATTERN = /^(?:0|[1-9]\d*)$/;
const NON_INTEGER_PATTERN = /^(-?\d+\.\d+|nan|none|nil|null|undefined)$/;
const REGISTER_NAME_PATTERN = /^r(?:eg)?_?([0-7])$/;
/** Python prints the result of a comparison as True or False. */
const BOOLEAN_VALUES = new Map([
  ['false', '0'],
  ['true', '1'],
]);

export function tokenizeLine(line: string): string[] {
  const text = (line.includes('\x1b') ? stripVTControlCharacters(line) : line).slice(0, MAX_LINE_LENGTH);
  // `r1(5)` is read as `r1=5`, because parentheses are not tokens.
  return (
    text
      .toLowerCase()
      .replace(/(r(?:eg)?_?\d)\(/g, '$1=')
      .match(TOKEN_PATTERN) ?? []
  );
}

/** Returns undefined if `line` lacks the address, or the list of registers, that `format` requires. */
export function parseTraceLine(line: string, format: TraceFormat): TraceEntry | undefined {
  const tokens = tokenizeLine(line);
  const address = parseAddress(tokens, format.address);
  const registers = format.registers ? parseRegisters(tokens, format.registers.layout) : [];
  return address === undefined || !registers ? undefined : { address, registers, tokens };
}

export function parseAddress(tokens: readonly string[], field: AddressField): number | undefined {
  const value = parseInteger(findToken(tokens, field), field.radix);
  const { scale, bias } = ADDRESS_NOTATIONS[field.notation];
  return value === undefined ? undefined : (value - bias) / scale;
}

export function findToken(tokens: readonly string[], field: Field): string | undefined {
  return tokens[findTokenIndex(tokens, field)];
}

export function parseRegisters(
  tokens: readonly string[],
  layout: RegisterLayout,
): RegisterValues | undefined {
  if (layout.kind === 'named') return parseNamedRegisters(tokens, layout.radix);
  const startIndex = findTokenIndex(tokens, layout.start);
  const values = range(REGISTER_COUNT).map((index) =>
    parseValue(tokens[startIndex + index * layout.stride], layout.start.radix),
  );
  return startIndex < 0 || values.includes(undefined) ? undefined : values;
}

/** Returns the index of the first register that `values` shows and that differs from `expected`, or -1. */
export function findWrongRegister(values: RegisterValues, expected: ArrayLike<number>): number {
  return values.findIndex((value, index) => value !== undefined && value !== String(expected[index]));
}

export function findMnemonic(tokens: readonly string[]): string | undefined {
  return tokens.find(findOpcodeByName);
}

/** Reads the instruction between the address and the `|` of a line, with 32768 normalised to `r0`. */
export function parseInstructionText(tokens: readonly string[]): string {
  const words = tokens.slice(1, tokens.indexOf('|'));
  return words.map((word) => (/^\d+$/.test(word) ? formatOperand(Number(word)) : word)).join(' ');
}

function findTokenIndex(tokens: readonly string[], { label, offset }: Field): number {
  if (label === undefined) return offset < 0 ? tokens.length + offset : offset;
  return tokens.includes(label) ? tokens.indexOf(label) + offset : -1;
}

function parseNamedRegisters(tokens: readonly string[], radix: number): RegisterValues {
  const values: (string | undefined)[] = [];
  tokens.forEach((token, index) => {
    const register = /^[=:]$/.test(tokens[index + 1]) && REGISTER_NAME_PATTERN.exec(token)?.[1];
    if (register) values[Number(register)] ??= parseValue(tokens[index + 2], radix);
  });
  return values;
}

function parseInteger(token: string | undefined, radix: number): number | undefined {
  if (token === undefined) return undefined;
  if (/^0x[\da-f]+$/.test(token)) return Number(token);
  return (radix === 16 ? /^[\da-f]+$/ : /^-?\d+$/).test(token) ? Number.parseInt(token, radix) : undefined;
}

function parseValue(token = '', radix = 10): string | undefined {
  if (radix === 10 && CANONICAL_DECIMAL_PATTERN.test(token)) return token;
  if (NON_INTEGER_PATTERN.test(token)) return token.replace(/\.0+$/, '');
  return parseInteger(token, radix)?.toString() ?? BOOLEAN_VALUES.get(token);
}
