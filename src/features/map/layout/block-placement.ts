// Finds the squares for one block of rooms, given a link to it from a room that is already placed.
//
// Every square in front of the exit is a candidate for the room at the link's remote end, and the rest of the block
// is translated with it. In a valid candidate, no room overlaps another or obstructs an exit that leads
// elsewhere. The lowest-cost valid candidate is selected. The cost is the sum of the distance, the corridor cost,
// the number of unrelated adjacent rooms, and a penalty for drawing `up` downwards.
//
// Here the hall's `east` leads to a block of two rooms, A and B, with B south of A. The nearest candidate would
// make B overlap the shed, and the next would make B obstruct the shed's own `east`. So the block
// is placed further east, and a corridor of two squares joins it to the hall.
//
//   [Hall]────────────────────[A]
//                              │
//            [Shed]─?         [B]
//
// Candidates are generated in ascending cost order, so the search stops when that cost reaches the best total.

import {
  CARDINAL_SIDES,
  computeManhattanDistance,
  getOppositeSide,
  getVerticalDirection,
  type Point,
  SIDES,
  type Side,
  translatePoint,
} from '../model/compass.ts';
import type { Block } from './blocks.ts';
import { findCorridor } from './corridors.ts';
import type { Corridor, Grid } from './grid.ts';
import type { LinkEnd } from './link-graph.ts';

/** Search limits: the maximum distance in squares from the exit to a block, and the maximum corridor cost. */
const MAX_DISTANCE = 7;
const MAX_CORRIDOR_COST = 18;

/** Penalties in corridor cost units: one square costs 1, as does each unrelated adjacent room. */
const OFF_AXIS_COST = 1;
const INVERTED_DIRECTION_COST = 8;

interface Candidate {
  readonly exitSide: Side;
  readonly square: Point;
  readonly cost: number;
}

/** Places `block` at the lowest-cost position for the link from `end`. Returns false if no corridor can reach it. */
export function placeLinkedBlock(grid: Grid, end: LinkEnd, remoteEnd: LinkEnd, block: Block): boolean {
  // A one-way link needs a cardinal side that the destination's own exits do not use.
  const exits = grid.getLinkEnds(remoteEnd.room).filter(({ exit }) => exit !== undefined);
  if (remoteEnd.exit === undefined && exits.length >= CARDINAL_SIDES.length) return false;

  let bestPlacement: { square: Point; corridor: Corridor; cost: number } | undefined;
  for (const { exitSide, square, cost: minCost } of generateCandidates(grid, end)) {
    if (bestPlacement && minCost >= bestPlacement.cost) break;
    const origin = grid.getSquare(end.room);
    const inversionCost =
      (square.y - origin.y) * getLinkVerticalDirection(end) < 0 ? INVERTED_DIRECTION_COST : 0;
    const remainingBudget = (bestPlacement?.cost ?? Infinity) - minCost - inversionCost - 1;
    if (computeManhattanDistance(origin, square) - 2 > remainingBudget) continue;

    const squares = translateBlock(block, remoteEnd.room, square);
    if (!canPlaceRooms(grid, squares)) continue;
    const adjacencyCost = squares.reduce(
      (sum, [, roomSquare]) => sum + countUnrelatedNeighbors(grid, roomSquare, end.room),
      0,
    );
    if (adjacencyCost > remainingBudget) continue;
    placeRooms(grid, squares);
    const corridor = findCorridor(
      grid,
      end,
      remoteEnd,
      Math.min(MAX_CORRIDOR_COST, remainingBudget - adjacencyCost),
      [exitSide],
    );
    for (const [room] of squares) grid.removeRoom(room);
    if (corridor)
      bestPlacement = { square, corridor, cost: minCost + inversionCost + adjacencyCost + corridor.cost };
  }
  if (!bestPlacement) return false;
  placeRooms(grid, translateBlock(block, remoteEnd.room, bestPlacement.square));
  grid.addCorridor(end, remoteEnd, bestPlacement.corridor);
  return true;
}

