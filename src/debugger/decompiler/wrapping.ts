// Pass 9: shows wrapping only where it can happen. The operand of each `wrap` is rewritten as a sum of terms modulo 32768,
// in which adding 32767 is subtracting 1, multiplying by 32767 is negation, and inner wraps are redundant. The outer
// `wrap` is removed if the bounds of the sum are within 0 to 32767.
import { MAX_VALUE, MEMORY_SIZE } from '../../vm/words.ts';
import { computeBounds, type VariableBounds } from './intervals.ts';
import {
  createConstant,
  createOperation,
  EFFECTS,
  type Expression,
  findBaseLiteral,
  getConstant,
  getEffects,
  getOperands,
  getOperator,
  type Interval,
  type Literal,
  rewriteExpression,
} from './ir.ts';

/** Maximum distance below 32768 at which a constant is written as a negative number. */
const MAX_NEGATIVE_CONSTANT = 1024;
/** Exclusive upper bound on a product, so that a sum of products is exact in a double. */
const MAX_PRODUCT = 2 ** 48;

interface Term {
  readonly isNegative: boolean;
  readonly value: Expression;
}

/** Removes redundant wraps from `expression`, and records the `bounds` of each address, divisor and wrapped value. */
export function removeWrapping(expression: Expression, variables: VariableBounds): Expression {
  return rewriteExpression(expression, (node) => {
    if (node.kind !== 'operation') return node;
    const { operator, operands } = node;
    if (operator === 'wrap') {
      const sum = simplifyWrap(operands[0], variables);
      const bounds = computeBounds(sum, variables);
      return isInRange(bounds) ? sum : { ...createOperation('wrap', sum), bounds };
    }
    if (operator === '%') return { ...node, bounds: computeBounds(operands[1], variables) };
    if (operator === 'load' || operator === 'store')
      return { ...node, bounds: computeBounds(operands[0], variables) };
    return node;
  });
}

function isInRange([min, max]: Interval): boolean {
  return min >= 0 && max <= MAX_VALUE;
}

/** Returns the simplest expression that is congruent to `operand` modulo 32768. */
function simplifyWrap(operand: Expression, variables: VariableBounds): Expression {
  if (getOperator(operand) === '~') return operand;

  const terms: Term[] = [];
  const addends: Expression[] = [];
  let constant = 0;
  const addTerms = (value: Expression, isNegative: boolean): void => {
    const [left, right] = getOperands(value);
    const operator = getOperator(value);
    const sign = isNegative ? -1 : 1;
    if (value.kind === 'constant') {
      constant += sign * value.value;
      addends.push(value);
    } else if (operator === 'wrap') addTerms(left, isNegative);
    else if (operator === 'negate' || operator === '~') {
      addTerms(left, !isNegative);
      if (operator === '~') constant -= sign;
    } else if (operator === '+' || operator === '-') {
      addTerms(left, isNegative);
      addTerms(right, isNegative !== (operator === '-'));
    } else if (operator !== '*') terms.push({ isNegative, value });
    else if (getConstant(left) === MAX_VALUE) addTerms(right, !isNegative);
    else if (getConstant(right) === MAX_VALUE) addTerms(left, !isNegative);
    else terms.push({ isNegative, value: unwrapFactors(value, variables) });
  };
  addTerms(operand, false);
  constant &= MAX_VALUE;

  const sums = [constant, constant - MEMORY_SIZE].map((offset) =>
    createSum(terms, offset, findBaseLiteral(addends)),
  );
  return (
    sums.find((sum) => isInRange(computeBounds(sum, variables))) ??
    sums[Number(constant >= MEMORY_SIZE - MAX_NEGATIVE_CONSTANT)]
  );
}

function unwrapFactors(product: Expression, variables: VariableBounds): Expression {
  const factors = getOperands(product).map((factor) =>
    getOperator(factor) === 'wrap' ? getOperands(factor)[0] : factor,
  );
  const unwrappedProduct = createOperation('*', ...factors);
  return computeBounds(unwrappedProduct, variables).every((bound) => Math.abs(bound) < MAX_PRODUCT)
    ? unwrappedProduct
    : product;
}

function createSum(terms: readonly Term[], constant: number, literal?: Literal): Expression {
  const allTerms =
    constant === 0
      ? terms
      : [
          ...terms,
          {
            isNegative: constant < 0,
            value: createConstant(Math.abs(constant), constant > 0 ? literal : undefined),
          },
        ];
  // `b - a` is more readable than `-a + b`, but terms with side effects must keep their order.
  const canReorder = terms.every(({ value }) => !(getEffects(value) & EFFECTS.write));
  const firstIndex = canReorder
    ? Math.max(
        allTerms.findIndex(({ isNegative }) => !isNegative),
        0,
      )
    : 0;
  const firstTerm = allTerms[firstIndex];
  if (!firstTerm) return createConstant(0);
  return allTerms
    .toSpliced(firstIndex, 1)
    .reduce(
      (sum, { isNegative, value }) => createOperation(isNegative ? '-' : '+', sum, value),
      firstTerm.isNegative ? createOperation('negate', firstTerm.value) : firstTerm.value,
    );
}
