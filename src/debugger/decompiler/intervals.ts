// Pass 8: interval analysis. A forward data-flow analysis finds bounds for each variable, and narrows them on each side
// of a comparison. Bounds that grow in a loop are widened to the range of a word, so that it terminates.
import { MAX_VALUE, MEMORY_SIZE } from '../../vm/words.ts';
import {
  type Block,
  type Expression,
  getOperands,
  getOperator,
  getRequired,
  getTerminator,
  type Interval,
  type Operator,
  runWorklist,
  type Statement,
} from './ir.ts';
import { MIRRORED_OPERATORS, negateCondition } from './simplify.ts';
import { findLiveVariables } from './variables.ts';

export type VariableBounds = ReadonlyMap<number, Interval>;

const NARROW_BOUNDS: Interval = [0, MAX_VALUE];
const WIDE_BOUNDS: Interval = [0, 0xffff];

const getRegisterBounds = (wideMask: number, register: number): Interval =>
  wideMask & (1 << register) ? WIDE_BOUNDS : NARROW_BOUNDS;

export function computeBounds(expression: Expression, variables: VariableBounds): Interval {
  if (expression.kind === 'constant') return [expression.value, expression.value];
  if (expression.kind === 'variable') return variables.get(expression.id) ?? WIDE_BOUNDS;
  if (expression.kind === 'call') return getRegisterBounds(expression.wideResults, expression.results[0]);
  const { operator, operands } = expression;
  if (operator === 'toInteger') return [0, 1];
  if (operator === 'stackSize') return [0, Number.MAX_SAFE_INTEGER];
  if (operator === 'input') return [0, 255];
  if (operator === 'load' || operands.length === 0) return WIDE_BOUNDS;
  const [[minA, maxA], [minB, maxB] = WIDE_BOUNDS] = operands.map((operand) =>
    computeBounds(operand, variables),
  );
  switch (operator) {
    case '+':
      return [minA + minB, maxA + maxB];
    case '-':
      return [minA - maxB, maxA - minB];
    case 'negate':
      return [-maxA, -minA];
    case '~':
      return [-maxA - 1, -minA - 1];
    case '*': {
      const products = [minA * minB, minA * maxB, maxA * minB, maxA * maxB];
      return [Math.min(...products), Math.max(...products)];
    }
    case '%':
      return [0, Math.min(maxA, Math.max(maxB - 1, 0))];
    case '&':
      return [0, Math.min(maxA, maxB)];
    case '|':
    case '^':
      return [0, 2 ** (32 - Math.clz32(maxA | maxB)) - 1];
    case 'wrap': {
      const offset = Math.floor(minA / MEMORY_SIZE) * MEMORY_SIZE;
      return maxA - offset <= MAX_VALUE ? [minA - offset, maxA - offset] : NARROW_BOUNDS;
    }
    default:
      return WIDE_BOUNDS;
  }
}

/**
 * Calls `onStatement` once for each statement, with the bounds that hold before it. `wideParameters` has a bit for each
 * register in `parameters` that can exceed 32767.
 */
export function visitWithBounds(
  blocks: readonly Block[],
  parameters: readonly number[],
  wideParameters: number,
  onStatement: (statement: Statement, variables: VariableBounds) => void,
): void {
  const liveness = findLiveVariables(blocks);
  const indexes = new Map(blocks.map((block, index) => [block, index]));
  const entryBounds = new Map<Block, VariableBounds>([[blocks[0], new Map()]]);
  const scanBlock = (block: Block, visit?: typeof onStatement): VariableBounds => {
    const variables = new Map(entryBounds.get(block));
    for (const statement of block.statements) {
      const { targets, value } = statement;
      visit?.(statement, variables);
      targets.forEach((target, index) => {
        if (target === undefined) return;
        if (value.kind === 'call')
          variables.set(target, getRegisterBounds(value.wideResults, value.results[index]));
        else if (getOperator(value) === 'parameters')
          variables.set(target, getRegisterBounds(wideParameters, parameters[index]));
        else variables.set(target, computeBounds(value, variables));
      });
    }
    return variables;
  };

  runWorklist([blocks[0]], (block, enqueue) => {
    const exitBounds = scanBlock(block);
    const { value: terminator } = getTerminator(block);
    block.successors.forEach((successor, index) => {
      const [condition] = getOperator(terminator) === 'branch' ? getOperands(terminator) : [];
      const bounds = condition
        ? assumeCondition(index === 0 ? condition : negateCondition(condition), exitBounds)
        : exitBounds;
      if (!bounds) return;
      const previousBounds = entryBounds.get(successor);
      const isBackEdge = getRequired(indexes, successor) <= getRequired(indexes, block);
      const joinedBounds = new Map<number, Interval>();
      let hasChanged = !previousBounds;
      for (const id of getRequired(liveness, successor)) {
        let [min, max] = bounds.get(id) ?? WIDE_BOUNDS;
        const [oldMin, oldMax] = previousBounds?.get(id) ?? [min, max];
        if (isBackEdge) {
          if (min < oldMin) min = Math.min(min, 1);
          if (max > oldMax) [, max] = max > MAX_VALUE ? WIDE_BOUNDS : NARROW_BOUNDS;
        }
        hasChanged ||= min < oldMin || max > oldMax;
        joinedBounds.set(id, [Math.min(min, oldMin), Math.max(max, oldMax)]);
      }
      if (!hasChanged) return;
      entryBounds.set(successor, joinedBounds);
      enqueue(successor);
    });
  });
  for (const block of blocks) scanBlock(block, onStatement);
}

/** Returns `variables` narrowed by assuming `condition`, or undefined if `condition` is unsatisfiable. */
function assumeCondition(condition: Expression, variables: VariableBounds): VariableBounds | undefined {
  const narrowedBounds = new Map(variables);
  const narrowVariable = (
    subject: Expression,
    operator: Operator | undefined,
    otherOperand: Expression,
  ): void => {
    if (subject.kind !== 'variable') return;
    let [min, max] = computeBounds(subject, variables);
    const [otherMin, otherMax] = computeBounds(otherOperand, variables);
    if (operator === '===' || operator === '>=' || operator === '>')
      min = Math.max(min, otherMin + Number(operator === '>'));
    if (operator === '===' || operator === '<=' || operator === '<')
      max = Math.min(max, otherMax - Number(operator === '<'));
    if (operator === '!==' && otherMin === otherMax)
      [min, max] = [min + Number(min === otherMin), max - Number(max === otherMin)];
    narrowedBounds.set(subject.id, [min, max]);
  };
  if (condition.kind === 'operation' && condition.operands.length === 2) {
    const {
      operator,
      operands: [left, right],
    } = condition;
    narrowVariable(left, operator, right);
    narrowVariable(right, MIRRORED_OPERATORS[operator], left);
  }
  return [...narrowedBounds.values()].every(([min, max]) => min <= max) ? narrowedBounds : undefined;
}
