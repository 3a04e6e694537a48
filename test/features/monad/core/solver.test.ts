import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { runTaskSync } from '../../../../src/common/task.ts';
import { Alu, parseDigits } from '../../../../src/features/monad/core/alu.ts';
import { parseProgram } from '../../../../src/features/monad/core/parse.ts';
import { countDigits } from '../../../../src/features/monad/core/program.ts';
import { SearchBudget } from '../../../../src/features/monad/core/solver/budget.ts';
import { isEnumerable } from '../../../../src/features/monad/core/solver/lattice-solver.ts';
import { linearizeProgram } from '../../../../src/features/monad/core/solver/linearize.ts';
import { listAcceptedNumbers } from '../../../../src/features/monad/core/solver/list.ts';
import { visitAcceptedNumbers } from '../../../../src/features/monad/core/solver/ordered-search.ts';
import { summarizeProgram } from '../../../../src/features/monad/core/solver/search.ts';
import { tightenByRelaxation } from '../../../../src/features/monad/core/solver/simplex.ts';
import { solveProgram } from '../../../../src/features/monad/core/solver/solve.ts';
import { SystemCounter } from '../../../../src/features/monad/core/solver/system-count.ts';
import { buildStackProgram } from '../../../../src/features/monad/core/stack.ts';
import { getIterationCount } from '../../../support/iteration-count.ts';
import { describeShared, readSharedText } from '../../../support/shared.ts';
import { generateProgram, PROGRAM_KINDS } from './program-kinds.ts';
import {
  parseAluProgram,
  programArbitrary,
  programKindArbitrary,
  SMALL_MONAD,
  solveByBruteForce,
  stackMachineArbitrary,
} from './programs.ts';

function collectAccepted(program) {
  let text = '';
  runTaskSync(listAcceptedNumbers(program, (lines) => (text += lines)));
  return text.split('\n').slice(0, -1);
}

function collectInOrder(program, order) {
  const numbers = [];
  runTaskSync(visitAcceptedNumbers(program, order, new SearchBudget(), (number) => numbers.push(number) > 0));
  return numbers;
}

/** Calls the other solver methods directly, because the counting search solves a small `program` before they start. */
function expectOtherMethodsMatch(program, acceptedNumbers) {
  expect(collectInOrder(program, 'ascending').join()).toBe(acceptedNumbers.join());
  expect(collectInOrder(program, 'descending').reverse().join()).toBe(acceptedNumbers.join());
  const budget = new SearchBudget();
  const systems = runTaskSync(linearizeProgram(program, budget));
  if (!systems) return;
  const summary = runTaskSync(summarizeProgram(program, budget));
  const expected = summary && { ...summary, constraints: [] };
  const counter = new SystemCounter(countDigits(program), budget);
  expect(runTaskSync(counter.summarizeByRecursion(systems))).toEqual(expected);
  const tightenedSystems = systems.flatMap(
    (system) => runTaskSync(tightenByRelaxation(system, budget)) ?? [],
  );
  if (tightenedSystems.every(isEnumerable))
    expect(runTaskSync(counter.summarizeByEnumeration(tightenedSystems))).toEqual(expected);
}

function expectMatchesBruteForce(program) {
  const acceptedNumbers = solveByBruteForce(program);
  expectOtherMethodsMatch(program, acceptedNumbers);
  const solution = runTaskSync(solveProgram(program));
  expect(collectAccepted(program)).toEqual(acceptedNumbers);
  if (acceptedNumbers.length === 0) return expect(solution).toEqual({ kind: 'none' });
  expect(solution).toMatchObject({
    count: BigInt(acceptedNumbers.length),
    smallest: acceptedNumbers[0],
    largest: acceptedNumbers.at(-1),
    values: [...acceptedNumbers[0]].map((_, digit) =>
      [...new Set(acceptedNumbers.map((number) => +number[digit]))].sort(),
    ),
  });
  for (const { earlierDigit, laterDigit, difference } of solution.constraints) {
    expect(acceptedNumbers.every((number) => number[laterDigit] - number[earlierDigit] === difference)).toBe(
      true,
    );
  }
}

const RUN_COUNT = getIterationCount(240, 6000);

