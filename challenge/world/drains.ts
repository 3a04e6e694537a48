import type { Chapter } from './chapter.ts';

//          to the works
//                |
//          culvert_north
//                |
//             culvert          fatal without a light
//                |
//          culvert_south
//                |
//              valves ··· down to the pipework
//                |
//              sump ──── lost_property
export const drainsChapter: Chapter = {
  rooms: {
    chute: {
      title: 'The Chute',
      text: `You go round, and round, and round, anticlockwise, holding on to your hat. There is time to
        reflect that none of this was mentioned at the interview.`,
      exits: { down: 'sump' },
    },
    sump: {
      title: 'The Sump',
      text: `You are at the bottom of the chute, on a hill of wet kelp, in a brick vault lit green by
        stranded plankton. An enamel sign says TIDE WORKS, VISITORS, with a hand pointing north. A
        smaller one points east.`,
      exits: { north: 'valves', east: 'lost_property' },
      scenery: {
        'kelp, hill': 'It has a dent in it the shape of a clerk. In fact it has several.',
        plankton: 'They are doing their best, and have had no overtime.',
        'enamel sign, hands': 'The smaller hand is labelled LOST PROPERTY, and has itself lost a finger.',
      },
    },
    lost_property: {
      title: 'Lost Property',
      text: `Everything that the sea has ever swallowed is here, shelved and labelled: anchors, spectacles,
        a small country. There is an entire aisle of bottles, their messages marked NOT KNOWN AT THIS
        ADDRESS.`,
      exits: { west: 'sump' },
      scenery: {
        'bottles, messages': 'You uncork one. It says "Disregard previous bottle."',
        'small country': 'It has a flag, two mountains, and a ticket tied to one corner.',
        'anchors, spectacles': 'Sorted by strength, in both cases.',
      },
    },
    valves: {
      title: 'Valve Chamber',
      text: `Iron wheels cover the walls, one for each of the seas, and all screwed shut. Rungs lead down
        into the pipework. To the north is the black mouth of a culvert, and over it a notice: THE CONGER
        IS SHY OF LAMPS. THE CONGER IS NOT OTHERWISE SHY.`,
      exits: { north: 'culvert_south', south: 'sump', down: 'pipe_ladder' },
      scenery: {
        'iron wheels, valves': 'You try the Baltic. It has been shut by somebody stronger than you.',
        notice: 'It has been bitten, low down on the left.',
        rungs: 'They go down, and were not spaced with clerks in mind.',
        'culvert, mouth': 'It is very dark in there, and smells of eel.',
      },
    },
    culvert_south: {
      title: 'Culvert, South End',
      darkText: `It is utterly dark. Just north of you, something very long turns over in a puddle and stops
        to listen. One more step that way without a light would be your last.`,
      text: `Your lamp shows a brick tunnel, worn smooth on both sides at about the height of your
        shoulders. Something ahead of you slithers hastily out of the light.`,
      exits: { north: 'culvert', south: 'valves' },
      scenery: {
        'brick tunnel': 'Whatever wore it smooth was a snug fit.',
      },
    },
    culvert: {
      title: 'Culvert',
      darkText: 'It is utterly dark, and the dark is breathing. You had better find that lamp.',
      text: `Sixty feet of conger eel has wedged its head into a side drain and believes that it cannot be
        seen. You edge past, stepping over the hats of several earlier clerks.`,
      exits: { north: 'culvert_north', south: 'culvert_south' },
      scenery: {
        'conger eel': 'It holds its breath until you have finished looking.',
        hats: 'Board issue, like yours. One of them is exactly your size.',
      },
      onEnter: 'meet_conger',
    },
    culvert_north: {
      title: 'Culvert, North End',
      darkText: `It is dark, but for a line of gaslight to the north. To the south, the conger is waiting for
        you to try it without a lamp.`,
      text: `The bricks give way to glazed tiles, and the puddles to a doormat. There is gaslight to the
        north.`,
      exits: { north: 'lodge', south: 'culvert' },
      scenery: {
        doormat: 'It says WELCOME, facing away from the conger.',
      },
    },
  },
  items: {
    empty_lamp: {
      name: 'empty lamp',
      text: 'A brass storm lamp with a good wick, a working flint and not a drop of oil.',
      initialRoom: 'lost_property',
      onUse: 'strike_empty_lamp',
    },
    filled_lamp: {
      name: 'filled lamp',
      text: 'It sloshes promisingly. Use it, and the flint will do the rest.',
      onUse: 'light_lamp',
    },
    lit_lamp: {
      name: 'lit lamp',
      text: 'It burns with a steady yellow flame, and smells a little of herring.',
      onUse: 'read_item',
    },
  },
  lines: {
    lamp_dry: 'The flint sparks, and the dry wick ignores it. The lamp wants filling.',
    lamp_lit: 'The wick catches at the third try, and the shadows stand back.',
    eaten: `You take one more step, onto something that turns out to be a lip.

      The conger has eaten you. The Harbour Board will advertise the vacancy.`,
  },
};
