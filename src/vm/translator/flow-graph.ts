import type { Instruction } from '../instruction.ts';
import type { Profile } from './profile.ts';

/** The control-flow graph of the code that is reachable from the profiled addresses. */
export class FlowGraph {
  /** The targets of backward jumps. */
  readonly loopHeads = new Set<number>();
  /** The targets of backward jumps and calls. Every loop and every recursion contains one. */
  readonly cycleHeads = new Set<number>();
  private readonly instructions = new Map<number, readonly Instruction[]>();

  constructor(memory: Uint16Array, profile: Profile) {
    const addresses = new Set([...profile.seeds, ...profile.indirectTargets]);
    for (const address of addresses) {
      this.instructions.set(address, profile.listVariants(memory, address));
      for (const instruction of this.getVariants(address)) {
        const { flow } = instruction.opcode;
        if (flow === 'next' || flow === 'branch' || flow === 'call') addresses.add(instruction.next);
        const destination = profile.predictDestination(instruction);
        if (destination === undefined) continue;
        addresses.add(destination);
        if (destination <= address) this.cycleHeads.add(destination);
        if (destination <= address && flow !== 'call') this.loopHeads.add(destination);
      }
    }
  }

  /** Returns one instruction for `address`, none if its words are invalid, or several if they are volatile. */
  getVariants(address: number): readonly Instruction[] {
    return this.instructions.get(address) ?? [];
  }
}
