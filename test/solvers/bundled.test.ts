import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildAdventure } from '../../challenge/build.ts';
import { runTaskSync } from '../../src/common/task.ts';
import { evaluateRecurrence } from '../../src/solvers/teleporter/recurrence.ts';
import { computeReferenceRun } from '../../src/solvers/whole-game.ts';
import { assembleImage } from '../support/assembly.ts';
import { adventure, startAfterFirstTeleport } from '../support/bundled.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { runCli } from '../support/command-line.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { playRandomWalk } from '../support/random-walk.ts';

const { answers, codes, getAddress } = adventure;

it('solves other seeds, each with its own puzzles and addresses', () => {
  for (let seed = 1; seed <= getIterationCount(3, 50); seed++) {
    const game = buildAdventure(seed);
    expect(
      runTaskSync(computeReferenceRun(game.image)).codes.map(({ code }) => code),
      `seed ${seed}`,
    ).toEqual(game.codes);
  }
});

it('wins from any state reached by a random walk', async () => {
  const { beforeTuning, afterTuning } = adventure.walkthrough;
  const route = [...beforeTuning, '/solve teleporter', ...afterTuning.slice(1, -1)];
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 2, max: route.length }),
      fc.array(fc.nat(), { maxLength: 30, size: 'max' }),
      async (lineCount, choices) => {
        const driver = await createClientDriver();
        await driver.type(...route.slice(0, lineCount));
        await playRandomWalk(driver, choices);
        expect(await driver.type('/solve all')).toContain('Done in');
        expect(driver.codes).toEqual(expect.arrayContaining([...codes]));
      },
    ),
    { numRuns: getIterationCount(4, 40), seed: 1 },
  );
});

it('evaluates the recurrence to the same values as a row-by-row table', () => {
  fc.assert(
    fc.property(fc.nat(32767), fc.nat(200), (k, b) => {
      let row = Uint16Array.from({ length: 32768 }, (_, index) => (index + 1) % 32768);
      for (let a = 1; a <= 4; a++) {
        const previousRow = row;
        row = new Uint16Array(32768);
        for (let index = 0; index < 32768; index++)
          row[index] = previousRow[index === 0 ? k : row[index - 1]];
        expect(evaluateRecurrence(a, b, k)).toBe(row[b]);
      }
    }),
  );
});

describe('codes', () => {
  it('lists where each code was found, and marks a code produced by patching as wrong', async () => {
    const driver = await startAfterFirstTeleport();
    await driver.type(
      '/set r7 1',
      `/poke ${getAddress('check')} 1 r0 ${answers.teleporter.expected} 18`,
      'use teleporter',
      '/solve all',
    );
    const output = await driver.type('/codes');
    expect(output).toContain(`3 ${codes[2]}  ✓ tablet, The Quay, turn 2`);
    expect(output).toMatch(/r7 = 1,.*6 \w{12} {2}✗ wrong/s);
    expect(output).toMatch(new RegExp(`7 ${codes[6]}  ✓ mirror.*decoded`));
  });

  it('solve --commands prints a walkthrough that line mode can replay', () => {
    const input = runCli(['solve', '--bundled', '--commands']).stdout;
    expect(runCli(['--bundled'], { input: `${input}/codes\n` }).stdout.match(/✓/g)).toHaveLength(7);
  });

  it.each(['halt', 'loop: jmp loop', 'loop: in r0\njmp loop'])(
    'reports that %j is not an adventure',
    (source) => {
      expect(runTaskSync(computeReferenceRun(assembleImage(source))).failure).toContain('not an adventure');
    },
  );
});
