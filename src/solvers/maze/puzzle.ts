import { createLine, createSpan } from '../../common/text.ts';
import type { Puzzle } from '../puzzle.ts';
import { type MazeFindings, solveMaze } from './solve.ts';

export const mazePuzzle: Puzzle<MazeFindings> = {
  name: 'maze',
  isAtNode: ({ output }, plan) => plan.hasNewCode(output),
  isSolved: (plan) =>
    plan.referenceRun?.codes.some(({ name, code }) => name === 'maze' && plan.hasCode(code)) ?? false,
  solve: solveMaze,
  explain: ({ title, exits }) => [
    createLine(
      createSpan('strong', 'Maze'),
      `  the way to the code through ${title}: `,
      createSpan('exit', exits.join(', ')),
    ),
  ],
};
