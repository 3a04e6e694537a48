// Renders the goal row above a lock and the captions below it.

import { createLine, createSpan, formatInteger, type Line } from '../../../common/text.ts';
import { getBlockRole } from '../core/stack.ts';
import { describeBlockOperation, type MonadViewModel } from '../dials/view-model.ts';
import type { StarGoal } from './rules/levels.ts';
import { sumDigits } from './rules/lock.ts';
import type { Round } from './rules/round.ts';

const TUTORIAL_LINES = [
  'Above each dial is the stack as that dial leaves it. A push adds a plate,',
  'such as [ 4 ]. A pop takes the top plate off (✓), but only if its own dial',
  'matches the plate. If not, it leaves junk, such as { 7 }.',
];
const LEGEND_TEXT = '[ 4 ] a plate    ✓ taken off    { 7 } junk';

/** Renders the star goals of `round`, with the points available for each goal not yet won. */
export function renderGoalRow(round: Round): Line {
  const { level, state } = round;
  const renderGoal = (name: string, goals: readonly StarGoal[]): Line => {
    if (state.stars.includes(goals[0])) return [createSpan('good', `${'★'.repeat(goals.length)} ${name}`)];
    const isLost = state.isConceded || (goals[0] === 'first try' && !state.isFirstTry);
    if (isLost) return [createSpan('dim', `✗ ${name}`)];
    const points = goals.reduce((sum, goal) => sum + round.getGoalPoints(goal), 0);
    return createLine(`${'○'.repeat(goals.length)} ${name}`, createSpan('dim', ` +${formatInteger(points)}`));
  };
  // Identifying a fake awards all of the level's stars.
  const goalLines =
    level.fakePercentage === 100 || round.isFakeIdentified
      ? [
          renderGoal(
            'call it out',
            level.goals.filter((goal) => goal !== 'first try'),
          ),
          renderGoal('first try', ['first try']),
        ]
      : level.goals.map((goal) =>
          renderGoal(goal === 'total' ? `total ${round.targetDigitSum}` : goal, [goal]),
        );
  return goalLines.flatMap((goalLine, index) => createLine(index > 0 ? '    ' : '', goalLine));
}

export function renderCaptions(round: Round, viewModel: MonadViewModel): Line[] {
  const { level, targetDigitSum, state } = round;
  const { machine, cursor } = viewModel;
  if (level.goals.includes('total'))
    return [
      createLine(`The digits add up to ${sumDigits(state.dials)}. They must add up to ${targetDigitSum}.`),
    ];
  if (level.fakePercentage && round.goal)
    return [[createSpan('dim', 'To call out a fake, pick the pop and press !, or type /fake DIAL.')]];
  if (!machine) return [];
  const calculationLine = createLine(describeBlockOperation(viewModel, machine, cursor));
  // Only a push's calculation is shown, to demonstrate the carry. The player must calculate the pops.
  if (level.mechanism === 'carry')
    return [
      round.isZVisible && getBlockRole(machine.blockParameters[cursor]) === 'push' ? calculationLine : [],
    ];
  if (level.visibility !== 'guided') return [];
  return [
    calculationLine,
    ...(level.maxOffset === 0 ? TUTORIAL_LINES : [LEGEND_TEXT]).map((text) => [createSpan('dim', text)]),
  ];
}
