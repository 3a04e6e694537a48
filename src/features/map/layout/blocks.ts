import { CARDINAL_SIDES, getOppositeSide, ORIGIN, type Point, translatePoint } from '../model/compass.ts';
import { Grid } from './grid.ts';
import type { LinkEnd, LinkEnds } from './link-graph.ts';

/** Rooms whose compass exits determine a consistent shape. A block is placed as a unit. */
export interface Block {
  readonly squares: ReadonlyMap<number, Point>;
  /**
   * Number of loops and one-way exits. Blocks with a higher count are placed later, because a maze has no shape to
   * preserve.
   */
  readonly irregularExitCount: number;
}

/** Partitions `rooms` into blocks, and returns the block of each room. */
export function findBlocks(rooms: readonly number[], ends: LinkEnds): Map<number, Block> {
  const blocks = new Map<number, Block>();
  const listExits = (room: number): LinkEnd[] =>
    ends.get(room)?.filter(({ exit }) => exit !== undefined) ?? [];
  const needsDiagonalSides = (room: number): boolean => listExits(room).length > CARDINAL_SIDES.length;

  for (const firstRoom of rooms) {
    if (blocks.has(firstRoom)) continue;
    const grid = new Grid(ends);
    const { squares } = grid;
    grid.placeRoom(firstRoom, ORIGIN);
    for (const [room, square] of squares) {
      for (const { side, remoteEnd } of listExits(room)) {
        if (
          !side ||
          remoteEnd?.side !== getOppositeSide(side) ||
          squares.has(remoteEnd.room) ||
          blocks.has(remoteEnd.room)
        )
          continue;
        // If either room needs diagonal sides, leave one empty square between them for those lines.
        const nextSquare = translatePoint(
          square,
          side,
          needsDiagonalSides(room) || needsDiagonalSides(remoteEnd.room) ? 2 : 1,
        );
        if (grid.canPlaceRoom(remoteEnd.room, nextSquare)) grid.placeRoom(remoteEnd.room, nextSquare);
      }
    }
    const irregularExitCount = [...squares.keys()]
      .flatMap(listExits)
      .filter(({ remoteEnd }) => !remoteEnd?.exit).length;
    const block = { squares, irregularExitCount };
    for (const room of squares.keys()) blocks.set(room, block);
  }
  return blocks;
}
