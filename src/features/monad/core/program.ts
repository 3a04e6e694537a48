export const REGISTERS = ['w', 'x', 'y', 'z'] as const;

/** A register is an index into REGISTERS. */
export type Register = number;

export const [W, X, Y, Z]: Register[] = [0, 1, 2, 3];

export type Operator = 'add' | 'mul' | 'div' | 'mod' | 'eql';

export interface InputInstruction {
  readonly op: 'inp';
  readonly target: Register;
}

interface Operation {
  readonly op: Operator;
  readonly target: Register;
  readonly source: Register | bigint;
}

export type Instruction = InputInstruction | Operation;

export type Program = readonly Instruction[];

/** A block is the instructions from `start` up to, but not including, `end`. */
export interface Block {
  readonly start: number;
  readonly end: number;
}

export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const;

export function formatInstruction(instruction: Instruction): string {
  const prefix = `${instruction.op} ${REGISTERS[instruction.target]}`;
  if (instruction.op === 'inp') return prefix;
  const { source } = instruction;
  return `${prefix} ${typeof source === 'bigint' ? source : REGISTERS[source]}`;
}

/** Returns one block per `inp`. Instructions before the first `inp` belong to the first block. */
export function splitBlocks(program: Program): Block[] {
  const inputIndices = program.flatMap(({ op }, index) => (op === 'inp' ? index : []));
  return inputIndices.map((start, block) => ({
    start: block && start,
    end: inputIndices[block + 1] ?? program.length,
  }));
}

export function countDigits(program: Program): number {
  return program.reduce((digits, { op }) => (op === 'inp' ? digits + 1 : digits), 0);
}

/** Returns `program` with each `inp` replaced by the corresponding element of `digits`, where that is defined. */
export function substituteInputs(program: Program, digits: readonly (number | undefined)[]): Program {
  let inputIndex = 0;
  return program.flatMap((instruction): Instruction[] => {
    const digit = instruction.op === 'inp' ? digits[inputIndex++] : undefined;
    if (digit === undefined) return [instruction];
    const { target } = instruction;
    return [
      { op: 'mul', target, source: 0n },
      { op: 'add', target, source: BigInt(digit) },
    ];
  });
}
