import { isTooLarge } from '../limits.ts';
import type { Operator, Program } from '../program.ts';
import { applySymbolicOperator, type DigitConstraint, deriveConstraint } from '../solver/algebra.ts';
import {
  createConstantExpression,
  createDigitExpression,
  type LinearExpression,
  ONE,
  ZERO,
} from '../solver/linear-expression.ts';
import { computeResultRange, createRange, isSingleValue, type Range } from '../solver/range.ts';
import { isSameConstraint } from '../solver/solution-set.ts';

/** A linear expression if the value has one, otherwise a range. */
export type SymbolicValue = LinearExpression | Range;

export interface TraceStep {
  /** The register values after the instruction. */
  readonly registers: readonly SymbolicValue[];
  /** The constraint that was assumed in order to decide a comparison. */
  readonly assumedConstraint?: DigitConstraint;
  /** The instruction crashes for every input, so this is the last step. */
  readonly crashes?: boolean;
}

/**
 * Executes `program` with symbolic digits, assuming that `constraints` hold, and yields the registers after each
 * instruction.
 */
export function* traceSymbolically(
  program: Program,
  constraints: readonly DigitConstraint[],
): Generator<TraceStep> {
  let registers: readonly SymbolicValue[] = [ZERO, ZERO, ZERO, ZERO];
  let digit = 0;
  for (const instruction of program) {
    if (instruction.op === 'inp') {
      registers = registers.with(instruction.target, createDigitExpression(digit++));
      yield { registers };
      continue;
    }
    const { op, target, source } = instruction;
    const a = registers[target];
    const b = typeof source === 'bigint' ? createConstantExpression(source) : registers[source];
    const constraint =
      op === 'eql' && isLinearExpression(a) && isLinearExpression(b) ? deriveConstraint(a, b) : undefined;
    const assumedConstraint =
      constraint && constraints.find((candidate) => isSameConstraint(candidate, constraint));
    const result = assumedConstraint ? ONE : evaluateOperation(op, a, b);
    if (result === 'crash') return yield { registers, crashes: true };
    registers = registers.with(target, result);
    yield { registers, assumedConstraint };
  }
}

export function isLinearExpression(value: SymbolicValue): value is LinearExpression {
  return 'terms' in value;
}

/**
 * Splits `expression` into its digits in `base`, most significant first: 26·d1 + d2 + 190 is [d1+7, d2+8] in base 26.
 * `isTruncated` is true if there are more than `maxElements`. Returns undefined if an element might carry into the
 * next.
 */
export function splitByBase(
  expression: LinearExpression,
  base: bigint,
  maxElements: number,
): { elements: LinearExpression[]; isTruncated: boolean } | undefined {
  const elements: LinearExpression[] = [];
  let remainingExpression = expression;
  while (remainingExpression.high !== 0n && elements.length < maxElements) {
    const [remainder, quotient] = [
      applySymbolicOperator('mod', remainingExpression, createConstantExpression(base)),
      applySymbolicOperator('div', remainingExpression, createConstantExpression(base)),
    ];
    if (typeof remainder !== 'object' || typeof quotient !== 'object') return undefined;
    elements.unshift(remainder);
    remainingExpression = quotient;
  }
  return remainingExpression.low < 0n
    ? undefined
    : { elements, isTruncated: remainingExpression.high !== 0n };
}

function evaluateOperation(op: Operator, a: SymbolicValue, b: SymbolicValue): SymbolicValue | 'crash' {
  if (isLinearExpression(a) && isLinearExpression(b)) {
    const result = applySymbolicOperator(op, a, b);
    if (result === 'crash') return result;
    if (typeof result !== 'number' && !isTooLarge(result.low) && !isTooLarge(result.high)) return result;
  }
  const range = computeResultRange(op, toRange(a), toRange(b));
  return isSingleValue(range) ? createConstantExpression(BigInt(range.low)) : range;
}

function toRange(value: SymbolicValue): Range {
  return isLinearExpression(value) ? createRange(Number(value.low), Number(value.high)) : value;
}
