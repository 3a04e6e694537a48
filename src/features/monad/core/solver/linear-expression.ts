/** `factor` times the digit at the zero-based index `digit`. Higher indices are quotients (path-condition.ts). */
export interface Term {
  readonly digit: number;
  readonly factor: bigint;
}

/** A linear expression over unassigned digits, such as 26·d1 + d2 + 190, with its exact bounds `low` and `high`. */
export interface LinearExpression {
  /** Sorted by `digit`. No term has a factor of 0. */
  readonly terms: readonly Term[];
  readonly constant: bigint;
  readonly low: bigint;
  readonly high: bigint;
}

const NO_TERMS: readonly Term[] = [];
const EXACT_DIGITS = [0n, 1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n, 9n];

export function createConstantExpression(constant: bigint): LinearExpression {
  return { terms: NO_TERMS, constant, low: constant, high: constant };
}

export const ZERO = createConstantExpression(0n);
export const ONE = createConstantExpression(1n);

export function createDigitExpression(digit: number): LinearExpression {
  return { terms: [{ digit, factor: 1n }], constant: 0n, low: 1n, high: 9n };
}

export function createExpression(terms: readonly Term[], constant: bigint): LinearExpression {
  let positiveFactorSum = 0n;
  let negativeFactorSum = 0n;
  for (const { factor } of terms) {
    if (factor > 0n) positiveFactorSum += factor;
    else negativeFactorSum += factor;
  }
  return {
    terms,
    constant,
    low: constant + positiveFactorSum + 9n * negativeFactorSum,
    high: constant + 9n * positiveFactorSum + negativeFactorSum,
  };
}

export function isConstant(expression: LinearExpression): boolean {
  return expression.terms.length === 0;
}

export function addConstant(expression: LinearExpression, addend: bigint): LinearExpression {
  if (addend === 0n) return expression;
  if (isConstant(expression)) return createConstantExpression(expression.constant + addend);
  return {
    terms: expression.terms,
    constant: expression.constant + addend,
    low: expression.low + addend,
    high: expression.high + addend,
  };
}

export function scaleExpression(expression: LinearExpression, multiplier: bigint): LinearExpression {
  if (multiplier === 1n) return expression;
  if (multiplier === 0n) return ZERO;
  if (isConstant(expression)) return createConstantExpression(expression.constant * multiplier);
  const terms = expression.terms.map(({ digit, factor }) => ({ digit, factor: factor * multiplier }));
  const [low, high] = multiplier > 0n ? [expression.low, expression.high] : [expression.high, expression.low];
  return {
    terms,
    constant: expression.constant * multiplier,
    low: low * multiplier,
    high: high * multiplier,
  };
}

export function addExpressions(a: LinearExpression, b: LinearExpression): LinearExpression {
  if (a === ZERO) return b;
  if (b === ZERO) return a;
  if (isConstant(b)) return addConstant(a, b.constant);
  if (isConstant(a)) return addConstant(b, a.constant);
  const terms: Term[] = [];
  let nextIndex = 0;
  for (const term of a.terms) {
    while (nextIndex < b.terms.length && b.terms[nextIndex].digit < term.digit)
      terms.push(b.terms[nextIndex++]);
    const factor =
      b.terms[nextIndex]?.digit === term.digit ? term.factor + b.terms[nextIndex++].factor : term.factor;
    if (factor !== 0n) terms.push({ digit: term.digit, factor });
  }
  while (nextIndex < b.terms.length) terms.push(b.terms[nextIndex++]);
  return createExpression(terms, a.constant + b.constant);
}

export function subtractExpressions(a: LinearExpression, b: LinearExpression): LinearExpression {
  return b === ZERO ? a : addExpressions(a, scaleExpression(b, -1n));
}

/** Substitutes `value` for `digit`. Returns the same object if `expression` has no term for `digit`. */
export function substituteDigit(
  expression: LinearExpression,
  digit: number,
  value: number,
): LinearExpression {
  if (isConstant(expression)) return expression;
  const index = expression.terms.findIndex((term) => term.digit === digit);
  if (index < 0) return expression;
  const { factor } = expression.terms[index];
  const addend = factor * EXACT_DIGITS[value];
  const constant = expression.constant + addend;
  if (expression.terms.length === 1) return createConstantExpression(constant);
  return {
    terms: expression.terms.toSpliced(index, 1),
    constant,
    low: expression.low + addend - (factor > 0n ? factor : 9n * factor),
    high: expression.high + addend - (factor > 0n ? 9n * factor : factor),
  };
}

/** Returns a key that is equal for two expressions if and only if they are equal. */
export function getExpressionKey({ terms, constant }: LinearExpression): string {
  return getIntegerKey(constant) + getTermsKey(terms);
}

export function getTermsKey(terms: readonly Term[]): string {
  let key = '';
  for (const { digit, factor } of terms) key += `,${digit}*${getIntegerKey(factor)}`;
  return key;
}

/** Small integers are formatted as numbers, which is several times faster. */
function getIntegerKey(value: bigint): string {
  if (value === 0n) return '0';
  return BigInt.asIntN(31, value) === value ? `${Number(value)}` : `#${value.toString(32)}`;
}
