import { WordBuffer } from './buffer.ts';
import { decodeInstruction, type Instruction } from './instruction.ts';
import type { MachineState } from './interpreter.ts';
import type { StopReason } from './stop.ts';
import { TieredEngine } from './translator/engine.ts';
import { FIRST_REGISTER, MEMORY_SIZE, REGISTER_COUNT } from './words.ts';

/** The Synacor virtual machine. Between runs, callers may read or write any part of its state. */
export class Machine implements MachineState {
  readonly memory = new Uint16Array(MEMORY_SIZE + REGISTER_COUNT);
  readonly stack: WordBuffer;
  readonly input: WordBuffer;
  readonly output = new WordBuffer();
  pc = 0;
  steps = 0;
  private readonly engine = new TieredEngine();

  constructor(image: ArrayLike<number>, stack?: ArrayLike<number>, input?: ArrayLike<number>) {
    this.memory.set(image);
    this.stack = new WordBuffer(stack);
    this.input = new WordBuffer(input);
  }

  /** Returns an independent copy, without the uncollected `output`. */
  clone(): Machine {
    const copy = new Machine(this.memory, this.stack.getView(), this.input.getView());
    copy.pc = this.pc;
    copy.steps = this.steps;
    return copy;
  }

  /** A live view of r0 to r7. */
  get registers(): Uint16Array {
    return this.memory.subarray(FIRST_REGISTER);
  }

  /** The instruction at `pc`, or undefined if it is invalid. */
  get instruction(): Instruction | undefined {
    return decodeInstruction(this.memory, this.pc);
  }

  /** Whether the next instruction is `in` and `input` is empty. */
  get isWaiting(): boolean {
    return this.instruction?.opcode.name === 'in' && this.input.length === 0;
  }

  /** Returns the current value of `operand`: the literal itself, or the contents of the register. */
  evaluate(operand: number): number {
    return operand < FIRST_REGISTER ? operand : this.memory[operand];
  }

  /** Appends `data` to the unread input. */
  feed(data: string | Uint8Array): void {
    const unreadInput = this.input.getView().slice();
    this.input.length = 0;
    this.input.append(Buffer.from(data).reverse());
    this.input.append(unreadInput);
  }

  /** Runs until the machine needs input, halts, faults or has executed `budget` instructions. */
  run(budget: number): StopReason {
    return this.engine.run(this, budget);
  }

  /** Returns and clears the buffered output: the low byte of each `out` since the last call. */
  takeOutput(): Buffer {
    const bytes = Buffer.from(new Uint8Array(this.output.getView()).buffer);
    this.output.length = 0;
    return bytes;
  }
}
