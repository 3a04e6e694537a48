// A rush is an unbounded sequence of locks with a budget. In the full-screen UI the budget unit is seconds. Line mode
// cannot display a timer, so its unit is pulls, and it hides the stack: otherwise changing the dials would test a
// number at no cost.

import { LEVEL_VARIANTS, type Level } from './levels.ts';
import { generateLock } from './lock.ts';
import { createRandomIntGenerator } from './random.ts';
import { type Attempt, Round, type RoundState } from './round.ts';

export type RushUnit = 'second' | 'pull';

export interface RushState {
  seed: number;
  /** Zero-based index of the current lock. */
  index: number;
  round?: RoundState;
  points: number;
  opened: number;
  /** Number of consecutive locks opened on the first try. */
  streak: number;
  bestStreak: number;
  /** Remaining seconds or pulls at the last budget update. */
  left: number;
}

/** The change in score and budget caused by one move. */
export interface RushDelta {
  readonly points: number;
  readonly budget: number;
}

/** Per unit: the initial and maximum budget, and the cost of each move. */
export const RUSH_RULES = {
  second: { start: 60, max: 90, hint: 5, miss: 3, wrongReport: 10, skip: 10 },
  pull: { start: 6, max: 9, hint: 1, miss: 1, wrongReport: 2, skip: 2 },
} as const;

export const MAX_MULTIPLIER = 5;

const SECONDS_PER_DIFFICULTY = 2;
/** Factor by which the budget bonus decreases with each lock, so that every rush terminates. */
const BONUS_DECAY = 0.95;
const LOCKS_PER_STAGE = 3;

const BASE_LEVEL = {
  name: 'Open it',
  tagline: 'Any number that leaves the stack empty will do.',
  goals: ['open'],
} as const;
const DARK_LEVEL = { ...BASE_LEVEL, name: 'Lights out', visibility: 'dark' } as const;
const LARGEST_LEVEL = {
  name: 'Aim high',
  tagline: 'Only the largest number that opens it counts.',
  goals: ['largest'],
} as const;
const SMALLEST_LEVEL = {
  name: 'Aim low',
  tagline: 'Only the smallest number that opens it counts.',
  goals: ['smallest'],
} as const;

/**
 * Each stage cycles through its levels from a start index derived from the seed. The last stage repeats indefinitely.
 */
// biome-ignore format: a table
const RUSH_STAGES: readonly (readonly Level[])[] = [
  [{ ...BASE_LEVEL, visibility: 'lit', layout: 2 }, { ...BASE_LEVEL, visibility: 'lit', layout: 2, differenceRange: [4, 6] }, { ...BASE_LEVEL, visibility: 'lit', layout: 4 }],
  [{ ...DARK_LEVEL, layout: 2 }, { ...LARGEST_LEVEL, visibility: 'lit', layout: 4 }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.peek, layout: '(.)' }, { ...SMALLEST_LEVEL, visibility: 'lit', layout: 4 }],
  [{ ...DARK_LEVEL, layout: 4 }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.stuck, layout: 4 }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.number, layout: '(())' }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.carry, layout: '(())' }],
  [{ ...BASE_LEVEL, ...LEVEL_VARIANTS.fake, layout: 4 }, { ...LARGEST_LEVEL, visibility: 'dark', layout: 4 }, { ...LEVEL_VARIANTS.total, goals: ['total'], layout: '((.))', scoreWeight: 2 }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.equation, layout: 3 }],
  [
    { ...BASE_LEVEL, ...LEVEL_VARIANTS.fake, layout: 6 }, { ...SMALLEST_LEVEL, visibility: 'dark', layout: 6 }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.carry, layout: '(()())' },
    { ...BASE_LEVEL, ...LEVEL_VARIANTS.constants, layout: 6 }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.stuck, layout: '(()(.))', stuckDialCount: 2 }, { ...LARGEST_LEVEL, visibility: 'dark', layout: '((.).)' },
    { ...BASE_LEVEL, ...LEVEL_VARIANTS.equation, layout: 3 }, { ...BASE_LEVEL, ...LEVEL_VARIANTS.number, layout: '(()(()))' },
  ],
];

export function createRushState(seed: number, unit: RushUnit): RushState {
  return { seed, index: 0, points: 0, opened: 0, streak: 0, bestStreak: 0, left: RUSH_RULES[unit].start };
}

