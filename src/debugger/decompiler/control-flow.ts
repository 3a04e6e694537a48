// Pass 1: the control-flow graph of one routine, with one node for each instruction.
//
// A breadth-first walk from the entry point records the stack depth at each instruction. If every path agrees on it, the
// routine has a static frame, and its stack slots can become variables. Otherwise the walk is repeated for an explicit
// stack. A routine that pops more than it pushed reads its return address or its caller's stack, so it cannot be a
// JavaScript function: a call to it is inlined as a push and a jump, and its `ret` becomes a computed jump. A jump to
// another routine is a tail call if no pushed word remains, which the generated code asserts of an explicit stack.
import { range } from 'es-toolkit';
import { decodeInstruction, type Instruction } from '../../vm/instruction.ts';
import type { Mnemonic } from '../../vm/opcodes.ts';
import { isRegister } from '../../vm/words.ts';
import type { Analysis } from '../analysis/analysis.ts';
import { getLiteralDestination } from '../analysis/code.ts';
import { type DestinationGuess, guessDestination, listCodeLiterals } from './indirect-targets.ts';

/** The registers and slots of a routine must fit in a 31-bit mask. */
const MAX_SLOT_COUNT = 23;
/** Number of preceding instructions that are searched for the value of a destination register. */
const HISTORY_LENGTH = 12;
/** Maximum distance in words from a literal store to the code that it patches. */
const MAX_PATCH_DISTANCE = 8;

export interface FlowNode {
  readonly address: number;
  /** Number of words that the routine has pushed, on the first path that reached this node. */
  readonly depth: number;
  readonly parent?: FlowNode;
  /** Undefined for invalid words, and where control passes to another routine. */
  instruction?: Instruction;
  /** `call` includes the `tailCall`s that return here. `jump` includes inlined calls and computed returns. */
  transfer?: 'call' | 'tailCall' | 'jump';
  /** The known destinations of `transfer`. Empty for a call whose destination is unknown. */
  destinations: readonly number[];
  /** The address at which execution continues if there is no jump. */
  next?: number;
}

export interface FlowGraph {
  readonly address: number;
  readonly nodes: ReadonlyMap<number, FlowNode>;
  readonly hasExplicitStack: boolean;
  /** Defined if the routine pops its caller's words: the net number of words that a call to it pushes. */
  readonly stackEffect?: number;
  /** For each code word that is written just before it executes, the address of that `wmem`. */
  readonly patches: ReadonlyMap<number, number>;
  /** Addresses that must have a graph of their own: possible callees. */
  readonly callees: ReadonlySet<number>;
}

export interface FlowContext {
  readonly analysis: Analysis;
  /** All 32,768 words. */
  readonly memory: Uint16Array;
  /** The `stackEffect` of each routine that must be inlined. */
  readonly stackEffects: ReadonlyMap<number, number>;
  /** Throws if the program is too large to decompile. */
  countEdge(): void;
  /** Whether a jump from the instruction at `source` to `destination` can be a tail call. */
  canTailCall(source: number, destination: number): boolean;
}

export function buildFlowGraph(context: FlowContext, address: number): FlowGraph {
  const buildGraph = (canPatch: boolean): FlowGraph => {
    const graph = walkRoutine(context, address, false, canPatch);
    return graph.hasExplicitStack ? walkRoutine(context, address, true, canPatch) : graph;
  };
  const graph = buildGraph(true);
  return hasValidPatches(graph) ? graph : buildGraph(false);
}

/** Lists the addresses in the same routine that can execute directly after `node`. */
export function listSuccessors({ transfer, destinations, next }: FlowNode): number[] {
  return [...(transfer === 'jump' ? destinations : []), ...(next === undefined ? [] : [next])];
}

export function listInstructions(nodes: FlowGraph['nodes']): Instruction[] {
  return [...nodes.values()].flatMap(({ instruction }) => instruction ?? []);
}

/** Counts the edges into each address of `graph`, including the one into its entry point. */
export function countPredecessors(graph: Pick<FlowGraph, 'address' | 'nodes'>): Map<number, number> {
  const counts = new Map([[graph.address, 1]]);
  for (const node of graph.nodes.values())
    for (const address of listSuccessors(node)) counts.set(address, (counts.get(address) ?? 0) + 1);
  return counts;
}

