// Refutes a linear system by its relaxation to real numbers, which catches constraints that conflict only together.
//
// This is the bounded simplex method of Dutertre and de Moura. Each constraint's sum is a slack variable. A tableau row
// expresses one basic variable in terms of the others, which stay within their bounds. A basic variable that is out of
// bounds is pivoted with one that can move it back, and if none can, the row is a combination of the constraints that
// no point satisfies (Farkas' lemma). The tableau is in doubles, so that combination is then checked exactly.

import { clamp } from 'es-toolkit';
import type { Task } from '../../../../common/task.ts';
import type { SearchBudget } from './budget.ts';
import { type Interval, intersectIntervals } from './integer-math.ts';
import { addExpressions, scaleExpression, ZERO } from './linear-expression.ts';
import {
  computeSumBounds,
  type LinearConstraint,
  type LinearSystem,
  listConstrainedVariables,
  propagateBounds,
} from './linear-system.ts';

/**
 * Maximum constraint count for the relaxation; a larger tableau is too costly. Bounds propagation is already exact for
 * one constraint.
 */
const MAX_CONSTRAINTS = 12;
const MAX_TRIM_STEPS = 8;
const TIGHTENING_PROGRESS = { label: 'Tightening bounds' };
const EPSILON = 1e-9;
/** The multipliers are rounded to integers of about this size, or larger. */
const MULTIPLIER_SCALE = 2 ** 40;

/** Returns true only if `system` has no solution in real numbers. */
export function isRefutedByRelaxation(system: LinearSystem, budget: SearchBudget): boolean {
  const { constraints, domains } = system;
  if (constraints.length < 2 || constraints.length > MAX_CONSTRAINTS) return false;
  const multipliers = findFarkasMultipliers(system, budget);
  if (!multipliers?.every(Number.isFinite)) return false;
  let [combination, low, high] = [ZERO, 0n, 0n];
  for (const [row, constraint] of constraints.entries()) {
    const expression = { terms: constraint.terms, constant: 0n, low: constraint.low, high: constraint.high };
    const scaledExpression = scaleExpression(expression, BigInt(Math.round(multipliers[row])));
    combination = addExpressions(combination, scaledExpression);
    low += scaledExpression.low;
    high += scaledExpression.high;
  }
  return !intersectIntervals(computeSumBounds(combination.terms, domains), { low, high });
}

/**
 * Returns an equivalent system in which each domain and each constraint's bounds exclude the values that the relaxation
 * refutes. Returns undefined if no solution remains.
 */
export function* tightenByRelaxation(
  system: LinearSystem,
  budget: SearchBudget,
): Task<LinearSystem | undefined> {
  let { domains, constraints } = system;
  for (const variable of listConstrainedVariables(system)) {
    const isRefuted = (domain: Interval): boolean =>
      isRefutedByRelaxation({ domains: domains.with(variable, domain), constraints }, budget);
    domains = domains.with(variable, trimInterval(domains[variable], isRefuted));
    if (budget.shouldYield()) yield TIGHTENING_PROGRESS;
  }
  for (const [row, constraint] of system.constraints.entries()) {
    const replaceBounds = ({ low, high }: Interval): LinearConstraint[] =>
      constraints.with(row, { terms: constraint.terms, low, high });
    const isRefuted = (bounds: Interval): boolean =>
      isRefutedByRelaxation({ domains, constraints: replaceBounds(bounds) }, budget);
    constraints = replaceBounds(trimInterval(constraint, isRefuted));
    if (budget.shouldYield()) yield TIGHTENING_PROGRESS;
  }
  return propagateBounds({ domains, constraints }, budget);
}

/** Removes from each end of `interval` a part for which `isRefuted` is true, by trying ever shorter parts. */
function trimInterval(interval: Interval, isRefuted: (part: Interval) => boolean): Interval {
  let { low, high } = interval;
  for (
    let length = (high - low + 1n) / 2n, stepCount = 0;
    length > 0n && stepCount < MAX_TRIM_STEPS;
    length /= 2n, stepCount++
  ) {
    if (high - low >= length && isRefuted({ low, high: low + length - 1n })) low += length;
    if (high - low >= length && isRefuted({ low: high - length + 1n, high })) high -= length;
  }
  return { low, high };
}

