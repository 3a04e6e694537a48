// Converts the rest of a program into linear systems, whose solutions are exactly the accepted numbers.
//
// This is symbolic execution that splits on conditions, where runner.ts splits on digits. `eql` splits into less, equal
// and greater. Division splits on the signs and, if the divisor is not constant, on the quotient: a / b = 3 is
// 3b ≤ a < 4b. Multiplication splits on the value of an operand that has few. Each path that can end with z = 0 gives
// one system, and no number satisfies two of them. A program that needs too many paths is reported as non-linear.

import type { Task } from '../../../../common/task.ts';
import { isTooLarge } from '../limits.ts';
import { countDigits, type Operator, type Program, Z } from '../program.ts';
import type { SearchBudget } from './budget.ts';
import type { Interval } from './integer-math.ts';
import {
  createConstantExpression,
  isConstant,
  type LinearExpression,
  ONE,
  scaleExpression,
  ZERO,
} from './linear-expression.ts';
import { createUnconstrainedSystem, type LinearSystem, propagateBounds } from './linear-system.ts';
import { PathCondition } from './path-condition.ts';
import type { Range } from './range.ts';
import { type Fork, SymbolicRunner } from './runner.ts';
import { getSourceValue, isViableResult, type Step } from './steps.ts';

/** Maximum number of cases that the splits of one conversion may add. */
const MAX_CASES = 250;
/** Case limit for `linearizeProgram`. It is lower than `MAX_CASES` because a failure delays the counting search. */
const MAX_PROGRAM_CASES = 30;
/** Maximum number of values of a multiplication's operand to split on. */
const MAX_MULTIPLIER_VALUES = 9n;

/** One case of an instruction. */
interface Outcome {
  readonly condition: PathCondition;
  readonly result: LinearExpression;
}

/** Like `linearizeFork`, from the start. Also returns undefined if `program` is decided without any digit. */
export function* linearizeProgram(program: Program, budget: SearchBudget): Task<LinearSystem[] | undefined> {
  const runner = new SymbolicRunner(program, budget);
  const start = runner.start();
  return typeof start === 'string'
    ? undefined
    : yield* linearizeFork(start, runner.steps, countDigits(program), budget, MAX_PROGRAM_CASES);
}

/** Returns the systems that accept the same digits as `fork`, or undefined if the rest of `steps` is non-linear. */
export function* linearizeFork(
  fork: Fork,
  steps: readonly Step[],
  digitCount: number,
  budget: SearchBudget,
  maxCaseCount = MAX_CASES,
): Task<LinearSystem[] | undefined> {
  const systems: LinearSystem[] = [];
  const { stepIndex, registers } = fork;
  const { domains } = createUnconstrainedSystem(digitCount);
  const paths = [{ stepIndex, registers, condition: new PathCondition([...domains]) }];
  let caseCount = 0;
  for (let path = paths.pop(); path; path = paths.pop()) {
    if (budget.shouldYield()) yield { label: 'Converting the program to linear constraints' };
    const { stepIndex, registers, condition } = path;
    if (stepIndex === steps.length) {
      const system =
        condition.assumeRange(registers[Z], 0n, 0n) && propagateBounds(condition.buildSystem(), budget);
      if (system) systems.push(system);
      continue;
    }
    const step = steps[stepIndex];
    const [a, b] = [registers[step.target], getSourceValue(step, registers)];
    const outcomes =
      step.op === 'set' ? [{ condition, result: b }] : listOutcomes(step.op, a, b, step, condition);
    if (!outcomes) return undefined;
    budget.recordWork(4 * (1 + a.terms.length + b.terms.length) + outcomes.length * condition.size);
    const viableOutcomes = outcomes.filter(
      ({ result }) => step.isCrashCheckOnly || isViableResult(step, result),
    );
    caseCount += Math.max(0, viableOutcomes.length - 1);
    if (caseCount > maxCaseCount) return undefined;
    for (const { condition, result } of viableOutcomes) {
      if (isTooLarge(result.low) || isTooLarge(result.high)) return undefined;
      paths.push({ stepIndex: stepIndex + 1, registers: registers.with(step.target, result), condition });
    }
  }
  return systems;
}