/** If `isExplicit` is false but the result has an explicit stack, the result is incomplete. */
function walkRoutine(context: FlowContext, entry: number, isExplicit: boolean, canPatch: boolean): FlowGraph {
  const { analysis, stackEffects } = context;
  let { memory } = context;
  const nodes = new Map<number, FlowNode>();
  const pendingNodes: FlowNode[] = [];
  const stores = new Map<number, number>();
  const callees = new Set<number>();
  const returnSites = new Set<number>();
  const unresolvedJumps: FlowNode[] = [];
  const returnNodes: FlowNode[] = [];
  let hasExplicitStack = isExplicit;
  /** The nodes that paths reach with different depths. */
  const conflictAddresses = new Set<number>();

  const enqueueAddress = (address: number, depth: number, parent?: FlowNode): void => {
    context.countEdge();
    const knownDepth = nodes.get(address)?.depth;
    if ((knownDepth ?? depth) !== depth || depth < 0 || depth > MAX_SLOT_COUNT) hasExplicitStack = true;
    if (knownDepth !== undefined) {
      if (knownDepth !== depth && parent?.instruction?.opcode.flow !== 'return')
        conflictAddresses.add(address);
      return;
    }
    const node = { address, depth, parent, destinations: [] };
    nodes.set(address, node);
    pendingNodes.push(node);
  };
  const setTransfer = (
    node: FlowNode,
    transfer: FlowNode['transfer'],
    destinations: readonly number[],
    depth = node.depth,
  ): void => {
    Object.assign(node, { transfer, destinations });
    for (const destination of destinations)
      if (transfer === 'jump') enqueueAddress(destination, depth, node);
      else callees.add(destination);
  };
  const canTailCall = (node: FlowNode, source: number, destination: number): boolean =>
    node.depth <= 0 && destination !== entry && context.canTailCall(source, destination);

  const visitCall = (node: FlowNode, { next }: Instruction, { literal, table }: DestinationGuess): void => {
    const candidates = table ?? (literal === undefined ? [] : [literal]);
    const inlinedCallee = candidates.find((callee) => stackEffects.has(callee));
    for (const callee of candidates) callees.add(callee);
    enqueueAddress(next, node.depth + (stackEffects.get(inlinedCallee ?? -1) ?? 0), node);
    if (inlinedCallee === undefined) {
      node.next = next;
      setTransfer(node, 'call', table ?? []);
    } else {
      hasExplicitStack = true;
      returnSites.add(next);
      setTransfer(node, 'jump', candidates, node.depth + 1);
    }
  };

  const visitComputedJump = (node: FlowNode, { literal, table }: DestinationGuess): void => {
    const isTailCall = table
      ? table.every((destination) => canTailCall(node, node.address, destination))
      : literal === undefined && !isExplicit && node.depth === 0;
    if (isTailCall || table) setTransfer(node, isTailCall ? 'tailCall' : 'jump', table ?? []);
    else {
      hasExplicitStack = true;
      setTransfer(node, 'jump', literal === undefined ? [] : [literal]);
      unresolvedJumps.push(node);
    }
  };

  const visitNode = (node: FlowNode): void => {
    const { address, depth, parent } = node;
    if (parent && canTailCall(node, parent.address, address)) {
      setTransfer(node, 'tailCall', [address]);
      return;
    }
    const instruction = decodeInstruction(memory, address);
    if (!instruction) return;
    node.instruction = instruction;
    const { opcode, operands, next } = instruction;
    const [firstOperand, secondOperand] = operands;
    const literal = getLiteralDestination(instruction);
    const getDestinationGuess = (): DestinationGuess =>
      literal === undefined
        ? guessDestination(analysis, operands[operands.length - 1], listHistory(node))
        : { literal };

    if (opcode.flow === 'call') visitCall(node, instruction, getDestinationGuess());
    if (opcode.flow === 'return') returnNodes.push(node);
    const isBranch = opcode.flow === 'branch';
    const isAlwaysTaken =
      isBranch && !isRegister(firstOperand) && (firstOperand !== 0) === (opcode.name === 'jt');
    if (opcode.flow === 'next' || (isBranch && !isAlwaysTaken)) {
      node.next = next;
      enqueueAddress(next, depth + Number(opcode.name === 'push') - Number(opcode.name === 'pop'), node);
    }
    if (opcode.flow === 'jump' || isAlwaysTaken || (isBranch && isRegister(firstOperand))) {
      if (literal === undefined) visitComputedJump(node, getDestinationGuess());
      else setTransfer(node, 'jump', [literal]);
    }

    const isPatch =
      opcode.name === 'wmem' && firstOperand >= next && firstOperand < next + MAX_PATCH_DISTANCE;
    if (canPatch && isPatch && !operands.some(isRegister) && !stores.has(firstOperand)) {
      if (memory === context.memory) memory = memory.slice();
      memory[firstOperand] = secondOperand;
      stores.set(firstOperand, address);
    }
  };

  enqueueAddress(entry, 0);
  // A computed jump or return can reach any label, and the code at a label can contain more of both.
  while (pendingNodes.length > 0) {
    for (const node of pendingNodes) visitNode(node);
    pendingNodes.length = 0;
    if (returnNodes.some(({ depth }) => depth > 0)) hasExplicitStack = true;
    if (!isExplicit) break;
    const hasComputedReturn = listNodesWithKnownDepth(nodes, conflictAddresses).some(
      (node) => hasMnemonic(node, 'ret') && node.depth > 0,
    );
    const usesLiterals = unresolvedJumps.length > 0 || (hasComputedReturn && returnSites.size === 0);
    const labels = [
      ...returnSites,
      ...returnNodes.flatMap(({ parent }) => getPushedLiteral(parent) ?? []),
      ...(usesLiterals ? listCodeLiterals(analysis, listInstructions(nodes)) : []),
    ];
    for (const node of unresolvedJumps)
      setTransfer(node, 'jump', [...new Set([...node.destinations, ...labels])]);
    for (const node of labels.length > 0 ? returnNodes : [])
      setTransfer(node, 'jump', [...new Set(labels)], Math.max(node.depth - 1, 0));
  }

  const codeWords = new Set(stores.size > 0 ? listInstructions(nodes).flatMap(listWordAddresses) : []);
  const patches = new Map([...stores].filter(([word]) => codeWords.has(word)));
  const hasUnderflow =
    isExplicit &&
    listNodesWithKnownDepth(nodes, conflictAddresses).some(
      (node) => hasMnemonic(node, 'pop') && node.depth <= 0,
    );
  const stackEffect = hasUnderflow ? (returnNodes.at(0)?.depth ?? 0) : undefined;
  return { address: entry, nodes, hasExplicitStack, stackEffect, patches, callees };
}

