// Pass 7: expression propagation. A variable with one assignment is replaced by its value if that is a constant, or if
// it has one use later in the same block. An expression moves only past statements that leave its operands unchanged,
// and never changes its order relative to a side effect.

import {
  type Block,
  EFFECTS,
  type Expression,
  getEffects,
  getOperator,
  getOwnEffects,
  listNodes,
  listTargets,
  listUses,
  rewriteExpression,
  type Statement,
} from './ir.ts';
import { simplifyNode } from './simplify.ts';

/** Maximum number of operations in a statement after propagation, for readability. */
const MAX_OPERATION_COUNT = 7;
/** Maximum number of statements that an expression is moved past, which keeps the pass linear. */
const MAX_DISTANCE = 16;

function countOccurrences(blocks: readonly Block[], listIds: (statement: Statement) => number[]): number[] {
  const counts: number[] = [];
  for (const { statements } of blocks)
    for (const statement of statements)
      for (const id of listIds(statement)) counts[id] = (counts[id] ?? 0) + 1;
  return counts;
}

export function propagateConstants(blocks: readonly Block[]): void {
  const assignmentCounts = countOccurrences(blocks, listTargets);
  const constants = new Map<number, Expression>();
  // A variable's only assignment dominates its uses, so reverse postorder reaches it first.
  for (const block of blocks) {
    block.statements = block.statements.filter((statement) => {
      statement.value = rewriteExpression(statement.value, (node) =>
        node.kind === 'variable' ? (constants.get(node.id) ?? node) : simplifyNode(node),
      );
      const {
        targets: [target],
        value,
      } = statement;
      if (target === undefined) return value.kind !== 'constant';
      if (value.kind !== 'constant' || assignmentCounts[target] > 1) return true;
      constants.set(target, value);
      return false;
    });
  }
}

export function propagateExpressions(blocks: readonly Block[]): void {
  const assignmentCounts = countOccurrences(blocks, listTargets);
  const useCounts = countOccurrences(blocks, ({ value }) => listUses(value));
  for (const block of blocks) {
    // The statements after the current one, nearest last.
    const laterStatements: Statement[] = [];
    for (const statement of block.statements.toReversed()) {
      const {
        targets: [target, ...otherTargets],
        value,
      } = statement;
      const isMovable =
        target !== undefined &&
        otherTargets.length === 0 &&
        assignmentCounts[target] === 1 &&
        useCounts[target] === 1 &&
        getOperator(value) !== 'parameters' &&
        !(value.kind === 'call' && value.isIndirect);
      if (!isMovable || !moveIntoUse(statement, target, laterStatements.slice(-MAX_DISTANCE).reverse()))
        laterStatements.push(statement);
    }
    block.statements = laterStatements.reverse();
  }
}

/**
 * Substitutes the value of `definition` for `variable` in one of `laterStatements`. Returns false if the move is
 * unsafe.
 */
function moveIntoUse(
  definition: Statement,
  variable: number,
  laterStatements: readonly Statement[],
): boolean {
  const effects = getEffects(definition.value);
  const operands = listUses(definition.value);
  const isUse = (node: Expression): boolean => node.kind === 'variable' && node.id === variable;
  const hasConflict = (node: Expression): boolean => {
    const otherEffects = getOwnEffects(node);
    return effects !== 0 && otherEffects !== 0 && ((effects | otherEffects) & EFFECTS.write) !== 0;
  };
  for (const statement of laterStatements) {
    const nodes = listNodes(statement.value);
    const useIndex = nodes.findIndex(isUse);
    if (nodes.slice(0, useIndex < 0 ? undefined : useIndex).some(hasConflict)) return false;
    if (useIndex >= 0) {
      const value = rewriteExpression(statement.value, (node) =>
        isUse(node) ? definition.value : simplifyNode(node),
      );
      if (countOperations(value) > MAX_OPERATION_COUNT) return false;
      statement.value = value;
      statement.addresses = [...definition.addresses, ...statement.addresses];
      return true;
    }
    if (listTargets(statement).some((target) => operands.includes(target))) return false;
  }
  return false;
}

function countOperations(expression: Expression): number {
  return listNodes(expression).filter((node) => 'operands' in node && getOperator(node) !== 'wrap').length;
}
