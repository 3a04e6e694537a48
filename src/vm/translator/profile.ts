import { decodeInstruction, getOperandByRole, type Instruction } from '../instruction.ts';
import { interpretInstructions, type MachineState } from '../interpreter.ts';
import type { StopReason } from '../stop.ts';
import { isRegister, MEMORY_SIZE } from '../words.ts';

/** Maximum variants recorded per address. The interpreter executes any further ones. */
const MAX_VARIANTS = 8;

/**
 * Run-time observations that static analysis cannot provide. They are only predictions, so translated code guards every
 * assumption that it takes from the profile.
 */
export class Profile {
  /** Executed addresses, which are the roots of code discovery. */
  readonly seeds = new Set<number>();
  /** Observed targets of returns and indirect jumps. Each becomes an entry. */
  readonly indirectTargets = new Set<number>();
  /** Contains 1 at the address of each code word that has been overwritten. */
  readonly volatile = new Uint8Array(MEMORY_SIZE);
  /** Maps the address of an indirect jump or call to its only observed target, or to undefined if the target varies. */
  private readonly destinations = new Map<number, number | undefined>();
  /** Maps an address with volatile words to the instructions observed there, keyed by opcode and register operands. */
  private readonly variants = new Map<number, Map<string, Instruction>>();

  /**
   * Interprets and profiles one instruction. If `reason` is a bailout, also records writes to code and all jump
   * targets.
   */
  step(state: MachineState, reason: 'seeking an entry' | 'bailed out'): StopReason {
    const { memory } = state;
    const instruction = decodeInstruction(memory, state.pc);
    const stop = interpretInstructions(state, 1);
    if (!instruction || stop.kind !== 'budget') return stop;
    this.recordVariant(instruction);

    const isBailout = reason === 'bailed out';
    const writeOperand = getOperandByRole(instruction, 'sink');
    if (isBailout && writeOperand !== undefined)
      this.volatile[isRegister(writeOperand) ? memory[writeOperand] : writeOperand] = 1;
    if (instruction.opcode.flow === 'return') {
      // A normal return address is not recorded, because it needs no entry if the routine is inlined.
      if (isBailout || decodeInstruction(memory, state.pc - 2)?.opcode.flow !== 'call')
        this.indirectTargets.add(state.pc);
    } else if (this.isIndirectJump(instruction) && (isBailout || state.pc !== instruction.next)) {
      this.recordJump(instruction.address, state.pc);
    }
    return stop;
  }

  /** Returns the jump target of `instruction`, if it is a literal or has been the same in every observation. */
  predictDestination(instruction: Instruction): number | undefined {
    if (instruction.opcode.flow === 'return') return undefined;
    return this.isIndirectJump(instruction)
      ? this.destinations.get(instruction.address)
      : getOperandByRole(instruction, 'destination');
  }

  /** Lists the instructions observed at `address`, including the current one. */
  listVariants(memory: Uint16Array, address: number): Instruction[] {
    const currentInstruction = decodeInstruction(memory, address);
    if (!currentInstruction || !this.isVolatile(currentInstruction))
      return currentInstruction ? [currentInstruction] : [];
    this.recordVariant(currentInstruction);
    return [...(this.variants.get(address)?.values() ?? [])].filter((variant) =>
      this.canRecur(memory, variant),
    );
  }

  isVolatile({ address, next }: Instruction): boolean {
    for (let wordAddress = address; wordAddress < next; wordAddress++)
      if (this.volatile[wordAddress]) return true;
    return false;
  }

  /** Whether the destination of `instruction` is known only at run time. */
  isIndirectJump(instruction: Instruction): boolean {
    const operand = getOperandByRole(instruction, 'destination');
    if (operand === undefined) return instruction.opcode.flow === 'return';
    return isRegister(operand) || this.volatile[instruction.next - 1] === 1;
  }

  private recordJump(sourceAddress: number, targetAddress: number): void {
    const previousTarget = this.destinations.has(sourceAddress)
      ? this.destinations.get(sourceAddress)
      : targetAddress;
    this.destinations.set(sourceAddress, previousTarget === targetAddress ? targetAddress : undefined);
    if (previousTarget !== targetAddress)
      this.indirectTargets.add(targetAddress).add(previousTarget ?? targetAddress);
  }

  private recordVariant(instruction: Instruction): void {
    if (!this.isVolatile(instruction)) return;
    const { address, opcode, operands } = instruction;
    const variantsByShape = this.variants.get(address) ?? new Map<string, Instruction>();
    const shape = [opcode.name, operands.map((word) => (isRegister(word) ? word : 'literal'))].join();
    if (variantsByShape.size < MAX_VARIANTS || variantsByShape.has(shape))
      this.variants.set(address, variantsByShape.set(shape, instruction));
  }

  /** Whether writes to volatile words alone could restore this instruction in `memory`. */
  private canRecur(memory: Uint16Array, { address, opcode, operands }: Instruction): boolean {
    return [opcode.code, ...operands].every(
      (word, offset) => this.volatile[address + offset] || memory[address + offset] === word,
    );
  }
}
