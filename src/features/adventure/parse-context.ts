import type { UndoHistory } from '../../game/undo-history.ts';
import type { WorldState } from '../../world/world-state.ts';
import { replayRecentTurns } from '../solving/checkpoints.ts';
import type { ParseContext } from './parse-result.ts';

export function createParseContext(history: UndoHistory, state: WorldState, referent?: string): ParseContext {
  return {
    state,
    referent,
    findPreviousRoom: () => findPreviousRoom(history, state.roomAddress),
    listVisitedTitles: () => history.playerRecord.roomGraph.rooms.map(({ title }) => title),
  };
}

/** Searches the undo history, so that the result reflects undo and persists across client restarts. */
function findPreviousRoom({ entries }: UndoHistory, currentRoom: number): number | undefined {
  for (const { before } of replayRecentTurns(entries))
    if (before.roomAddress !== currentRoom) return before.roomAddress;
  return undefined;
}
