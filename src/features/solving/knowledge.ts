import type { Fact, FactSet } from '../../game/facts.ts';
import type { Game } from '../../game/game.ts';
import { listBranchCommands } from '../../game/history-entry.ts';
import { readDescription } from '../../world/records.ts';
import type { WorldState } from '../../world/world-state.ts';
import { isClientCommand } from '../command.ts';
import { buildMapModel, type MapNode } from '../map/model/map-model.ts';
import { type PlayedTurn, replayRecentTurns } from './checkpoints.ts';

export interface KnownRoom {
  /** The name on the map, such as "Ruins C". */
  readonly name: string;
  readonly title: string;
  readonly letter: string;
  /** Names of all items that have been seen in the room. */
  readonly items: readonly string[];
  /** Names of the exits whose destination the player does not know. */
  readonly untriedExits: readonly string[];
}

/**
 * The rooms, facts and turns that the player has observed. Hints and clues may name only these rooms and their items.
 */
export interface PlayerKnowledge {
  readonly state: WorldState;
  /** Visited rooms by address, in discovery order. */
  readonly rooms: ReadonlyMap<number, KnownRoom>;
  readonly facts: FactSet;
  /** Returns the replayable turns that led to `state`, newest first. */
  getRecentTurns(): Iterable<PlayedTurn>;
  /** Returns all game commands from a new game to `state`, oldest first. */
  listCommands(): string[];
}

/** Builds the input for hints and clues. */
export function buildPlayerKnowledge({ history }: Game, state: WorldState): PlayerKnowledge {
  const { roomGraph, facts } = history.playerRecord;
  const itemsByRoom = new Map(roomGraph.rooms.map(({ address, items }) => [address, items]));
  const toKnownRoomEntry = ({ address, name, title, letter, edges }: MapNode): [number, KnownRoom] => {
    const untriedEdges = edges.filter(
      ({ to, inferredDestination, blocked, fatal }) =>
        !(to.length || inferredDestination || blocked || fatal),
    );
    return [
      address,
      {
        name,
        title,
        letter,
        items: itemsByRoom.get(address) ?? [],
        untriedExits: untriedEdges.map((edge) => edge.name),
      },
    ];
  };
  return {
    state,
    rooms: new Map(buildMapModel(roomGraph, state).nodes.map(toKnownRoomEntry)),
    facts,
    getRecentTurns: () => replayRecentTurns(history.entries),
    listCommands: () => listBranchCommands(history.entries).filter((command) => !isClientCommand(command)),
  };
}

/** Returns the room's name in quotes, because a title can be any phrase, including an exclamation. */
export function quoteRoomName({ state, rooms }: PlayerKnowledge, room: number): string {
  return `"${rooms.get(room)?.name ?? state.readRoomAt(room).title}"`;
}

export function hasSeenItem({ state, rooms }: PlayerKnowledge, item: string): boolean {
  return state.hasItem(item) || [...rooms.values()].some(({ items }) => items.includes(item));
}

export function hasReadItem({ facts }: PlayerKnowledge, item: string): boolean {
  return facts.has({ kind: 'itemRead', item });
}

/** Returns an `itemRead` fact for each item whose description is in `output`. */
export function extractReadFacts({ before, output }: PlayedTurn): Fact[] {
  return before.accessibleItems
    .filter((item) => output.includes(readDescription(before.machine.memory, item)))
    .map(({ name }) => ({ kind: 'itemRead', item: name }));
}
