// Generates random lock candidates. `generateLock` validates each one with the solver.

import { clamp } from 'es-toolkit';
import { DIGITS, type Instruction, type Program, W, Z } from '../../core/program.ts';
import type { DigitConstraint } from '../../core/solver/algebra.ts';
import { type BlockParameters, buildStackProgram } from '../../core/stack.ts';
import type { Level } from './levels.ts';
import { pickRandom, type RandomIntGenerator } from './random.ts';

export interface LockCandidate {
  readonly program: Program;
  /** The model number that the program was generated from. It is accepted unless `unsatisfiableConstraint` is set. */
  readonly key: readonly number[];
  /** The initial digit of each dial. */
  readonly initialDials: readonly number[];
  /** Sorted by `laterDigit`; `earlierDigit` is always a push. Empty if the digits are not constrained in pairs. */
  readonly constraints: readonly DigitConstraint[];
  /** In a fake lock, the constraint that requires a difference of 9 or more. */
  readonly unsatisfiableConstraint?: DigitConstraint;
  readonly clue?: string;
}

/** Deeper stacks do not fit on a small screen. */
const MAX_STACK_DEPTH = 4;

export function generateCandidate(level: Level, generateInt: RandomIntGenerator): LockCandidate {
  if (level.mechanism === 'equation') return generateEquationCandidate(Number(level.layout), generateInt);
  const layout = typeof level.layout === 'string' ? level.layout : generateLayout(level.layout, generateInt);
  return level.mechanism === 'carry'
    ? generateCarryCandidate(layout, level, generateInt)
    : generateStackCandidate(layout, level, generateInt);
}

/** Picks a key digit for each block of `layout`, and sets the `check` of each pop so that its digit satisfies it. */
function generateStackCandidate(
  layout: string,
  level: Level,
  generateInt: RandomIntGenerator,
): LockCandidate {
  const { base = 26, maxOffset = base - 10, fakePercentage } = level;
  const blockParameters: BlockParameters[] = [];
  const constraints: DigitConstraint[] = [];
  const key: number[] = [];
  const stack: number[] = [];
  const pushableDigits = DIGITS.filter((value) => listPairableDigits(value, level).length > 0);
  for (const [digit, symbol] of [...layout].entries()) {
    const offset = generateInt(Math.min(1, maxOffset), maxOffset);
    if (symbol === '(') {
      stack.push(digit);
      key.push(pickRandom(pushableDigits, generateInt));
      blockParameters.push({ pops: false, check: generateInt(10, 15), offset });
      continue;
    }
    const earlierDigit = stack[stack.length - 1];
    if (symbol === ')') stack.pop();
    key.push(pickRandom(listPairableDigits(key[earlierDigit], level), generateInt));
    const difference = key[digit] - key[earlierDigit];
    constraints.push({ earlierDigit, laterDigit: digit, difference });
    blockParameters.push({
      pops: symbol === ')',
      check: difference - blockParameters[earlierDigit].offset,
      offset,
    });
  }
  const initialDials = generateInitialDials(key.length, constraints, level, generateInt);
  const unsatisfiableConstraint =
    fakePercentage && generateInt(1, 100) <= fakePercentage
      ? makeConstraintUnsatisfiable(constraints, blockParameters, maxOffset, generateInt)
      : undefined;
  return {
    program: buildStackProgram({ base, blockParameters }),
    key,
    initialDials,
    constraints,
    unsatisfiableConstraint,
    clue: level.clue,
  };
}

/**
 * Sets the difference of one random constraint to ±9 or ±10, which no digit pair satisfies. Mutates both arrays.
 *
 * The push's `offset` changes, within 1 to `maxOffset`, so that the pop's `check` is distributed like any other and does
 * not identify the pair. `check` changes only if no such offset exists, and then as little as possible.
 */
