import { isEqual } from 'es-toolkit';
import { MAX_WORD } from '../../asm/encode.ts';
import { LAST_REGISTER } from '../../vm/words.ts';
import {
  BINARY_OPERATORS,
  type Expression,
  ExpressionError,
  isComparisonOperator,
  UNARY_OPERATORS,
} from './syntax.ts';

/** The state that an expression reads. `Machine` satisfies this interface. */
export interface Environment {
  /** The 32,768 words, followed by the eight registers. */
  readonly memory: Uint16Array;
  readonly pc: number;
  readonly old?: number;
  readonly new?: number;
}

/** Throws an `ExpressionError` on division by zero, or on a read outside memory. */
export function evaluateExpression(expression: Expression, environment: Environment): number {
  switch (expression.kind) {
    case 'number':
    case 'address':
      return expression.value;
    case 'register':
      return environment.memory[expression.value];
    case 'variable':
      return environment[expression.name] ?? 0;
    case 'memory': {
      const address = evaluateExpression(expression.operand, environment);
      if (address < 0 || address > LAST_REGISTER)
        throw new ExpressionError(`Address ${address} is outside memory`);
      return environment.memory[address];
    }
    case 'unary':
      return UNARY_OPERATORS[expression.operator](evaluateExpression(expression.operand, environment));
    case 'binary': {
      const { operator } = expression;
      const left = evaluateExpression(expression.left, environment);
      if (operator === (left === 0 ? '&&' : '||')) return Number(left !== 0);
      const right = evaluateExpression(expression.right, environment);
      if (right === 0 && (operator === '/' || operator === '%'))
        throw new ExpressionError('Division by zero');
      return Number(BINARY_OPERATORS[operator].apply(left, right)) | 0;
    }
  }
}

/** Like `evaluateExpression`, but returns the `ExpressionError`. */
export function tryEvaluateExpression(
  expression: Expression,
  environment: Environment,
): number | ExpressionError {
  try {
    return evaluateExpression(expression, environment);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}

/** Whether `expression` reads no machine state. */
export function isConstant(expression: Expression): boolean {
  if (expression.kind === 'binary') return isConstant(expression.left) && isConstant(expression.right);
  if (expression.kind === 'unary') return isConstant(expression.operand);
  return expression.kind === 'number' || expression.kind === 'address';
}

/** Returns the truth value of `condition` if it is provably independent of the machine state. */
export function findConstantTruthValue(condition: Expression): boolean | undefined {
  const evaluateConstant = (constant: Expression): number =>
    evaluateExpression(constant, { memory: new Uint16Array(), pc: 0 });
  if (isConstant(condition)) return evaluateConstant(condition) !== 0;
  if (condition.kind !== 'binary' || !isComparisonOperator(condition.operator)) return undefined;
  const { left, operator, right } = condition;
  const compare = (a: number, b: number): boolean => Boolean(BINARY_OPERATORS[operator].apply(a, b));
  if (isEqual(left, right)) return compare(0, 0);
  const [constant, otherOperand] = isConstant(left) ? [left, right] : [right, left];
  if (!isConstant(constant) || otherOperand.kind === 'binary' || otherOperand.kind === 'unary')
    return undefined;
  // `otherOperand` is a word, so testing 0, `MAX_WORD` and the constant covers every result.
  const value = evaluateConstant(constant);
  const results = new Set(
    [0, MAX_WORD, value & MAX_WORD].map((word) =>
      constant === left ? compare(value, word) : compare(word, value),
    ),
  );
  return results.size === 1 ? results.has(true) : undefined;
}
