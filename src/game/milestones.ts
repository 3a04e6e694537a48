import { readCodes } from '../world/format.ts';
import type { WorldState } from '../world/world-state.ts';

/** Progress of one history branch. Unlike `PlayerRecord`, it is reverted by undo and load. */
export interface Milestones {
  /** The printed codes, in submittable form. */
  readonly codes: readonly string[];
  /** Addresses of the rooms visited and the items carried. */
  readonly discoveries: readonly number[];
  /** True once a mirrored code, which is the last code of a game, has been printed. */
  readonly hasWon: boolean;
}

export const NO_MILESTONES: Milestones = { codes: [], discoveries: [], hasWon: false };

/** Limit on recorded codes. A game prints seven, so matches beyond this limit are not real codes. */
export const MAX_CODES = 200;

/**
 * Adds a turn's codes and discoveries to `previousMilestones`. Returns the same object if there are none, so that
 * history entries share it.
 */
export function updateMilestones(
  previousMilestones: Milestones,
  output: string,
  worldState?: WorldState,
): Milestones {
  const printedCodes = readCodes(output);
  const codes = [...new Set([...previousMilestones.codes, ...printedCodes.map(({ code }) => code)])].slice(
    0,
    MAX_CODES,
  );
  const currentAddresses = worldState
    ? [worldState.roomAddress, ...worldState.inventory.map(({ address }) => address)]
    : [];
  const newAddresses = currentAddresses.filter(
    (address) => !previousMilestones.discoveries.includes(address),
  );
  if (codes.length === previousMilestones.codes.length && newAddresses.length === 0)
    return previousMilestones;
  return {
    codes,
    discoveries: [...previousMilestones.discoveries, ...newAddresses],
    hasWon: previousMilestones.hasWon || printedCodes.some(({ mirrored }) => mirrored),
  };
}