export class Rush {
  round: Round;
  /** The `performance.now()` time at which `state.left` was updated. Undefined while the timer is stopped. */
  private lastUpdateTime?: number;

  constructor(
    readonly unit: RushUnit,
    readonly state: RushState,
  ) {
    this.round = this.createRound(state.round);
  }

  get points(): number {
    return this.state.points;
  }

  get remainingBudget(): number {
    const elapsedSeconds =
      this.lastUpdateTime === undefined ? 0 : (performance.now() - this.lastUpdateTime) / 1000;
    return Math.max(0, this.state.left - elapsedSeconds);
  }

  /** Depends on `state.left`, not on the current time, so it does not change between two moves. */
  get isOver(): boolean {
    return this.state.left <= 0;
  }

  get isPaused(): boolean {
    return this.unit === 'second' && this.lastUpdateTime === undefined && !this.isOver;
  }

  get hasStarted(): boolean {
    return this.state.index > 0 || this.state.left !== RUSH_RULES[this.unit].start;
  }

  get multiplier(): number {
    return Math.min(MAX_MULTIPLIER, this.state.streak + 1);
  }

  /** The seconds or pulls added for opening the current lock. The successful pull itself is free. */
  get budgetBonus(): number {
    const decayFactor = BONUS_DECAY ** this.state.index;
    if (this.unit === 'pull') return Number(decayFactor > 0.5);
    return Math.max(1, Math.round((this.round.difficulty * SECONDS_PER_DIFFICULTY + 2) * decayFactor));
  }

  resume(): void {
    if (this.isPaused) this.lastUpdateTime = performance.now();
  }

  pause(): void {
    this.adjustBudget(0);
    this.lastUpdateTime = undefined;
  }

  /** Scores `attempt` on the current lock, and starts the next round if it succeeded. */
  score(attempt: Attempt): RushDelta {
    const { state } = this;
    if (attempt.kind !== 'goals met') {
      if (attempt.isRepeat) return { points: 0, budget: 0 };
      return this.applyPenalty(attempt.kind === 'wrong report' ? 'wrongReport' : 'miss');
    }
    const delta = { points: attempt.points * this.multiplier, budget: this.adjustBudget(this.budgetBonus) };
    state.points += delta.points;
    state.opened++;
    state.streak = attempt.wasFirstTry ? state.streak + 1 : 0;
    state.bestStreak = Math.max(state.bestStreak, state.streak);
    this.startNextRound();
    return delta;
  }

  /** Subtracts the cost of `move` from the budget and resets the streak. */
  applyPenalty(move: 'hint' | 'miss' | 'wrongReport' | 'skip'): RushDelta {
    this.state.streak = 0;
    return { points: 0, budget: this.adjustBudget(-RUSH_RULES[this.unit][move]) };
  }

  skip(): RushDelta {
    const delta = this.applyPenalty('skip');
    if (!this.isOver) this.startNextRound();
    return delta;
  }

  end(): void {
    this.adjustBudget(-Infinity);
  }

  /** Adds `amount` to the budget, clamped to its range, and returns the actual change. */
  private adjustBudget(amount: number): number {
    const previousBudget = this.remainingBudget;
    this.state.left = Math.max(0, Math.min(RUSH_RULES[this.unit].max, previousBudget + amount));
    if (this.lastUpdateTime !== undefined) this.lastUpdateTime = this.isOver ? undefined : performance.now();
    return Math.round(this.state.left - previousBudget);
  }

  private startNextRound(): void {
    this.state.index++;
    this.round = this.createRound();
  }

  private createRound(storedState?: RoundState): Round {
    const { seed, index } = this.state;
    const level = selectRushLevel(seed, index);
    const effectiveLevel: Level =
      this.unit === 'pull'
        ? { ...level, visibility: level.displayMode === 'number' ? 'lit' : 'dark' }
        : level;
    const round = new Round(generateLock(effectiveLevel, seed * 1000 + index), storedState);
    this.state.round = round.state;
    return round;
  }
}

function selectRushLevel(seed: number, index: number): Level {
  const stage = Math.min(RUSH_STAGES.length - 1, Math.floor(index / LOCKS_PER_STAGE));
  const levels = RUSH_STAGES[stage];
  const start =
    stage === 0 ? 0 : createRandomIntGenerator(seed * RUSH_STAGES.length + stage)(0, levels.length - 1);
  return levels[(start + index) % levels.length];
}
