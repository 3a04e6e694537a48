import { OPCODES, type Opcode, type OperandRole } from './opcodes.ts';
import { isRegister, LAST_REGISTER, MEMORY_SIZE } from './words.ts';

export interface Instruction {
  readonly address: number;
  readonly opcode: Opcode;
  /** The raw operand words, each a literal or a register reference. */
  readonly operands: readonly number[];
  /** The address of the following instruction. */
  readonly next: number;
}

/** Decodes the instruction at `address`. Returns undefined if the words at `address` are not a valid instruction. */
export function decodeInstruction(memory: Uint16Array, address: number): Instruction | undefined {
  const opcode: Opcode | undefined = OPCODES[memory[address]];
  if (!opcode) return undefined;
  const next = address + 1 + opcode.roles.length;
  if (next > Math.min(memory.length, MEMORY_SIZE)) return undefined;
  const operands = opcode.roles.map((_, index) => memory[address + 1 + index]);
  const isValid = operands.every((word, index) => isValidOperand(word, opcode.roles[index]));
  return isValid ? { address, opcode, operands, next } : undefined;
}

function isValidOperand(word: number, role: OperandRole): boolean {
  return role === 'target' ? isRegister(word) : word <= LAST_REGISTER;
}

/** Describes why the words at `address` do not decode. */
export function describeDecodeError(memory: Uint16Array, address: number): string {
  const roles = OPCODES[memory[address]]?.roles;
  if (address + (roles?.length ?? 0) >= MEMORY_SIZE) return 'it runs past the end of memory';
  if (!roles) return `${memory[address]} is not an opcode`;
  const index = roles.findIndex(
    (role, operandIndex) => !isValidOperand(memory[address + 1 + operandIndex], role),
  );
  const word = memory[address + 1 + index];
  if (roles[index] === 'target') return `it writes to ${word}, which is not a register`;
  return `${word} is not a valid operand`;
}

/** Returns the raw operand that has `role`, if any. */
export function getOperandByRole({ opcode, operands }: Instruction, role: OperandRole): number | undefined {
  return operands[opcode.roles.indexOf(role)];
}
