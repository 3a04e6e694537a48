import { isPlausibleRoom, type Room } from '../../../world/records.ts';
import type { WorldState } from '../../../world/world-state.ts';
import { getOppositeSide, type Point, parseCompassSide, SIDES, type Side } from '../model/compass.ts';

/** One endpoint of a link. A link joins two rooms through one exit, or through an exit and its reverse exit. */
export interface LinkEnd {
  readonly room: number;
  /** Undefined at the destination end of a one-way link. */
  readonly exit?: string;
  /** Determined by the name for a compass exit, and assigned by the layout for other exits. */
  side?: Side;
  /** The other end of the link. Undefined for a loop. */
  remoteEnd?: LinkEnd;
  /** The squares between this end and `remoteEnd`, if a corridor was found. */
  corridor?: readonly Point[];
}

/** Link ends by room address. */
export type LinkEnds = Map<number, LinkEnd[]>;

/** Traversal limit, because a poke can make the exit lists span all of memory. */
const MAX_ROOMS = 2000;

/**
 * Traverses the listed exits from `startAddress`, and adds each missing room to `ends`. Returns the added addresses.
 */
export function discoverLinks(state: WorldState, startAddress: number, ends: LinkEnds): number[] {
  const rooms = new Map([[startAddress, state.readRoomAt(startAddress)]]);
  for (const room of rooms.values()) {
    ends.set(room.address, createLinkEnds(room));
    for (const { destination } of getDrawableExits(room)) {
      if (ends.has(destination) || rooms.has(destination) || rooms.size === MAX_ROOMS) continue;
      const nextRoom = state.readRoomAt(destination);
      if (isPlausibleRoom(nextRoom)) rooms.set(destination, nextRoom);
    }
  }

  const destinations = new Map<LinkEnd, number>();
  for (const room of rooms.values()) {
    ends.get(room.address)?.forEach((end, index) => {
      const { destination } = room.exits[index];
      if (destination !== room.address) destinations.set(end, destination);
    });
  }
  for (const canPair of [hasOppositeSides, hasNonCompassEnd]) {
    for (const [end, destination] of destinations) {
      const isUnpairedReverse = (reverseEnd: LinkEnd): boolean =>
        !reverseEnd.remoteEnd && destinations.get(reverseEnd) === end.room;
      const reverseEnd = ends
        .get(destination)
        ?.find((candidateEnd) => isUnpairedReverse(candidateEnd) && canPair(end, candidateEnd));
      if (reverseEnd && !end.remoteEnd) pairLinkEnds(end, reverseEnd, ends);
    }
  }
  for (const [end, destination] of destinations) {
    if (end.remoteEnd || !ends.has(destination)) continue;
    end.remoteEnd = { room: destination, remoteEnd: end };
    ends.get(destination)?.push(end.remoteEnd);
  }
  return [...rooms.keys()];
}

/** Limits the exits to one for each side. Further exits are listed but not drawn. */
function getDrawableExits(room: Room): Room['exits'] {
  return room.exits.slice(0, SIDES.length);
}

export function createLinkEnds(room: Room): LinkEnd[] {
  return getDrawableExits(room).map(({ name }) => ({
    room: room.address,
    exit: name,
    side: parseCompassSide(name),
  }));
}

function hasOppositeSides(a: LinkEnd, b: LinkEnd): boolean {
  return a.side !== undefined && getOppositeSide(a.side) === b.side;
}

/** Non-opposite compass exits, such as `west` and `north`, stay unpaired: two arrows are clearer than a bent line. */
function hasNonCompassEnd(a: LinkEnd, b: LinkEnd): boolean {
  return !a.side || !b.side;
}

/** Pairs `a` and `b`. A named exit gets the side opposite its reverse compass exit, if that side is free. */
function pairLinkEnds(a: LinkEnd, b: LinkEnd, ends: LinkEnds): void {
  a.remoteEnd = b;
  b.remoteEnd = a;
  const [fixedEnd, flexibleEnd] = a.side ? [a, b] : [b, a];
  const oppositeSide = fixedEnd.side && getOppositeSide(fixedEnd.side);
  if (!ends.get(flexibleEnd.room)?.some(({ side }) => side === oppositeSide))
    flexibleEnd.side ??= oppositeSide;
}
