import { NULL_LOCATION } from '../../world/records.ts';
import type { Puzzle } from '../puzzle.ts';
import { explainTeleporter } from './explain.ts';
import { playFirstTeleport, solveTeleporter, TELEPORTER, type TeleporterFindings } from './solve.ts';

export const teleporterPuzzle: Puzzle<TeleporterFindings> = {
  name: 'teleporter',
  isOneWay: true,
  isAtNode: ({ state }) => state.accessibleItems.some(({ name }) => name === TELEPORTER),
  isSolved: (plan) => plan.findItem(TELEPORTER)?.location === NULL_LOCATION,
  prepare: playFirstTeleport,
  solve: (plan, _, referenceFindings) => solveTeleporter(plan, referenceFindings),
  describeAmbiguity: ({ validR7Values }) =>
    validR7Values.length > 1
      ? `${validR7Values.length} values of r7 pass this teleporter's check, each with its own code, and only the smallest was tried.`
      : undefined,
  explain: explainTeleporter,
};
