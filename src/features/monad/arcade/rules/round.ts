import type { DigitConstraint } from '../../core/solver/algebra.ts';
import { chooseHint, getGoalAnswer, getHintKey, HINT_COSTS, type LockHint } from './hints.ts';
import type { Level, StarGoal } from './levels.ts';
import { isAcceptedInput, type Lock, sumDigits } from './lock.ts';

/** The player's progress on one lock. It is serialised to the settings file, so that a run can be resumed. */
export interface RoundState {
  dials: number[];
  stars: StarGoal[];
  /** Points awarded minus points spent. May be negative. */
  balance: number;
  /** The last submitted number, or '' before the first pull. */
  pulled: string;
  /** The `getHintKey` keys of the hints given so far. */
  hints: string[];
  /** True until the first pull, fake report or hint. */
  isFirstTry: boolean;
  isConceded: boolean;
}

/** The result of `submitDials` or `reportFake`. */
export type Attempt =
  | {
      readonly kind: 'goals met';
      readonly goals: readonly StarGoal[];
      readonly points: number;
      readonly wasFirstTry: boolean;
    }
  /**
   * `no goal met`: the number is accepted but awards no star. `isRepeat`: the same number was submitted twice, which
   * costs nothing.
   */
  | {
      readonly kind: 'rejected' | 'no goal met' | 'wrong report';
      readonly cost: number;
      readonly isRepeat: boolean;
    };

const POINTS_TO_OPEN = 25;
const POINTS_FOR_OTHER_GOALS = 50;
const FAILED_PULL_COST = 25;
const WRONG_FAKE_REPORT_COST = 100;

/** Returns `balance`, clamped to a minimum of 0. */
export function getRoundPoints({ balance }: RoundState): number {
  return Math.max(0, balance);
}

/** Game state and scoring rules for one lock. */
export class Round {
  readonly level: Level;
  readonly state: RoundState;

  /** `storedState` is restored only if its dial count and stuck dials match `lock`. */
  constructor(
    readonly lock: Lock,
    storedState?: RoundState | null,
  ) {
    const { level, initialDials, stuckDials } = lock;
    const isCompatible =
      storedState?.dials.length === initialDials.length &&
      stuckDials.every((dial) => storedState.dials[dial] === initialDials[dial]);
    this.level = level;
    this.state = isCompatible
      ? storedState
      : {
          dials: [...initialDials],
          stars: [],
          balance: 0,
          pulled: '',
          hints: [],
          isFirstTry: true,
          isConceded: false,
        };
  }

  /** The first of `remainingGoals`. */
  get goal(): StarGoal | undefined {
    return this.remainingGoals[0];
  }

  /** The goals that can still be achieved. Excludes `first try`, which is awarded only together with the others. */
  get remainingGoals(): StarGoal[] {
    const { stars, isConceded } = this.state;
    return isConceded ? [] : this.level.goals.filter((goal) => goal !== 'first try' && !stars.includes(goal));
  }

  get canLeave(): boolean {
    return this.state.stars.length > 0 || this.state.isConceded;
  }

  /** Whether the lock is a fake and the player has reported it. */
  get isFakeIdentified(): boolean {
    return this.lock.unsatisfiableConstraint !== undefined && this.state.stars.length > 0;
  }

  /** Whether the value of z for the current dials may be displayed. */
  get isZVisible(): boolean {
    return this.level.visibility !== 'dark' || this.isPulled || !this.goal;
  }

  /** Whether the dials are unchanged since the last pull. */
  get isPulled(): boolean {
    return this.state.pulled === this.state.dials.join('');
  }

  /** The digit sum that the goal `total` requires. */
  get targetDigitSum(): number {
    return sumDigits(this.lock.key);
  }

  /** Weighted dial count. It scales the lock's points and its time bonus in a rush. */
  get difficulty(): number {
    const { scoreWeight, visibility } = this.level;
    return this.state.dials.length * (scoreWeight ?? (visibility === 'dark' ? 2 : 1));
  }

