import { isTooLarge, MAX_DIGITS, TOO_LARGE_MESSAGE } from '../limits.ts';
import { countDigits, type Program, Z } from '../program.ts';
import {
  applySymbolicOperator,
  checkCrash,
  type DigitConstraint,
  deriveConstraint,
  findDominantDigit,
  reduceModulo,
  type SymbolicResult,
} from './algebra.ts';
import { type SearchBudget, SearchLimitError } from './budget.ts';
import { shouldMeetInMiddle } from './equation.ts';
import {
  getExpressionKey,
  isConstant,
  type LinearExpression,
  ONE,
  substituteDigit,
  subtractExpressions,
  ZERO,
} from './linear-expression.ts';
import { computeResultRange, createRange, intersectRanges, type Range } from './range.ts';
import { eliminateDeadCode, getSourceValue, isViableResult, type Step } from './steps.ts';

/** An execution state that cannot continue until `digit` is assigned. */
export interface Fork {
  readonly stepIndex: number;
  readonly registers: readonly LinearExpression[];
  readonly digit: number;
  /** Forks with equal keys are equivalent for the remaining execution. */
  readonly key: string;
}

/** A fork, or a final result that holds for all values of the unassigned digits. */
export type SearchState = Fork | 'accepted' | 'rejected';

/** The input is accepted if and only if `expression` is 0 (`mustHold` true) or is not 0 (`mustHold` false). */
export interface Equation {
  readonly expression: LinearExpression;
  readonly mustHold: boolean;
}

/** An equation with fewer terms is cheaper to solve by forking. */
const MIN_EQUATION_TERMS = 3;

/** Executes a program with symbolic digits until an instruction has no exact linear result. */
export class SymbolicRunner {
  readonly steps: readonly Step[];

  constructor(
    program: Program,
    private readonly budget: SearchBudget,
  ) {
    if (countDigits(program) > MAX_DIGITS)
      throw new SearchLimitError(`it reads more than the limit of ${MAX_DIGITS} digits`);
    this.steps = eliminateDeadCode(program);
  }

  start(): SearchState {
    return this.run(0, [ZERO, ZERO, ZERO, ZERO]);
  }

  assignDigit(state: SearchState, digit: number, value: number): SearchState {
    if (typeof state === 'string') return state;
    const registers = state.registers.slice();
    let isUnchanged = true;
    for (let register = 0; register < registers.length; register++) {
      registers[register] = substituteDigit(registers[register], digit, value);
      isUnchanged &&= registers[register] === state.registers[register];
    }
    return isUnchanged ? state : this.run(state.stepIndex, registers);
  }

  /** Returns false if interval arithmetic over the remaining steps shows that `fork` accepts no number. */
  canReachZero({ stepIndex, registers }: Fork): boolean {
    const getRange = ({ low, high }: LinearExpression): Range => createRange(Number(low), Number(high));
    const ranges = registers.map(getRange);
    this.budget.recordWork(this.steps.length - stepIndex);
    for (let index = stepIndex; index < this.steps.length; index++) {
      const { op, target, source, isCrashCheckOnly, viableRange } = this.steps[index];
      if (isCrashCheckOnly) continue;
      const operand = typeof source === 'number' ? ranges[source] : getRange(source);
      const result = op === 'set' ? operand : computeResultRange(op, ranges[target], operand);
      ranges[target] = intersectRanges(result, viableRange);
      if (ranges[target].low > ranges[target].high) return false;
    }
    return true;
  }

  /**
   * If the fork compares two digits and inequality is always rejected, returns their constraint and the state after
   * equality.
   */
  findRequiredConstraint({
    stepIndex,
    registers,
  }: Fork): { constraint: DigitConstraint; next: SearchState } | undefined {
    const step: Step | undefined = this.steps[stepIndex];
    if (step?.op !== 'eql') return undefined;
    const constraint = deriveConstraint(registers[step.target], getSourceValue(step, registers));
    const runWithResult = (result: LinearExpression): SearchState =>
      this.run(stepIndex + 1, registers.with(step.target, result));
    return constraint && runWithResult(ZERO) === 'rejected'
      ? { constraint, next: runWithResult(ONE) }
      : undefined;
  }

