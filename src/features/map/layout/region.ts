import { computeManhattanDistance, ORIGIN, type Point, translatePoint } from '../model/compass.ts';
import { placeBlockNear, placeLinkedBlock, rankSides } from './block-placement.ts';
import { type Block, findBlocks } from './blocks.ts';
import { findCorridor } from './corridors.ts';
import type { Grid } from './grid.ts';
import type { LinkEnd } from './link-graph.ts';

/** A link with a higher cost is drawn as an arrow and a letter, which is more legible than a long line. */
const MAX_EXTRA_CORRIDOR_COST = 7;

/** An exit from a placed room to a block that is not placed yet. */
interface PendingLink {
  readonly end: LinkEnd;
  readonly remoteEnd: LinkEnd;
  readonly block: Block;
}

/** Places `rooms` on `grid`, with the first as near as possible to `targetSquare`. */
export function placeRegion(grid: Grid, rooms: readonly number[], targetSquare: Point): void {
  const blocks = findBlocks(rooms, grid.ends);
  let pendingLinks: PendingLink[] = [];
  const processPlacedBlock = ({ squares }: Block): void => {
    const ends = [...squares.keys()].flatMap((room) => grid.getLinkEnds(room));
    connectPlacedRooms(grid, ends);
    for (const end of ends) {
      const { exit, remoteEnd } = end;
      const block = remoteEnd && blocks.get(remoteEnd.room);
      if (block && exit !== undefined) pendingLinks.push({ end, remoteEnd, block });
    }
    pendingLinks = pendingLinks
      .filter(({ remoteEnd }) => !grid.squares.has(remoteEnd.room))
      .sort((a, b) => a.block.irregularExitCount - b.block.irregularExitCount);
  };

  const firstBlock = blocks.get(rooms[0]) as Block;
  placeBlockNear(grid, firstBlock, rooms[0], targetSquare);
  processPlacedBlock(firstBlock);
  while (pendingLinks.length > 0) {
    const { end, remoteEnd, block } = pendingLinks[0];
    const fallbackSquare = translatePoint(grid.getSquare(end.room), end.side ?? ORIGIN, 2);
    if (!placeLinkedBlock(grid, end, remoteEnd, block))
      placeBlockNear(grid, block, remoteEnd.room, fallbackSquare);
    processPlacedBlock(block);
  }

  for (const end of rooms.flatMap((room) => grid.getLinkEnds(room))) {
    if (end.exit !== undefined && !end.side) assignStubSide(grid, end);
  }
}

/** Routes a corridor for each link between placed rooms where possible, the shortest link first. */
function connectPlacedRooms(grid: Grid, ends: readonly LinkEnd[]): void {
  const links = ends.flatMap((end) => {
    const { remoteEnd } = end;
    if (!remoteEnd || !grid.squares.has(remoteEnd.room)) return [];
    return {
      end,
      remoteEnd,
      length: computeManhattanDistance(grid.getSquare(end.room), grid.getSquare(remoteEnd.room)),
    };
  });
  for (const { end, remoteEnd } of links.sort((a, b) => a.length - b.length)) {
    const corridor = !end.corridor && findCorridor(grid, end, remoteEnd, MAX_EXTRA_CORRIDOR_COST);
    if (corridor) grid.addCorridor(end, remoteEnd, corridor);
  }
}

/** Assigns a side to a named exit that has no corridor, so that it can be drawn as a stub. */
function assignStubSide(grid: Grid, end: LinkEnd): void {
  const square = grid.getSquare(end.room);
  const freeSide = rankSides(grid, end).find(
    ({ side }) => typeof grid.getOccupant(translatePoint(square, side)) !== 'number',
  );
  if (freeSide) grid.reserveSide(end, freeSide.side);
}