  /** The constraints revealed by hints or by conceding. */
  get revealedConstraints(): DigitConstraint[] {
    const { hints, isConceded } = this.state;
    return this.lock.constraints.filter(
      (constraint) => isConceded || hints.includes(getHintKey({ kind: 'pair', constraint }, 'open')),
    );
  }

  get nextHint(): LockHint | undefined {
    const { goal, lock, state } = this;
    if (!goal) return undefined;
    return this.isGoalMet(goal) ? { kind: 'ready' } : chooseHint(lock, state.dials, goal, state.hints);
  }

  /** Returns the cost of `hint` in points. A `ready` hint is free if the display already shows that the lock opens. */
  getHintCost(hint: LockHint): number {
    return hint.kind === 'ready' && this.isZVisible && this.goal === 'open' ? 0 : HINT_COSTS[hint.kind];
  }

  takeHint(): LockHint | undefined {
    const { nextHint: hint, goal, state } = this;
    if (!hint || !goal || this.getHintCost(hint) === 0) return hint;
    state.hints = [...new Set([...state.hints, getHintKey(hint, goal)])];
    state.balance -= this.getHintCost(hint);
    state.isFirstTry = false;
    if ('dials' in hint)
      for (const dial of hint.dials) state.dials[dial] = getGoalAnswer(this.lock, goal)[dial];
    return hint;
  }

  submitDials(): Attempt {
    const isRepeat = this.isPulled;
    const cost = this.isZVisible ? 0 : FAILED_PULL_COST;
    this.state.pulled = this.state.dials.join('');
    const goals = this.remainingGoals.filter((goal) => this.isGoalMet(goal));
    if (goals.length > 0) return this.awardStars(goals);
    return this.applyPenalty({ kind: this.isGoalMet('open') ? 'no goal met' : 'rejected', cost, isRepeat });
  }

  /** Reports the lock as a fake. The report is correct if `dial` is either digit of the unsatisfiable constraint. */
  reportFake(dial: number): Attempt {
    const { unsatisfiableConstraint } = this.lock;
    if (dial === unsatisfiableConstraint?.earlierDigit || dial === unsatisfiableConstraint?.laterDigit)
      return this.awardStars(this.remainingGoals);
    return this.applyPenalty({ kind: 'wrong report', cost: WRONG_FAKE_REPORT_COST, isRepeat: false });
  }

  /** Concedes the round and sets the dials to an answer. */
  concede(): void {
    const { state, lock, goal = 'open' } = this;
    state.isConceded = true;
    Object.assign(state.dials, getGoalAnswer(lock, goal === 'open' ? 'largest' : goal));
  }

  getGoalPoints(goal: StarGoal): number {
    return (goal === 'open' ? POINTS_TO_OPEN : POINTS_FOR_OTHER_GOALS) * this.difficulty;
  }

  private isGoalMet(goal: StarGoal): boolean {
    const { dials } = this.state;
    if (!isAcceptedInput(this.lock.program, dials)) return false;
    if (goal === 'total') return sumDigits(dials) === this.targetDigitSum;
    return goal === 'open' || getGoalAnswer(this.lock, goal).join('') === dials.join('');
  }

  private awardStars(metGoals: readonly StarGoal[]): Attempt {
    const { state, level } = this;
    const wasFirstTry = state.isFirstTry;
    const goals = wasFirstTry && metGoals.length === this.remainingGoals.length ? level.goals : metGoals;
    const points = goals.reduce((total, goal) => total + this.getGoalPoints(goal), 0);
    state.stars.push(...goals);
    state.balance += points;
    state.isFirstTry = false;
    return { kind: 'goals met', goals, points, wasFirstTry };
  }

  private applyPenalty(attempt: Attempt & { cost: number }): Attempt {
    this.state.balance -= attempt.cost;
    this.state.isFirstTry = false;
    return attempt;
  }
}
