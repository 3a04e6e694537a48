import { createLine, createSpan, formatTable, type Line } from '../../../common/text.ts';
import { getOrbLocation } from '../../../solvers/orb/solve.ts';
import { NULL_LOCATION } from '../../../world/records.ts';
import type { PlayerKnowledge } from '../knowledge.ts';
import { appendOperator, findGrid, rebuildTraversal } from './orb-traversal.ts';

export function renderOrbClues(knowledge: PlayerKnowledge): Line[] | undefined {
  const { state, rooms } = knowledge;
  const grid = findGrid(knowledge);
  if (!grid || getOrbLocation(state) === NULL_LOCATION) return undefined;

  const { traversal, lastResetReason } = rebuildTraversal(grid, knowledge);
  const isOperatorPending =
    traversal?.operator === grid.tiles.find(({ room }) => room === state.roomAddress)?.symbol;
  const progressRows = traversal
    ? [
        [
          'Sum',
          isOperatorPending
            ? `${appendOperator(traversal.expression, traversal.operator)} …`
            : traversal.expression,
        ],
        ['Weight', createSpan('strong', String(traversal.weight))],
        ['Steps', String(traversal.stepCount)],
      ]
    : [['Sum', 'not known until the orb starts again']];
  const doorRows = rooms.has(grid.door.room)
    ? [['Door', createSpan('strong', String(grid.targetWeight))]]
    : [];
  return [
    ...formatTable([...progressRows, ...doorRows]),
    ...(lastResetReason ? [createLine(`It last reset because ${lastResetReason}.`)] : []),
  ];
}
