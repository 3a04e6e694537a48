/**
 * The goals that each award a star.
 * - `open`: any accepted number.
 * - `largest`, `smallest`: the maximum or minimum accepted number.
 * - `total`: an accepted number whose digit sum equals the lock's total.
 * - `first try`: all other goals of the lock, on the first pull and without a hint.
 */
export const STAR_GOALS = ['open', 'largest', 'smallest', 'total', 'first try'] as const;

export type StarGoal = (typeof STAR_GOALS)[number];

/** Generation parameters for locks. A level and a seed determine one lock. */
export interface Level {
  readonly name: string;
  readonly tagline: string;
  readonly goals: readonly StarGoal[];
  /**
   * When the evaluation of the dials is displayed.
   * - `guided`: on every change, with the expected digit of each pop.
   * - `lit`: on every change.
   * - `dark`: only after a pull; a failed pull costs points.
   */
  readonly visibility: 'guided' | 'lit' | 'dark';
  /**
   * How the lock is rendered. The default is a stack above labelled pushes and pops.
   * - `number`: z is shown as one number, and push offsets are hidden.
   * - `constants`: the labels are the three constants of each block.
   * - `code`: only the ALU program is shown.
   */
  readonly displayMode?: 'number' | 'constants' | 'code';
  /**
   * The block sequence, with `(` for a push, `)` for a pop and `.` for a peek, or the number of blocks to arrange at
   * random.
   */
  readonly layout: string | number;
  /** `carry`: pushes overflow into the stack element below. `equation`: a weighted sum, with no stack. */
  readonly mechanism?: 'carry' | 'equation';
  readonly base?: number;
  /** Minimum and maximum absolute difference between two constrained digits. */
  readonly differenceRange?: readonly [number, number];
  /** Maximum offset of a push. Defaults to `base` - 10. */
  readonly maxOffset?: number;
  readonly stuckDialCount?: number;
  /** Percentage of generated locks that accept no number. */
  readonly fakePercentage?: number;
  /** Score multiplier. Defaults to 2 if `visibility` is `dark`, otherwise 1. */
  readonly scoreWeight?: number;
  /** The first hint, for a lock whose mechanism may need an explanation. */
  readonly clue?: string;
}

export const OPEN_AND_EXTREME_GOALS: readonly StarGoal[] = ['open', 'largest', 'smallest'];

/** Returns the goals of a non-tutorial lock: `open`, `goal` and `first try`. */
export function createGoalsWithFirstTry(goal: StarGoal): StarGoal[] {
  return ['open', goal, 'first try'];
}

/**
 * Each level after the tutorial introduces one of these variants. The rush and the daily reuse them with other layouts.
 */
export const LEVEL_VARIANTS = {
  peek: {
    name: 'Peekaboo',
    tagline: 'A peek must match the top plate too, but leaves it there.',
    visibility: 'lit',
  },
  stuck: {
    name: 'Rusted solid',
    tagline: 'A stuck dial will not turn. Work backwards from it.',
    visibility: 'dark',
    stuckDialCount: 1,
  },
  number: {
    name: 'Heavy plates',
    tagline: 'The stack is really one number, z. Here each plate is two of its digits.',
    visibility: 'lit',
    displayMode: 'number',
    base: 100,
    scoreWeight: 2,
    clue: 'The top plate is the last two digits of z. A pop wants those, plus its own number.',
  },
  carry: {
    name: 'Carry the one',
    tagline: 'Plates hold 0 to 11. Push 12 or more, and 1 carries to the plate below.',
    visibility: 'lit',
    mechanism: 'carry',
    base: 12,
    scoreWeight: 2,
    clue: 'A push of 14 leaves a plate of 2, and raises the plate below by 1. Some pops can match only after a carry.',
  },
  total: {
    name: 'Exact change',
    tagline: 'Tied dials move together. Make all the digits add up to the total.',
    visibility: 'lit',
  },
  fake: {
    name: 'Real or fake?',
    tagline: 'This may be a fake. If so, call out the pop that can never match.',
    visibility: 'dark',
    differenceRange: [4, 8],
    fakePercentage: 50,
  },
  equation: {
    name: 'Small print',
    tagline: 'Only code. inp reads the next dial, and the lock opens if z ends at 0.',
    visibility: 'dark',
    displayMode: 'code',
    mechanism: 'equation',
    scoreWeight: 4,
  },
  source: {
    name: 'Read the source',
    tagline: 'Pushes and pops, as the ALU does them. Only three numbers differ.',
    visibility: 'dark',
    displayMode: 'code',
    scoreWeight: 4,
    clue: 'With `div z 1`, a dial pushes, plus its last `add y`. With `div z 26` it pops, plus its second `add x`.',
  },
  constants: {
    name: 'The real thing',
    tagline: 'Nothing but the constants, as on the day. Good luck.',
    visibility: 'dark',
    displayMode: 'constants',
    clue: 'Where `div z` is 1, the dial pushes and adds its `add y`. Elsewhere it pops and adds its `add x`.',
  },
} as const satisfies Record<string, Omit<Level, 'goals' | 'layout'>>;