export function hasMnemonic(node: FlowNode | undefined, name: Mnemonic): node is FlowNode {
  return node?.instruction?.opcode.name === name;
}

/**
 * Lists the nodes whose first path avoids `conflictAddresses`. After a loop that pushes or pops, `depth` is unreliable.
 */
function listNodesWithKnownDepth(
  nodes: FlowGraph['nodes'],
  conflictAddresses: ReadonlySet<number>,
): FlowNode[] {
  const knownDepthNodes = new Set<FlowNode>();
  for (const node of nodes.values())
    if (!conflictAddresses.has(node.address) && (!node.parent || knownDepthNodes.has(node.parent)))
      knownDepthNodes.add(node);
  return [...knownDepthNodes];
}

function getPushedLiteral(node: FlowNode | undefined): number | undefined {
  const { opcode, operands: [word] = [] } = node?.instruction ?? {};
  return opcode?.name === 'push' && !isRegister(word) ? word : undefined;
}

/** Lists the instructions on the first path to `node` since the last call, most recent first. */
function listHistory(node: FlowNode): Instruction[] {
  const history: Instruction[] = [];
  for (
    let { parent } = node;
    parent?.instruction && history.length < HISTORY_LENGTH;
    parent = parent.parent
  ) {
    if (parent.instruction.opcode.flow === 'call') break;
    history.push(parent.instruction);
  }
  return history;
}

export function listWordAddresses({ address, next }: Instruction): number[] {
  return range(address, next);
}

/** Whether each patched instruction can be reached only through the store that patches it. */
function hasValidPatches(graph: FlowGraph): boolean {
  if (graph.patches.size === 0) return true;
  const predecessorCounts = countPredecessors(graph);
  const followsStore = (start: FlowNode, storeAddress: number): boolean => {
    for (
      let node: FlowNode | undefined = start;
      node && predecessorCounts.get(node.address) === 1;
      node = node.parent
    )
      if (node.parent?.address === storeAddress) return true;
    return false;
  };
  return [...graph.nodes.values()].every((node) =>
    (node.instruction ? listWordAddresses(node.instruction) : []).every((word) => {
      const storeAddress = graph.patches.get(word);
      return storeAddress === undefined || followsStore(node, storeAddress);
    }),
  );
}
