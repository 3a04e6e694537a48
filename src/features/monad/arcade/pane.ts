// Renders the arcade pane in one of three states: current lock, paused rush, or results.

import type { PaneContent, Size } from '../../../common/pane.ts';
import { renderProgressBar } from '../../../common/progress-bar.ts';
import { createLine, createSpan, formatInteger, type Line, toPlainText } from '../../../common/text.ts';
import { allowsDrawings } from '../../feature-context.ts';
import type { Arcade } from './arcade.ts';
import { renderGoalRow } from './captions.ts';
import { describeLock } from './lock-description.ts';
import { centerLine, renderLock } from './lock-layout.ts';
import { formatBudget } from './reports.ts';
import { renderResultBlocks } from './results.ts';
import { MAX_MULTIPLIER, RUSH_RULES, type Rush } from './rules/rush.ts';
import { renderParticleRow } from './unlock-animation.ts';

const CLOCK_WIDTH = 30;
/** The clock turns red at or below this fraction of the maximum budget. */
const LOW_BUDGET_FRACTION = 1 / 8;

export function renderArcadePane(arcade: Arcade, size: Size, allowsLargeDigits = false): PaneContent {
  const { run, scores, animation } = arcade;
  const seedLabel = run.kind === 'locks' || run.kind === 'rush' ? `seed ${run.session.state.seed}   ` : '';
  const bestScoreLabel = run.scoreboard
    ? `   best ${formatInteger(scores.getBestScore(run.scoreboard))}`
    : '';
  const body = renderBody(arcade, size, allowsLargeDigits);
  const topMargin = Math.max(0, size.height - body.length) >> 1;
  const lines = Array.from({ length: Math.max(size.height, body.length) }, (_, row) => {
    const bodyRow = body[row - topMargin] ?? [];
    return animation.frame > 0 && toPlainText(bodyRow).trim() === ''
      ? renderParticleRow(animation.frame, row, size.width)
      : bodyRow;
  });
  return {
    title: formatTitle(arcade),
    note: `${seedLabel}score ${formatInteger(run.session.points)}${bestScoreLabel}`,
    lines,
  };
}

function formatTitle({ run, round, rush }: Arcade): string {
  if (run.session.isOver) return 'Results';
  const { name } = round.level;
  const lockNumber = run.session.state.index + 1;
  if (rush?.isPaused) return rush.hasStarted ? `Rush, paused at lock ${lockNumber}` : 'Rush';
  if (run.kind === 'rush') return `Rush, lock ${lockNumber}: ${name}`;
  if (run.kind === 'custom') return name;
  return `${run.kind === 'daily' ? `Daily ${run.date}, lock` : 'Lock'} ${lockNumber} of ${run.session.levels.length}: ${name}`;
}

function renderBody(arcade: Arcade, size: Size, allowsLargeDigits: boolean): Line[] {
  const { run, rush, round, viewModel, animation } = arcade;
  if (run.session.isOver) return centerBlocks(renderResultBlocks(arcade), size);
  if (rush?.isPaused)
    return centerBlocks(
      [
        [renderClockRow(rush)],
        renderRushRules(rush),
        [[createSpan('command', rush.hasStarted ? 'Paused. Enter resumes.' : 'Enter starts the clock.')]],
      ],
      size,
    );
  const heading = rush ? renderClockRow(rush) : renderGoalRow(round);
  const view = { round, viewModel, heading, animationFrame: animation.frame, allowsLargeDigits };
  return allowsDrawings(arcade.context) ? renderLock(view, size) : describeLock(view);
}

function centerBlocks(blocks: readonly (readonly Line[])[], { width, height }: Size): Line[] {
  const hasGaps = blocks.flat().length + blocks.length - 1 <= height;
  return blocks.flatMap((block, index) => {
    const maxWidth = Math.max(...block.map((row) => toPlainText(row).length));
    const rows = block.map((row) =>
      centerLine(createLine(row, ' '.repeat(maxWidth - toPlainText(row).length)), width),
    );
    return index > 0 && hasGaps ? [[], ...rows] : rows;
  });
}

function renderClockRow(rush: Rush): Line {
  const remainingFraction = rush.remainingBudget / RUSH_RULES[rush.unit].max;
  const style = remainingFraction <= LOW_BUDGET_FRACTION ? 'bad' : 'good';
  const progressBar =
    rush.unit === 'second' ? createLine(renderProgressBar(remainingFraction, CLOCK_WIDTH, style), ' ') : [];
  return createLine(
    progressBar,
    createSpan(style, `${formatBudget(Math.ceil(rush.remainingBudget), rush).padStart(4)} left`),
    `    streak ${rush.state.streak}  `,
    createSpan('strong', `×${rush.multiplier}`),
  );
}

export function renderRushRules(rush: Rush): Line[] {
  const { hint, miss, skip } = RUSH_RULES[rush.unit];
  const [hintCost, missCost, skipCost] = [hint, miss, skip].map((amount) => formatBudget(amount, rush));
  return [
    `Open as many locks as you can. ${rush.unit === 'second' ? 'Each buys time' : 'Early ones buy a pull'}, and they get harder.`,
    `A streak of first tries multiplies the score, up to ×${MAX_MULTIPLIER}.`,
    `A miss costs ${missCost}, a hint ${hintCost}, and skipping a lock ${skipCost}.`,
  ].map((text) => createLine(text));
}