  /** Returns the equation that determines the fork's result, if one exists and solving it is cheaper than forking. */
  findDecidingEquation({ stepIndex, registers }: Fork): Equation | undefined {
    const step: Step | undefined = this.steps[stepIndex];
    if (step && step.op !== 'eql') return undefined;
    const expression = step
      ? subtractExpressions(registers[step.target], getSourceValue(step, registers))
      : registers[Z];
    if (expression.terms.length < MIN_EQUATION_TERMS) return undefined;
    const runWithResult = (result: LinearExpression): SearchState =>
      this.run(stepIndex + 1, registers.with(step.target, result));
    const [stateIfEqual, stateIfUnequal] = step
      ? [runWithResult(ONE), runWithResult(ZERO)]
      : ['accepted', 'rejected'];
    const isDecisive =
      typeof stateIfEqual === 'string' &&
      typeof stateIfUnequal === 'string' &&
      stateIfEqual !== stateIfUnequal;
    return isDecisive && shouldMeetInMiddle(expression)
      ? { expression, mustHold: stateIfEqual === 'accepted' }
      : undefined;
  }

  private run(startIndex: number, registers: LinearExpression[]): SearchState {
    for (let stepIndex = startIndex; stepIndex < this.steps.length; stepIndex++) {
      const step = this.steps[stepIndex];
      const result = executeStep(step, registers);
      if (result === undefined) continue;
      if (result === 'crash') return 'rejected';
      if (typeof result === 'number')
        return createFork(stepIndex, normalizeRegisters(step, this.steps[stepIndex + 1], registers), result);
      this.budget.recordWork(1 + result.terms.length);
      if (!isViableResult(step, result)) return 'rejected';
      if (step.canBeTooLarge && (isTooLarge(result.low) || isTooLarge(result.high)))
        throw new SearchLimitError(TOO_LARGE_MESSAGE);
      registers[step.target] = result;
    }
    const z = registers[Z];
    if (z.low > 0n || z.high < 0n) return 'rejected';
    return isConstant(z)
      ? 'accepted'
      : createFork(this.steps.length, [ZERO, ZERO, ZERO, z], findDominantDigit(z.terms));
  }
}

function executeStep(step: Step, registers: readonly LinearExpression[]): SymbolicResult | undefined {
  const source = getSourceValue(step, registers);
  if (step.op === 'set') return source;
  return step.isCrashCheckOnly
    ? checkCrash(step.op, registers[step.target], source)
    : applySymbolicOperator(step.op, registers[step.target], source);
}

/** Discards register information that is dead from `step` onwards, so that more forks have equal keys. */
function normalizeRegisters(
  step: Step,
  nextStep: Step | undefined,
  registers: readonly LinearExpression[],
): LinearExpression[] {
  const normalizedRegisters = registers.map((expression, register) =>
    step.liveRegisterMask & (1 << register) ? expression : ZERO,
  );
  const modulus = getSourceValue(step, registers);
  if (step.op === 'mod' && isConstant(modulus) && normalizedRegisters[step.target].low >= 0n) {
    normalizedRegisters[step.target] = reduceModulo(normalizedRegisters[step.target], modulus.constant);
  }
  // If the source register is dead after the comparison, only the difference of the operands is relevant.
  const { source, target } = step;
  if (
    step.op === 'eql' &&
    typeof source === 'number' &&
    !((nextStep?.liveRegisterMask ?? 1 << Z) & (1 << source))
  ) {
    [normalizedRegisters[target], normalizedRegisters[source]] = [
      subtractExpressions(normalizedRegisters[target], normalizedRegisters[source]),
      ZERO,
    ];
  }
  return normalizedRegisters;
}

function createFork(stepIndex: number, registers: readonly LinearExpression[], digit: number): Fork {
  const [w, x, y, z] = registers;
  const keyParts = [
    `${stepIndex}`,
    getExpressionKey(w),
    getExpressionKey(x),
    getExpressionKey(y),
    getExpressionKey(z),
  ];
  return { stepIndex, registers, digit, key: keyParts.join(' ') };
}
