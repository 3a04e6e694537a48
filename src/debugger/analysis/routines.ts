import { MEMORY_SIZE } from '../../vm/words.ts';
import { getLiteralDestination, type ReachableInstructions } from './code.ts';

export interface Routine {
  readonly address: number;
  /** The address after the routine's last instruction. */
  endAddress: number;
}

/**
 * Partitions the code into routines, in address order. A routine starts at each of `entryPoints`, at each call target,
 * at each heuristic entry point that is not a jump target, and after data that the previous routine does not jump over.
 */
export function findRoutines(
  { instructions, heuristicEntryPoints }: ReachableInstructions,
  entryPoints: readonly number[],
): Routine[] {
  const isStart = new Uint8Array(MEMORY_SIZE);
  const isJumpTarget = new Uint8Array(MEMORY_SIZE);
  for (const entryPoint of entryPoints) isStart[entryPoint] = 1;
  for (const instruction of instructions) {
    const destination = getLiteralDestination(instruction);
    if (destination !== undefined)
      (instruction.opcode.flow === 'call' ? isStart : isJumpTarget)[destination] = 1;
  }
  for (const candidate of heuristicEntryPoints) if (!isJumpTarget[candidate]) isStart[candidate] = 1;

  const routines: Routine[] = [];
  // Maps each jump target to the most recent routine that jumps to it.
  const jumpSources = new Map<number, Routine>();
  for (const instruction of instructions) {
    const { address, next: endAddress } = instruction;
    const lastRoutine = routines.at(-1);
    const isContinuation =
      lastRoutine &&
      !isStart[address] &&
      (lastRoutine.endAddress === address || jumpSources.get(address) === lastRoutine);
    const routine = isContinuation ? lastRoutine : { address, endAddress };
    routine.endAddress = endAddress;
    if (!isContinuation) routines.push(routine);
    const destination = getLiteralDestination(instruction);
    if (destination !== undefined && instruction.opcode.flow !== 'call')
      jumpSources.set(destination, routine);
  }
  return routines;
}
