import type { Instruction } from '../vm/instruction.ts';
import { formatOperand as formatWord } from '../vm/words.ts';
import { isTextCharacter, quoteLiteral } from './quoting.ts';

/** Formats `instruction` in assembler syntax, with numeric addresses. */
export function formatInstruction(
  instruction: Instruction,
  formatNumber?: (value: number) => string,
): string {
  const operands = instruction.operands.map((_, index) => formatOperand(instruction, index, formatNumber));
  return [instruction.opcode.name, ...operands].join(' ');
}

export function formatOperand(
  { opcode, operands }: Instruction,
  index: number,
  formatNumber?: (value: number) => string,
): string {
  const word = operands[index];
  return opcode.name === 'out' && isTextCharacter(word)
    ? quoteLiteral(String.fromCharCode(word), "'")
    : formatWord(word, formatNumber);
}
