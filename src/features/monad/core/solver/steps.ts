import { countDigits, type Operator, type Program, type Register, Z } from '../program.ts';
import {
  createConstantExpression,
  createDigitExpression,
  type LinearExpression,
  ONE,
  ZERO,
} from './linear-expression.ts';
import { canCrash, isSingleValue, type Range } from './range.ts';
import { analyzeRanges } from './range-analysis.ts';

/** An instruction that can affect whether a number is accepted. */
export interface Step {
  /** `set` copies `source`: an input digit, or a result that is constant for all inputs. */
  readonly op: Operator | 'set';
  readonly target: Register;
  readonly source: Register | LinearExpression;
  /** The result is unused; the step is retained only because it can crash. */
  readonly isCrashCheckOnly: boolean;
  /** A result outside this range cannot lead to z = 0. */
  readonly viableRange: Range;
  /** The bounds of `viableRange` that a result can violate. V8 compares a bigint with a double slowly. */
  readonly minResult: bigint | undefined;
  readonly maxResult: bigint | undefined;
  /** False if every possible result is within the limit on values. */
  readonly canBeTooLarge: boolean;
  /** Bit mask of the registers that are live before this step. */
  readonly liveRegisterMask: number;
}

/** Removes the instructions that cannot affect acceptance, and folds constant results. */
export function eliminateDeadCode(program: Program): Step[] {
  const bounds = analyzeRanges(program);
  const steps: Step[] = [];
  let digit = countDigits(program);
  let liveRegisterMask = 1 << Z;
  for (let index = program.length - 1; index >= 0; index--) {
    const instruction = program[index];
    const { target } = instruction;
    const { a, b, result, viableRange } = bounds[index];
    const isCrashCheckOnly = (liveRegisterMask & (1 << target)) === 0;
    const isCrashPossible = instruction.op !== 'inp' && canCrash(instruction.op, a, b);
    if (instruction.op === 'inp') digit--;
    if (isCrashCheckOnly && !isCrashPossible) continue;

    const isSet = instruction.op === 'inp' || (isSingleValue(result) && !isCrashPossible);
    let source: Step['source'];
    if (instruction.op === 'inp') source = createDigitExpression(digit);
    else if (isSet) source = createLiteral(BigInt(result.low));
    else source = resolveSource(instruction.source, b);

    if (isSet) liveRegisterMask &= ~(1 << target);
    else if (!isCrashCheckOnly || instruction.op === 'mod') liveRegisterMask |= 1 << target;
    if (typeof source === 'number') liveRegisterMask |= 1 << source;
    steps.push({
      op: isSet ? 'set' : instruction.op,
      target,
      source,
      isCrashCheckOnly,
      viableRange,
      minResult: viableRange.low > result.low ? BigInt(Math.ceil(viableRange.low)) : undefined,
      maxResult: viableRange.high < result.high ? BigInt(Math.floor(viableRange.high)) : undefined,
      canBeTooLarge: !Number.isFinite(result.high - result.low),
      liveRegisterMask,
    });
  }
  return steps.reverse();
}

function resolveSource(source: Register | bigint, range: Range): Register | LinearExpression {
  if (typeof source === 'bigint') return createLiteral(source);
  return isSingleValue(range) ? createLiteral(BigInt(range.low)) : source;
}

/** Returns the shared `ZERO` or `ONE` where possible, because arithmetic has fast paths for those objects. */
function createLiteral(value: bigint): LinearExpression {
  return [ZERO, ONE].find(({ constant }) => constant === value) ?? createConstantExpression(value);
}

export function getSourceValue({ source }: Step, registers: readonly LinearExpression[]): LinearExpression {
  return typeof source === 'number' ? registers[source] : source;
}

/** Returns false if no value of `result`, which `step` produced, can lead to z = 0. */
export function isViableResult({ minResult, maxResult }: Step, result: LinearExpression): boolean {
  return (
    (minResult === undefined || result.high >= minResult) &&
    (maxResult === undefined || result.low <= maxResult)
  );
}
