// Renders the results screen of a run, and the progress list that wide terminals show during a run.
import {
  createLine,
  createSpan,
  formatCount,
  formatInteger,
  formatTable,
  type Line,
  parseInlineMarkup,
  truncateText,
} from '../../../common/text.ts';
import type { Arcade } from './arcade.ts';
import { getGoalAnswer } from './rules/hints.ts';
import { getRoundPoints } from './rules/round.ts';
import type { Rush } from './rules/rush.ts';
import type { Series } from './rules/series.ts';
import { formatStars } from './scores.ts';

const LOCKS_PER_ROW = 3;
const NAME_WIDTH = 16;

/** Formats the daily result as one line. It contains only stars and points, so it reveals no answers. */
export function formatShareText(date: string, { levels, state, points }: Series): string {
  const stars = levels.map((_, index) => formatStars(state.rounds[index]?.stars.length ?? 0));
  return `synacor daily ${date}  ${stars.join(' ')}  ${formatInteger(points)}`;
}

/** Renders the results as blocks of lines, each of which is centred separately. */
export function renderResultBlocks({ run, scores, previousBestScore, context }: Arcade): Line[][] {
  const { points } = run.session;
  const title = run.kind === 'rush' ? 'The rush is over' : 'That was the last lock';
  const headingSuffix = run.scoreboard && points > previousBestScore ? '. ★ A new best!' : '.';
  const heading = createLine(
    createSpan('title', title),
    '. You scored ',
    createSpan('good', formatInteger(points)),
    headingSuffix,
  );
  const blocks = [
    [heading],
    run.kind === 'rush' ? renderRushSummary(run.session) : renderStarGrid(run.session),
  ];
  if (run.kind === 'daily') {
    const shareLine: Line = [
      { text: formatShareText(run.date, run.session), style: 'strong', link: { kind: 'share' } },
    ];
    const copyInstructions = context.frontEnd.hasClipboard
      ? [parseInlineMarkup('Click it, or type `/daily copy`, to copy it.')]
      : [];
    blocks.push([shareLine, ...copyInstructions]);
  }
  const bestScoreLines = scores.renderRunScores();
  if (bestScoreLines.length > 0) blocks.push([[createSpan('dim', 'Best scores')], ...bestScoreLines]);
  const nextStepText =
    run.kind === 'locks'
      ? '`/next` deals new locks. Or try `/rush`, or `/daily`.'
      : '`/rush`, `/daily` and `/arcade` are waiting.';
  return [...blocks, [parseInlineMarkup(nextStepText)]];
}

/** Renders the rush statistics, followed by the answer to the last unopened lock. */
function renderRushSummary({ state, round: { lock, level } }: Rush): Line[] {
  const answer = getGoalAnswer(lock, level.goals[0]).join('');
  return [
    createLine(
      `You opened ${formatCount(state.opened, 'lock')}, with a longest streak of ${state.bestStreak}.`,
    ),
    createLine(
      lock.unsatisfiableConstraint ? 'The next was a fake.' : `${answer} would have opened the next.`,
    ),
  ];
}

function renderStarGrid({ levels, state }: Series): Line[] {
  const entries = levels.map(({ name }, index) =>
    createLine(
      createSpan('good', formatStars(state.rounds[index]?.stars.length ?? 0)),
      ` ${truncateText(name, NAME_WIDTH)}`,
    ),
  );
  return formatTable(
    Array.from({ length: Math.ceil(entries.length / LOCKS_PER_ROW) }, (_, row) =>
      entries.slice(row * LOCKS_PER_ROW, (row + 1) * LOCKS_PER_ROW),
    ),
  );
}

/** Renders one row for each level of the series. The names of levels not yet reached are hidden. */
export function renderProgress({ levels, state }: Series): Line[] {
  return formatTable(
    levels.map(({ name }, index) => {
      const round = state.rounds[index];
      const title = truncateText(round ? name : '?', NAME_WIDTH).padEnd(NAME_WIDTH);
      return [
        createLine(
          `${index === state.index ? '▸' : ' '}${String(index + 1).padStart(2)} `,
          createSpan(round ? 'strong' : 'dim', title),
        ),
        createSpan(round?.stars.length ? 'good' : 'dim', formatStars(round?.stars.length ?? 0)),
        round?.stars.length ? formatInteger(getRoundPoints(round)).padStart(5) : '',
      ];
    }),
  );
}
