// Renders the result of `/solve`.

import {
  createLine,
  createSpan,
  formatCount,
  type Line,
  type LinePart,
  parseInlineMarkup,
} from '../../common/text.ts';
import { findPuzzleByName } from '../../solvers/puzzles.ts';
import { formatAction } from './format-action.ts';
import { getTargetName, type Solution } from './solve-plan.ts';

export function renderPlayedSolution(solution: Solution): Line[] {
  const { target, actions } = solution;
  return [
    ...renderExplanations(solution),
    // The ending lists the codes of a whole game.
    ...(target === 'all' ? [] : renderRouteSummary(solution)),
    parseInlineMarkup(`Done in ${formatCount(actions.length, 'command')}. \`/undo\` reverts it.`),
  ];
}

/** The commands are omitted if they would also reveal the solution of a puzzle that was not requested. */
export function renderSolutionPreview(solution: Solution): Line[] {
  const { target, actions } = solution;
  return [
    ...renderExplanations(solution),
    listIncidentalPuzzles(solution).length > 0
      ? parseInlineMarkup(
          `It is further on. \`/solve ${getTargetName(target)}\` plays all ${formatCount(actions.length, 'command')} from here.`,
        )
      : createLine('To do it: ', createSpan('command', actions.map(formatAction).join('; '))),
  ];
}

/** Lists the puzzles that are solved only in order to reach a puzzle requested by name. */
function listIncidentalPuzzles({ target, subgoals }: Solution): string[] {
  if (typeof target === 'string') return [];
  return subgoals.flatMap((subgoal) =>
    subgoal.kind === 'solve' && subgoal.puzzleName !== target.name ? subgoal.puzzleName : [],
  );
}

function renderExplanations(solution: Solution): Line[] {
  const incidentalPuzzles = listIncidentalPuzzles(solution);
  return solution.subgoals.flatMap((subgoal) =>
    subgoal.kind === 'solve' && !incidentalPuzzles.includes(subgoal.puzzleName)
      ? (findPuzzleByName(subgoal.puzzleName)?.explain(subgoal.findings) ?? [])
      : [],
  );
}

/** A mirrored code is omitted, because its submittable form is the answer to the last puzzle. */
function renderRouteSummary(solution: Solution): Line[] {
  const { subgoals, codes } = solution;
  const takenItems = subgoals.flatMap((subgoal) =>
    subgoal.kind === 'take' ? createSpan('item', subgoal.item) : [],
  );
  const foundCodes = codes
    .filter(({ mirrored }) => !mirrored)
    .map(({ name, code }) => createLine(createSpan('code', code), ` (${name})`));
  return [
    ...renderList('Solved on the way', listIncidentalPuzzles(solution)),
    ...renderList('Items taken', takenItems),
    ...renderList('Codes found', foundCodes),
  ];
}

function renderList(heading: string, entries: readonly LinePart[]): Line[] {
  const parts = entries.flatMap((entry, index): LinePart[] => [index === 0 ? `${heading}: ` : ', ', entry]);
  return parts.length > 0 ? [createLine(...parts, '.')] : [];
}
