import { zip } from 'es-toolkit';
import type { Instruction } from '../../vm/instruction.ts';
import type { Machine } from '../../vm/machine.ts';
import { FIRST_REGISTER, isRegister } from '../../vm/words.ts';

/** Limit on the instructions listed for one value. It also keeps memory use independent of the trace's length. */
const MAX_PRODUCERS = 6;

export interface ExecutedInstruction {
  /** The line number in the trace. */
  readonly line: number;
  readonly instruction: Instruction;
}

/** A write of one word to a register, memory or the stack. */
export interface Write extends ExecutedInstruction {
  /** For a memory write, the overwritten value. */
  readonly previousValue?: number;
  /** The instructions that computed the operands, nearest first. Empty unless the log tracks data flow. */
  readonly producers: readonly ExecutedInstruction[];
}

/** An executed instruction that is identical in both traces. */
export interface TracedInstruction extends Write {
  /** The write that stored the word that this instruction read from memory or the stack. */
  readonly source?: Write;
}

/**
 * Records which instruction wrote each word of memory and of the stack. A trace shows at most the registers, so a wrong
 * write is not visible until the word is read, which can be much later.
 */
export class WriteLog {
  private readonly memory = new Map<number, Write>();
  private readonly registers: TracedInstruction[] = [];
  private readonly stack: Write[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly tracksDataFlow: boolean,
  ) {}

  /** Records `instruction` before it executes. */
  record(instruction: Instruction, line: number): TracedInstruction {
    const { machine } = this;
    const { opcode, operands } = instruction;
    let source: Write | undefined;
    if (opcode.name === 'pop' || opcode.name === 'ret') source = this.stack.pop();
    else if (opcode.name === 'rmem') source = this.memory.get(machine.evaluate(operands[1]));

    const producers = this.tracksDataFlow ? this.listProducers(instruction, source) : [];
    // The source is omitted from stored writes, which would otherwise form a chain as long as the trace.
    const write = { line, instruction, producers };
    if (opcode.name === 'push' || opcode.name === 'call') this.stack.push(write);
    else if (opcode.name === 'wmem') {
      const address = machine.evaluate(operands[0]);
      this.memory.set(address, { line, instruction, producers, previousValue: machine.memory[address] });
    }
    const tracedInstruction = { line, instruction, producers, source };
    if (opcode.roles[0] === 'target') this.registers[operands[0] - FIRST_REGISTER] = tracedInstruction;
    return tracedInstruction;
  }

  findRegisterWrite(registerIndex: number): TracedInstruction | undefined {
    return this.registers[registerIndex];
  }

  /** Returns the latest write to an address from `start` (inclusive) to `end` (exclusive). */
  findLatestWrite(start: number, end: number): Write | undefined {
    const writes = Array.from({ length: end - start }, (_, offset) => this.memory.get(start + offset) ?? []);
    return writes.flat().sort((a, b) => b.line - a.line)[0];
  }

  /**
   * Interleaves the producer chains of the operands and `source`, so that `MAX_PRODUCERS` drops the most distant
   * producers.
   */
  private listProducers({ opcode, operands }: Instruction, source?: Write): ExecutedInstruction[] {
    const registers = operands.filter((word, index) => isRegister(word) && opcode.roles[index] !== 'target');
    const producerChains = [
      source,
      ...new Set(registers.map((register) => this.registers[register - FIRST_REGISTER])),
    ]
      .filter((write) => write !== undefined)
      .map(({ line, instruction, producers }) => [{ line, instruction }, ...producers]);
    const producers =
      producerChains.length > 1
        ? zip(...producerChains)
            .flat()
            .filter((producer) => producer !== undefined)
        : (producerChains[0] ?? []);
    return producers.slice(0, MAX_PRODUCERS);
  }
}
