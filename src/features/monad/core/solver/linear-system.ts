// A system of linear constraints over bounded integer variables, and bounds propagation on it.
//
// Each constraint is low ≤ Σ factor · variable ≤ high, which also expresses an equation (low = high) and a congruence
// (an equation with a quotient variable). Propagation narrows each variable to what the others leave for it: in 10a + b
// ≤ 35, b ≥ 1 gives a ≤ 3. It never removes a solution, and it is exact once every digit is assigned.

import type { SearchBudget } from './budget.ts';
import { ceilDivide, computeGcd, floorDivide, type Interval, intersectIntervals } from './integer-math.ts';
import type { Term } from './linear-expression.ts';

export interface LinearConstraint extends Interval {
  readonly terms: readonly Term[];
}

export interface LinearSystem {
  /** The domain of each variable: the digits, then the quotients. */
  readonly domains: readonly Interval[];
  /** The constraint that defines a quotient precedes those that use it. */
  readonly constraints: readonly LinearConstraint[];
}

/** Propagation can converge by one value per pass, so passes beyond this limit use only constraints with one term. */
const MAX_PROPAGATION_PASSES = 8;

export function createUnconstrainedSystem(digitCount: number): LinearSystem {
  return { domains: Array(digitCount).fill({ low: 1n, high: 9n }), constraints: [] };
}

/** Returns the bounds of the sum of `terms`, with each variable in its element of `domains`. */
export function computeSumBounds(terms: readonly Term[], domains: readonly Interval[]): Interval {
  let [low, high] = [0n, 0n];
  for (const { digit, factor } of terms) {
    const domain = domains[digit];
    low += factor * (factor > 0n ? domain.low : domain.high);
    high += factor * (factor > 0n ? domain.high : domain.low);
  }
  return { low, high };
}

/** Restricts `variable` to `domain` and propagates. Returns undefined if no solution remains. */
export function restrictVariable(
  { domains, constraints }: LinearSystem,
  variable: number,
  domain: Interval,
  budget: SearchBudget,
): LinearSystem | undefined {
  const narrowedDomain = intersectIntervals(domains[variable], domain);
  return (
    narrowedDomain &&
    propagateBounds({ domains: domains.with(variable, narrowedDomain), constraints }, budget)
  );
}

/**
 * Returns an equivalent system with narrower domains, no assigned variable in a constraint, and no constraint that the
 * domains imply. Returns undefined if it finds a contradiction.
 */
export function propagateBounds(system: LinearSystem, budget: SearchBudget): LinearSystem | undefined {
  const domains = [...system.domains];
  let { constraints } = system;
  for (let pass = 0, hasNarrowed = true; hasNarrowed; pass++) {
    const remainingConstraints: LinearConstraint[] = [];
    hasNarrowed = false;
    for (const originalConstraint of constraints) {
      budget.recordWork(4 * originalConstraint.terms.length);
      const constraint = simplifyConstraint(originalConstraint, domains);
      if (!constraint) return undefined;
      const sum = computeSumBounds(constraint.terms, domains);
      const feasibleInterval = intersectIntervals(sum, constraint);
      if (!feasibleInterval) return undefined;
      if (feasibleInterval.low === sum.low && feasibleInterval.high === sum.high) continue;
      remainingConstraints.push({ terms: constraint.terms, ...feasibleInterval });
      if (pass >= MAX_PROPAGATION_PASSES && constraint.terms.length > 1) continue;
      const outcome = narrowDomains(constraint, sum, domains);
      if (outcome === 'empty') return undefined;
      hasNarrowed ||= outcome === 'narrowed';
    }
    constraints = remainingConstraints;
  }
  return { domains, constraints };
}

/**
 * Substitutes the assigned variables and divides by the GCD of the factors. Returns undefined if no multiple of the
 * GCD is within the bounds.
 */
export function simplifyConstraint(
  constraint: LinearConstraint,
  domains: readonly Interval[],
): LinearConstraint | undefined {
  const terms: Term[] = [];
  let [assignedSum, gcd] = [0n, 0n];
  for (const term of constraint.terms) {
    const { low, high } = domains[term.digit];
    if (low === high) assignedSum += term.factor * low;
    else {
      terms.push(term);
      if (gcd !== 1n) gcd = computeGcd(gcd, term.factor);
    }
  }
  const [low, high] = [constraint.low - assignedSum, constraint.high - assignedSum];
  if (gcd <= 1n) return { terms, low, high };
  const dividedConstraint = {
    terms: terms.map(({ digit, factor }) => ({ digit, factor: factor / gcd })),
    low: ceilDivide(low, gcd),
    high: floorDivide(high, gcd),
  };
  return dividedConstraint.low <= dividedConstraint.high ? dividedConstraint : undefined;
}

/** Narrows `domains` in place to the values that can satisfy `constraint`, whose terms sum to within `sum`. */
function narrowDomains(
  constraint: LinearConstraint,
  sum: Interval,
  domains: Interval[],
): 'unchanged' | 'narrowed' | 'empty' {
  const [maxIncrease, maxDecrease] = [constraint.high - sum.low, sum.high - constraint.low];
  let outcome: 'unchanged' | 'narrowed' = 'unchanged';
  for (const { digit, factor } of constraint.terms) {
    const domain = domains[digit];
    const magnitude = factor > 0n ? factor : -factor;
    const span = magnitude * (domain.high - domain.low);
    if (span <= maxIncrease && span <= maxDecrease) continue;
    const narrowedDomain = intersectIntervals(domain, {
      low: domain.high - (factor > 0n ? maxDecrease : maxIncrease) / magnitude,
      high: domain.low + (factor > 0n ? maxIncrease : maxDecrease) / magnitude,
    });
    if (!narrowedDomain) return 'empty';
    domains[digit] = narrowedDomain;
    outcome = 'narrowed';
  }
  return outcome;
}

/** Returns the variables that occur in a constraint, in ascending order. */
export function listConstrainedVariables({ constraints }: LinearSystem): number[] {
  return [...new Set(constraints.flatMap(({ terms }) => terms.map(({ digit }) => digit)))].sort(
    (a, b) => a - b,
  );
}
