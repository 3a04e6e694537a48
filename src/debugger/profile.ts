import { interpretInstructions } from '../vm/interpreter.ts';
import type { Machine } from '../vm/machine.ts';
import type { OpcodeOf } from '../vm/opcodes.ts';
import { findCallSite } from './stack.ts';

/** Aggregates the calls to `routine` from one parent node. Direct recursion reuses the same node. */
export interface CallNode {
  readonly routine: number;
  callCount: number;
  /** Instructions executed by the routine itself, excluding `callees`. */
  selfSteps: number;
  readonly depth: number;
  readonly callees: Map<number, CallNode>;
}

/** A call that has not returned yet. */
interface CallFrame {
  readonly routine: number;
  readonly node: CallNode;
  /** The frame is popped once the stack is shorter than `stackLength`. */
  readonly stackLength: number;
}

/** Deeper calls are attributed to their caller, which bounds the tree under mutual recursion. */
const MAX_DEPTH = 12;

/** Sentinel routine address for code that runs outside any call. */
export const ROOT_ROUTINE = -1;

/** Runs a machine, and builds a call tree with instruction counts. */
export class Profiler {
  readonly root = createCallNode(ROOT_ROUTINE, 0);
  /** Instructions executed by each routine, excluding its callees. */
  readonly selfStepsByRoutine = new Map<number, number>();
  private readonly frames: CallFrame[] = [{ routine: ROOT_ROUTINE, node: this.root, stackLength: 0 }];

  /**
   * Rebuilds the active frames from the stack of `machine`. `findRoutineAddress` maps an address to the start of its
   * routine.
   */
  constructor(
    private readonly machine: Machine,
    findRoutineAddress: (address: number) => number,
  ) {
    let pendingStackLength: number | undefined;
    machine.stack.getView().forEach((word, index) => {
      const callAddress = findCallSite(machine.memory, word);
      if (callAddress === undefined) return;
      if (pendingStackLength !== undefined)
        this.pushFrame(findRoutineAddress(callAddress), pendingStackLength);
      pendingStackLength = index + 1;
    });
    if (pendingStackLength !== undefined) this.pushFrame(findRoutineAddress(machine.pc), pendingStackLength);
  }

  run(maxSteps: number): void {
    const { machine, frames, selfStepsByRoutine } = this;
    for (let step = 0; step < maxSteps; step++) {
      const isCall = machine.memory[machine.pc] === (17 satisfies OpcodeOf<'call'>);
      if (interpretInstructions(machine, 1).kind !== 'budget') return;
      const { routine, node, stackLength } = frames[frames.length - 1];
      selfStepsByRoutine.set(routine, (selfStepsByRoutine.get(routine) ?? 0) + 1);
      node.selfSteps++;
      if (isCall) this.pushFrame(machine.pc, machine.stack.length).callCount++;
      else if (machine.stack.length < stackLength) frames.pop();
    }
  }

  /** Returns the node for `routine`, which is detached from the tree if its depth exceeds `MAX_DEPTH`. */
  private pushFrame(routine: number, stackLength: number): CallNode {
    const caller = this.frames[this.frames.length - 1].node;
    const node =
      caller.routine === routine
        ? caller
        : (caller.callees.get(routine) ?? createCallNode(routine, caller.depth + 1));
    const isWithinMaxDepth = node.depth <= MAX_DEPTH;
    if (isWithinMaxDepth && node !== caller) caller.callees.set(routine, node);
    this.frames.push({ routine, node: isWithinMaxDepth ? node : caller, stackLength });
    return node;
  }
}

/** Counts the instructions of a node and all its descendants. */
export function countTotalSteps({ selfSteps, callees }: CallNode): number {
  return [...callees.values()].reduce((sum, callee) => sum + countTotalSteps(callee), selfSteps);
}

function createCallNode(routine: number, depth: number): CallNode {
  return { routine, callCount: 0, selfSteps: 0, depth, callees: new Map() };
}
