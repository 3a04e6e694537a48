// A lock is an ALU program with known answers. The answers come from the solver, never from the generator, so a bug in
// a level definition cannot produce a lock with incorrect answers.

import { runTaskSync, type Task } from '../../../../common/task.ts';
import { Alu, parseDigits } from '../../core/alu.ts';
import { type Program, substituteInputs } from '../../core/program.ts';
import type { DigitConstraint } from '../../core/solver/algebra.ts';
import {
  type Extremes,
  hasBothExtremes,
  type Solution,
  type SolvedResult,
  solveProgram,
} from '../../core/solver/solve.ts';
import { deriveStackConstraints, detectStackMachine } from '../../core/stack.ts';
import { generateCandidate, type LockCandidate } from './candidate.ts';
import { LEVEL_VARIANTS, type Level, OPEN_AND_EXTREME_GOALS } from './levels.ts';
import { createRandomIntGenerator, pickRandom, type RandomIntGenerator } from './random.ts';

export interface Lock extends LockCandidate {
  readonly level: Level;
  /** Indices of the dials that cannot be changed. */
  readonly stuckDials: readonly number[];
  /** Undefined for a fake lock. */
  readonly extremes?: { readonly largest: readonly number[]; readonly smallest: readonly number[] };
}

/** Nearly every candidate is valid, so this many failures indicate an invalid level definition. */
const MAX_CANDIDATES = 100;

/** Generates a lock deterministically from `level` and `seed`. */
export function generateLock(level: Level, seed: number): Lock {
  const generateInt = createRandomIntGenerator(seed);
  for (let attempt = 0; attempt < MAX_CANDIDATES; attempt++) {
    const candidate = generateCandidate(level, generateInt);
    const { program, key, unsatisfiableConstraint } = candidate;
    const stuckDials = chooseStuckDials(candidate.constraints, level.stuckDialCount ?? 0, generateInt);
    const initialDials = candidate.initialDials.map((value, dial) =>
      stuckDials.includes(dial) ? key[dial] : value,
    );
    const fixedDigits = key.map((value, dial) => (stuckDials.includes(dial) ? value : undefined));
    const solution = runTaskSync(solveProgram(substituteInputs(program, fixedDigits)));
    const lock = { ...candidate, level, stuckDials, initialDials };
    if (unsatisfiableConstraint && solution.kind === 'none') return lock;
    if (
      unsatisfiableConstraint ||
      solution.kind !== 'solved' ||
      solution.count < 2n ||
      isAcceptedInput(program, initialDials)
    )
      continue;
    return { ...lock, extremes: buildExtremes(solution, stuckDials, key) };
  }
  throw new Error(`Failed to generate a valid lock for level "${level.name}".`);
}

/** Creates a lock from `program`. Returns the solver's result instead if it finds no accepted number. */
export function* createLockFromProgram(
  name: string,
  program: Program,
): Task<Lock | Exclude<Solution, SolvedResult>> {
  const solution = yield* solveProgram(program, { shouldCount: false });
  if (!hasBothExtremes(solution)) return solution;
  const extremes = buildExtremes(solution, [], []);
  const machine = detectStackMachine(program);
  const constraints = machine && deriveStackConstraints(machine);
  const level: Level = {
    name,
    tagline: 'Your own program. It opens if z ends at 0.',
    goals: OPEN_AND_EXTREME_GOALS,
    visibility: 'dark',
    displayMode: constraints ? 'constants' : 'code',
    layout: extremes.largest.length,
  };
  const initialDials = extremes.largest.map(() => 5);
  const clue = constraints && LEVEL_VARIANTS.constants.clue;
  return {
    level,
    program,
    key: extremes.smallest,
    initialDials,
    constraints: constraints ?? [],
    stuckDials: [],
    extremes,
    clue,
  };
}

export function isAcceptedInput(program: Program, digits: readonly number[]): boolean {
  return new Alu(program, digits).run().accepted;
}

export function sumDigits(digits: readonly number[]): number {
  return digits.reduce((sum, digit) => sum + digit, 0);
}

/**
 * Picks `count` pops or peeks, each constrained to a different push, so that the player must derive the earlier digit
 * from the later one.
 */
function chooseStuckDials(
  constraints: readonly DigitConstraint[],
  count: number,
  generateInt: RandomIntGenerator,
): number[] {
  const stuckDials: number[] = [];
  for (let availableConstraints = constraints; stuckDials.length < count; ) {
    const { earlierDigit, laterDigit } = pickRandom(availableConstraints, generateInt);
    stuckDials.push(laterDigit);
    availableConstraints = availableConstraints.filter(
      (constraint) => constraint.earlierDigit !== earlierDigit,
    );
  }
  return stuckDials.sort((a, b) => a - b);
}

/** Returns the largest and smallest numbers of `solvedExtremes`, with the `key` digits reinserted at `stuckDials`. */
function buildExtremes(
  solvedExtremes: Required<Extremes>,
  stuckDials: readonly number[],
  key: readonly number[],
): NonNullable<Lock['extremes']> {
  const insertStuckDigits = (answer: string): number[] =>
    stuckDials.reduce((digits, dial) => digits.toSpliced(dial, 0, key[dial]), parseDigits(answer));
  return {
    largest: insertStuckDigits(solvedExtremes.largest),
    smallest: insertStuckDigits(solvedExtremes.smallest),
  };
}
