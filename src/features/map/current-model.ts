import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { restoreWorldState } from '../../game/history-entry.ts';
import type { RoomGraph } from '../../world/room-graph.ts';
import type { WorldState } from '../../world/world-state.ts';
import { buildMapModel, type MapModel } from './model/map-model.ts';

/** Returns the state in which the map shows the player. After a death, this is the state before the fatal turn. */
export function getMapWorldState({ history }: Game): WorldState | undefined {
  const { worldState: state, status, entries, playerRecord } = history;
  const previousEntry = entries.at(-2);
  if (!state || status.kind !== 'halt' || previousEntry?.playerRecord !== playerRecord) return state;
  return restoreWorldState(previousEntry);
}

/**
 * Builds the model from `revealedGraph`, or else from the player's room graph. Returns undefined if there are no rooms.
 */
export function buildCurrentMapModel(game: Game, revealedGraph?: RoomGraph): MapModel | undefined {
  const { roomGraph } = game.history.playerRecord;
  const state = getMapWorldState(game);
  const mapModel = state && buildMapModel(revealedGraph ?? roomGraph, state, roomGraph);
  return mapModel?.nodes.length ? mapModel : undefined;
}

export function requireMapModel(game: Game, revealedGraph?: RoomGraph): MapModel {
  const mapModel = buildCurrentMapModel(game, revealedGraph);
  if (!mapModel) throw new UserError('There is no map: this program has shown no rooms.');
  return mapModel;
}
