import { range } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateDailyLevels } from '../../../../src/features/monad/arcade/rules/daily.ts';
import { LEVELS } from '../../../../src/features/monad/arcade/rules/levels.ts';
import { generateLock, isAcceptedInput } from '../../../../src/features/monad/arcade/rules/lock.ts';
import { Round } from '../../../../src/features/monad/arcade/rules/round.ts';
import { createRushState, Rush } from '../../../../src/features/monad/arcade/rules/rush.ts';
import { detectStackMachine } from '../../../../src/features/monad/core/stack.ts';
import { getIterationCount } from '../../../support/iteration-count.ts';

const seedArbitrary = fc.nat(999_999);
const lockArbitrary = fc.oneof(
  fc.tuple(fc.constantFrom(...LEVELS), seedArbitrary).map(([level, seed]) => generateLock(level, seed)),
  fc
    .tuple(seedArbitrary, fc.nat(30))
    .map(([seed, index]) => new Rush('second', { ...createRushState(seed, 'second'), index }).round.lock),
  fc
    .tuple(fc.integer({ min: 10, max: 28 }), fc.nat(4), seedArbitrary)
    .map(([day, index, seed]) => generateLock(generateDailyLevels(`2024-02-${day}`)[index], seed)),
);

function submitDigits(round, digits) {
  Object.assign(round.state.dials, digits);
  return round.submitDials();
}

describe('a lock', () => {
  it('rejects its initial dials, and accepts its extremes with the stuck dials unchanged', () => {
    fc.assert(
      fc.property(
        lockArbitrary,
        ({ program, initialDials, extremes, unsatisfiableConstraint, stuckDials }) => {
          expect(isAcceptedInput(program, initialDials)).toBe(false);
          expect(extremes === undefined).toBe(unsatisfiableConstraint !== undefined);
          for (const digits of Object.values(extremes ?? {})) {
            expect(isAcceptedInput(program, digits)).toBe(true);
            expect(stuckDials.map((dial) => digits[dial])).toEqual(
              stuckDials.map((dial) => initialDials[dial]),
            );
          }
        },
      ),
      { numRuns: getIterationCount(200, 20_000) },
    );
  }, 600_000);

  it.each([
    ['lowest', 'check', Math.min],
    ['highest', 'check', Math.max],
    ['lowest', 'offset', Math.min],
    ['highest', 'offset', Math.max],
  ])('does not reveal the unsatisfiable pair of a fake by the %s %s', (_, constant, findExtreme) => {
    const level = LEVELS.find(({ fakePercentage }) => fakePercentage === 100);
    const revealingSeeds = range(200).filter((seed) => {
      const { program, constraints, unsatisfiableConstraint } = generateLock(level, seed);
      const { blockParameters } = detectStackMachine(program);
      const getConstant = ({ earlierDigit, laterDigit }) =>
        blockParameters[constant === 'check' ? laterDigit : earlierDigit][constant];
      return getConstant(unsatisfiableConstraint) === findExtreme(...constraints.map(getConstant));
    });
    // The lock has four pairs, so the expected count for a uniform distribution is 50 of 200 seeds.
    expect(revealingSeeds.length).toBeLessThan(75);
  });

  it('has the same extremes as a brute-force search', () => {
    fc.assert(
      fc.property(
        lockArbitrary.filter(({ key }) => key.length <= 4),
        ({ program, key, extremes, stuckDials }) => {
          const acceptedInputs = Array.from({ length: 9 ** key.length }, (_, index) =>
            Array.from(index.toString(9).padStart(key.length, '0'), (digit) => Number(digit) + 1),
          ).filter(
            (digits) =>
              stuckDials.every((dial) => digits[dial] === key[dial]) && isAcceptedInput(program, digits),
          );
          expect([extremes?.smallest, extremes?.largest]).toEqual([acceptedInputs[0], acceptedInputs.at(-1)]);
        },
      ),
      { numRuns: getIterationCount(12, 300) },
    );
  }, 600_000);

  it('is equal for equal seeds and differs for different seeds', () => {
    expect(generateLock(LEVELS[8], 5)).toEqual(generateLock(LEVELS[8], 5));
    expect(generateLock(LEVELS[8], 5)).not.toEqual(generateLock(LEVELS[8], 6));
  });

  it('is solvable with hints only, for fewer points and no first-try star', () => {
    fc.assert(
      fc.property(lockArbitrary, (lock) => {
        const round = new Round(lock);
        for (let hintCount = 0; round.goal && hintCount < 200; hintCount++) {
          const hint = round.takeHint();
          if (hint.kind === 'flaw')
            expect(round.reportFake(hint.constraint.laterDigit).kind).toBe('goals met');
          if (hint.kind === 'ready') expect(round.submitDials().kind).toBe('goals met');
        }
        expect(round.goal).toBeUndefined();
        expect(round.state.stars).not.toContain('first try');
        expect(round.state.balance).toBeLessThan(
          lock.level.goals.reduce((sum, goal) => sum + round.getGoalPoints(goal), 0),
        );
      }),
      { numRuns: getIterationCount(100, 5000) },
    );
  }, 600_000);

  it('awards the points of each star once', () => {
    const round = new Round(generateLock(LEVELS[0], 1));
    expect(submitDigits(round, [4, 4])).toMatchObject({ kind: 'goals met', goals: ['open'], points: 50 });
    expect(submitDigits(round, [5, 5])).toMatchObject({ kind: 'no goal met', cost: 0 });
    expect(submitDigits(round, [9, 9])).toMatchObject({ kind: 'goals met', goals: ['largest'], points: 100 });
    expect(round.state.balance).toBe(150);
  });

  it('charges once for a repeated failed pull on a dark level', () => {
    const round = new Round(generateLock(LEVELS[5], 1));
    expect(round.isZVisible).toBe(false);
    expect([round.submitDials().cost, round.submitDials().cost, round.isZVisible]).toEqual([25, 0, true]);
  });
});