function makeConstraintUnsatisfiable(
  constraints: DigitConstraint[],
  blockParameters: BlockParameters[],
  maxOffset: number,
  generateInt: RandomIntGenerator,
): DigitConstraint {
  const index = generateInt(0, constraints.length - 1);
  const { earlierDigit, laterDigit } = constraints[index];
  const { check } = blockParameters[laterDigit];
  const candidateEdits = [-10, -9, 9, 10].map((difference) => {
    const offset = clamp(difference - check, 1, maxOffset);
    return { difference, offset, checkChange: Math.abs(difference - offset - check) };
  });
  const minCheckChange = Math.min(...candidateEdits.map(({ checkChange }) => checkChange));
  const { difference, offset } = pickRandom(
    candidateEdits.filter(({ checkChange }) => checkChange === minCheckChange),
    generateInt,
  );
  constraints[index] = { earlierDigit, laterDigit, difference };
  blockParameters[earlierDigit] = { ...blockParameters[earlierDigit], offset };
  blockParameters[laterDigit] = { ...blockParameters[laterDigit], check: difference - offset };
  return constraints[index];
}

/**
 * Every push but the first has an offset that overflows `base` with the key's digit. The first has offset 0, so that
 * the bottom stack element can absorb two carries.
 */
function generateCarryCandidate(
  layout: string,
  { base = 12, clue }: Level,
  generateInt: RandomIntGenerator,
): LockCandidate {
  const blockParameters: BlockParameters[] = [];
  const key: number[] = [];
  let z = 0;
  for (const symbol of layout) {
    if (symbol === '(') {
      const offset = z === 0 ? 0 : base - generateInt(5, 7);
      const digit = z === 0 ? generateInt(1, 9) : generateInt(base - offset, 9);
      z = z * base + digit + offset;
      key.push(digit);
      blockParameters.push({ pops: false, check: generateInt(10, 15), offset });
    } else {
      const digit = generateInt(1, 9);
      key.push(digit);
      blockParameters.push({ pops: true, check: digit - (z % base), offset: 1 });
      z = Math.floor(z / base);
    }
  }
  return {
    program: buildStackProgram({ base, blockParameters }),
    key,
    initialDials: key.map(() => generateInt(1, 4)),
    constraints: [],
    clue,
  };
}

/** Builds a program that computes a weighted sum of the digits and subtracts the weighted sum of the key. */
function generateEquationCandidate(length: number, generateInt: RandomIntGenerator): LockCandidate {
  const key = Array.from({ length }, () => generateInt(2, 8));
  const factors = key.map((_, digit) =>
    digit === 0 ? generateInt(4, 7) : pickRandom([-3, -2, 2, 3], generateInt),
  );
  const sum = key.reduce((total, value, digit) => total + value * factors[digit], 0);
  const program = factors.flatMap((factor): Instruction[] => [
    { op: 'inp', target: W },
    { op: 'mul', target: W, source: BigInt(factor) },
    { op: 'add', target: Z, source: W },
  ]);
  program.push({ op: 'add', target: Z, source: BigInt(-sum) });
  const terms = factors.map((factor, digit) => `${factor} × d${digit + 1}`);
  const clue = `It opens when ${terms.join(' + ').replaceAll('+ -', '- ')} = ${sum}.`;
  return { program, key, initialDials: key.map(() => generateInt(4, 6)), constraints: [], clue };
}

function generateLayout(length: number, generateInt: RandomIntGenerator): string {
  let layout = '';
  for (let depth = 0; layout.length < length; ) {
    const canPush = depth < Math.min(MAX_STACK_DEPTH, length - layout.length);
    const shouldPush = depth === 0 || (canPush && generateInt(0, depth + 1) < 2);
    layout += shouldPush ? '(' : ')';
    depth += shouldPush ? 1 : -1;
  }
  return layout;
}

function listPairableDigits(
  value: number,
  { differenceRange: [minDifference, maxDifference] = [0, 7] }: Level,
): number[] {
  return DIGITS.filter(
    (otherDigit) =>
      Math.abs(otherDigit - value) >= minDifference && Math.abs(otherDigit - value) <= maxDifference,
  );
}

/** Returns initial dial values that violate every one of `constraints`. */
function generateInitialDials(
  length: number,
  constraints: readonly DigitConstraint[],
  { differenceRange }: Level,
  generateInt: RandomIntGenerator,
): number[] {
  // With a minimum difference above 4, dials start at 5, for which no second digit satisfies the constraint.
  const dials = Array.from({ length }, () =>
    differenceRange && differenceRange[0] > 4 ? 5 : generateInt(4, 6),
  );
  for (const { earlierDigit, laterDigit, difference } of constraints) {
    const violatingValues = DIGITS.filter((value) => Math.abs(value - dials[earlierDigit] - difference) > 1);
    dials[laterDigit] = pickRandom(violatingValues, generateInt);
  }
  return dials;
}