/** Returns the cases in which `op a b` does not crash, or undefined if there are too many. */
function listOutcomes(
  op: Operator,
  a: LinearExpression,
  b: LinearExpression,
  { isCrashCheckOnly, viableRange }: Step,
  condition: PathCondition,
): Outcome[] | undefined {
  if (op === 'add') return [{ condition, result: condition.addMultiple(a, b, 1n) }];
  if (op === 'mul') return listProducts(a, b, condition);
  if (op === 'eql') {
    return splitByRanges(
      condition.addMultiple(a, b, -1n),
      [{ high: -1n }, { low: 0n, high: 0n }, { low: 1n }],
      condition,
    ).map(({ condition, result }) => ({ condition, result: result.low === 0n ? ONE : ZERO }));
  }

  // Both operands are made non-negative, because truncation is symmetric about zero.
  const outcomes: Outcome[] = [];
  const dividendRanges =
    op === 'mod' ? [{ low: 0n }] : isCrashCheckOnly ? [{}] : [{ low: 0n }, { high: -1n }];
  const divisorRanges = op === 'mod' ? [{ low: 1n }] : [{ low: 1n }, { high: -1n }];
  for (const dividend of splitByRanges(a, dividendRanges, condition)) {
    for (const divisor of splitByRanges(b, divisorRanges, dividend.condition)) {
      const [dividendSign, divisorSign] = [dividend, divisor].map(({ result }) =>
        result.low < 0n ? -1n : 1n,
      );
      const sign = dividendSign * divisorSign;
      const cases = isCrashCheckOnly
        ? [{ condition: divisor.condition, result: ZERO }]
        : listDivisions(
            op,
            scaleExpression(dividend.result, dividendSign),
            scaleExpression(divisor.result, divisorSign),
            sign > 0n ? viableRange : { low: -viableRange.high, high: -viableRange.low },
            divisor.condition,
          );
      if (!cases) return undefined;
      for (const { condition, result } of cases)
        outcomes.push({ condition, result: scaleExpression(result, sign) });
    }
  }
  return outcomes;
}

function listProducts(
  a: LinearExpression,
  b: LinearExpression,
  condition: PathCondition,
): Outcome[] | undefined {
  const [multiplier, multiplicand] = a.high - a.low < b.high - b.low ? [a, b] : [b, a];
  if (multiplier.high - multiplier.low >= MAX_MULTIPLIER_VALUES) return undefined;
  const values = listIntegers(multiplier).map((value) => ({ low: value, high: value }));
  return splitByRanges(multiplier, values, condition).map(({ condition, result }) => ({
    condition,
    result: scaleExpression(multiplicand, result.low),
  }));
}

/** Lists the cases of `div` or `mod` for a ≥ 0 and b > 0. Quotients outside `viableRange` are omitted for `div`. */
function listDivisions(
  op: 'div' | 'mod',
  a: LinearExpression,
  b: LinearExpression,
  viableRange: Range,
  condition: PathCondition,
): Outcome[] | undefined {
  if (isConstant(b)) {
    const result =
      op === 'div' ? condition.computeQuotient(a, b.constant) : condition.computeRemainder(a, b.constant);
    return [{ condition, result }];
  }
  let [low, high] = [a.low / b.high, a.high / b.low];
  if (op === 'div' && low < viableRange.low) low = BigInt(Math.ceil(viableRange.low));
  if (op === 'div' && high > viableRange.high) high = BigInt(Math.floor(viableRange.high));
  if (high - low > MAX_CASES) return undefined;
  return listIntegers({ low, high }).flatMap((quotient) => {
    const branch = condition.clone();
    const remainder = branch.assumeRange(branch.addMultiple(a, b, -quotient), 0n);
    if (!remainder || !branch.assumeRange(branch.addMultiple(a, b, -quotient - 1n), undefined, -1n))
      return [];
    return { condition: branch, result: op === 'div' ? createConstantExpression(quotient) : remainder };
  });
}

/** Returns one case for each of `ranges` that `expression` can be in. Its result is `expression` with those bounds. */
function splitByRanges(
  expression: LinearExpression,
  ranges: readonly Partial<Interval>[],
  condition: PathCondition,
): Outcome[] {
  const overlappingRanges = ranges.filter(
    ({ low = expression.low, high = expression.high }) => low <= expression.high && high >= expression.low,
  );
  return overlappingRanges.flatMap(({ low, high }) => {
    const branch = overlappingRanges.length > 1 ? condition.clone() : condition;
    const result = branch.assumeRange(expression, low, high);
    return result ? { condition: branch, result } : [];
  });
}

function listIntegers({ low, high }: Interval): bigint[] {
  return Array.from({ length: Number(high - low) + 1 }, (_, offset) => low + BigInt(offset));
}
