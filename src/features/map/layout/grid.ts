import {
  CARDINAL_SIDES,
  DIAGONAL_SIDES,
  getOppositeSide,
  getPointKey,
  isDiagonal,
  type Point,
  SIDES,
  type Side,
  translatePoint,
} from '../model/compass.ts';
import type { LinkEnd, LinkEnds } from './link-graph.ts';

/** The route of a line: it leaves through `exitSide`, crosses the empty `squares`, and arrives through `entrySide`. */
export interface Corridor {
  readonly exitSide: Side;
  readonly squares: readonly Point[];
  readonly entrySide: Side;
  readonly cost: number;
}

/**
 * Occupancy grid. A square holds one room or one corridor segment, and the gap between two squares belongs to one link.
 * Lines therefore never cross, merge or touch an unrelated room.
 */
export class Grid {
  readonly squares = new Map<number, Point>();
  private readonly occupants = new Map<number, number | 'corridor'>();
  private readonly gaps = new Map<number, LinkEnd>();

  constructor(readonly ends: LinkEnds) {}

  getSquare(room: number): Point {
    return this.squares.get(room) as Point;
  }

  getLinkEnds(room: number): LinkEnd[] {
    return this.ends.get(room) ?? [];
  }

  getOccupant(square: Point): number | 'corridor' | undefined {
    return this.occupants.get(getPointKey(square));
  }

  /** Returns the link end that has reserved the gap on `side` of `square`. */
  getGapOwner(square: Point, side: Side): LinkEnd | undefined {
    return this.gaps.get(getGapKey(square, side));
  }

  /** Whether `square` is free and, with `room` on it, no exit would point at the wrong occupant. */
  canPlaceRoom(room: number, square: Point): boolean {
    if (this.getOccupant(square) !== undefined) return false;
    return SIDES.every((side) => {
      const ownEnd = this.getLinkEnds(room).find((end) => end.side === side);
      const gapOwner = this.getGapOwner(square, side);
      const adjacentOccupant = this.getOccupant(translatePoint(square, side));
      if (ownEnd && gapOwner) return ownEnd.remoteEnd === gapOwner && gapOwner.room === adjacentOccupant;
      if (ownEnd)
        return (
          adjacentOccupant === undefined ||
          (ownEnd.remoteEnd?.room === adjacentOccupant && !ownEnd.remoteEnd.side)
        );
      if (gapOwner?.room !== adjacentOccupant) return !gapOwner || isDiagonal(side);
      return !gapOwner || (gapOwner.remoteEnd?.room === room && !gapOwner.remoteEnd.side);
    });
  }

  placeRoom(room: number, square: Point): void {
    this.squares.set(room, square);
    this.occupants.set(getPointKey(square), room);
    for (const end of this.getLinkEnds(room)) if (end.side) this.reserveSide(end, end.side);
  }

  removeRoom(room: number): void {
    const square = this.getSquare(room);
    for (const side of SIDES) {
      if (this.getGapOwner(square, side)?.room === room) this.gaps.delete(getGapKey(square, side));
    }
    this.occupants.delete(getPointKey(square));
    this.squares.delete(room);
  }

  /**
   * Lists the sides available to `end`, whose room must be placed. Diagonal sides are used only if no cardinal side is
   * free.
   */
  listAvailableSides(end: LinkEnd): Side[] {
    if (end.side) return [end.side];
    const square = this.getSquare(end.room);
    const siblings = this.getLinkEnds(end.room);
    const isFree = (side: Side): boolean => {
      const gapOwner = this.getGapOwner(square, side);
      return (!gapOwner || gapOwner === end.remoteEnd) && !siblings.some((sibling) => sibling.side === side);
    };
    const freeCardinalSides = CARDINAL_SIDES.filter(isFree);
    if (end.exit !== undefined)
      return freeCardinalSides.length > 0 ? freeCardinalSides : DIAGONAL_SIDES.filter(isFree);
    const unassignedExits = siblings.filter(({ exit, side }) => exit !== undefined && !side);
    return freeCardinalSides.length > unassignedExits.length ? freeCardinalSides : [];
  }

  reserveSide(end: LinkEnd, side: Side): void {
    end.side = side;
    const key = getGapKey(this.getSquare(end.room), side);
    if (!this.gaps.has(key)) this.gaps.set(key, end);
  }

  addCorridor(end: LinkEnd, remoteEnd: LinkEnd, { exitSide, squares, entrySide }: Corridor): void {
    this.reserveSide(end, exitSide);
    this.reserveSide(remoteEnd, entrySide);
    end.corridor = squares;
    remoteEnd.corridor = squares.toReversed();
    for (const square of squares) this.occupants.set(getPointKey(square), 'corridor');
    if (squares.length === 0) return;
    if (isDiagonal(exitSide))
      this.gaps.set(getGapKey(squares[0], getOppositeSide(getInitialDirection(exitSide))), end);
    if (isDiagonal(entrySide))
      this.gaps.set(
        getGapKey(remoteEnd.corridor[0], getOppositeSide(getInitialDirection(entrySide))),
        remoteEnd,
      );
  }
}

/** A diagonal line runs along the gap between two rows, so it enters its first square vertically. */
export function getInitialDirection(side: Side): Side {
  return isDiagonal(side) ? (CARDINAL_SIDES.find(({ y }) => y === side.y) as Side) : side;
}

/** Two adjacent squares produce the same key for the gap between them. */
export function getGapKey(square: Point, side: Side): number {
  return getPointKey(translatePoint(side, square, 2));
}
