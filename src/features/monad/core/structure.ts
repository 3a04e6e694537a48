import { type BlockTemplate, inferBlockTemplate } from './explain/block-template.ts';
import { type Block, type Program, type Register, splitBlocks, Z } from './program.ts';
import { detectStackMachine, getLiteral, type StackMachine } from './stack.ts';

export interface StackRegister {
  readonly register: Register;
  readonly base: bigint;
}

/** The results of static analysis of a program. */
export interface ProgramStructure {
  readonly program: Program;
  readonly blocks: readonly Block[];
  /** The instructions that most blocks share. */
  readonly template?: BlockTemplate;
  readonly machine?: StackMachine;
  /** The register that appears to encode a stack, even if the program does not match the stack machine template. */
  readonly stack?: StackRegister;
}

export function analyzeStructure(program: Program): ProgramStructure {
  const machine = detectStackMachine(program);
  const stack = machine ? { register: Z, base: BigInt(machine.base) } : findStackRegister(program);
  return { program, blocks: splitBlocks(program), template: inferBlockTemplate(program), machine, stack };
}

/** Finds a register that is divided by a modulus of `program` and multiplied by a register. */
function findStackRegister(program: Program): StackRegister | undefined {
  const moduli = new Set(
    program.map((instruction) => (instruction.op === 'mod' ? getLiteral(instruction) : undefined)),
  );
  const multipliedRegisters = new Set(
    program.map(
      (instruction) =>
        instruction.op === 'mul' && getLiteral(instruction) === undefined && instruction.target,
    ),
  );
  for (const instruction of program) {
    const base = instruction.op === 'div' ? getLiteral(instruction) : undefined;
    if (base && base > 1n && moduli.has(base) && multipliedRegisters.has(instruction.target)) {
      return { register: instruction.target, base };
    }
  }
  return undefined;
}
