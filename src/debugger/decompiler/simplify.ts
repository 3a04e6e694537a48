// Rewrites that hold for all operand values: constant folding, conditions, runs of output, and exclusive or, for which the
// machine has no instruction.
import { MAX_VALUE } from '../../vm/words.ts';
import {
  type Block,
  createConstant,
  createOperation,
  type Expression,
  findBaseLiteral,
  getConstant,
  getEffects,
  getOperands,
  getOperator,
  isSameExpression,
  type Operator,
  type Statement,
} from './ir.ts';

const FOLD_FUNCTIONS: Partial<Record<Operator, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '*': (a, b) => a * b,
  '%': (a, b) => a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '~': (a) => ~a,
  wrap: (a) => a & MAX_VALUE,
};

// biome-ignore format: a table
const NEGATED_OPERATORS: Partial<Record<Operator, Operator>> = {
  '===': '!==', '<': '>=', '>': '<=', '&&': '||',
  '!==': '===', '>=': '<', '<=': '>', '||': '&&',
};

/** Maps each comparison operator to the equivalent operator for swapped operands. */
// biome-ignore format: a table
export const MIRRORED_OPERATORS: Partial<Record<Operator, Operator>> = {
  '===': '===', '<': '>', '>': '<',
  '!==': '!==', '<=': '>=', '>=': '<=',
};

export function negateCondition(condition: Expression): Expression {
  const operator = condition.kind === 'operation' && NEGATED_OPERATORS[condition.operator];
  if (!operator) throw new Error(`Cannot negate the operator ${getOperator(condition)}.`);
  const isLogical = operator === '&&' || operator === '||';
  return createOperation(
    operator,
    ...getOperands(condition).map((operand) => (isLogical ? negateCondition(operand) : operand)),
  );
}

/** Simplifies `node`, whose operands are already simplified. */
export function simplifyNode(node: Expression): Expression {
  if (node.kind !== 'operation') return node;
  const { operator, operands } = node;
  const [left, right] = operands;
  const fold = FOLD_FUNCTIONS[operator];
  if (fold && operands.every(({ kind }) => kind === 'constant')) {
    const [a, b] = operands.map((operand) => getConstant(operand) ?? 0);
    const value = fold(a, b);
    if (!Number.isNaN(value))
      return createConstant(
        value,
        operator === '+' || operator === 'wrap' ? findBaseLiteral(operands) : undefined,
      );
  }
  const mirroredOperator = MIRRORED_OPERATORS[operator];
  if (mirroredOperator && left.kind === 'constant' && right.kind !== 'constant')
    return simplifyNode(createOperation(mirroredOperator, right, left));
  if (
    (operator === '===' || operator === '!==') &&
    getOperator(left) === 'toInteger' &&
    getConstant(right) === 0
  ) {
    const [condition] = getOperands(left);
    return operator === '!==' ? condition : negateCondition(condition);
  }
  return (operator === '&' && (matchExclusiveOr(left, right) ?? matchExclusiveOr(right, left))) || node;
}

/** Replaces each run of statements that print constants with one that prints a string. */
export function joinOutput(block: Block): void {
  const statements: Statement[] = [];
  let outputStatements: Statement[] = [];
  // The terminator ends the last run.
  for (const statement of block.statements) {
    if (getOutputText(statement) !== undefined) {
      outputStatements.push(statement);
      continue;
    }
    if (outputStatements.length > 0) {
      const value = { ...createOperation('output'), text: outputStatements.map(getOutputText).join('') };
      statements.push({
        targets: [],
        value,
        addresses: outputStatements.flatMap(({ addresses }) => addresses),
      });
      outputStatements = [];
    }
    statements.push(statement);
  }
  block.statements = statements;
}

function getOutputText({ value }: Statement): string | undefined {
  if (value.kind !== 'operation' || value.operator !== 'output') return undefined;
  const [operand] = value.operands;
  return operand?.kind === 'constant' ? String.fromCharCode(operand.value & 0xff) : value.text;
}

/** Matches `(a | b) & ~(a & b)`. */
function matchExclusiveOr(union: Expression, complement: Expression): Expression | undefined {
  if (getOperator(union) !== '|' || getEffects(union) !== 0) return undefined;
  const [a, b] = getOperands(union);
  const isComplement = (...operands: Expression[]): boolean =>
    isSameExpression(
      complement,
      createOperation('wrap', createOperation('~', createOperation('&', ...operands))),
    );
  return isComplement(a, b) || isComplement(b, a)
    ? createOperation('wrap', createOperation('^', a, b))
    : undefined;
}
