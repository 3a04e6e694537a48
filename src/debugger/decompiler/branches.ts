// Simplifies the control-flow graph so that it needs fewer jumps: a computed jump to a constant becomes direct, empty
// blocks are bypassed, a shared `return` is copied to its predecessors, and two branches with a common successor become one
// `&&` or `||`.
import {
  type Block,
  createOperation,
  findPredecessors,
  getOperands,
  getOperator,
  getRequired,
  getTerminator,
  isSameExpression,
  type Operator,
  sortBlocks,
} from './ir.ts';
import { concatenateBlocks } from './lift.ts';
import { negateCondition } from './simplify.ts';

/** A condition combines at most this many branches. */
const MAX_BRANCH_COUNT = 8;

function hasOnlyTerminator(block: Block, operator: Operator): boolean {
  return block.statements.length === 1 && getOperator(getTerminator(block).value) === operator;
}

export function simplifyJumps(blocks: readonly Block[]): Block[] {
  for (const block of blocks.toReversed()) {
    const { value } = getTerminator(block);
    const [destination, ...cases] = getOperator(value) === 'switch' ? getOperands(value) : [];
    const caseIndex = cases.findIndex((caseValue) => isSameExpression(caseValue, destination));
    if (caseIndex >= 0) {
      getTerminator(block).value = createOperation('goto');
      block.successors = [block.successors[caseIndex]];
    }
    // Successors are processed first, so one step reaches the end of a chain of empty blocks.
    block.successors = block.successors
      .map((successor) => (hasOnlyTerminator(successor, 'goto') ? successor.successors[0] : successor))
      .map((successor) =>
        hasOnlyTerminator(successor, 'return')
          ? { ...successor, statements: [{ ...getTerminator(successor) }] }
          : successor,
      );
  }
  return concatenateBlocks(blocks[0]);
}

export function combineConditions(blocks: readonly Block[]): Block[] {
  const predecessorCounts = new Map(
    [...findPredecessors(blocks)].map(([block, { length }]) => [block, length]),
  );
  const branchCounts = new Map(blocks.map((block) => [block, 1]));
  const isSameBlock = (a: Block, b: Block): boolean =>
    a === b ||
    ([a, b].every((block) => hasOnlyTerminator(block, 'return')) &&
      isSameExpression(getTerminator(a).value, getTerminator(b).value));
  const combineWithSuccessor = (block: Block, index: number): boolean => {
    const [innerBlock, sharedSuccessor] = [block.successors[index], block.successors[1 - index]];
    if (!hasOnlyTerminator(innerBlock, 'branch') || predecessorCounts.get(innerBlock) !== 1) return false;
    const sharedIndex = innerBlock.successors.findIndex((successor) =>
      isSameBlock(successor, sharedSuccessor),
    );
    const branchCount = getRequired(branchCounts, block) + getRequired(branchCounts, innerBlock);
    if (sharedIndex < 0 || branchCount > MAX_BRANCH_COUNT) return false;
    const [terminator, innerTerminator] = [block, innerBlock].map(getTerminator);
    const [[firstCondition], [secondCondition]] = [terminator, innerTerminator].map(({ value }) =>
      getOperands(value),
    );
    const condition = createOperation(
      '||',
      index === 0 ? negateCondition(firstCondition) : firstCondition,
      sharedIndex === 0 ? secondCondition : negateCondition(secondCondition),
    );
    terminator.value = createOperation('branch', condition);
    terminator.addresses = [...terminator.addresses, ...innerTerminator.addresses];
    block.successors = [sharedSuccessor, innerBlock.successors[1 - sharedIndex]];
    const bypassedBlock = innerBlock.successors[sharedIndex];
    predecessorCounts.set(bypassedBlock, getRequired(predecessorCounts, bypassedBlock) - 1);
    branchCounts.set(block, branchCount);
    return true;
  };
  for (const block of blocks.toReversed()) {
    let hasChanged = getOperator(getTerminator(block).value) === 'branch';
    while (hasChanged) hasChanged = combineWithSuccessor(block, 0) || combineWithSuccessor(block, 1);
  }
  return sortBlocks(blocks[0]);
}
