import type { TeleporterPuzzle } from '../puzzles/teleporter.ts';
import type { Chapter } from './chapter.ts';

//     waiting_room ──── enquiries ──── library
export const createMinistryChapter = ({ a, b, expected: expectedResult }: TeleporterPuzzle): Chapter => ({
  rooms: {
    enquiries: {
      title: 'Ministry of Tides, Enquiries',
      text: `Every teleporter that has not been told otherwise comes here. The shutter is down. A sign on it
        says that the Keeper is on the Moon, that passengers for the Moon must tune their own instruments,
        and that it is all perfectly clear in the manual.`,
      exits: { east: 'library', west: 'waiting_room' },
      scenery: {
        shutter: `It has been painted shut, in the Ministry's colours.`,
        sign: '"Perfectly" has been underlined. The library is to the east.',
      },
    },
    waiting_room: {
      title: 'Waiting Room',
      text: `A skeleton in a travelling coat sits with a teleporter on its knee. The teleporter is still
        humming, and its little window says CHECKING. He seems to have found the dial, but not the rest of
        the instructions.`,
      exits: { east: 'enquiries' },
      scenery: {
        'skeleton, coat': 'He has the look of a man who expects it to be any minute now.',
        window: 'CHECKING, it says. It has got as far as it had yesterday.',
      },
    },
    library: {
      title: 'Technical Library',
      text: `Eleven miles of shelving hold the index. The collection itself is on a small table by the
        door.`,
      exits: { west: 'enquiries' },
      scenery: {
        'shelving, shelves, index': 'You look up "Index". It says "See index."',
        'table, collection': 'There is room on it for one book, and a ring from a teacup.',
      },
    },
  },
  items: {
    teleporter: {
      name: 'teleporter',
      text: `Mahogany and brass, and no bigger than a sandwich. It has one button, and a hole where you
        would expect the dial to be.`,
      initialRoom: 'departures',
      onUse: 'teleport',
    },
    manual: {
      name: 'manual',
      text: `THE POCKET TELEPORTER: A GUIDE FOR THE PERPLEXED

        1. It may come as a shock, but you, the Ministry and the sea are all being run on a machine with
        eight registers. The last of them, r7, is the dial. It cannot be reached from inside the story.
        Somebody outside will have to set it for you.

        2. With the dial at zero you come to Enquiries. Exactly one other setting reaches the Moon: the
        one for which f(${a}, ${b}) is ${expectedResult}, where every sum wraps round at 32768 and

        |  f(0, b) = b + 1
        |  f(a, 0) = f(a - 1, r7)
        |  f(a, b) = f(a - 1, f(a, b - 1))

        3. For your safety, the instrument checks this before it leaves, in the slowest way known to
        science. Nobody has yet outlived the check. Your friend outside should find the setting by some
        brisker method, and then alter the program so that the check gives its answer at once.

        4. If you skip the check with the wrong setting you will still arrive, but nothing that you read on
        landing is to be trusted.`,
      initialRoom: 'library',
      onUse: 'read_item',
    },
  },
  lines: {
    to_enquiries: `You press the button, and are folded twice lengthways and posted through something. On
      the way, an unseen hand clips a ticket to your lapel:

      |    @`,
    checking: `You press the button. The teleporter clears its electronic throat, and its little window says
      CHECKING. You may wish to sit down.`,
    check_failed: 'The window says NO SUCH PLACE. You remain, on the whole, where you were.',
    to_moon: `The window says OH, VERY WELL. There is a quarter of a million miles of silence, and then
      you are sitting on a beach, and the teleporter is a pinch of warm sawdust. Your skid marks, by some
      chance, are quite legible:

      |    @`,
  },
});
