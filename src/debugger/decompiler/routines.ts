// Runs passes 1 to 3 on every routine of a program. Callees are added as they are found. When a routine requires
// inlining, its callers are rebuilt.
import type { Task } from '../../common/task.ts';
import { formatInteger } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { decodeInstruction } from '../../vm/instruction.ts';
import type { Analysis } from '../analysis/analysis.ts';
import { canFallThrough, getLiteralDestination } from '../analysis/code.ts';
import { buildFlowGraph, type FlowContext, type FlowGraph } from './control-flow.ts';
import type { Block } from './ir.ts';
import { liftRoutine } from './lift.ts';

/** Limit on the edges that one pass follows. Shared code counts once for each routine. A real game needs about 7,000. */
const MAX_EDGE_COUNT = 500_000;

export interface LiftedRoutine {
  readonly graph: FlowGraph;
  readonly blocks: readonly Block[];
}

export const DECOMPILE_PROGRESS = { label: 'Decompiling' };

/** Returns a function that throws once it has been called more than `MAX_EDGE_COUNT` times. */
export function createEdgeCounter(): () => void {
  let edgeCount = 0;
  return () => {
    if (++edgeCount > MAX_EDGE_COUNT)
      throw new UserError(
        `The control flow is too complex to decompile: it has more than ${formatInteger(MAX_EDGE_COUNT)} edges.`,
      );
  };
}

/** Lifts the routines of `analysis`, those at `extraAddresses`, and all of their callees. */
export function* liftRoutines(
  analysis: Analysis,
  memory: Uint16Array,
  extraAddresses: readonly number[],
): Task<Map<number, LiftedRoutine>> {
  const countEdge = createEdgeCounter();
  const entryPoints = new Set(analysis.routines.map(({ address }) => address));
  const stackEffects = new Map<number, number>();
  const reachableCode = new Map<number, Set<number> | undefined>();
  const context: FlowContext = {
    analysis,
    memory,
    stackEffects,
    countEdge,
    // A cycle of tail calls would overflow the JavaScript stack, so a jump that can be reached again remains a jump.
    canTailCall(source, destination) {
      if (!entryPoints.has(destination) || stackEffects.has(destination)) return false;
      if (!reachableCode.has(destination))
        reachableCode.set(destination, findReachableCode(memory, destination, countEdge));
      return reachableCode.get(destination)?.has(source) === false;
    },
  };

  const routines = new Map<number, LiftedRoutine>();
  const pendingAddresses = new Set([...entryPoints, ...extraAddresses]);
  for (const address of pendingAddresses) {
    pendingAddresses.delete(address);
    const graph = buildFlowGraph(context, address);
    yield DECOMPILE_PROGRESS;
    routines.set(address, { graph, blocks: liftRoutine(graph) });
    for (const callee of graph.callees) if (!routines.has(callee)) pendingAddresses.add(callee);
    if (graph.stackEffect !== undefined && !stackEffects.has(address)) {
      stackEffects.set(address, graph.stackEffect);
      for (const [caller, routine] of routines)
        if (routine.graph.callees.has(address)) pendingAddresses.add(caller);
    }
    yield DECOMPILE_PROGRESS;
  }
  // An inlined routine keeps its entry in `stackEffects`, even if its rebuilt graph has no `stackEffect`.
  for (const [address, routine] of routines)
    routines.set(address, {
      ...routine,
      graph: { ...routine.graph, stackEffect: stackEffects.get(address) },
    });
  return routines;
}

/** Returns the instructions that `start` reaches without a call, or undefined if one of them is a computed jump. */
function findReachableCode(
  memory: Uint16Array,
  start: number,
  countEdge: () => void,
): Set<number> | undefined {
  const addresses = new Set([start]);
  for (const address of addresses) {
    countEdge();
    const instruction = decodeInstruction(memory, address);
    if (!instruction) continue;
    if (canFallThrough(instruction)) addresses.add(instruction.next);
    if (instruction.opcode.flow !== 'jump' && instruction.opcode.flow !== 'branch') continue;
    const destination = getLiteralDestination(instruction);
    if (destination === undefined) return undefined;
    addresses.add(destination);
  }
  return addresses;
}