/**
 * Returns a multiplier for each constraint of `system` that makes the weighted sum appear unsatisfiable, or undefined
 * if none is found.
 */
function findFarkasMultipliers(system: LinearSystem, budget: SearchBudget): number[] | undefined {
  const { constraints, domains } = system;
  const variables = listConstrainedVariables(system);
  const scales = constraints.map(({ terms }) =>
    Math.max(...terms.map(({ factor }) => Math.abs(Number(factor)))),
  );
  // The columns are the variables and then the slacks. Each row sums to 0, and has -1 in its basic column.
  const [lowerBounds, upperBounds] = (['low', 'high'] as const).map((bound) => [
    ...variables.map((variable) => Number(domains[variable][bound])),
    ...constraints.map((constraint, row) => Number(constraint[bound]) / scales[row]),
  ]);
  const values = lowerBounds.map((low, column) =>
    column < variables.length ? (low + upperBounds[column]) / 2 : 0,
  );
  const basicColumns = constraints.map((_, row) => variables.length + row);
  const tableau = constraints.map(({ terms }, row) => {
    const coefficients = new Float64Array(values.length);
    let column = 0;
    for (const { digit, factor } of terms) {
      column = variables.indexOf(digit, column);
      coefficients[column] = Number(factor) / scales[row];
      values[basicColumns[row]] += coefficients[column] * values[column];
    }
    coefficients[basicColumns[row]] = -1;
    return coefficients;
  });

  // The pivot rule can cycle, so the number of pivots is limited.
  for (let pivotCount = 0; pivotCount < 4 * values.length; pivotCount++) {
    budget.recordWork(values.length);
    const row = basicColumns.findIndex(
      (column) =>
        values[column] < lowerBounds[column] - EPSILON || values[column] > upperBounds[column] + EPSILON,
    );
    if (row < 0) return undefined;
    const basicColumn = basicColumns[row];
    const change =
      clamp(values[basicColumn], lowerBounds[basicColumn], upperBounds[basicColumn]) - values[basicColumn];
    let [enteringColumn, maxEffect] = [-1, EPSILON];
    for (let column = 0; column < values.length; column++) {
      const slope = tableau[row][column] * Math.sign(change);
      const effect = slope * ((slope > 0 ? upperBounds : lowerBounds)[column] - values[column]);
      if (column !== basicColumn && effect > maxEffect) [enteringColumn, maxEffect] = [column, effect];
    }
    if (enteringColumn < 0) {
      const scale = MULTIPLIER_SCALE * Math.max(...scales);
      return scales.map(
        (rowScale, otherRowIndex) => tableau[row][variables.length + otherRowIndex] * (scale / rowScale),
      );
    }
    // The entering variable stops at its own bound if that comes first, and then needs no pivot.
    const step = (Math.sign(change) * Math.min(Math.abs(change), maxEffect)) / tableau[row][enteringColumn];
    values[enteringColumn] += step;
    for (const [otherRowIndex, column] of basicColumns.entries())
      values[column] += tableau[otherRowIndex][enteringColumn] * step;
    if (maxEffect < Math.abs(change)) continue;
    pivotTableau(tableau, row, enteringColumn);
    basicColumns[row] = enteringColumn;
  }
  return undefined;
}

/** Makes `column` basic in `row`, by Gaussian elimination. */
function pivotTableau(tableau: readonly Float64Array[], row: number, column: number): void {
  const pivotRow = tableau[row];
  const divisor = -pivotRow[column];
  for (let index = 0; index < pivotRow.length; index++) pivotRow[index] /= divisor;
  for (const otherRow of tableau) {
    if (otherRow === pivotRow) continue;
    const multiplier = otherRow[column];
    for (let index = 0; index < pivotRow.length; index++) otherRow[index] += multiplier * pivotRow[index];
  }
}
