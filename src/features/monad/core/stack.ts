// In a real MONAD, z encodes a stack. The solver does not rely on this. This module builds the arcade's locks, and
// classifies blocks as pushes and pops in programs that have this structure.

import {
  formatInstruction,
  type Instruction,
  type Operator,
  type Program,
  splitBlocks,
  W,
  X,
  Y,
  Z,
} from './program.ts';
import type { DigitConstraint } from './solver/algebra.ts';

/**
 * The constants of one block. It reads the top of the stack, and pushes digit + `offset` unless digit = top + `check`.
 */
export interface BlockParameters {
  /** Whether the block removes the top element when it reads it. */
  readonly pops: boolean;
  readonly check: number;
  readonly offset: number;
}

export interface StackMachine {
  readonly base: number;
  readonly blockParameters: readonly BlockParameters[];
}

/** No digit satisfies the check of a `push`. A `peek` has a satisfiable check but does not remove the top element. */
export type BlockRole = 'push' | 'pop' | 'peek';

export const BLOCK_LENGTH = 18;
/** Indices within a block of `div z`, `add x` and `add y`, whose literals vary between blocks. */
export const [DIVISOR_INDEX, CHECK_INDEX, OFFSET_INDEX] = [4, 5, 15];
const MAX_CONSTANT = 1e6;

export function getBlockRole({ pops, check }: BlockParameters): BlockRole {
  if (pops) return 'pop';
  return check > 9 ? 'push' : 'peek';
}

export function buildStackProgram({ base, blockParameters }: StackMachine): Program {
  const createLiteralInstruction = (op: Operator, target: number, value: number): Instruction => ({
    op,
    target,
    source: BigInt(value),
  });
  const createRegisterInstruction = (op: Operator, target: number, source: number): Instruction => ({
    op,
    target,
    source,
  });
  // biome-ignore format: one line for each thing that a block does
  return blockParameters.flatMap(({ pops, check, offset }): Instruction[] => [
    { op: 'inp', target: W },
    createLiteralInstruction('mul', X, 0), createRegisterInstruction('add', X, Z), createLiteralInstruction('mod', X, base), createLiteralInstruction('div', Z, pops ? base : 1),
    createLiteralInstruction('add', X, check), createRegisterInstruction('eql', X, W), createLiteralInstruction('eql', X, 0),
    createLiteralInstruction('mul', Y, 0), createLiteralInstruction('add', Y, base - 1), createRegisterInstruction('mul', Y, X), createLiteralInstruction('add', Y, 1), createRegisterInstruction('mul', Z, Y),
    createLiteralInstruction('mul', Y, 0), createRegisterInstruction('add', Y, W), createLiteralInstruction('add', Y, offset), createRegisterInstruction('mul', Y, X), createRegisterInstruction('add', Z, Y),
  ]);
}

/** Returns the stack machine parameters of `program`, if it matches the block template exactly. */
export function detectStackMachine(program: Program): StackMachine | undefined {
  const blocks = splitBlocks(program);
  if (blocks.length * BLOCK_LENGTH !== program.length) return undefined;
  const readConstant = (index: number): number => {
    const value = Number(getLiteral(program[index]) ?? 0);
    return Math.abs(value) > MAX_CONSTANT ? 0 : value;
  };
  const base = readConstant(3);
  const blockParameters = blocks.map(({ start }) => ({
    pops: readConstant(start + DIVISOR_INDEX) !== 1,
    check: readConstant(start + CHECK_INDEX),
    offset: readConstant(start + OFFSET_INDEX),
  }));
  if (base < 2 || blockParameters.some(({ offset }) => offset < 0)) return undefined;
  const rebuiltInstructions = buildStackProgram({ base, blockParameters }).map(formatInstruction);
  return program.every((instruction, index) => formatInstruction(instruction) === rebuiltInstructions[index])
    ? { base, blockParameters }
    : undefined;
}

export function getLiteral(instruction: Instruction | undefined): bigint | undefined {
  return instruction?.op !== 'inp' && typeof instruction?.source === 'bigint'
    ? instruction.source
    : undefined;
}

/** Decodes `value` as a stack of digits in `base`, bottom element first. */
export function decodeStack(value: bigint, base: bigint): bigint[] {
  const stack: bigint[] = [];
  for (let rest = value; rest > 0n; rest /= base) stack.push(rest % base);
  return stack.reverse();
}

/**
 * Returns one constraint per matching push and pop, or undefined if the machine has peeks, carries or an unbalanced
 * stack.
 */
export function deriveStackConstraints({
  base,
  blockParameters,
}: StackMachine): DigitConstraint[] | undefined {
  const pushIndices: number[] = [];
  const constraints: DigitConstraint[] = [];
  for (const [laterDigit, parameters] of blockParameters.entries()) {
    if (getBlockRole(parameters) === 'peek' || parameters.offset + 9 >= base) return undefined;
    const earlierDigit = parameters.pops ? pushIndices.pop() : laterDigit;
    if (earlierDigit === undefined) return undefined;
    if (parameters.pops)
      constraints.push({
        earlierDigit,
        laterDigit,
        difference: blockParameters[earlierDigit].offset + parameters.check,
      });
    else pushIndices.push(laterDigit);
  }
  return pushIndices.length === 0 ? constraints : undefined;
}
