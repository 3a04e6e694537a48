import { parseSigns } from '../../world/format.ts';
import type { WorldState } from '../../world/world-state.ts';

/** One room of the grid. */
export interface Tile {
  readonly room: number;
  /** A number, or one of `+ - *`. */
  readonly symbol: string;
  readonly x: number;
  readonly y: number;
  readonly exits: Map<string, Tile>;
}

export interface OrbGrid {
  readonly tiles: readonly Tile[];
  /** Its `symbol` is the orb's initial weight. */
  readonly start: Tile;
  readonly door: Tile;
  readonly targetWeight: number;
}

const DIRECTION_OFFSETS = new Map([
  ['north', [0, -1]],
  ['south', [0, 1]],
  ['east', [1, 0]],
  ['west', [-1, 0]],
]);

/** Builds the grid by breadth-first search from `firstRoom`, over the rooms whose descriptions quote a symbol. */
export function readGrid(state: WorldState, firstRoom: number): OrbGrid | undefined {
  const tiles = new Map<number, Tile>();
  const addTile = (room: number, x: number, y: number): Tile | undefined => {
    const symbol = parseSigns(state.readRoomAt(room)).at(-1);
    if (symbol !== undefined) tiles.set(room, { room, symbol, x, y, exits: new Map() });
    return tiles.get(room);
  };

  const start = addTile(firstRoom, 0, 0);
  let lock: { door: Tile; targetWeight: number } | undefined;
  for (const tile of tiles.values()) {
    const room = state.readRoomAt(tile.room);
    // The door's description quotes the target weight before the tile's own symbol.
    const symbols = parseSigns(room);
    if (tile !== start && symbols.length > 1) lock ??= { door: tile, targetWeight: Number(symbols[0]) };
    for (const { name, destination } of room.exits) {
      const [dx, dy] = DIRECTION_OFFSETS.get(name) ?? [0, 0];
      const neighbor = tiles.get(destination) ?? addTile(destination, tile.x + dx, tile.y + dy);
      if (neighbor) tile.exits.set(name, neighbor);
    }
  }
  return start && lock && { tiles: [...tiles.values()], start, ...lock };
}
