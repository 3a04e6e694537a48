// Encodes instructions and data directives as memory words.
import { findClosestWord } from '../common/spelling.ts';
import { findOpcodeByName, OPCODES, type Opcode } from '../vm/opcodes.ts';
import { MAX_VALUE, MEMORY_SIZE } from '../vm/words.ts';
import { AssemblyError } from './diagnostic.ts';
import { detectMisspelledRegister } from './dialects.ts';
import type { Operand } from './operands.ts';

export const MAX_WORD = 0xffff;

export interface Encoding {
  /** An `Operand` element is a word whose value may be unknown until all labels are defined. */
  readonly words: readonly (number | Operand)[];
  /** Upper bound for the value of each `Operand` in `words`. */
  readonly maxValue: number;
  /** Size of each instruction in `words`. Undefined for data. */
  readonly instructionSize?: number;
}

export function encodeStatement(keyword: string, operands: readonly Operand[]): Encoding {
  const opcode = findOpcodeByName(keyword.toLowerCase());
  if (opcode)
    return {
      words: encodeInstruction(opcode, operands),
      maxValue: MAX_VALUE,
      instructionSize: 1 + opcode.roles.length,
    };

  const words = operands.flatMap((operand) =>
    operand.kind === 'string' ? [...operand.bytes] : encodeOperand(operand),
  );
  switch (keyword.toLowerCase()) {
    case '.word':
      return { words, maxValue: MAX_WORD };
    case '.string':
    case '.list':
      return { words: [words.length, ...words], maxValue: MAX_WORD };
    default:
      throw createUnknownKeywordError(keyword);
  }
}

/** Throws unless `value` is between -32768 and `maxValue`. A negative value wraps modulo 32768. */
export function toWord(value: number, maxValue: number): number {
  if (!(value >= -MEMORY_SIZE && value <= maxValue)) {
    throw new AssemblyError(
      `${value} is outside the range ${-MEMORY_SIZE} to ${maxValue}`,
      `above ${maxValue}`,
    );
  }
  return value < 0 ? value + MEMORY_SIZE : value;
}

export function expectOperands(keyword: string, expectedCount: number, { length }: readonly Operand[]): void {
  if (length !== expectedCount)
    throw new AssemblyError(
      `${keyword} takes ${expectedCount} operand${expectedCount === 1 ? '' : 's'}, not ${length}`,
    );
}

function encodeInstruction({ name, code, roles }: Opcode, operands: readonly Operand[]): Encoding['words'] {
  expectOperands(name, roles.length, operands);
  const [firstOperand] = operands;
  if (name === 'out' && firstOperand.kind === 'string')
    return [...firstOperand.bytes].flatMap((byte) => [code, byte]);
  if (roles[0] === 'target' && firstOperand.kind !== 'register') {
    const operandText = firstOperand.kind === 'sum' ? String(firstOperand.terms[0].factors[0]) : '';
    throw (
      detectMisspelledRegister(operandText) ??
      new AssemblyError(`the first operand of ${name} must be a register, r0 to r7`)
    );
  }
  return [code, ...operands.map(encodeOperand)];
}

function encodeOperand(operand: Operand): number | Operand {
  return operand.kind === 'register' ? operand.word : operand;
}

function createUnknownKeywordError(keyword: string): AssemblyError {
  if (keyword.startsWith('.')) return new AssemblyError(`${keyword} is not a directive`);
  const suggestion = findClosestWord(
    keyword.toLowerCase(),
    OPCODES.map(({ name }) => name),
  );
  return new AssemblyError(
    `${keyword} is not an instruction${suggestion ? `; did you mean ${suggestion}?` : ''}`,
  );
}
