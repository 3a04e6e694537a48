// Precedence-climbing parser for debugger expressions. Numbers, characters and names are read as in the assembler.
import { parseFactor } from '../../asm/operands.ts';
import type { SymbolResolver } from '../../asm/symbol-table.ts';
import { createUnexpectedTokenError, type Token, tokenizeLine } from '../../asm/tokens.ts';
import { MEMORY_SIZE, parseRegister } from '../../vm/words.ts';
import {
  BINARY_OPERATORS,
  type BinaryOperator,
  type Expression,
  ExpressionError,
  isComparisonOperator,
  type VariableName,
} from './syntax.ts';

/** Bounds the recursion depth of every function that visits an expression. */
const MAX_TOKENS = 200;
const MAX_INTEGER = 2 ** 31 - 1;

export interface ExpressionScope {
  readonly resolveSymbol: SymbolResolver;
  /** The variables that have a value where the expression is evaluated. A symbol shadows a variable. */
  readonly variables: readonly VariableName[];
}

/** Throws an `ExpressionError`, or an `AssemblyError` for an invalid token. */
export function parseExpression(text: string, scope: ExpressionScope): Expression {
  const tokens = tokenizeExpression(text);
  if (tokens.length > MAX_TOKENS)
    throw new ExpressionError(`The expression has ${tokens.length} tokens; the maximum is ${MAX_TOKENS}`);
  const parser = new ExpressionParser(tokens, scope);
  const expression = parser.parseBinary(0);
  if (tokens.length > 0) throw new ExpressionError(`Expected an operator, not "${tokens[0].text}"`);
  return expression;
}

/** Joins two-character operators, and drops the `$` of gdb's `$r0` and `$pc`. */
function tokenizeExpression(text: string): Token[] {
  const tokens: Token[] = [];
  for (const token of tokenizeLine(text)) {
    const previousText = token.hasLeadingSpace ? undefined : tokens.at(-1)?.text;
    const joinedText = previousText && previousText + token.text;
    if (joinedText && isBinaryOperator(joinedText)) tokens.splice(-1, 1, { ...token, text: joinedText });
    else if (joinedText && /^\$(r[0-7]|pc)$/i.test(joinedText)) tokens.splice(-1, 1, token);
    else tokens.push(token);
  }
  return tokens;
}

function isBinaryOperator(text: string): text is BinaryOperator {
  return Object.hasOwn(BINARY_OPERATORS, text);
}

class ExpressionParser {
  /** Parsing removes tokens from the start of `tokens`. */
  constructor(
    private readonly tokens: Token[],
    private readonly scope: ExpressionScope,
  ) {}

  /** Parses operands joined by operators whose precedence exceeds `outerPrecedence`. */
  parseBinary(outerPrecedence: number): Expression {
    let left = this.parseUnary();
    for (;;) {
      const operator = this.tokens.at(0)?.text ?? '';
      if (!isBinaryOperator(operator) || BINARY_OPERATORS[operator].precedence <= outerPrecedence)
        return left;
      this.tokens.shift();
      const right = this.parseBinary(BINARY_OPERATORS[operator].precedence);
      left = isComparisonOperator(operator)
        ? { kind: 'binary', operator, left: wrapNegative(left, right), right: wrapNegative(right, left) }
        : { kind: 'binary', operator, left, right };
    }
  }

  private parseUnary(): Expression {
    const token = this.tokens.shift();
    if (!token) throw new ExpressionError('Expected a value at the end of the expression');
    const { text } = token;
    switch (text) {
      case '(':
        return this.parseEnclosed(')');
      case '[':
        return createMemoryRead(this.parseEnclosed(']'));
      case '*':
        return createMemoryRead(this.parseUnary());
      case '+':
        return this.parseUnary();
      case '&': {
        const operand = this.parseUnary();
        if (operand.kind !== 'address') throw new ExpressionError('The operand of & must be a label');
        return operand;
      }
      case '-':
      case '!':
      case '~':
        return { kind: 'unary', operator: text, operand: this.parseUnary() };
      default:
        return this.parsePrimary(token);
    }
  }

  private parseEnclosed(closingText: string): Expression {
    const expression = this.parseBinary(0);
    if (this.tokens.shift()?.text !== closingText)
      throw new ExpressionError(`The closing ${closingText} is missing`);
    return expression;
  }

  private parsePrimary(token: Token): Expression {
    const register = parseRegister(token.text);
    if (register !== undefined) return { kind: 'register', value: register };
    if (token.text === '$') throw new ExpressionError('The only $ variables are $r0 to $r7 and $pc');
    if (token.kind === 'string') throw createUnexpectedTokenError(token);
    const term = parseFactor(token);
    if (typeof term === 'number') {
      if (term > MAX_INTEGER) throw new ExpressionError(`${token.text} is above the maximum, ${MAX_INTEGER}`);
      return { kind: 'number', value: term };
    }
    const address = this.scope.resolveSymbol(term);
    if (address !== undefined) return { kind: 'address', value: address };
    const name = this.scope.variables.find((variable) => variable === term.toLowerCase());
    if (name) return { kind: 'variable', name };
    throw new ExpressionError(`"${term}" is not a label or a number (decimal, or hex after 0x)`);
  }
}

/** A literal `operand` becomes an address, so that it follows its line when the source is edited. */
function createMemoryRead(operand: Expression): Expression {
  const isAddress = operand.kind === 'number' && operand.value < MEMORY_SIZE;
  return { kind: 'memory', operand: isAddress ? { ...operand, kind: 'address' } : operand };
}

/**
 * Converts a negative literal to a word if it is compared with one, so that `r0 == -1` is true for 32767. C converts
 * a signed operand in the same way when the other is unsigned.
 */
function wrapNegative(expression: Expression, otherOperand: Expression): Expression {
  const isWord = ['register', 'memory', 'variable'].includes(otherOperand.kind);
  if (!isWord || expression.kind !== 'unary' || expression.operator !== '-') return expression;
  const { operand } = expression;
  return operand.kind === 'number' && operand.value <= MEMORY_SIZE
    ? { kind: 'number', value: (MEMORY_SIZE - operand.value) % MEMORY_SIZE }
    : expression;
}
