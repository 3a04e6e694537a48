// A loaded game has a command list but no undo history from which to reconstruct the orb's traversal. So the orb is
// reset on a clone and the last commands are replayed. If the resulting memory equals the player's, the traversal is
// the same.

import type { OrbGrid } from '../../../solvers/orb/grid.ts';
import { isOrb, ORB } from '../../../solvers/orb/solve.ts';
import { listChangedAddresses } from '../../../vm/snapshot.ts';
import { INVENTORY_LOCATION, LOCATION_OFFSET } from '../../../world/records.ts';
import type { WorldState } from '../../../world/world-state.ts';
import { MAX_REPLAYED_TURNS, type PlayedTurn, replayCommands } from '../checkpoints.ts';
import type { PlayerKnowledge } from '../knowledge.ts';

/** Number of recent `take orb` commands to try as the start, because the orb may have been dropped and taken again. */
const MAX_START_CANDIDATES = 4;

/** Returns the turns of the current traversal, newest first, or an empty array if no replay matches. */
export function replayTraversal(grid: OrbGrid, knowledge: PlayerKnowledge): PlayedTurn[] {
  const { state } = knowledge;
  const resetState = createResetState(grid, state);
  if (!resetState) return [];
  const commands = knowledge.listCommands().slice(-MAX_REPLAYED_TURNS);
  const startIndices = commands.flatMap((command, index) => (command === `take ${ORB}` ? index : []));
  for (const startIndex of startIndices.slice(-MAX_START_CANDIDATES).reverse()) {
    const turns = replayCommands(resetState, commands.slice(startIndex));
    if (listChangedAddresses(turns[0].after.machine.memory, state.machine.memory, 1).length === 0)
      return turns;
  }
  return [];
}

/** Returns a clone of `state` that has just carried the orb into the start tile, which resets the orb. */
function createResetState({ tiles, start }: OrbGrid, state: WorldState): WorldState | undefined {
  const orb = state.items.find(isOrb);
  for (const { room, exits } of tiles) {
    const exit = [...exits].find(([, tile]) => tile === start)?.[0];
    if (!orb || !exit) continue;
    const adjacentState = state.withRoom(room).clone();
    adjacentState.machine.memory[orb.address + LOCATION_OFFSET] = INVENTORY_LOCATION;
    return adjacentState.simulateCommand(exit).state;
  }
  return undefined;
}
