import type { Puzzle } from '../puzzle.ts';
import { explainCoins } from './explain.ts';
import { type CoinsFindings, hasPlacedAllCoins, isUnsolvedEquationRoom, solveCoins } from './solve.ts';

export const coinsPuzzle: Puzzle<CoinsFindings> = {
  name: 'coins',
  isAtNode: isUnsolvedEquationRoom,
  isSolved: ({ state }) => hasPlacedAllCoins(state),
  solve: solveCoins,
  explain: explainCoins,
};
