import { NULL_LOCATION } from '../../world/records.ts';
import type { Puzzle } from '../puzzle.ts';
import { explainOrb } from './explain.ts';
import { isOrbAccessible, ORB, type OrbFindings, solveOrb } from './solve.ts';

export const orbPuzzle: Puzzle<OrbFindings> = {
  name: 'orb',
  reservedItem: ORB,
  isAtNode: isOrbAccessible,
  isSolved: (plan) => plan.findItem(ORB)?.location === NULL_LOCATION,
  solve: solveOrb,
  explain: explainOrb,
};
