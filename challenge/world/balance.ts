import { GRID_SIZE, type GridPoint, listSteps, type OrbPuzzle, type Tile } from '../puzzles/orb.ts';
import type { Chapter, Room } from './chapter.ts';

// The orb grid, from `tile_0_0` in the south-west to the door at `tile_3_3`. Room text may use single quotes only
// around numbers and operators, because clients parse them by that delimiter.

const formatRoomKey = ({ x, y }: GridPoint): string => `tile_${x}_${y}`;

/** Encodes `tile` as the word that the runtime reads: the number itself, or the operator's character code. */
export const encodeTile = (tile: Tile): number => (typeof tile === 'number' ? tile : tile.charCodeAt(0));

function createTileRoom({ tiles, targetWeight, path }: OrbPuzzle, coordinates: GridPoint): Room {
  const tile = tiles[coordinates.y][coordinates.x];
  const exits = Object.fromEntries(listSteps(coordinates).map(({ exit, to }) => [exit, formatRoomKey(to)]));
  if (coordinates.x + coordinates.y === 0) {
    return {
      title: 'The Cradle',
      text: `This is the south-west corner of a floor of great brass tiles, four by four, each in a bay of
        its own. The door is in the far corner. A felt-lined cradle stands here, marked '${tile}'.`,
      exits: { ...exits, south: 'porch' },
      scenery: { 'cradle, felt': 'The felt has a round dent in it, from being come back to so often.' },
      onEnter: 'enter_cradle',
    };
  }
  if (typeof tile === 'string') {
    return {
      title: 'Balance Floor',
      text: `The tile tilts a little under your feet. It is inlaid with the sign '${tile}'.`,
      exits,
      onEnter: 'enter_sign',
      detail: encodeTile(tile),
    };
  }
  const numberTileText = `The tile sinks a little under your feet. It is inlaid with the number '${tile}'.`;
  if (coordinates.x + coordinates.y < 2 * (GRID_SIZE - 1)) {
    return { title: 'Balance Floor', text: numberTileText, exits, onEnter: 'enter_number', detail: tile };
  }
  return {
    title: 'Winding Room Door',
    text: `A round steel door, with a cup for the orb and a dial that asks for '${targetWeight}'. The pendulum
      above it allows ${path.length} steps from the cradle.

      ${numberTileText}`,
    exits: { ...exits, door: 'winding_room' },
    scenery: {
      'steel door, cup, dial': 'It has no handle on this side, nor, to judge by the language, on the other.',
      pendulum: 'It swings once for each step that the orb is carried, and cannot be reasoned with.',
    },
    onEnter: 'enter_doorway',
    detail: tile,
  };
}

export const createBalanceChapter = (puzzle: OrbPuzzle): Chapter => ({
  rooms: Object.fromEntries(
    puzzle.tiles.flatMap((row, y) =>
      row.map((_, x) => [formatRoomKey({ x, y }), createTileRoom(puzzle, { x, y })]),
    ),
  ),
  items: {
    orb: {
      name: 'orb',
      text: `A ball of grey moonstone, cold and faintly stubborn. In its cradle it weighs '${puzzle.tiles[0][0]}'.`,
      initialRoom: 'tile_0_0',
      onUse: 'weigh_orb',
    },
  },
  lines: {
    orb_ready: 'The orb hums, and waits for a number.',
    orb_weighs: 'The orb weighs #.',
    orb_too_light: 'The orb tries to weigh less than nothing, and cannot keep it up.',
    orb_too_heavy: 'The orb becomes heavier than the Moon can count.',
    orb_wrong: 'You try the orb in the cup. The needle swings to #, and the door is unmoved.',
    orb_late: 'The weight is right, but you have taken too many steps, and the pendulum has stopped.',
    orb_returns: 'With a small pop, the orb is back in its cradle.',
    door_opens: `The orb settles into the cup and sinks out of sight. A long way down something goes
      clunk, and then tick, and then, after a moment for thought, tock. The door swings open.`,
  },
});
