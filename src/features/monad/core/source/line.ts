// Finds the instructions in one line of text. A line or string literal that starts with a complete instruction is that
// instruction. Ignoring a real instruction would change the answer, so text that might be one is an error.
//
//   data = """inp w        an instruction
//   add z w   the digit    an instruction and ignored text
//   Block 2: inp w         an error: indistinguishable from "Note: inp w"

import { truncateText } from '../../../../common/text.ts';
import { MAX_NUMBER_LENGTH } from '../limits.ts';
import { type Instruction, type Operator, REGISTERS } from '../program.ts';

/** An instruction, an error message, or undefined for ignored text. */
type ParsedText = Instruction | string | undefined;

/** A part of a line: an optional instruction or error message, and the ignored text that follows it. */
export interface Fragment {
  readonly parsed?: ParsedText;
  readonly ignoredText: string;
}

const OPERAND_PATTERN = String.raw`[wxyz]|[-+]?\d+`;
/** Rejects an operand with trailing characters, as in `12a`, `1.5` or `1,000`. */
const OPERAND_END = String.raw`(?!\w|[.,]\d)`;
const INSTRUCTION_PATTERN = String.raw`(?:inp\s+([wxyz])|(add|mul|div|mod|eql)\s+([wxyz])\s+(${OPERAND_PATTERN}))${OPERAND_END}`;

const LEADING_INSTRUCTION_PATTERN = new RegExp(`^${INSTRUCTION_PATTERN}`);
const EMBEDDED_INSTRUCTION_PATTERN = new RegExp(`(?<![a-z])${INSTRUCTION_PATTERN}`);
const SECOND_INSTRUCTION = new RegExp(String.raw`^[\s|,;"'\x60\d.:)]*${INSTRUCTION_PATTERN}`);
const LEADING_MNEMONIC_PATTERN = /^(inp|add|mul|div|mod|eql)[wxyz]?\b/;
const MISTYPED_OPERATION_PATTERN = new RegExp(
  String.raw`^\w{2,}\s+[wxyz]\s+(?:${OPERAND_PATTERN})${OPERAND_END}`,
);
const MISTYPED_INPUT_PATTERN = /^(?=\w?[inp]\w?[inp])(?!pop)\w{2,5}\s+[wxyz]$/;

