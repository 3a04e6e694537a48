// Separates code from data. Everything reachable from a known entry point is code. Indirect calls through registers and
// tables cannot be resolved statically, so the remaining words are scanned for instruction sequences that resemble
// routines, and control flow is traced from those too. A false positive only makes the listing less readable: it still
// assembles to the same words.
import { decodeInstruction, getOperandByRole, type Instruction } from '../../vm/instruction.ts';
import { type ControlFlow, OPCODES } from '../../vm/opcodes.ts';
import { isRegister } from '../../vm/words.ts';
import type { MemoryLayout } from './layout.ts';

export interface ReachableInstructions {
  /** Sorted by address and non-overlapping. */
  readonly instructions: readonly Instruction[];
  /** Start addresses of the routines that were found only by the heuristic scan. */
  readonly heuristicEntryPoints: readonly number[];
}

/** For each flow that never falls through, the minimum instruction count of a candidate routine that it terminates. */
const MIN_LENGTH_BY_TERMINATOR: Partial<Record<ControlFlow, number>> = { return: 2, jump: 2, stop: 4 };

/** Finds the code among the unclaimed words of `memory`, and claims it in `layout`. */
export function findCode(
  memory: Uint16Array,
  layout: MemoryLayout,
  entryPoints: readonly number[],
): ReachableInstructions {
  const instructionsByAddress = new Array<Instruction | undefined>(memory.length);

  const traceControlFlow = (start: number): void => {
    const pendingAddresses = [start];
    for (let address = pendingAddresses.pop(); address !== undefined; address = pendingAddresses.pop()) {
      const instruction = layout.isFree(address) ? decodeInstruction(memory, address) : undefined;
      if (!instruction || !layout.claim('instruction', address, instruction.next)) continue;
      instructionsByAddress[address] = instruction;
      const destination = getLiteralDestination(instruction);
      if (destination !== undefined) pendingAddresses.push(destination);
      if (canFallThrough(instruction)) pendingAddresses.push(instruction.next);
    }
  };

  for (const entryPoint of entryPoints) traceControlFlow(entryPoint);
  const heuristicEntryPoints: number[] = [];
  for (const address of findRoutineCandidates(memory, layout)) {
    if (!layout.isFree(address)) continue;
    traceControlFlow(address);
    if (instructionsByAddress[address]) heuristicEntryPoints.push(address);
  }
  return {
    instructions: instructionsByAddress.filter((instruction) => instruction !== undefined),
    heuristicEntryPoints,
  };
}

export function canFallThrough({ opcode }: Instruction): boolean {
  return MIN_LENGTH_BY_TERMINATOR[opcode.flow] === undefined;
}

export function getLiteralDestination(instruction: Instruction): number | undefined {
  if (!instruction.opcode.roles.includes('destination')) return undefined;
  const word = getOperandByRole(instruction, 'destination');
  return word === undefined || isRegister(word) ? undefined : word;
}

/** Lists the unclaimed addresses that start a long enough sequence of valid instructions ending in a terminator. */
function findRoutineCandidates(memory: Uint16Array, layout: MemoryLayout): number[] {
  // For each address, the number of additional instructions that must precede it to reach the minimum length.
  const missingCounts = new Float32Array(memory.length + 1).fill(Infinity);
  const addresses: number[] = [];
  for (let address = memory.length - 1; address >= 0; address--) {
    if (memory[address] >= OPCODES.length) continue;
    const instruction = decodeInstruction(memory, address);
    if (!instruction) continue;
    const destination = getLiteralDestination(instruction);
    if (destination !== undefined && !decodeInstruction(memory, destination)) continue;
    missingCounts[address] =
      (MIN_LENGTH_BY_TERMINATOR[instruction.opcode.flow] ?? missingCounts[instruction.next]) - 1;
    if (missingCounts[address] <= 0 && layout.isFree(address)) addresses.push(address);
  }
  return addresses.reverse();
}
