import {
  CARDINAL_SIDES,
  computeManhattanDistance,
  getOppositeSide,
  getPointKey,
  isDiagonal,
  type Point,
  type Side,
  translatePoint,
} from '../model/compass.ts';
import { type Corridor, type Grid, getInitialDirection } from './grid.ts';
import type { LinkEnd } from './link-graph.ts';

/** Each corridor square costs 1. These are the extra costs of a bend and of obstructing another room's exit. */
const BEND_COST = 1;
const BLOCKING_COST = 3;

interface Path {
  readonly exitSide: Side;
  readonly squares: readonly Point[];
  readonly direction: Side;
}

/** Returns the lowest-cost corridor from `end` to `remoteEnd`, or undefined if its cost exceeds `maxCost`. */
export function findCorridor(
  grid: Grid,
  end: LinkEnd,
  remoteEnd: LinkEnd,
  maxCost: number,
  exitSides = grid.listAvailableSides(end),
): Corridor | undefined {
  const startSquare = grid.getSquare(end.room);
  const goalSquare = grid.getSquare(remoteEnd.room);
  const entrySides = grid.listAvailableSides(remoteEnd);

  const directSide = exitSides.find(
    (exitSide) =>
      computeManhattanDistance(translatePoint(startSquare, exitSide), goalSquare) === 0 &&
      entrySides.includes(getOppositeSide(exitSide)),
  );
  if (directSide)
    return { exitSide: directSide, squares: [], entrySide: getOppositeSide(directSide), cost: 0 };

  const openEntrySides = entrySides.filter((side) => isSideAvailable(grid, goalSquare, side));
  if (openEntrySides.length === 0) return undefined;

  // Dijkstra's algorithm with a bucket queue, because costs are small integers.
  const queue: Path[][] = Array.from({ length: maxCost + 1 }, () => []);
  const extendPath = (
    { exitSide, squares }: Omit<Path, 'direction'>,
    square: Point,
    direction: Side,
    previousCost: number,
  ): void => {
    if (
      grid.getOccupant(square) !== undefined ||
      squares.some((usedSquare) => computeManhattanDistance(usedSquare, square) === 0)
    )
      return;
    const blockedSides = CARDINAL_SIDES.filter(
      (side) => ![undefined, end, remoteEnd].includes(grid.getGapOwner(square, side)),
    );
    const cost = previousCost + 1 + blockedSides.length * BLOCKING_COST;
    if (cost + computeManhattanDistance(square, goalSquare) - 2 <= maxCost)
      queue[cost]?.push({ exitSide, squares: [...squares, square], direction });
  };
  for (const exitSide of exitSides) {
    if (isSideAvailable(grid, startSquare, exitSide))
      extendPath(
        { exitSide, squares: [] },
        translatePoint(startSquare, exitSide),
        getInitialDirection(exitSide),
        0,
      );
  }

  const settledStates = new Set<number>();
  for (const [cost, paths] of queue.entries()) {
    for (const path of paths) {
      const { exitSide, squares, direction } = path;
      const square = squares[squares.length - 1];
      const stateKey = getPointKey(square) * CARDINAL_SIDES.length + CARDINAL_SIDES.indexOf(direction);
      if (settledStates.has(stateKey)) continue;
      settledStates.add(stateKey);

      const entrySide = openEntrySides.find(
        (side) => computeManhattanDistance(translatePoint(goalSquare, side), square) === 0,
      );
      if (entrySide && direction !== getInitialDirection(entrySide))
        return { exitSide, squares, entrySide, cost };
      for (const nextDirection of CARDINAL_SIDES) {
        if (nextDirection !== getOppositeSide(direction))
          extendPath(
            path,
            translatePoint(square, nextDirection),
            nextDirection,
            nextDirection === direction ? cost : cost + BEND_COST,
          );
      }
    }
  }
  return undefined;
}

/** A diagonal line needs a second gap, which another exit may have reserved. */
function isSideAvailable(grid: Grid, square: Point, side: Side): boolean {
  return (
    !isDiagonal(side) ||
    !grid.getGapOwner(translatePoint(square, side), getOppositeSide(getInitialDirection(side)))
  );
}