describe('the solver', () => {
  afterEach(() => vi.restoreAllMocks());

  it('finds the digit constraints of a MONAD', () => {
    expect(runTaskSync(solveProgram(SMALL_MONAD))).toMatchObject({
      largest: '9697',
      smallest: '3141',
      count: 42n,
      constraints: [
        { earlierDigit: 1, laterDigit: 2, difference: 3 },
        { earlierDigit: 0, laterDigit: 3, difference: -2 },
      ],
    });
    expectMatchesBruteForce(SMALL_MONAD);
  });

  it('counts a system whose quotients are still unassigned after the last propagation pass', () => {
    const blocks = [7, 6, 1, 3, -3].map(
      (factor) => `inp w,mul x 0,add x w,mul x ${factor},add y x,mul z 65599,add z w,mod z 103`,
    );
    const parts = blocks.toSpliced(3, 0, 'div y y,mod y z,add z z,eql y 4');
    expectMatchesBruteForce(parseAluProgram(`${parts.join()},eql z 23,eql y 0,mul z y,add z -1`));
  });

  it('agrees with brute force on random programs', () => {
    fc.assert(
      fc.property(programArbitrary, (program) => void expectMatchesBruteForce(program)),
      { numRuns: RUN_COUNT },
    );
  });

  it('agrees with brute force on stack machines with arbitrary constants', () => {
    fc.assert(
      fc.property(
        stackMachineArbitrary.map(buildStackProgram),
        (program) => void expectMatchesBruteForce(program),
      ),
      {
        numRuns: RUN_COUNT / 3,
      },
    );
  });

  it('agrees with brute force on one linear equation, for each form of the final comparison', () => {
    const factorArbitrary = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -3000, max: 3000 }));
    const termsArbitrary = fc.array(fc.tuple(factorArbitrary, fc.integer({ min: 1, max: 9 })), {
      minLength: 3,
      maxLength: 4,
    });
    const suffixArbitrary = fc.constantFrom('add z x', 'eql x 0, add z x', 'eql x 0, eql x 0, add z x');
    fc.assert(
      fc.property(
        termsArbitrary,
        fc.constantFrom(0, 0, 1),
        suffixArbitrary,
        (terms, targetOffset, suffix) => {
          const targetSum = terms.reduce((sum, [factor, digit]) => sum + factor * digit, targetOffset);
          const termSources = terms.map(([factor]) => `inp w, mul w ${factor}, add x w`);
          expectMatchesBruteForce(parseAluProgram(`${termSources}, add x ${-targetSum}, ${suffix}`));
        },
      ),
      { numRuns: RUN_COUNT / 6 },
    );
  });

  it('agrees with brute force on inequalities, simultaneous equations, congruences, hashes and products', () => {
    fc.assert(
      fc.property(programKindArbitrary, (program) => void expectMatchesBruteForce(program)),
      { numRuns: RUN_COUNT / 4 },
    );
  });

  it.each(PROGRAM_KINDS.filter((kind) => kind !== 'product'))(
    'finds both extremes at 14 to 20 digits: %s',
    (kind) => {
      fc.assert(
        fc.property(
          fc.integer({ min: 14, max: 20 }),
          fc.integer({ min: 3, max: 12 }),
          fc.nat(),
          (...parameters) => {
            const { program, targetNumber } = generateProgram(kind, ...parameters);
            const { largest, smallest } = runTaskSync(solveProgram(program, { shouldCount: false }));
            expect([largest, smallest]).toEqual([expect.any(String), expect.any(String)]);
            if (new Alu(program, parseDigits(targetNumber)).run().accepted)
              expect([smallest, targetNumber, largest]).toEqual([largest, targetNumber, smallest].sort());
          },
        ),
        { numRuns: getIterationCount(2, 100) },
      );
    },
  );

  it('counts the pairs of 30-digit numbers in which one is less than the other', () => {
    const { program } = generateProgram('less than', 60, 1, 0);
    expect(runTaskSync(solveProgram(program))).toMatchObject({ count: (9n ** 60n - 9n ** 30n) / 2n });
  });

  it('finds the only preimage of a 128-bit rolling hash', () => {
    const { program, targetNumber } = generateProgram('rolling hash', 22, 39, 1);
    expect(runTaskSync(solveProgram(program))).toMatchObject({ largest: targetNumber, count: 1n });
  });

  it('bounds a product of two numbers by interval arithmetic', () => {
    const generateHalf = (register) => `inp w, mul ${register} 10, add ${register} w,`.repeat(9);
    const program = parseAluProgram(
      `${generateHalf('x')}${generateHalf('z')} mul z x, div z ${222_222_222n * 111_111_111n + 1n}`,
    );
    expect(runTaskSync(solveProgram(program, { shouldCount: false }))).toMatchObject({
      largest: '222222222111111111',
    });
  });

  it('reports the extremes before counting, and keeps them when the count times out', () => {
    const { program } = generateProgram('inequality', 18, 9, 1);
    let reportedExtremes = {};
    const onExtremes = (extremes) => {
      reportedExtremes = extremes;
      if (extremes.largest && extremes.smallest) vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 21_000);
    };
    expect(runTaskSync(solveProgram(program, { onExtremes }))).toEqual({
      kind: 'partial',
      largest: reportedExtremes.largest,
      smallest: '1'.repeat(18),
      reason: expect.stringContaining('20 seconds'),
    });
  });

  it('returns one extreme when the search for the other times out', () => {
    const program = parseAluProgram(
      `${'inp w, add w -1, mul z z, add z w, mod z 1000000000039,'.repeat(14)} add z 0`,
    );
    const onExtremes = () => vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 21_000);
    expect(runTaskSync(solveProgram(program, { onExtremes }))).toEqual({
      kind: 'partial',
      smallest: '1'.repeat(14),
      reason: expect.stringContaining('20 seconds'),
    });
  });

  it('lists each number once when the counting search takes over from the search in digit order', () => {
    const program = parseAluProgram(`${'inp w, mul z z, add z w, mod z 3001,'.repeat(8)} add z -5`);
    const numbers = collectAccepted(program);
    expect(numbers).toEqual(collectInOrder(program, 'ascending'));
    expect(BigInt(numbers.length)).toBe(runTaskSync(summarizeProgram(program, new SearchBudget())).count);
  });

  it('counts the numbers whose halves of 20 digits are equal', () => {
    const generateHalf = (register) => `inp w, mul ${register} 10, add ${register} w,`.repeat(20);
    const program = parseAluProgram(`${generateHalf('x')}${generateHalf('y')} eql x y, eql x 0, add z x`);
    expect(runTaskSync(solveProgram(program))).toMatchObject({ count: 9n ** 20n });
  });

  it('counts the palindromes of 40 digits', () => {
    const powersOfTen = Array.from({ length: 20 }, (_, exponent) => 10n ** BigInt(exponent));
    const factors = [...powersOfTen.toReversed(), ...powersOfTen.map((factor) => -factor)];
    const program = parseAluProgram(factors.map((factor) => `inp w, mul w ${factor}, add z w`).join());
    expect(runTaskSync(solveProgram(program))).toMatchObject({ count: 9n ** 20n, largest: '9'.repeat(40) });
  });

  it('solves a program with no input instruction', () => {
    expectMatchesBruteForce(parseAluProgram('add x 1'));
    expectMatchesBruteForce(parseAluProgram('add z 1'));
  });

  it('returns "unknown" when the value size or digit count exceeds its limit', () => {
    const squaringProgram = parseAluProgram(`inp z${',mul z z'.repeat(200)},mod z 7`);
    expect(runTaskSync(solveProgram(squaringProgram))).toEqual({
      kind: 'unknown',
      reason: expect.stringContaining('5000 digits'),
    });
    expect(runTaskSync(solveProgram(parseAluProgram('inp w,'.repeat(1001)))).reason).toContain('1000 digits');
  });

  it('reports progress on a hard program, and returns "unknown" on timeout', () => {
    const hashProgram = parseAluProgram(
      `${'inp w, mul z z, add z w, mod z 1000000007,'.repeat(14)} add z -5`,
    );
    const task = solveProgram(hashProgram);
    expect(task.next().value.label).toContain('Searching');
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 21_000);
    expect(runTaskSync(task)).toEqual({ kind: 'unknown', reason: expect.stringContaining('20 seconds') });
  });

  it('streams the first numbers of a very large solution set without enumerating it', () => {
    let text = '';
    const multiplesOfSevenProgram = parseAluProgram(`${'inp w, mul z 10, add z w,'.repeat(30)} mod z 7`);
    for (const _ of listAcceptedNumbers(multiplesOfSevenProgram, (lines) => (text += lines))) if (text) break;
    expect(text.split('\n', 2)).toEqual(['1'.repeat(30), `${'1'.repeat(29)}8`]);
  });
});

