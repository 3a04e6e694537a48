// The syntax tree of a debugger expression. Operators, precedence and 32-bit integer arithmetic are those of C, as in
// gdb. The tree is stored in saves, so its keys are part of the file format.
import * as z from 'zod/mini';
import { isRegister, LAST_REGISTER } from '../../vm/words.ts';

export class ExpressionError extends Error {}

export const UNARY_OPERATORS = {
  '-': (a: number): number => -a | 0,
  '!': (a: number): number => Number(a === 0),
  '~': (a: number): number => ~a,
};

interface BinaryOperatorDefinition {
  /** A higher value binds more tightly. All operators are left-associative. */
  readonly precedence: number;
  apply(a: number, b: number): number | boolean;
}

// biome-ignore format: a table
export const BINARY_OPERATORS = {
  '||': { precedence: 1,  apply: (a, b) => a !== 0 || b !== 0 },
  '&&': { precedence: 2,  apply: (a, b) => a !== 0 && b !== 0 },
  '|':  { precedence: 3,  apply: (a, b) => a | b },
  '^':  { precedence: 4,  apply: (a, b) => a ^ b },
  '&':  { precedence: 5,  apply: (a, b) => a & b },
  '=':  { precedence: 6,  apply: (a, b) => a === b },
  '==': { precedence: 6,  apply: (a, b) => a === b },
  '!=': { precedence: 6,  apply: (a, b) => a !== b },
  '<':  { precedence: 7,  apply: (a, b) => a < b },
  '<=': { precedence: 7,  apply: (a, b) => a <= b },
  '>':  { precedence: 7,  apply: (a, b) => a > b },
  '>=': { precedence: 7,  apply: (a, b) => a >= b },
  '<<': { precedence: 8,  apply: (a, b) => (b >>> 5 ? 0 : a << b) },
  '>>': { precedence: 8,  apply: (a, b) => (b >>> 5 ? 0 : a >> b) },
  '+':  { precedence: 9,  apply: (a, b) => a + b },
  '-':  { precedence: 9,  apply: (a, b) => a - b },
  '*':  { precedence: 10, apply: (a, b) => Math.imul(a, b) },
  '/':  { precedence: 10, apply: (a, b) => a / b },
  '%':  { precedence: 10, apply: (a, b) => a % b },
} satisfies Record<string, BinaryOperatorDefinition>;

export type UnaryOperator = keyof typeof UNARY_OPERATORS;
export type BinaryOperator = keyof typeof BINARY_OPERATORS;

const COMPARISON_OPERATORS = ['=', '==', '!=', '<', '<=', '>', '>='] as const;

export function isComparisonOperator(operator: BinaryOperator): boolean {
  return (COMPARISON_OPERATORS as readonly string[]).includes(operator);
}

/** `old` and `new` are the value of a watched word before and after an access. */
const VARIABLE_NAMES = ['pc', 'old', 'new'] as const;

export type VariableName = (typeof VARIABLE_NAMES)[number];

export type Expression =
  /** `value` is the resolved label for an `address`, and the operand word for a `register`. */
  | { readonly kind: 'number' | 'address' | 'register'; readonly value: number }
  | { readonly kind: 'variable'; readonly name: VariableName }
  | { readonly kind: 'memory'; readonly operand: Expression }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Expression }
  | BinaryExpression;

export interface BinaryExpression {
  readonly kind: 'binary';
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

const wordSchema = z.int().check(z.gte(0), z.lte(LAST_REGISTER));

export const expressionSchema: z.ZodMiniType<Expression> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('number'), value: z.int32() }),
    z.object({ kind: z.literal(['address', 'register']), value: wordSchema }),
    z.object({ kind: z.literal('variable'), name: z.enum(VARIABLE_NAMES) }),
    z.object({ kind: z.literal('memory'), operand: expressionSchema }),
    z.object({
      kind: z.literal('unary'),
      operator: z.enum(Object.keys(UNARY_OPERATORS) as UnaryOperator[]),
      operand: expressionSchema,
    }),
    z.object({
      kind: z.literal('binary'),
      operator: z.enum(Object.keys(BINARY_OPERATORS) as BinaryOperator[]),
      left: expressionSchema,
      right: expressionSchema,
    }),
  ]),
);

/** An operand word, or `{at}` for the memory word that the operand `at` points to. */
const comparandSchema = z.pipe(
  z.union([wordSchema, z.object({ at: wordSchema })]),
  z.transform((comparand): Expression => {
    if (typeof comparand === 'number')
      return { kind: isRegister(comparand) ? 'register' : 'number', value: comparand };
    const { at } = comparand;
    return { kind: 'memory', operand: { kind: isRegister(at) ? 'register' : 'address', value: at } };
  }),
);

/** Converts the single comparison that earlier releases saved as a condition. */
export const comparisonSchema = z.pipe(
  z.object({ left: comparandSchema, comparison: z.enum(COMPARISON_OPERATORS), right: comparandSchema }),
  z.transform(
    ({ left, comparison, right }): Expression => ({ kind: 'binary', operator: comparison, left, right }),
  ),
);
