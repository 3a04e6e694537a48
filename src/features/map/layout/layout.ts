// Assigns a grid square to each room.
//
// Placing rooms incrementally eventually forces them to move, or distorts a regular region. This layout instead reads
// the game's exit lists. When the player first enters a region, the entire region is laid out, including undiscovered
// rooms, so placements never change.
//
// - link-graph.ts traverses the exit lists, and pairs each exit with its reverse exit to form a link.
// - blocks.ts groups rooms with consistent compass exits into rigid shapes: a row, a cross or a grid.
// - region.ts places the blocks in order, the most regular first.
// - block-placement.ts finds the lowest-cost squares for one block, in front of the exit that leads to it.
// - corridors.ts finds a path of empty squares for a link whose rooms are not adjacent.
//
// The exit lists only determine which squares are reserved. A room's callback can redirect the player, so the drawn
// lines come from the room graph, which records the observed destinations.
import type { DiscoveredRoom } from '../../../world/room-graph.ts';
import type { WorldState } from '../../../world/world-state.ts';
import { computeBounds, ORIGIN, type Point } from '../model/compass.ts';
import { Grid } from './grid.ts';
import { createLinkEnds, discoverLinks, type LinkEnd } from './link-graph.ts';
import { placeRegion } from './region.ts';

/** A room's grid square, and the sides through which its links leave. */
export interface Placement {
  readonly square: Point;
  /** Identifies the connected component. A teleport starts a new component. */
  readonly componentId: number;
  /** The address under which the square was reserved: that of this room, or of the duplicate room that it replaces. */
  readonly slot: number;
  readonly ends: readonly LinkEnd[];
}

export class MapLayout {
  private readonly grid = new Grid(new Map());
  private readonly componentIds = new Map<number, number>();
  private readonly usedSlots = new Set<number>();
  private readonly placements = new Map<number, Placement>();

  /** Must be called for each `room` in discovery order. */
  ensurePlacement(room: DiscoveredRoom, state: WorldState): Placement {
    const placement = this.placements.get(room.address) ?? this.computePlacement(room, state);
    this.placements.set(room.address, placement);
    return placement;
  }

  private computePlacement({ address, entry }: DiscoveredRoom, state: WorldState): Placement {
    const { grid, componentIds, usedSlots } = this;
    const origin = entry && this.placements.get(entry.room);
    const listedDestination = origin?.ends.find(({ exit }) => exit === entry?.exit)?.remoteEnd?.room;

    let slot = address;
    let rooms: number[] = [];
    if (usedSlots.has(address)) {
      // A duplicate room already uses this slot, so lay the room out again under a negative, unused slot number.
      slot = -1 - address;
      grid.ends.set(slot, createLinkEnds({ ...state.readRoomAt(address), address: slot }));
      rooms = [slot];
    } else if (!grid.squares.has(address)) {
      if (
        listedDestination !== undefined &&
        !usedSlots.has(listedDestination) &&
        isDuplicatePair(state, address, listedDestination)
      )
        slot = listedDestination;
      else rooms = discoverLinks(state, address, grid.ends);
    }
    if (rooms.length > 0) placeRegion(grid, rooms, origin?.square ?? this.computeNextComponentOrigin());
    for (const room of rooms) componentIds.set(room, origin?.componentId ?? address);

    usedSlots.add(slot);
    return {
      square: grid.getSquare(slot),
      componentId: componentIds.get(slot) ?? address,
      slot,
      ends: grid.getLinkEnds(slot),
    };
  }

  private computeNextComponentOrigin(): Point {
    if (this.grid.squares.size === 0) return ORIGIN;
    const { right, bottom } = computeBounds(this.grid.squares.values());
    return { x: right + 2, y: bottom };
  }
}

/**
 * Duplicate rooms have the same title and exits. A callback may redirect the player from a listed room to its
 * duplicate, which then uses the listed room's square.
 */
function isDuplicatePair(state: WorldState, ...rooms: [number, number]): boolean {
  const [a, b] = rooms
    .map((room) => state.readRoomAt(room))
    .map(({ title, exits }) => JSON.stringify([title, exits]));
  return a === b;
}