describeShared('the solver, on the reference programs', () => {
  const expectedEntries = Object.entries(JSON.parse(readSharedText('monad/expected.json')));

  it.each(expectedEntries)('solves %s', (path, { digits, largest, smallest, count }) => {
    const { program } = parseProgram(readSharedText(`monad/${path}`));
    expect(countDigits(program)).toBe(digits);
    expect(runTaskSync(solveProgram(program))).toMatchObject(
      largest ? { largest, smallest, count: BigInt(count) } : { kind: 'none' },
    );
  });

  it.each(JSON.parse(readSharedText('monad/linear/answers.json')))(
    'solves $file',
    ({ file, count, ...extremes }) => {
      const { program } = parseProgram(readSharedText(`monad/linear/${file}`));
      expect(runTaskSync(solveProgram(program))).toMatchObject({ ...extremes, count: BigInt(count) });
    },
  );

  it.each(
    Object.entries(JSON.parse(readSharedText('monad/general/answers.json'))).filter(
      ([file]) => !file.startsWith('factors'),
    ),
  )('finds the extremes of %s', (file, extremes) => {
    const { program } = parseProgram(readSharedText(`monad/general/${file}`));
    expect(runTaskSync(solveProgram(program, { shouldCount: false }))).toMatchObject(extremes);
  });

  it.each(expectedEntries.filter(([, { count }]) => count > 0 && count < getIterationCount(1000, 20_000)))(
    'lists %s',
    (path, answer) => {
      const numbers = collectAccepted(parseProgram(readSharedText(`monad/${path}`)).program);
      expect([numbers[0], numbers.at(-1), numbers.length]).toEqual([
        answer.smallest,
        answer.largest,
        +answer.count,
      ]);
      expect(numbers.every((number, index) => index === 0 || numbers[index - 1] < number)).toBe(true);
    },
  );
});
