import { type DigitConstraint, isConstraintViolated } from '../../core/solver/algebra.ts';
import type { StarGoal } from './levels.ts';
import type { Lock } from './lock.ts';

export type LockHint =
  /** Explains the lock's mechanism. */
  | { readonly kind: 'clue'; readonly text: string }
  /** The dials already satisfy the goal. */
  | { readonly kind: 'ready' }
  /**
   * `pair` reveals the two digits of `constraint`, `equation` their difference, and `flaw` that it is unsatisfiable.
   */
  | { readonly kind: 'pair' | 'equation' | 'flaw'; readonly constraint: DigitConstraint }
  /** Sets `dials` to their values in an answer: one constrained group for `set`, a prefix for `start`. */
  | { readonly kind: 'set' | 'start'; readonly dials: readonly number[] };

export const HINT_COSTS: Record<LockHint['kind'], number> = {
  clue: 5,
  ready: 5,
  pair: 5,
  equation: 15,
  flaw: 30,
  set: 30,
  start: 30,
};

/** Returns a model number that satisfies `goal`. */
export function getGoalAnswer({ key, extremes }: Lock, goal: StarGoal): readonly number[] {
  return extremes && (goal === 'largest' || goal === 'smallest') ? extremes[goal] : key;
}

/** Returns the key under which `hint` is recorded, so that the same hint is not charged twice. */
export function getHintKey(hint: LockHint, goal: StarGoal): string {
  if (hint.kind === 'equation') return `equation ${hint.constraint.laterDigit} ${goal}`;
  return hint.kind === 'pair' ? `pair ${hint.constraint.laterDigit}` : hint.kind;
}

/** Returns the least revealing hint not in `givenHintKeys`, for the first constraint or dial that fails `goal`. */
export function chooseHint(
  lock: Lock,
  dials: readonly number[],
  goal: StarGoal,
  givenHintKeys: readonly string[],
): LockHint {
  const { constraints, clue, unsatisfiableConstraint } = lock;
  const answer = getGoalAnswer(lock, goal);
  const isDialWrong = (dial: number): boolean => dials[dial] !== answer[dial];
  const constraint =
    constraints.find((candidate) => isConstraintViolated(candidate, dials)) ??
    constraints.find(({ laterDigit }) => isDialWrong(laterDigit));

  const textHints: LockHint[] = clue ? [{ kind: 'clue', text: clue }] : [];
  if (constraint) textHints.push({ kind: 'pair', constraint }, { kind: 'equation', constraint });
  const unseenHint = textHints.find((hint) => !givenHintKeys.includes(getHintKey(hint, goal)));
  if (unseenHint) return unseenHint;
  if (!constraint)
    return {
      kind: 'start',
      dials: [...dials.keys()].slice(0, dials.findIndex((_, dial) => isDialWrong(dial)) + 1),
    };
  if (constraint === unsatisfiableConstraint) return { kind: 'flaw', constraint };
  const dependentDials = constraints
    .filter(({ earlierDigit }) => earlierDigit === constraint.earlierDigit)
    .map(({ laterDigit }) => laterDigit);
  return { kind: 'set', dials: [constraint.earlierDigit, ...dependentDials] };
}
