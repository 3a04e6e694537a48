import type { CoinPuzzle } from '../puzzles/coins.ts';
import type { Chapter, Item } from './chapter.ts';

const NUMBER_WORDS = ['two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
const POLYGON_NAMES = ['triangle', 'square', 'pentagon', 'hexagon', 'heptagon', 'octagon', 'nonagon'];

const formatDots = (value: number): string => `${NUMBER_WORDS[value - 2]} dots`;
const formatShape = (value: number): string =>
  value < 3 ? formatDots(value) : `${value === 8 ? 'an' : 'a'} ${POLYGON_NAMES[value - 3]}`;

/** A coin's description must contain no number word other than the one that gives its value. */
export const COINS = [
  {
    name: 'copper coin',
    initialRoom: 'lodge',
    formatValue: formatDots,
    text: 'It has turned green, but you can make out',
  },
  {
    name: 'pearly coin',
    initialRoom: 'parlour',
    formatValue: formatShape,
    text: 'Cut from oyster shell, and engraved with',
  },
  {
    name: 'wet coin',
    initialRoom: 'wave_loft',
    formatValue: formatDots,
    text: 'No amount of wiping dries it. It shows',
  },
  { name: 'sticky coin', initialRoom: 'canteen', formatValue: formatDots, text: 'Under the marmalade are' },
  {
    name: 'salty coin',
    initialRoom: 'salt_cellar',
    formatValue: formatShape,
    text: 'You lick it clean, and discover',
  },
];

function createCoinItems(values: readonly number[]): Record<string, Item> {
  const itemEntries = COINS.map(({ formatValue, text, ...coin }, index) => [
    `coin_${index}`,
    { ...coin, text: `${text} ${formatValue(values[index])}.`, onUse: 'place_coin', detail: values[index] },
  ]);
  return Object.fromEntries(itemEntries);
}

//     wave_loft   departures
//         |           | locked
//      charts ────── hall ───── engine ··· down to the salt cellar
//         |           |           |
//      parlour      lodge ───── canteen
export const createWorksChapter = ({ values, equation }: CoinPuzzle): Chapter => ({
  rooms: {
    lodge: {
      title: "Porter's Lodge",
      text: `You have reached the Tide Works, and there is nobody to sign you in. A card is propped in the
        porter's window: STAFF LAID OFF UNTIL THE MOON IS GOING AGAIN. FOR THE KEEPER, APPLY AT
        DEPARTURES, THROUGH THE HALL. EXACT FARE ONLY.`,
      exits: { north: 'hall', south: 'culvert_north', east: 'canteen' },
      scenery: {
        'card, window': 'On the back is an older notice: BACK IN SIX HOURS AND TWELVE MINUTES.',
        porter: 'Laid off. His chair has kept the shape.',
      },
    },
    hall: {
      title: 'Toll Hall',
      text: `A marble hall, with a turnstile at its north end. The fare is five coins, which go into a row
        of slots from left to right. Whoever set the tariff had been to a good school, and expects you to
        take powers first and products next:

        ${equation}`,
      exits: { north: 'departures', south: 'lodge', east: 'engine', west: 'charts' },
      scenery: {
        turnstile: 'Cast iron, and better at sums than you are.',
        slots: 'Each stands for a blank in the tariff. Use a coin, and it takes the first that is free.',
        'tariff, equation': 'It is carved in the marble, so there is no use in haggling.',
      },
    },
    charts: {
      title: 'Chart Room',
      text: `Every coast in the world is drawn here twice, once with the tide in and once with it out. The
        pen of the great recording drum has been ruling a straight line for nine days.`,
      exits: { north: 'wave_loft', south: 'parlour', east: 'hall' },
      scenery: {
        'coasts, charts': 'Port Ebbing is on both. It is spelt differently on each.',
        'recording drum, pen, line': 'It is the neatest work that the department has ever done.',
      },
    },
    wave_loft: {
      title: 'Wave Loft',
      text: `Spare waves hang from the rafters in order of size, from ripples to a grey Atlantic monster
        under a dust sheet. Every seventh one is slightly larger, as the regulations require.`,
      exits: { south: 'charts' },
      scenery: {
        'waves, ripples': 'You brush against a small one, and it breaks.',
        'atlantic monster, dust sheet': 'You lift a corner of the sheet, and put it back very gently.',
      },
    },
    parlour: {
      title: "Keeper's Parlour",
      text: `An armchair, a cold grate, and half a sock on four needles. The calendar has one day ringed,
        nine days back, with the words "Wind Moon. Home by six."`,
      exits: { north: 'charts' },
      scenery: {
        'sock, needles': 'It is going to be a left one, for somebody who wears large boots.',
        calendar: 'The same day is ringed every month. She has never been late before.',
        'armchair, grate': 'The one is drawn up to the other, and both are waiting.',
      },
    },
    engine: {
      title: 'Engine House',
      text: `A beam engine as tall as a cathedral has stopped at the bottom of its stroke. Its driving
        chain goes up through a hole in the roof and, as far as you can see, keeps going. Steps lead down
        to a cellar.`,
      exits: { south: 'canteen', west: 'hall', down: 'salt_cellar' },
      scenery: {
        'beam engine': 'There is nothing wrong with it. It is waiting for a pull from the other end.',
        'driving chain, hole, roof': 'Each link is as big as a cart. It appears to be fastened to the Moon.',
      },
    },
    salt_cellar: {
      title: 'Salt Cellar',
      text: `White dunes stretch away under the arches. By the door are a teaspoon and a recipe, which
        ends "stir well, and serve cold".`,
      exits: { up: 'engine' },
      scenery: {
        recipe: 'It begins "Take one ocean."',
        teaspoon: 'Worn very thin.',
        'white dunes, salt': 'You take a pinch, as you do with anything official.',
      },
    },
    canteen: {
      title: 'Canteen',
      text: `The chairs are up on the tables. Someone has been explaining the currency to an apprentice on
        the menu board: COUNT THE DOTS. IF THERE AIN'T NO DOTS, COUNT THE SIDES.`,
      exits: { north: 'engine', west: 'lodge' },
      scenery: {
        'menu board': 'Below the lesson it says FISH, and below that, OFF.',
        'chairs, tables': 'Out of reach of a tide that has not come.',
      },
    },
    departures: {
      title: 'Departures',
      text: `You had expected a train. There is only a circle painted on the floor, a rack meant for two
        small instruments, and a poster of a smiling family arriving somewhere, mostly in the right order.`,
      exits: { south: 'hall' },
      scenery: {
        'poster, family': `The father has the dog's ears, but is being brave about it.`,
        circle: 'Round the edge it says KEEP ALL LIMBS INSIDE THE LINE, IF WANTED.',
        rack: 'The dust in one half is years deep. Somebody has been gone a long while.',
      },
      onEnter: 'try_turnstile',
    },
  },
  items: createCoinItems(values),
  lines: {
    no_slot: 'There is nowhere to spend it here.',
    coin_placed: 'The coin rolls into the first empty slot, and a little window above it shows #.',
    fare_wrong: `The turnstile does the sum, sighs, and returns all five coins by way of the floor.`,
    fare_right: 'The turnstile does the sum, checks it, and unlocks with a surprised little ring.',
    turnstile_locked: 'The turnstile catches you across the waistcoat. It has not been paid.',
  },
});