/** Best scores are keyed by `name`, so renaming a level orphans its scores. */
// biome-ignore format: a table
export const LEVELS: readonly Level[] = [
  { name: 'Snap', tagline: 'The lock opens when the stack ends empty.', goals: OPEN_AND_EXTREME_GOALS, visibility: 'guided', layout: '()', differenceRange: [0, 0], maxOffset: 0 },
  { name: 'A little extra', tagline: 'A push adds its number to the digit. A pop adds its own to the plate.', goals: OPEN_AND_EXTREME_GOALS, visibility: 'guided', layout: '()', differenceRange: [1, 3], maxOffset: 6 },
  { name: 'Out of reach', tagline: 'If no digit will do, change the one that pushed.', goals: OPEN_AND_EXTREME_GOALS, visibility: 'guided', layout: '()', differenceRange: [6, 7] },
  { name: 'Nesting dolls', tagline: 'Last on, first off.', goals: OPEN_AND_EXTREME_GOALS, visibility: 'guided', layout: '(())', differenceRange: [1, 5] },
  { name: 'Do the sums', tagline: 'A pop wants the plate on top, plus its own number.', goals: OPEN_AND_EXTREME_GOALS, visibility: 'lit', layout: '(()())' },
  { name: 'Lights out', tagline: 'Work it out before you pull: a wasted pull costs points.', goals: OPEN_AND_EXTREME_GOALS, visibility: 'dark', layout: '(())', differenceRange: [1, 5] },
  { ...LEVEL_VARIANTS.peek, goals: createGoalsWithFirstTry('largest'), layout: '((.)(.).)' },
  { ...LEVEL_VARIANTS.stuck, goals: createGoalsWithFirstTry('smallest'), layout: '(()(.))', stuckDialCount: 2 },
  { ...LEVEL_VARIANTS.number, goals: createGoalsWithFirstTry('largest'), layout: '(()(()))' },
  { ...LEVEL_VARIANTS.total, goals: createGoalsWithFirstTry('total'), layout: '((.)())' },
  { ...LEVEL_VARIANTS.carry, goals: createGoalsWithFirstTry('largest'), layout: '(()())' },
  { ...LEVEL_VARIANTS.fake, name: "Fool's errand", tagline: 'No number opens this one. Call out the pop that can never match.', goals: createGoalsWithFirstTry('largest'), layout: 8, fakePercentage: 100 },
  { ...LEVEL_VARIANTS.equation, goals: createGoalsWithFirstTry('smallest'), layout: 3 },
  { ...LEVEL_VARIANTS.source, goals: createGoalsWithFirstTry('largest'), layout: 4 },
  { ...LEVEL_VARIANTS.constants, goals: createGoalsWithFirstTry('largest'), layout: 14 },
];