/** Matches a mnemonic used as an identifier, as in `Inp(u8),` or `mod parser;`, unless a register follows it. */
const IDENTIFIER_IN_CODE = /^[a-z]{3}(?!\W+[wxyz]\b)(?:\s*[([{.,:]|\s+\w{2,}\s*[;{(=])/;

const ESCAPED_BREAK = String.raw`(?:\\r)?\\n`;
const QUOTES_PATTERN = String.raw`["'\x60]+`;
/** Each pattern ends where the contents of a string literal start. */
const STRING_STARTS = [
  // After an operator, a bracket or a comma, with an optional prefix: `= r#"`, `("`, and C++'s `R"(`.
  String.raw`(?:^|[=([{,:+&]|<[-<]|=>|\s\.\.?|return)\s*[a-z@$~]{0,2}#*${QUOTES_PATTERN}(?:\w*\(|\\(?![rn]))?`,
  // After a word, as in `echo "inp w`, if the string has further lines.
  String.raw`\s${QUOTES_PATTERN}(?=\w{2,5} [wxyz](?: -?\w+)?(?:\\[rn]|$))`,
  // Lua's long string, Zig's multiline string, and Haskell's string gap.
  String.raw`=\s*\[\[(?=\w{2,5} )|^\\\\?(?=\w{2,5} )`,
];
const FRAGMENT_SEPARATOR = new RegExp(`(${[ESCAPED_BREAK, ...STRING_STARTS].join('|')})`);
const NOTE_SEPARATOR = new RegExp(`(${ESCAPED_BREAK})`);
const INSTRUCTION_WITH_NOTE = new RegExp(String.raw`^${INSTRUCTION_PATTERN}\s+[^\s"'\x60]`);
const AFTER_ESCAPED_BREAK = new RegExp(String.raw`\\n${INSTRUCTION_PATTERN}`);

const COMMENT_SUGGESTION = 'if it is a note, start it with #';

/** Splits `code`, which is `rawLine` in lower case without comments, at each string literal and escaped line break. */
export function parseLine(code: string, rawLine: string): Fragment[] {
  const parts = code.split(INSTRUCTION_WITH_NOTE.test(code) ? NOTE_SEPARATOR : FRAGMENT_SEPARATOR);
  const fragments = parts.map((part, index): Fragment => {
    if (index % 2 === 1) return { ignoredText: part };
    const text = part.trim();
    const parseResult = index === 0 ? parseInstruction(text) : parseStringLiteral(text, parts[index - 1]);
    if (parseResult === undefined) return { ignoredText: part };
    const parsedText =
      (typeof parseResult === 'string' ? /^[^"'`]*/ : LEADING_INSTRUCTION_PATTERN).exec(text)?.[0] ?? '';
    return { parsed: parseResult, ignoredText: text.slice(parsedText.length) };
  });
  if (code === '' || !AFTER_ESCAPED_BREAK.test(rawLine.slice(rawLine.search(/\S/) + code.length)))
    return fragments;
  return [
    ...fragments,
    { parsed: 'has a comment inside a string: put each instruction on its own line', ignoredText: '' },
  ];
}

/** Parses `text`: one line of a string literal and whatever follows its closing quote. `separator` precedes `text`. */
function parseStringLiteral(text: string, separator: string): ParsedText {
  const [contents] = text.split(/["'`]/, 1);
  const rest = text.slice(contents.length);
  // Source code contains unrelated strings, such as "add", and a sentence may start with a quoted instruction.
  const isUnrelatedString = !/^\w+\s+[wxyz]\b/.test(contents) || /^["'`]\s+[a-z]/.test(rest);
  if (isUnrelatedString && !separator.endsWith('\\n')) return detectEmbeddedInstruction(text);
  return detectEmbeddedInstruction(rest) ?? parseInstruction(contents);
}

function parseInstruction(text: string): ParsedText {
  const match = LEADING_INSTRUCTION_PATTERN.exec(text);
  if (!match) return detectTypo(text) ?? detectEmbeddedInstruction(text);
  const [matchedText, input, op, target, source] = match;
  if (SECOND_INSTRUCTION.test(text.slice(matchedText.length)))
    return 'contains two instructions: put each on its own line';
  if (input) return { op: 'inp', target: getRegisterIndex(input) };
  if (source.replace(/^[-+]/, '').length > MAX_NUMBER_LENGTH) {
    return `has a number longer than the limit of ${MAX_NUMBER_LENGTH} digits`;
  }
  const isLiteral = getRegisterIndex(source) < 0;
  return {
    op: op as Operator,
    target: getRegisterIndex(target),
    source: isLiteral ? BigInt(source) : getRegisterIndex(source),
  };
}

/** Returns an error message if `text` looks like a mistyped instruction. */
function detectTypo(text: string): string | undefined {
  const statement = text.split(/[;|]/, 1)[0].trimEnd();
  if (statement.includes('=') || IDENTIFIER_IN_CODE.test(text)) return undefined;
  const mnemonic = LEADING_MNEMONIC_PATTERN.exec(statement)?.[1];
  if (mnemonic === 'inp') return 'is not a whole instruction: inp takes a register (w, x, y or z)';
  if (mnemonic)
    return `is not a whole instruction: ${mnemonic} takes a register, then a register or an integer`;
  if (MISTYPED_OPERATION_PATTERN.test(statement) || MISTYPED_INPUT_PATTERN.test(statement)) {
    return `is not one of inp, add, mul, div, mod and eql: ${COMMENT_SUGGESTION}`;
  }
  return undefined;
}

/**
 * Returns an error message if `text` has an instruction after a label or punctuation. One between two words is treated
 * as part of a sentence.
 */
function detectEmbeddedInstruction(text: string): string | undefined {
  const match = EMBEDDED_INSTRUCTION_PATTERN.exec(text);
  if (!match) return undefined;
  const [textBefore, textAfter] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
  if (/[a-z] ["'`]?$/.test(textBefore) && /^["'`]?,? [a-z]/.test(textAfter)) return undefined;
  if (/^\d+[\s.:)]+$/.test(textBefore)) return 'has a number before the instruction: remove it';
  return `has something before "${formatExcerpt(match[0])}": give the instruction a line of its own or, ${COMMENT_SUGGESTION}`;
}

function getRegisterIndex(name: string): number {
  return (REGISTERS as readonly string[]).indexOf(name);
}

export function formatExcerpt(rawLine: string): string {
  return truncateText(rawLine.trim().replace(/\s+/g, ' '), 40);
}
