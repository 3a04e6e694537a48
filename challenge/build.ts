// Builds the bundled adventure: generates the puzzles from a seed, compiles the world and assembles it with the
// runtime.
import { readFileSync } from 'node:fs';
import { assembleSource } from '../src/asm/assemble.ts';
import { formatDiagnostic } from '../src/asm/diagnostic.ts';
import { quoteLiteral } from '../src/asm/quoting.ts';
import type { SourceFile } from '../src/asm/source-reader.ts';
import { MAX_VALUE } from '../src/vm/words.ts';
import { CODE_ALPHABET, generateCodes, MIRROR_CODE_ALPHABET } from './codes.ts';
import { compileWorld, reflowText } from './compile.ts';
import { generateCoinPuzzle } from './puzzles/coins.ts';
import { generateOrbPuzzle } from './puzzles/orb.ts';
import { generateTeleporterPuzzle, type TeleporterPuzzle } from './puzzles/teleporter.ts';
import { Random } from './random.ts';
import { createWalkthrough, type Walkthrough } from './walkthrough.ts';
import { createBalanceChapter, encodeTile } from './world/balance.ts';
import { drainsChapter } from './world/drains.ts';
import { createMinistryChapter } from './world/ministry.ts';
import { moonChapter } from './world/moon.ts';
import { formatWelcomeText, narratorChapter } from './world/narrator.ts';
import { pipeworkChapter } from './world/pipework.ts';
import { shoreChapter } from './world/shore.ts';
import { COINS, createWorksChapter } from './world/works.ts';

export interface Adventure {
  readonly image: Uint16Array;
  /** The seven codes in discovery order, in submittable form. Computed without running the VM. */
  readonly codes: readonly string[];
  readonly answers: {
    /** Item names in the order that solves the equation. */
    readonly coins: readonly string[];
    readonly teleporter: TeleporterPuzzle;
    /** Exit names from the cradle to the door. */
    readonly orb: readonly string[];
  };
  readonly walkthrough: Walkthrough;
  /** Returns the value of the label or constant `name`, such as `check`, `here`, `items` or `room.hall`. */
  getAddress(name: string): number;
}

const DEFAULT_SEED = 2022;

export function buildAdventure(seed: number = DEFAULT_SEED): Adventure {
  // Each purpose has its own random stream, so that adding a room changes no puzzle and no code.
  const createRandom = (purpose: string): Random => new Random(`${seed} ${purpose}`);
  const coins = generateCoinPuzzle(createRandom('coins'));
  const teleporter = generateTeleporterPuzzle(createRandom('teleporter'));
  const orb = generateOrbPuzzle(createRandom('orb'));
  const [salt, key] = ['salt', 'key'].map((purpose) => createRandom(purpose).generateInt(0, MAX_VALUE - 6));
  const tiles = orb.path.map(({ to }) => encodeTile(orb.tiles[to.y][to.x]));
  const codes = generateCodes({ salt, key, r7: teleporter.r7, tiles });

  const layoutRandom = createRandom('layout');
  const chapters = [
    narratorChapter,
    shoreChapter,
    drainsChapter,
    pipeworkChapter,
    createWorksChapter(coins),
    createMinistryChapter(teleporter),
    moonChapter,
    createBalanceChapter(orb),
  ];
  const { records, strings } = compileWorld(chapters, layoutRandom);
  const { image, getAddress } = assembleRuntime({
    'welcome.asm': `out ${quoteLiteral(`${reflowText(formatWelcomeText(codes[0]))}\n\n`)}`,
    'records.asm': records,
    'prose.asm': strings,
    'settings.asm': `
      PADDING = ${layoutRandom.generateInt(0, 500)}
      PROSE_KEY = ${layoutRandom.generateInt(0, MAX_VALUE)}
      FARE = ${coins.targetValue}
      CHECK_A = ${teleporter.a}
      CHECK_B = ${teleporter.b}
      CHECK_WANTS = ${teleporter.expected}
      ORB_STARTS = ${orb.tiles[0][0]}
      DOOR_WANTS = ${orb.targetWeight}
      MAX_STEPS = ${orb.path.length}
      SALT = ${salt}
      CODE_KEY = ${key}`,
    'tables.asm': `
      letters: .string "${CODE_ALPHABET}"
      mirror_letters: .string "${MIRROR_CODE_ALPHABET}"
      slots: .word ${coins.slots.map(({ sign, power }) => `'${sign}' ${power} 0 0`).join(' ')}`,
  });
  obfuscateWords(image.subarray(getAddress('prose'), getAddress('prose_end')), getAddress('PROSE_KEY'));

  const answers = {
    coins: coins.answer.map((value) => COINS[coins.values.indexOf(value)].name),
    teleporter,
    orb: orb.path.map(({ exit }) => exit),
  };
  return {
    image,
    codes,
    answers,
    walkthrough: createWalkthrough(answers.coins, answers.orb),
    getAddress,
  };
}

/** Assembles runtime/main.asm, resolving includes from `generatedSources` and then from the runtime directory. */
function assembleRuntime(
  generatedSources: Readonly<Record<string, string>>,
): Pick<Adventure, 'image' | 'getAddress'> {
  const readSource = (name: string): SourceFile => ({
    name,
    text: generatedSources[name] ?? readFileSync(new URL(`runtime/${name}`, import.meta.url), 'utf8'),
  });
  const assembly = assembleSource(readSource('main.asm'), readSource);
  if (assembly.kind === 'diagnostics') throw new Error(assembly.diagnostics.map(formatDiagnostic).join('\n'));
  return assembly;
}

/**
 * Obfuscates `words` in place, so that the image contains no plain story text. `unscramble` in runtime/text.asm is the
 * inverse.
 */
function obfuscateWords(words: Uint16Array, key: number): void {
  words.forEach((word, index) => {
    key = (key * 5 + 1) & MAX_VALUE;
    words[index] = (word - key) & MAX_VALUE;
  });
}
