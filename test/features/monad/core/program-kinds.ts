// Generates ALU programs that are not MONADs, with seeded constants and registers.
import { createRandomIntGenerator } from '../../../../src/features/monad/arcade/rules/random.ts';
import { Alu } from '../../../../src/features/monad/core/alu.ts';
import { parseProgram } from '../../../../src/features/monad/core/parse.ts';
import { type Program, Z } from '../../../../src/features/monad/core/program.ts';

interface Parameters {
  readonly digitCount: number;
  /** `w`, `x` and `y` in a random order. `input` receives each digit. */
  readonly input: string;
  readonly a: string;
  readonly b: string;
  /** Returns a random constant with the requested number of decimal digits. */
  createConstant(): bigint;
  /** Returns the value of z that `source` computes from the target number. */
  evaluate(source: string): bigint;
}

function repeatForDigits(digitCount: number, generateBlock: () => string): string {
  return Array.from({ length: digitCount }, generateBlock).join();
}

function generateDecimalSource(digitCount: number, input: string, target: string): string {
  return repeatForDigits(digitCount, () => `inp ${input},mul ${target} 10,add ${target} ${input}`);
}

/** Generates source that reads the first half of the digits into `a`, and the second half into `b`. */
function generateHalvesSource({ digitCount, input, a, b }: Parameters): string {
  return `${generateDecimalSource((digitCount + 1) >> 1, input, a)},${generateDecimalSource(digitCount >> 1, input, b)}`;
}

function generateWeightedSumSource(
  { digitCount, input, createConstant }: Parameters,
  getSign = (): bigint => 1n,
): string {
  return repeatForDigits(
    digitCount,
    () => `inp ${input},mul ${input} ${getSign() * createConstant()},add z ${input}`,
  );
}

/** Generates source that computes one weighted sum in z, and another in `b`. */
function generateTwoSumsSource({ digitCount, input, a, b, createConstant }: Parameters): string {
  return repeatForDigits(
    digitCount,
    () =>
      `inp ${input},mul ${a} 0,add ${a} ${input},mul ${a} ${createConstant()},add z ${a},` +
      `mul ${input} ${createConstant()},add ${b} ${input}`,
  );
}

/** Appends the subtraction that makes `source` accept the target number. */
function appendTargetCheck(source: string, { evaluate }: Parameters): string {
  return `${source},add z ${-evaluate(source)}`;
}

/** Appends a check that z and `register` both equal their values for the target number. */
function appendTargetPairCheck(source: string, register: string, { evaluate }: Parameters): string {
  const registerValue = evaluate(`${source},mul z 0,add z ${register}`);
  return `${source},eql z ${evaluate(source)},eql ${register} ${registerValue},mul z ${register},add z -1`;
}

const SOURCE_GENERATORS = {
  knapsack: (p) => appendTargetCheck(generateWeightedSumSource(p), p),
  'signed knapsack': (p) =>
    appendTargetCheck(
      generateWeightedSumSource(p, () => (p.createConstant() % 2n) * 2n - 1n),
      p,
    ),
  inequality(p) {
    const sumSource = generateWeightedSumSource(p);
    return `${sumSource},div z ${p.evaluate(sumSource) + 1n}`;
  },
  interval(p) {
    return appendTargetCheck(`${generateWeightedSumSource(p)},div z ${(p.createConstant() % 50n) + 2n}`, p);
  },
  'less than': (p) => `${generateHalvesSource(p)},add z ${p.b},div z ${p.a}`,
  'not less than': (p) =>
    `${generateHalvesSource(p)},add z ${p.a},add z ${p.createConstant() % 100n},div z ${p.b},eql z 0`,
  multiple: (p) =>
    appendTargetCheck(`${generateDecimalSource(p.digitCount, p.input, 'z')},mod z ${p.createConstant()}`, p),
  'rolling hash'(p) {
    const [multiplier, modulus] = [(p.createConstant() % 200n) + 11n, p.createConstant()];
    const block = `inp ${p.input},mul z ${multiplier},add z ${p.input},mod z ${modulus}`;
    return appendTargetCheck(`add z ${p.createConstant()},${repeatForDigits(p.digitCount, () => block)}`, p);
  },
  'sum and difference': (p) =>
    appendTargetPairCheck(
      `${generateHalvesSource(p)},add z ${p.a},add z ${p.b},mul ${p.b} -1,add ${p.a} ${p.b}`,
      p.a,
      p,
    ),
  'two equations': (p) => appendTargetPairCheck(generateTwoSumsSource(p), p.b, p),
  'two congruences': (p) =>
    appendTargetPairCheck(
      `${generateTwoSumsSource(p)},mod z ${p.createConstant()},mod ${p.b} ${p.createConstant()}`,
      p.b,
      p,
    ),
  'equation and inequality'(p) {
    const sumsSource = generateTwoSumsSource(p);
    return appendTargetPairCheck(
      `${sumsSource},div ${p.b} ${p.evaluate(`${sumsSource},mul z 0,add z ${p.b}`) + 1n}`,
      p.b,
      p,
    );
  },
  product: (p) => appendTargetCheck(`${generateHalvesSource(p)},add z ${p.a},mul z ${p.b}`, p),
} satisfies Record<string, (parameters: Parameters) => string>;

export type ProgramKind = keyof typeof SOURCE_GENERATORS;

export const PROGRAM_KINDS = Object.keys(SOURCE_GENERATORS) as ProgramKind[];

/** Parses `text`, whose instructions are separated by commas or line breaks. */
export function parseAluProgram(text: string): Program {
  const parseResult = parseProgram(text.replaceAll(',', '\n'));
  if (parseResult.kind !== 'program') throw new Error(JSON.stringify(parseResult));
  return parseResult.program;
}

/** Generates a program whose constants have `constantLength` digits. All but the comparisons accept `targetNumber`. */
export function generateProgram(
  kind: ProgramKind,
  digitCount: number,
  constantLength: number,
  seed: number,
): { program: Program; targetNumber: string } {
  const getRandomInt = createRandomIntGenerator(seed);
  const generateDigits = (length: number): number[] => Array.from({ length }, () => getRandomInt(1, 9));
  const targetDigits = generateDigits(digitCount);
  const registers = ['w', 'x', 'y'];
  const [input, a, b] = [2, 1, 0].flatMap((lastIndex) => registers.splice(getRandomInt(0, lastIndex), 1));
  const source = SOURCE_GENERATORS[kind]({
    digitCount,
    input,
    a,
    b,
    createConstant: () => BigInt(generateDigits(constantLength).join('')),
    evaluate: (text) => new Alu(parseAluProgram(text), targetDigits).run().registers[Z],
  });
  return { program: parseAluProgram(source), targetNumber: targetDigits.join('') };
}
