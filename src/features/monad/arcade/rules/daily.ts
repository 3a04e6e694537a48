import { createGoalsWithFirstTry, LEVEL_VARIANTS, type Level, type StarGoal } from './levels.ts';
import { createRandomIntGenerator, pickRandom } from './random.ts';

const WARM_UP_LEVEL = { name: 'Warm-up', tagline: 'Both stars with the first pull earn the third.' } as const;

/** The daily takes one level from each row, so the difficulty increases and no variant repeats. */
// biome-ignore format: a table
const LEVEL_CHOICES: readonly (readonly Omit<Level, 'goals'>[])[] = [
  [{ ...WARM_UP_LEVEL, visibility: 'lit', layout: 6 }, { ...WARM_UP_LEVEL, visibility: 'dark', layout: 4 }],
  [{ ...LEVEL_VARIANTS.peek, layout: '((.).)' }, { ...LEVEL_VARIANTS.stuck, layout: 6 }, { ...LEVEL_VARIANTS.number, layout: '(()())' }],
  [{ ...LEVEL_VARIANTS.carry, layout: '(()())' }, { ...LEVEL_VARIANTS.equation, layout: 3 }, { ...LEVEL_VARIANTS.total, layout: '((.)())' }],
  [{ ...LEVEL_VARIANTS.fake, layout: 6 }],
  [{ ...LEVEL_VARIANTS.source, layout: 4 }, { ...LEVEL_VARIANTS.constants, layout: 8 }],
];

/** Converts an ISO `date` to a seed: 2021-12-24 becomes 20211224. */
export function computeDailySeed(date: string): number {
  return Number(date.replaceAll('-', ''));
}

/** Returns the daily levels, which depend only on `date`. */
export function generateDailyLevels(date: string): Level[] {
  const generateInt = createRandomIntGenerator(computeDailySeed(date));
  return LEVEL_CHOICES.map((row) => {
    const level = pickRandom(row, generateInt);
    const goal =
      level.name === LEVEL_VARIANTS.total.name
        ? 'total'
        : pickRandom<StarGoal>(['largest', 'smallest'], generateInt);
    return { ...level, goals: createGoalsWithFirstTry(goal) };
  });
}
