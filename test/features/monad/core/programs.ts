import fc from 'fast-check';
import { Alu } from '../../../../src/features/monad/core/alu.ts';
import { countDigits, formatInstruction } from '../../../../src/features/monad/core/program.ts';
import { buildStackProgram } from '../../../../src/features/monad/core/stack.ts';
import { generateProgram, PROGRAM_KINDS, parseAluProgram } from './program-kinds.ts';

export { parseAluProgram };

/** The constraints are d3 = d2 + 3 and d4 = d1 - 2, so it accepts 42 numbers, from 3141 to 9697. */
export const SMALL_MONAD = buildStackProgram({
  base: 26,
  blockParameters: [
    { pops: false, check: 11, offset: 6 },
    { pops: false, check: 13, offset: 12 },
    { pops: true, check: -9, offset: 4 },
    { pops: true, check: -8, offset: 10 },
  ],
});

export const formatProgram = (program) => `${program.map(formatInstruction).join('\n')}\n`;

/** Returns every accepted number in ascending order, by exhaustive search. */
export function solveByBruteForce(program) {
  let numbers = [''];
  for (let digit = 0; digit < countDigits(program); digit++) {
    numbers = numbers.flatMap((prefix) => [...'123456789'].map((value) => prefix + value));
  }
  return numbers.filter((number) => new Alu(program, [...number].map(Number)).run().accepted);
}

const registerArbitrary = fc.constantFrom('w', 'x', 'y', 'z', 'z');
const literalArbitrary = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: -6, max: 12 }) },
  { weight: 1, arbitrary: fc.constantFrom(2n ** 53n - 1n, 2n ** 53n + 1n, -(10n ** 30n), 10n ** 200n) },
);
const operationArbitrary = fc
  .tuple(
    fc.constantFrom('add', 'add', 'mul', 'div', 'mod', 'eql'),
    registerArbitrary,
    fc.oneof(registerArbitrary, literalArbitrary),
  )
  .map((parts) => parts.join(' '));
const blockArbitrary = fc
  .tuple(registerArbitrary, registerArbitrary, fc.array(operationArbitrary, { maxLength: 6 }))
  .map(([inputRegister, targetRegister, operations]) => [
    `inp ${inputRegister}`,
    `add ${targetRegister} ${inputRegister}`,
    ...operations,
  ]);
/** Final instructions that make z = 0 likely. Without them, few random programs accept any number. */
const suffixArbitrary = fc.constantFrom(
  'add z 0',
  'div z 7',
  'mod z 3',
  'eql z x',
  'add z -9',
  'eql z y,eql z 0',
);

export const programArbitrary = fc
  .tuple(fc.array(blockArbitrary, { minLength: 1, maxLength: 3 }), suffixArbitrary)
  .map(([blocks, suffix]) => parseAluProgram([...blocks.flat(), suffix].join()));

/** Inequalities, simultaneous equations, congruences, hashes, knapsacks and products, small enough for brute force. */
export const programKindArbitrary = fc
  .tuple(
    fc.constantFrom(...PROGRAM_KINDS),
    fc.constantFrom(3, 4),
    fc.constantFrom(1, 1, 2, 2, 3, 20),
    fc.nat(),
  )
  .map((parameters) => generateProgram(...parameters).program);

/** Stack machines with arbitrary constants, including carries, satisfiable push checks and pops of an empty stack. */
export const stackMachineArbitrary = fc.record({
  base: fc.integer({ min: 2, max: 30 }),
  blockParameters: fc.array(
    fc.record({
      pops: fc.boolean(),
      check: fc.integer({ min: -12, max: 14 }),
      offset: fc.integer({ min: 0, max: 14 }),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

/** Fourteen distinct blocks that match the puzzle input template. */
export const FULL_MONAD = buildStackProgram({
  base: 26,
  blockParameters: [...'ppppPpPpPpPPPP'].map((kind, block) =>
    kind === 'p'
      ? { pops: false, check: 10 + (block % 6), offset: block + 1 }
      : { pops: true, check: -2 - (block % 5), offset: block },
  ),
});