/** Places `block` with `room` as near as possible to `targetSquare`, and not adjacent to any other room. */
export function placeBlockNear(grid: Grid, block: Block, room: number, targetSquare: Point): void {
  for (let radius = 0; ; radius++) {
    for (const offset of generateOffsetsAtDistance(radius)) {
      const squares = translateBlock(block, room, translatePoint(targetSquare, offset));
      if (
        !canPlaceRooms(grid, squares) ||
        squares.some(([, square]) => countUnrelatedNeighbors(grid, square) > 0)
      )
        continue;
      placeRooms(grid, squares);
      return;
    }
  }
}

/** Sorts the available sides of `end` by cost. `up` is cheapest upwards, and a named exit opposite another exit. */
export function rankSides(grid: Grid, end: LinkEnd): { side: Side; cost: number }[] {
  const verticalDirection = getLinkVerticalDirection(end);
  const computeSideCost = (side: Side): number => {
    if (end.side) return 0;
    if (verticalDirection !== 0)
      return side.y === -verticalDirection
        ? INVERTED_DIRECTION_COST
        : Number(side.y !== verticalDirection) * OFF_AXIS_COST * 2;
    return grid.getLinkEnds(end.room).some((otherEnd) => otherEnd.side === getOppositeSide(side))
      ? 0
      : OFF_AXIS_COST;
  };
  return grid
    .listAvailableSides(end)
    .map((side) => ({ side, cost: computeSideCost(side) }))
    .sort((a, b) => a.cost - b.cost);
}

function getLinkVerticalDirection({ exit, remoteEnd }: LinkEnd): number {
  return getVerticalDirection(exit) || -getVerticalDirection(remoteEnd?.exit);
}

/** Yields the squares in front of `end`, in ascending cost order. */
function* generateCandidates(grid: Grid, end: LinkEnd): Generator<Candidate> {
  const origin = grid.getSquare(end.room);
  const sides = rankSides(grid, end);
  for (let cost = 0; cost <= MAX_DISTANCE + INVERTED_DIRECTION_COST; cost++) {
    for (const { side: exitSide, cost: sideCost } of sides) {
      if (cost - sideCost > MAX_DISTANCE) continue;
      for (const offset of generateOffsetsAtDistance(cost - sideCost)) {
        const isAhead = offset.x * exitSide.x >= 0 && offset.y * exitSide.y >= 0;
        if (isAhead)
          yield { exitSide, square: translatePoint(translatePoint(origin, exitSide), offset), cost };
      }
    }
  }
}

/** Yields every offset whose Manhattan length is `distance`. */
function* generateOffsetsAtDistance(distance: number): Generator<Point> {
  for (let x = -distance; x <= distance; x++) {
    const y = distance - Math.abs(x);
    yield { x, y };
    if (y > 0) yield { x, y: -y };
  }
}

type RoomSquares = readonly (readonly [room: number, square: Point])[];

function translateBlock(block: Block, room: number, targetSquare: Point): RoomSquares {
  const offset = translatePoint(targetSquare, block.squares.get(room) as Point, -1);
  return Array.from(block.squares, ([memberRoom, square]) => [memberRoom, translatePoint(square, offset)]);
}

function canPlaceRooms(grid: Grid, squares: RoomSquares): boolean {
  return squares.every(([room, square]) => grid.canPlaceRoom(room, square));
}

function placeRooms(grid: Grid, squares: RoomSquares): void {
  for (const [room, square] of squares) grid.placeRoom(room, square);
}

function countUnrelatedNeighbors(grid: Grid, square: Point, relatedRoom?: number): number {
  const neighbors = SIDES.map((side) => grid.getOccupant(translatePoint(square, side)));
  return neighbors.filter((neighbor) => typeof neighbor === 'number' && neighbor !== relatedRoom).length;
}
