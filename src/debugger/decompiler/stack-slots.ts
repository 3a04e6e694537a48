// Pass 2: assigns a variable to each `push` and `pop` that can have one. Variables 0 to 7 are the registers, and the
// slot at depth N is variable 8 + N, so a push or pop becomes a copy that later passes remove.
//
// In a static frame every slot is a variable. A routine with an explicit stack usually still saves registers on entry
// and restores them before each `ret`. Only those slots become variables, and the generated code asserts that the
// explicit stack is empty before they are restored.
import { isRegister, REGISTER_COUNT } from '../../vm/words.ts';
import { countPredecessors, type FlowGraph, type FlowNode, hasMnemonic } from './control-flow.ts';

interface StackFrame {
  /** Maps the address of a `push` or `pop` to its variable. Any other uses the explicit stack. */
  readonly slots: ReadonlyMap<number, number>;
  /** Addresses of the instructions before which the explicit stack must be empty. */
  readonly epilogues: ReadonlySet<number>;
}

export function assignStackSlots(graph: FlowGraph): StackFrame {
  const nodes = [...graph.nodes.values()];
  const slots = new Map<number, number>();
  if (!graph.hasExplicitStack) {
    for (const node of nodes) {
      const { address, depth } = node;
      if (hasMnemonic(node, 'push')) slots.set(address, REGISTER_COUNT + depth);
      if (hasMnemonic(node, 'pop')) slots.set(address, REGISTER_COUNT + depth - 1);
    }
    return { slots, epilogues: new Set() };
  }

  const predecessorCounts = countPredecessors(graph);
  const hasOnePredecessor = ({ address }: FlowNode): boolean => predecessorCounts.get(address) === 1;
  const getOperand = (node: FlowNode): number => node.instruction?.operands[0] ?? 0;
  // The last unmatched instruction of each epilogue, walking backwards from its `ret`.
  let epilogues = nodes.filter((node) => hasMnemonic(node, 'ret'));
  const hasComputedReturn = epilogues.some(({ transfer }) => transfer === 'jump');
  if (hasComputedReturn) return { slots, epilogues: new Set() };
  // A tail call has no epilogue to match, so its routine keeps every push on the explicit stack.
  const hasTailCall = nodes.some(({ transfer }) => transfer === 'tailCall');
  let push = hasTailCall ? undefined : graph.nodes.get(graph.address);
  for (let slot = REGISTER_COUNT; slot < 2 * REGISTER_COUNT && epilogues.length > 0; slot++) {
    if (!hasMnemonic(push, 'push') || !hasOnePredecessor(push) || !isRegister(getOperand(push))) break;
    const register = getOperand(push);
    const pops = epilogues
      .filter(hasOnePredecessor)
      .flatMap(({ parent }) =>
        hasMnemonic(parent, 'pop') && getOperand(parent) === register ? [parent] : [],
      );
    const { depth } = push;
    if (pops.length < epilogues.length || pops.some((pop) => isPoppedBefore(pop, depth))) break;
    for (const { address } of [push, ...pops]) slots.set(address, slot);
    epilogues = pops;
    push = graph.nodes.get(push.next ?? -1);
  }
  return { slots, epilogues: new Set(epilogues.map(({ address }) => address)) };
}

/** Whether the first path to `node` has already popped the slot that the prologue pushed at `depth`. */
function isPoppedBefore(node: FlowNode, depth: number): boolean {
  for (let { parent } = node; parent; parent = parent.parent)
    if (parent.instruction?.opcode.name === 'pop' && parent.depth <= depth + 1) return true;
  return false;
}
