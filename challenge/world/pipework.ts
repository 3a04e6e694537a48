import type { Chapter, Room } from './chapter.ts';

const createPipeRoom = (detailText: string, exits: Room['exits']): Room => ({
  title: 'Pipework',
  text: `You are on all fours inside a pipe, where it meets some other pipes. ${detailText}`,
  exits,
  scenery: { 'pipes, pipework': 'It is very like the last one. It may be the last one.' },
});

const DRIP_TEXT = 'Something drips.';
const KNOCK_TEXT = 'Something knocks.';
const FLAP_TEXT = 'A flap valve claps shut behind you.';

// The maze. Arrows are one-way exits, and ↺ is an exit that leads back to its own room.
//
//     store ──► bend ──── trap ↺
//       ▲         |        ▼
//     riser ──► tee ──── ladder ↺
//       ▲         ▼        |
//     elbow ─── union ──► stub ↺
export const pipeworkChapter: Chapter = {
  rooms: {
    pipe_ladder: createPipeRoom('Rungs lead up.', {
      south: 'pipe_stub',
      east: 'pipe_ladder',
      west: 'pipe_tee',
      up: 'valves',
    }),
    pipe_tee: createPipeRoom(DRIP_TEXT, { north: 'pipe_bend', south: 'pipe_union', east: 'pipe_ladder' }),
    pipe_union: createPipeRoom(FLAP_TEXT, { east: 'pipe_stub', west: 'pipe_elbow' }),
    pipe_stub: createPipeRoom(KNOCK_TEXT, { north: 'pipe_ladder', south: 'pipe_stub' }),
    pipe_elbow: createPipeRoom(DRIP_TEXT, { north: 'pipe_riser', east: 'pipe_union' }),
    pipe_riser: createPipeRoom(FLAP_TEXT, { north: 'pipe_store', east: 'pipe_tee' }),
    pipe_store: {
      ...createPipeRoom('Somebody has put up a shelf.', { east: 'pipe_bend' }),
      onEnter: 'find_stencil',
    },
    pipe_bend: createPipeRoom(KNOCK_TEXT, { south: 'pipe_tee', east: 'pipe_trap' }),
    pipe_trap: createPipeRoom(DRIP_TEXT, { north: 'pipe_trap', south: 'pipe_ladder', west: 'pipe_bend' }),
  },
  items: {
    note: {
      name: 'greasy note',
      text: `A plumber has written down the way to the oil, starting from the foot of the rungs:

        |  Crawl to the sunset, crawl to the noon,
        |  Sunset again, and you'll be there soon;
        |  Twice to the Pole Star, and mind your head.
        |  Home is by sunrise, noon, sunrise, and bed.`,
      initialRoom: 'valves',
      onUse: 'read_item',
    },
    flask: {
      name: 'oil flask',
      text: 'Best herring oil, for lamps. The label adds, wearily, NOT FOR SALADS.',
      initialRoom: 'pipe_store',
      onUse: 'fill_lamp',
    },
  },
  lines: {
    stencil: `You bump your head, and so notice a part number stencilled on the roof:

      |    @`,
    nothing_to_fill: 'You have nothing to pour it into. Somebody must have lost a lamp at sea.',
    lamp_filled: 'You empty the flask into the lamp, all but the share that goes up your sleeve.',
  },
};
