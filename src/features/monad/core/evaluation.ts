import { Alu, type Halt } from './alu.ts';
import { Z } from './program.ts';
import { getBlockRole } from './stack.ts';
import type { ProgramStructure } from './structure.ts';

/** The result of running a program on one model number. */
export interface Evaluation {
  readonly digits: readonly number[];
  /** The value of the stack register (z by default) after each completed block. */
  readonly valuesAfterBlock: readonly bigint[];
  readonly z: bigint;
  readonly halt?: Halt;
  readonly accepted: boolean;
  /** For a stack machine, the top stack element on entry to each block. */
  readonly stackTops: readonly number[];
  /** If a stack machine rejects the number, the index of the first pop or peek whose check failed. */
  readonly firstMismatch?: number;
}

export function evaluateModelNumber(
  { program, blocks, machine, stack }: ProgramStructure,
  digits: readonly number[],
): Evaluation {
  const alu = new Alu(program, digits);
  const valuesAfterBlock = blocks.flatMap(({ end }) =>
    alu.run(end).halt ? [] : [alu.registers[stack?.register ?? Z]],
  );
  const { registers, halt, accepted } = alu.run();
  const { base = 1, blockParameters = [] } = machine ?? {};
  const stackTops = blockParameters.map((_, block) =>
    Number((valuesAfterBlock[block - 1] ?? 0n) % BigInt(base)),
  );
  const mismatchIndex = blockParameters.findIndex(
    (parameters, block) =>
      getBlockRole(parameters) !== 'push' && stackTops[block] + parameters.check !== digits[block],
  );
  const firstMismatch = accepted || mismatchIndex < 0 ? undefined : mismatchIndex;
  return { digits: [...digits], valuesAfterBlock, z: registers[Z], halt, accepted, stackTops, firstMismatch };
}
