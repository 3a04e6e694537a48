// Infers the destinations of jumps and calls through a register. An incorrect inference is safe: the generated code
// compares the actual destination with the inferred destinations, and throws if none matches.
import { decodeInstruction, getOperandByRole, type Instruction } from '../../vm/instruction.ts';
import { isRegister } from '../../vm/words.ts';
import type { Analysis } from '../analysis/analysis.ts';
import { getLiteralDestination } from '../analysis/code.ts';

/** Maximum distance in words from a pointer in a table or record to another pointer, which may be null. */
const MAX_POINTER_DISTANCE = 6;

export interface DestinationGuess {
  /** A literal that was copied to the register. */
  readonly literal?: number;
  /** The entries of the table that the register was loaded from. */
  readonly table?: readonly number[];
}

/** Traces `register` back through `history`, the instructions executed before it is used, most recent first. */
export function guessDestination(
  analysis: Analysis,
  register: number,
  history: readonly Instruction[],
): DestinationGuess {
  const findDefinition = (word: number, start: number): number =>
    history.findIndex(
      (instruction, index) => index >= start && getOperandByRole(instruction, 'target') === word,
    );
  // Returns the sum of the literals that were added to compute `word`, which is the base address of a table.
  const computeBase = (word: number, start: number): number => {
    if (!isRegister(word)) return word;
    const index = findDefinition(word, start);
    if (index < 0 || !['add', 'set'].includes(history[index].opcode.name)) return 0;
    return history[index].operands
      .slice(1)
      .reduce((base, operand) => base + computeBase(operand, index + 1), 0);
  };

  const index = findDefinition(register, 0);
  if (index < 0) return {};
  const { opcode, operands } = history[index];
  const source = operands[1];
  if (opcode.name === 'set')
    return isRegister(source)
      ? guessDestination(analysis, source, history.slice(index + 1))
      : { literal: source };
  if (opcode.name !== 'rmem' || !isRegister(source)) return {};
  const table = new Set<number>();
  for (let address = computeBase(source, index + 1); isCodePointer(analysis, address); address++)
    table.add(analysis.memory[address]);
  return table.size > 1 ? { table: [...table] } : {};
}

/**
 * Whether the word at `address` points to code. Unclaimed words that decode count as code, because the analysis misses
 * short routines that only a table references.
 */
function isCodePointer(analysis: Analysis, address: number): boolean {
  const { memory, layout } = analysis;
  const word = memory[address];
  if (!word || analysis.isCode(address)) return false;
  return (
    analysis.startsInstruction(word) ||
    (layout.getKind(word) === 'data' && memory[word] > 0 && decodeInstruction(memory, word) !== undefined)
  );
}

/** Lists the code addresses among the literals that `instructions` copy to a register, the stack or memory. */
export function listCodeLiterals(analysis: Analysis, instructions: readonly Instruction[]): number[] {
  return instructions
    .filter(({ opcode }) => ['set', 'push', 'wmem'].includes(opcode.name))
    .map(({ operands }) => operands[operands.length - 1])
    .filter((word) => word > 1 && analysis.startsInstruction(word));
}

/**
 * Lists the routines that a call with an unknown destination may reach: those whose address is a literal or is stored
 * in data, and those that have a `ret` but no direct caller.
 */
export function findAddressTakenRoutines(analysis: Analysis): number[] {
  const { memory, layout, instructions } = analysis;
  const routines = new Set(analysis.routines.map(({ address }) => address));
  const destinations = new Set(instructions.map(getLiteralDestination));
  const addresses = new Set([
    ...listCodeLiterals(analysis, instructions),
    ...instructions
      .filter(({ opcode }) => opcode.flow === 'return')
      .flatMap(({ address }) => analysis.findRoutine(address)?.address ?? [])
      .filter((address) => !destinations.has(address)),
  ]);
  // Encrypted data contains every value by chance, so an isolated match is not a pointer.
  const hasNearbyPointer = (address: number): boolean => {
    const start = Math.max(0, address - MAX_POINTER_DISTANCE);
    return memory
      .subarray(start, address + MAX_POINTER_DISTANCE + 1)
      .some((word, offset) => start + offset !== address && (word === 0 || routines.has(word)));
  };
  memory.forEach((word, address) => {
    if (word === 0 || !routines.has(word) || analysis.isCode(address)) return;
    const kind = layout.getKind(address);
    const isNearCode = analysis.isCode(address - 1) || analysis.isCode(address + 1);
    if (kind === 'data' ? isNearCode || hasNearbyPointer(address) : kind !== 'string' && kind !== 'hidden')
      addresses.add(word);
  });
  return [...addresses].filter((address) => address > 0 && routines.has(address)).sort((a, b) => a - b);
}
