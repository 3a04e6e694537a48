import { formatRegister } from '../../vm/words.ts';
import { BINARY_OPERATORS, type Expression } from './syntax.ts';

export interface ExpressionNotation {
  getLabel(address: number): string | undefined;
  formatNumber(value: number): string;
}

/** Formats `expression` with the fewest parentheses that preserve its structure. */
export function formatExpression(expression: Expression, notation: ExpressionNotation): string {
  const formatOperand = (operand: Expression, minPrecedence: number): string => {
    const text = formatExpression(operand, notation);
    return operand.kind === 'binary' && BINARY_OPERATORS[operand.operator].precedence < minPrecedence
      ? `(${text})`
      : text;
  };
  switch (expression.kind) {
    case 'number':
      return notation.formatNumber(expression.value);
    case 'address':
      return notation.getLabel(expression.value) ?? notation.formatNumber(expression.value);
    case 'register':
      return formatRegister(expression.value);
    case 'variable':
      return expression.name;
    case 'memory':
      return `[${formatOperand(expression.operand, 0)}]`;
    case 'unary':
      return expression.operator + formatOperand(expression.operand, Infinity);
    case 'binary': {
      const { left, operator, right } = expression;
      const { precedence } = BINARY_OPERATORS[operator];
      return `${formatOperand(left, precedence)} ${operator} ${formatOperand(right, precedence + 1)}`;
    }
  }
}
