// Formats the results of arcade actions.
import {
  createLine,
  createSpan,
  formatCount,
  formatInteger,
  type Line,
  parseInlineMarkup,
} from '../../../common/text.ts';
import { abbreviateNumber } from '../describe/notation.ts';
import { describeBlockOperation, type MonadViewModel } from '../dials/view-model.ts';
import { describeUnsatisfiableConstraint, formatAnswerLabel } from './hints.ts';
import { getGoalAnswer } from './rules/hints.ts';
import type { StarGoal } from './rules/levels.ts';
import type { Attempt, Round } from './rules/round.ts';
import type { Rush, RushDelta } from './rules/rush.ts';

const GOAL_MESSAGES: Record<StarGoal, string> = {
  open: 'Click! It opens',
  largest: 'The largest',
  smallest: 'The smallest',
  total: 'The exact total',
  'first try': 'First try',
};

export function formatBudget(amount: number, { unit }: Rush): string {
  return unit === 'second' ? `${amount} s` : formatCount(amount, 'pull');
}

/** Renders the cost of an action: `points`, or in a rush the seconds or pulls in `scoreChange`. */
export function renderPenalty(points: number, scoreChange?: RushDelta, rush?: Rush): Line {
  if (rush)
    return scoreChange?.budget ? [createSpan('bad', `-${formatBudget(-scoreChange.budget, rush)}. `)] : [];
  return points > 0 ? [createSpan('bad', `-${points} `)] : [];
}

export function renderAttemptResult(
  attempt: Attempt,
  round: Round,
  viewModel: MonadViewModel,
  scoreChange?: RushDelta,
  rush?: Rush,
): Line {
  if (attempt.kind === 'goals met') {
    const { unsatisfiableConstraint } = round.lock;
    const successText = unsatisfiableConstraint
      ? `★ A fake! ${describeUnsatisfiableConstraint(unsatisfiableConstraint)}`
      : attempt.goals.map((goal) => `★ ${GOAL_MESSAGES[goal]}.`).join(' ');
    const bonusText = rush && scoreChange?.budget ? `  +${formatBudget(scoreChange.budget, rush)}` : '';
    return [
      createSpan(
        'good',
        `${successText} +${formatInteger(scoreChange?.points ?? attempt.points)}${bonusText}`,
      ),
    ];
  }
  const penaltyLabel = renderPenalty(attempt.cost, scoreChange, rush);
  if (attempt.kind === 'wrong report')
    return createLine(
      penaltyLabel,
      createSpan('bad', 'Wrong call. '),
      'That dial and its partner can match.',
    );
  if (attempt.kind === 'rejected')
    return createLine(penaltyLabel, createSpan('bad', 'It stays shut. '), describeRejection(viewModel));
  return createLine(
    penaltyLabel,
    rush ? 'It opens, but that is not the number asked for.' : 'It opens, but earns no new star.',
  );
}

function describeRejection(viewModel: MonadViewModel): string {
  const { machine, firstMismatch, halt, z } = viewModel;
  if (machine && firstMismatch !== undefined)
    return describeBlockOperation(viewModel, machine, firstMismatch);
  return halt ? `The program stops: ${halt.cause}.` : `z ends at ${abbreviateNumber(z, 24)}, not 0.`;
}

export function renderNextGoal({ remainingGoals, targetDigitSum }: Round): Line {
  if (remainingGoals.length === 0)
    return parseInlineMarkup('There is no more to win here. `/next` moves on.');
  if (remainingGoals.includes('total'))
    return parseInlineMarkup(`Now make the digits add up to ${targetDigitSum} as well. \`/next\` moves on.`);
  return parseInlineMarkup(
    `Now find the ${remainingGoals.join(' or the ')} number that opens it. \`/next\` moves on.`,
  );
}

/** Renders the answers to a conceded lock on a single line, so that the lock remains visible. */
export function renderLockAnswers({ lock, level }: Round): Line {
  if (lock.unsatisfiableConstraint)
    return createLine(`It was a fake. ${describeUnsatisfiableConstraint(lock.unsatisfiableConstraint)}`);
  const requiredGoals = level.goals.filter((goal) => goal !== 'open' && goal !== 'first try');
  return (requiredGoals.length > 0 ? requiredGoals : level.goals).flatMap((goal, index) =>
    createLine(
      index > 0 ? ' ' : '',
      `${formatAnswerLabel(goal)} was `,
      createSpan('strong', getGoalAnswer(lock, goal).join('')),
      '.',
    ),
  );
}
