import type { Chapter } from './chapter.ts';

//                 swallow ··· down to the drains, for good
//                    |
//     oysters ──── sands ──── wreck
//                    |
//                 harbour
//                    |
//      office ───── quay ──── market
export const shoreChapter: Chapter = {
  rooms: {
    quay: {
      title: 'The Quay',
      text: `Mooring ropes hang straight down, after nine days without a tide. Slimy steps lead north to
        where the sea is usually kept, and where you are to ask after it. The Harbour Office is west, and
        the fish market can be detected to the east.`,
      exits: { north: 'harbour', east: 'market', west: 'office' },
      scenery: {
        'mooring ropes': 'Each has a boat at the bottom of it, like a dog that has lain down.',
        'slimy steps': 'Forty of them. The town had always believed that there were twelve.',
        'sea, tide': 'There is a mark on the wall to show where it goes.',
      },
    },
    office: {
      title: 'Harbour Office',
      text: `Your stool, your inkwell, your draught. The Board has gone to lunch, as it does in any
        emergency, and the barometer has been turned to face the wall.`,
      exits: { east: 'quay' },
      scenery: {
        barometer: 'You turn it round. It says VERY DRY, and you turn it back.',
        'stool, inkwell': 'Yours for life, if you are careful.',
        board: 'Still at lunch. It is thought to be a long emergency.',
      },
    },
    market: {
      title: 'Fish Market',
      text: `The first day was the best in living memory: people simply walked out and picked the fish
        up. Now the slabs are bare, and a row of cats sits watching you like shareholders.`,
      exits: { west: 'quay' },
      scenery: {
        cats: 'They hold you personally responsible, and will be raising it at the meeting.',
        slabs: 'Licked to a high polish.',
      },
    },
    harbour: {
      title: 'Harbour Floor',
      text: `The fishing fleet lies on its side in the mud, all facing the same way, like cattle before
        rain. Between the two piers, the ripples in the sand point north.`,
      exits: { north: 'sands', south: 'quay' },
      scenery: {
        'fishing fleet, boats': 'The crews are still aboard, at an angle, drawing half pay.',
        piers: 'Two long arms, held out to nobody.',
        'ripples, sand': 'Something very large went north, in a hurry.',
      },
    },
    sands: {
      title: 'Five Fathom Sands',
      text: `According to the chart you are thirty feet under water. A bell buoy sits on the ground at
        the end of a great deal of slack chain. Every strand of weed has been combed flat toward the
        north, from where there comes a long, low gurgle.`,
      exits: { north: 'swallow', south: 'harbour', east: 'wreck', west: 'oysters' },
      scenery: {
        'bell buoy': 'You give it a push. It warns you, once, about the rocks.',
        chart: 'It advises you to hold your breath.',
        'seaweed, weed': 'It is all parted on the same side, like the Board.',
      },
    },
    oysters: {
      title: 'Oyster Beds',
      text: `Ten thousand oysters, all shut. You have addressed public meetings that were less
        forthcoming, but not many.`,
      exits: { east: 'sands' },
      scenery: {
        oysters: 'One opens a crack, sees that you are from the Board, and shuts again.',
      },
    },
    wreck: {
      title: 'Wreck of the Punctual',
      text: `The mail packet, forty years overdue, stands upright on her keel. Her last passenger has
        scratched some advice on the wheelhouse door: LOOK AT EVERYTHING. TRY EVERYTHING. CARRY A LIGHT.`,
      exits: { west: 'sands' },
      scenery: {
        'mail packet, ship, wreck, punctual': 'Her timetable is still pinned up. She is due on Thursday.',
        'wheelhouse door, advice': 'Underneath, smaller: AND DO NOT SAIL WITH THIS LINE.',
      },
    },
    swallow: {
      title: 'The Swallow',
      text: `So this is where it went. The sea bed slopes down to a round brass rim as wide as a
        bandstand, and beyond the rim is a polished chute. You could slide down it easily. You could
        never climb back, so if you have left anything undone in Port Ebbing, now is the time.`,
      exits: { south: 'sands', slide: 'chute' },
      scenery: {
        'brass rim': 'It is stamped TIDE WORKS No. 1 PLUGHOLE. PLEASE REPLACE AFTER USE.',
        'chute, slide': 'A whole sea has polished it, and there is nothing to hold on to.',
      },
    },
  },
  items: {
    tablet: {
      name: 'tablet',
      text: `The slate on which the times of high water are chalked up. Nine days of dry wind have
        crusted it with salt, but there is writing underneath. You could use a sleeve on it, or simply
        use the tablet.`,
      initialRoom: 'quay',
      onUse: 'wipe_tablet',
    },
    complaint: {
      name: 'complaint',
      text: `To the Keeper of the Tides. Madam: the Board notes with regret that the sea is missing, and
        would be obliged by its return. The bearer will wait for an answer.`,
      initialRoom: 'office',
      onUse: 'present_complaint',
    },
  },
  lines: {
    tablet_wiped: `You rub the salt away with your cuff. Where the next high water ought to be, a neat
      and unfamiliar hand has chalked "@".`,
    complaint_rehearsed: `You read the complaint aloud, for practice. It will sound better with the
      Keeper there to hear it.`,
    complaint_delivered: `The Keeper reads it to the end, writes "Noted" in the margin, and stands her
      teacup on it. It is the fastest answer that the Board has ever had.`,
  },
};
