import { isTooLarge, TOO_LARGE_MESSAGE } from './limits.ts';
import { type Operator, type Program, Z } from './program.ts';

export type Halt =
  | { readonly kind: 'crash'; readonly cause: string }
  /** The program may be valid, but a value exceeded the size limit. */
  | { readonly kind: 'limit'; readonly cause: string };

/** Reference interpreter, against which the solver's results are checked. */
export class Alu {
  readonly registers = [0n, 0n, 0n, 0n];
  /** Index of the next instruction, or of the instruction that halted. */
  instructionIndex = 0;
  /** Index of the next element of `inputs` to read. */
  inputIndex = 0;
  halt: Halt | undefined;

  constructor(
    private readonly program: Program,
    private readonly inputs: readonly (number | bigint)[],
  ) {}

  get accepted(): boolean {
    return this.instructionIndex === this.program.length && this.registers[Z] === 0n;
  }

  /** Runs up to, but not including, the instruction at `end`. */
  run(end = this.program.length): this {
    while (this.instructionIndex < end && !this.halt) {
      const result = this.evaluate();
      if (typeof result !== 'bigint') this.halt = result;
      else if (isTooLarge(result)) this.halt = { kind: 'limit', cause: TOO_LARGE_MESSAGE };
      else this.registers[this.program[this.instructionIndex++].target] = result;
    }
    return this;
  }

  private evaluate(): bigint | Halt {
    const instruction = this.program[this.instructionIndex];
    if (instruction.op === 'inp') return BigInt(this.inputs[this.inputIndex++]);
    const { op, target, source } = instruction;
    return applyOperator(
      op,
      this.registers[target],
      typeof source === 'bigint' ? source : this.registers[source],
    );
  }
}

function applyOperator(op: Operator, a: bigint, b: bigint): bigint | Halt {
  switch (op) {
    case 'add':
      return a + b;
    case 'mul':
      return a * b;
    case 'div':
      return b === 0n ? { kind: 'crash', cause: 'division by zero' } : a / b;
    case 'mod':
      if (a < 0n) return { kind: 'crash', cause: 'mod of a negative number' };
      return b <= 0n ? { kind: 'crash', cause: 'mod by a number that is not positive' } : a % b;
    case 'eql':
      return a === b ? 1n : 0n;
  }
}

export function parseDigits(modelNumber: string): number[] {
  return Array.from(modelNumber, Number);
}
