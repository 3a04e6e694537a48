// ALU operations on linear expressions. Each returns an exact result, or the index of a digit that must be assigned
// first.

import type { Operator } from '../program.ts';
import { floorDivide } from './integer-math.ts';
import {
  addConstant,
  addExpressions,
  createConstantExpression,
  createExpression,
  isConstant,
  type LinearExpression,
  ONE,
  scaleExpression,
  subtractExpressions,
  type Term,
  ZERO,
} from './linear-expression.ts';

/** The result, 'crash' if the operation crashes for all digits, or the index of a digit that must be assigned first. */
export type SymbolicResult = LinearExpression | 'crash' | number;

/** The equation d[laterDigit] = d[earlierDigit] + difference. */
export interface DigitConstraint {
  readonly earlierDigit: number;
  readonly laterDigit: number;
  readonly difference: number;
}

/** Returns the first of `constraints` that involves `digit`. */
export function findConstraint(
  constraints: readonly DigitConstraint[],
  digit: number,
): DigitConstraint | undefined {
  return constraints.find(({ earlierDigit, laterDigit }) => digit === earlierDigit || digit === laterDigit);
}

export function isConstraintViolated(
  { earlierDigit, laterDigit, difference }: DigitConstraint,
  digits: readonly number[],
): boolean {
  return digits[laterDigit] !== digits[earlierDigit] + difference;
}

export function applySymbolicOperator(
  op: Operator,
  a: LinearExpression,
  b: LinearExpression,
): SymbolicResult {
  switch (op) {
    case 'add':
      return addExpressions(a, b);
    case 'mul':
      if (b === ONE) return a;
      if (b === ZERO) return ZERO;
      if (isConstant(b)) return scaleExpression(a, b.constant);
      if (isConstant(a)) return scaleExpression(b, a.constant);
      return getFirstDigit(b.terms.length < a.terms.length ? b : a);
    case 'div':
      if (b === ONE) return a;
      return checkCrash(op, a, b) ?? (isConstant(b) ? divideExpression(a, b.constant) : getFirstDigit(b));
    case 'mod':
      return checkCrash(op, a, b) ?? (isConstant(b) ? computeRemainder(a, b.constant) : getFirstDigit(b));
    case 'eql': {
      if (isConstant(a) && isConstant(b)) return a.constant === b.constant ? ONE : ZERO;
      if (a.high < b.low || b.high < a.low) return ZERO;
      const delta = subtractExpressions(a, b);
      if (delta.low > 0n || delta.high < 0n) return ZERO;
      return isConstant(delta) ? ONE : findDominantDigit(delta.terms);
    }
  }
}

/** Returns undefined if `op` cannot crash, 'crash' if it always does, and otherwise a digit to assign first. */
export function checkCrash(
  op: Operator,
  a: LinearExpression,
  b: LinearExpression,
): SymbolicResult | undefined {
  if (op === 'div' && b.low <= 0n && b.high >= 0n) return isConstant(b) ? 'crash' : getFirstDigit(b);
  if (op !== 'mod') return undefined;
  if (a.high < 0n || b.high <= 0n) return 'crash';
  if (b.low <= 0n) return getFirstDigit(b);
  return a.low < 0n ? getFirstDigit(a) : undefined;
}

/** Returns the constraint equivalent to `a = b`, if there is one. */
export function deriveConstraint(a: LinearExpression, b: LinearExpression): DigitConstraint | undefined {
  const { terms, constant } = subtractExpressions(a, b);
  if (terms.length !== 2) return undefined;
  const [earlierTerm, laterTerm] = terms;
  if (earlierTerm.factor !== -laterTerm.factor || constant % earlierTerm.factor !== 0n) return undefined;
  return {
    earlierDigit: earlierTerm.digit,
    laterDigit: laterTerm.digit,
    difference: Number(constant / earlierTerm.factor),
  };
}

/** Returns the canonical non-negative expression that is congruent to `expression` modulo `modulus`. */
export function reduceModulo(expression: LinearExpression, modulus: bigint): LinearExpression {
  const { terms, constant } = expression;
  const computeResidue = (value: bigint): bigint => value - floorDivide(value, modulus) * modulus;
  if (terms.every(({ factor }) => factor > 0n && factor < modulus))
    return addConstant(expression, computeResidue(constant) - constant);
  const reducedTerms = terms.map(({ digit, factor }) => ({ digit, factor: computeResidue(factor) }));
  return createExpression(
    reducedTerms.filter(({ factor }) => factor !== 0n),
    computeResidue(constant),
  );
}

function divideExpression(a: LinearExpression, divisor: bigint): LinearExpression | number {
  if (divisor === 1n) return a;
  if (isConstant(a)) return createConstantExpression(a.constant / divisor);
  // Truncation is symmetric about zero.
  if (divisor < 0n) return divideExpression(scaleExpression(a, -1n), -divisor);
  if (a.low < 0n && a.high <= 0n) {
    const negatedQuotient = divideExpression(scaleExpression(a, -1n), divisor);
    return typeof negatedQuotient === 'number' ? negatedQuotient : scaleExpression(negatedQuotient, -1n);
  }
  const { rest, carry } = splitByDivisor(a, divisor);
  if (a.low < 0n && !(isConstant(rest) && rest.constant % divisor === 0n)) return getFirstDigit(a);
  if (carry === undefined) return getFirstDigit(rest);
  const divisibleTerms = a.terms.filter((term) => !rest.terms.includes(term));
  return createExpression(
    divisibleTerms.map(({ digit, factor }) => ({ digit, factor: factor / divisor })),
    carry,
  );
}

function computeRemainder(a: LinearExpression, modulus: bigint): LinearExpression | number {
  if (isConstant(a)) return createConstantExpression(a.constant % modulus);
  const { rest, carry } = splitByDivisor(a, modulus);
  return carry === undefined ? getFirstDigit(rest) : addConstant(rest, -carry * modulus);
}

/**
 * Removes the terms whose factor is a multiple of `divisor`. `carry` is the quotient of `rest`, if it is the same for
 * all digits. For 26·d1 + d2 + 30 and 26, `rest` is d2 + 30, in the range 31..39, so `carry` is 1.
 */
function splitByDivisor(
  expression: LinearExpression,
  divisor: bigint,
): { rest: LinearExpression; carry: bigint | undefined } {
  const terms = expression.terms.filter(({ factor }) => factor % divisor !== 0n);
  const rest =
    terms.length === expression.terms.length ? expression : createExpression(terms, expression.constant);
  const carry = floorDivide(rest.low, divisor);
  return { rest, carry: carry === floorDivide(rest.high, divisor) ? carry : undefined };
}

/**
 * Returns the digit with the largest absolute factor. Assigning it narrows the range most, which decides a comparison
 * earliest.
 */
export function findDominantDigit(terms: readonly Term[]): number {
  const getMagnitude = ({ factor }: Term): bigint => (factor < 0n ? -factor : factor);
  return terms.reduce((dominantTerm, term) =>
    getMagnitude(term) > getMagnitude(dominantTerm) ? term : dominantTerm,
  ).digit;
}

function getFirstDigit({ terms }: LinearExpression): number {
  return terms[0].digit;
}
