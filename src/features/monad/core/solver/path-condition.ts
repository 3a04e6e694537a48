// The constraints that one execution path of linearize.ts has assumed, and arithmetic under them.
//
// Division by a constant m stays linear by introducing a quotient variable q, defined by 0 ≤ a − m·q < m. The remainder
// is then a − m·q. Reducing factors modulo m first removes earlier quotients, so a whole rolling hash becomes one
// congruence. Quotient variables are numbered after the digits, and an expression that contains one has bounds that are
// valid but not necessarily exact.

import { floorDivide, type Interval, intersectIntervals } from './integer-math.ts';
import {
  addExpressions,
  createConstantExpression,
  getExpressionKey,
  getTermsKey,
  type LinearExpression,
  scaleExpression,
  type Term,
} from './linear-expression.ts';
import {
  computeSumBounds,
  type LinearConstraint,
  type LinearSystem,
  simplifyConstraint,
} from './linear-system.ts';

export class PathCondition {
  constructor(
    private readonly domains: Interval[],
    /** Keyed by their terms, so that two constraints on the same sum are merged. */
    private readonly constraints = new Map<string, LinearConstraint>(),
    /** The variable of each quotient, keyed by its dividend and divisor. */
    private readonly quotients = new Map<string, number>(),
  ) {}

  get size(): number {
    return this.domains.length + this.constraints.size;
  }

  clone(): PathCondition {
    return new PathCondition([...this.domains], new Map(this.constraints), new Map(this.quotients));
  }

  /**
   * Assumes that `expression` is from `low` to `high`, and returns it with those bounds. Returns undefined if that
   * contradicts the path.
   */
  assumeRange(
    expression: LinearExpression,
    low = expression.low,
    high = expression.high,
  ): LinearExpression | undefined {
    const bounds = intersectIntervals(expression, { low, high });
    if (!bounds) return undefined;
    const isImplied = bounds.low === expression.low && bounds.high === expression.high;
    const narrowedExpression = narrowBounds(expression, bounds);
    return isImplied || this.addConstraint(narrowedExpression) ? narrowedExpression : undefined;
  }

  /** Returns a + `multiplier` · b. */
  addMultiple(a: LinearExpression, b: LinearExpression, multiplier: bigint): LinearExpression {
    const scaledExpression = scaleExpression(b, multiplier);
    const { terms, constant } = addExpressions(a, scaledExpression);
    const sum = this.createExpression(terms, constant);
    return narrowBounds(sum, { low: a.low + scaledExpression.low, high: a.high + scaledExpression.high });
  }

  /** Returns ⌊`dividend` / `divisor`⌋ for a positive `divisor`. */
  computeQuotient(dividend: LinearExpression, divisor: bigint): LinearExpression {
    const divisibleTerms = dividend.terms.filter(({ factor }) => factor % divisor === 0n);
    if (divisibleTerms.length === 0) return this.defineQuotient(dividend, divisor);
    const remainingTerms = dividend.terms.filter(({ factor }) => factor % divisor !== 0n);
    return this.addMultiple(
      this.createExpression(
        divisibleTerms.map(({ digit, factor }) => ({ digit, factor: factor / divisor })),
        0n,
      ),
      this.defineQuotient(this.createExpression(remainingTerms, dividend.constant), divisor),
      1n,
    );
  }

  /** Returns the non-negative remainder of `dividend` for a positive `modulus`. */
  computeRemainder(dividend: LinearExpression, modulus: bigint): LinearExpression {
    if (dividend.low >= 0n && dividend.high < modulus) return dividend;
    const reducedDividend = this.createExpression(
      dividend.terms
        .map(({ digit, factor }) => ({ digit, factor: factor % modulus }))
        .filter(({ factor }) => factor !== 0n),
      dividend.constant % modulus,
    );
    const remainder = this.addMultiple(
      reducedDividend,
      this.defineQuotient(reducedDividend, modulus),
      -modulus,
    );
    return narrowBounds(remainder, { low: 0n, high: modulus - 1n });
  }

  /** Returns the path's constraints, without the definitions of quotients that nothing else constrains. */
  buildSystem(): LinearSystem {
    const quotientVariables = new Set(this.quotients.values());
    const usedVariables = new Set<number>();
    const constraints: LinearConstraint[] = [];
    const allConstraints = [...this.constraints.values()];
    const definitions = new Map(
      allConstraints.toReversed().map((constraint) => [getLastVariable(constraint), constraint]),
    );
    for (const constraint of allConstraints.toReversed()) {
      const { digit: variable, factor } = constraint.terms[constraint.terms.length - 1];
      const isUnusedDefinition =
        quotientVariables.has(variable) &&
        definitions.get(variable) === constraint &&
        !usedVariables.has(variable) &&
        constraint.high - constraint.low + 1n >= -factor;
      if (isUnusedDefinition) continue;
      constraints.push(constraint);
      for (const { digit } of constraint.terms) usedVariables.add(digit);
    }
    return { domains: this.domains, constraints: constraints.reverse() };
  }

  private defineQuotient(dividend: LinearExpression, divisor: bigint): LinearExpression {
    const domain = { low: floorDivide(dividend.low, divisor), high: floorDivide(dividend.high, divisor) };
    if (domain.low === domain.high) return createConstantExpression(domain.low);
    const key = `${getExpressionKey(dividend)}/${divisor}`;
    let variable = this.quotients.get(key);
    if (variable === undefined) {
      variable = this.domains.push(domain) - 1;
      this.quotients.set(key, variable);
      const terms = [...dividend.terms, { digit: variable, factor: -divisor }];
      this.addConstraint({ terms, constant: dividend.constant, low: 0n, high: divisor - 1n });
    }
    return this.createExpression([{ digit: variable, factor: 1n }], 0n);
  }

  /** Constrains `expression` to its own bounds. Returns false if that contradicts an earlier constraint. */
  private addConstraint(expression: LinearExpression): boolean {
    const isNegated = expression.terms[expression.terms.length - 1].factor > 0n;
    const { terms, constant, low, high } = isNegated ? scaleExpression(expression, -1n) : expression;
    const constraint = simplifyConstraint(
      { terms, low: low - constant, high: high - constant },
      this.domains,
    );
    if (!constraint) return false;
    const key = getTermsKey(constraint.terms);
    const bounds = intersectIntervals(constraint, this.constraints.get(key) ?? constraint);
    if (bounds) this.constraints.set(key, { terms: constraint.terms, ...bounds });
    return bounds !== undefined;
  }

  private createExpression(terms: readonly Term[], constant: bigint): LinearExpression {
    const { low, high } = computeSumBounds(terms, this.domains);
    return { terms, constant, low: low + constant, high: high + constant };
  }
}

/** Bounds that do not overlap occur only on a path with no solution, and leave `expression` unchanged. */
function narrowBounds(expression: LinearExpression, bounds: Interval): LinearExpression {
  const { low, high } = intersectIntervals(expression, bounds) ?? expression;
  return { terms: expression.terms, constant: expression.constant, low, high };
}

function getLastVariable({ terms }: LinearConstraint): number {
  return terms[terms.length - 1].digit;
}
