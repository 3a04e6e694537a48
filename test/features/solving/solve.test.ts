import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildAdventure } from '../../../challenge/build.ts';
import { runTaskSync } from '../../../src/common/task.ts';
import { formatAction } from '../../../src/features/solving/format-action.ts';
import { Plan } from '../../../src/solvers/plan.ts';
import { PUZZLES } from '../../../src/solvers/puzzles.ts';
import { computeReferenceRun, planToEnd } from '../../../src/solvers/whole-game.ts';
import { STANDARD_BINARY, startAfterWalkthroughLines } from '../../solvers/real-game.ts';
import {
  adventure,
  getCommandsBefore,
  startAfterFirstTeleport,
  startAtEquation,
} from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { playRandomWalk } from '../../support/random-walk.ts';
import { describeShared, readSharedImage } from '../../support/shared.ts';

const { answers, codes, getAddress } = adventure;

describe('/solve', () => {
  it('fetches dropped coins, recovers from wrong ones, and is one undo step', async () => {
    const driver = await startAtEquation();
    await driver.type(`use ${answers.coins[1]}`, 'east', `drop ${answers.coins[0]}`, 'west', 'south');
    const { room, turn } = driver;
    const output = await driver.type('/solve coins');
    expect(output).toContain('The coins in place are wrong');
    expect(output).toMatch(new RegExp(answers.coins.map((coin) => `\\d  ${coin}\n`).join('\\| +')));
    expect(driver.room).toBe('Toll Hall');
    expect(await driver.type('north')).toContain('- teleporter');
    await driver.type('/undo 2');
    expect([driver.room, driver.turn]).toEqual([room, turn]);
  });

  it.each([1, 4])('continues after %i correctly placed coins', async (placedCount) => {
    const driver = await startAtEquation();
    await driver.type(...answers.coins.slice(0, placedCount).map((coin) => `use ${coin}`));
    expect(await driver.type('/solve coins')).toContain(`Done in ${5 - placedCount} command`);
    expect(await driver.type('/solve coins')).toContain('already solved');
  });

  it('explains a puzzle that is already solved', async () => {
    const driver = await startAfterFirstTeleport();
    expect(await driver.type('/solve coins show')).toContain(answers.coins[0]);
    expect(await driver.type('/solve maze show')).toContain('west, south, west, north, north');
  });

  it('offers next first, and then only the unsolved puzzles that have been seen', async () => {
    const driver = await startAtEquation();
    expect((await driver.type('/solve')).match(/(?<=^\| \d +)\w+/gm)).toEqual(['next', 'coins', 'all']);
    expect(await driver.type('1')).toContain('Done in 5 commands');
  });

  it('offers no menu if the game is won or cannot be won', async () => {
    const driver = await createClientDriver();
    await driver.type('n; n; n; slide; down; north; north; north');
    expect(await driver.type('/solve')).toMatch(/^> \/solve\n! .*\/undo \d.*Nothing was changed\.\n$/);
    await driver.type('/restart', '/solve all');
    expect(await driver.type('/solve')).toContain('You have reached the end');
  });

  it('does not recommend /solve all for an unknown name', async () => {
    expect(await (await createClientDriver()).type('/solve doors')).toMatch(
      /Usage: .*\. \/solve next clears[^/]*$/,
    );
  });

  it('does not change the game state with the show option', async () => {
    const driver = await startAfterFirstTeleport();
    const { turn } = driver;
    expect(await driver.type('/solve teleporter show')).toContain(
      `r7 = ${answers.teleporter.r7} is the only one`,
    );
    expect([driver.turn, driver.game.history.machine.registers[7]]).toEqual([turn, 0]);
  });

  it.each([
    ['maze', 4],
    ['coins', 4],
    ['teleporter', 6],
    ['orb', 6],
  ])('plays from the start to the end of the %s, as one undo step', async (puzzle, codeCount) => {
    const driver = await createClientDriver();
    const [, summary] = /((?:\| .*\n)+)$/.exec(await driver.type(`/solve ${puzzle}`));
    expect(driver.codes).toEqual(codes.slice(0, codeCount));
    expect(summary).toMatch(new RegExp(`Items taken: tablet.*\n.*Codes found: ${codes[2]} \\(tablet\\)`));
    expect(await driver.type(`/solve ${puzzle}`)).toContain('already solved');
    await driver.type('/undo');
    expect(driver.turn).toBe(0);
    expect(await driver.type(`/solve ${puzzle}`)).toContain(summary);
  });

  it('explains a later puzzle without revealing the preceding ones', async () => {
    const driver = await createClientDriver();
    expect(await driver.type('/solve orb show')).toMatch(/^(?!.*(coin|r7)).*The shortest way/s);
    expect(driver.turn).toBe(0);
  });

  it('solves a named puzzle from the MONAD tab, without forfeiting the lock', async () => {
    const driver = await createClientDriver();
    await driver.type('/monad');
    expect(await driver.type('/solve coins')).toContain('Done in');
    expect([driver.client.tab.id, driver.room]).toEqual(['adventure', 'Toll Hall']);
    expect(await driver.type('/monad', '/next')).toContain('This lock is not open');
  });

  it.each(['/arcade', '/monad'])(
    'does not recommend /solve alone for a misspelt name after %s',
    async (command) => {
      const driver = await createClientDriver();
      await driver.type(command);
      expect(await driver.type('/solve coinz')).toMatch(/"coinz"\. Did you mean \/solve coins\?\n$/);
      expect(await driver.type('/solve doors')).not.toMatch(/\/solve(?! \w)/);
      expect(await driver.type('solve coins')).toContain('Done in');
    },
  );

  it.each(['teleporter', 'next'])(
    'solves %s from before a paused turn, to which /undo returns',
    async (target) => {
      const driver = await startAfterFirstTeleport();
      await driver.type(
        '/set r7 1',
        'look',
        `/break ${getAddress('check')} if r7 == 1`,
        'use teleporter',
        '/step 5',
      );
      const { pc } = driver.game.history.machine;
      expect(await driver.type(`/solve ${target}`)).toMatch(/before the paused "use teleporter".*Done in/s);
      expect(driver.codes).toEqual(codes.slice(0, 6));
      await driver.type('/undo');
      expect(driver.game.history.machine.pc).toBe(pc);
    },
  );

  it('walks to the maze code from a nearby room', async () => {
    const driver = await createClientDriver();
    await driver.type(...getCommandsBefore('take empty lamp'), '/solve maze');
    expect(driver.codes).toEqual(codes.slice(0, 4));
  });

  it.each([
    [[18], 'removed or patched out'],
    [[17, getAddress('check')], 'not one that synacor knows'],
  ])('fails without changes for a binary whose check starts with %j', async (words, cause) => {
    const patchedImage = adventure.image.slice();
    patchedImage.set(words, getAddress('check'));
    const driver = await createClientDriver(patchedImage);
    await driver.type(...adventure.walkthrough.beforeTuning);
    expect(await driver.type('/solve teleporter')).toMatch(new RegExp(`${cause}.*Nothing was changed`));
  });

  it('reads the check from the reference run after the player has patched it', async () => {
    const driver = await startAfterFirstTeleport();
    await driver.type('/set r7 1', `/poke ${getAddress('check')} 1 r0 ${answers.teleporter.expected} 18`);
    expect(await driver.type('/solve all')).toContain('read from a clean copy');
    expect(driver.codes).toEqual(codes);
    expect(await driver.type('/solve all')).toContain('You have reached the end');
  });
});

describe('/solve next', () => {
  it('clears the darkness obstacle after the player has encountered it', async () => {
    const driver = await createClientDriver();
    await driver.type('take tablet; use tablet; n; n; n; slide; down; north; north');
    expect(await driver.type('/hint')).toContain('too dark');
    await driver.type('/solve next');
    expect(driver.inventory).toEqual(['tablet', 'lit lamp']);
  });

  it('clears only the maze, once the player is in it', async () => {
    const driver = await createClientDriver();
    await driver.type(
      ...getCommandsBefore('take empty lamp'),
      'take empty lamp; west; north; down; east; west',
    );
    expect(await driver.type('/hint')).toContain('in the maze');
    await driver.type('/solve next');
    expect([driver.codes, driver.inventory]).toEqual([codes.slice(0, 4), ['tablet', 'empty lamp']]);
  });
});

/** Plays a random prefix of the reference run and a random walk, and then solves one target and the rest with `next`. */
async function expectSolvesFromRandomPositions(image: Uint16Array, numRuns: number) {
  const referenceRun = runTaskSync(computeReferenceRun(image));
  const route = referenceRun.actions.map(formatAction).slice(0, -1);
  const property = fc.asyncProperty(
    fc.noBias(fc.nat(route.length)),
    fc.array(fc.nat(), { maxLength: 20, size: 'max' }),
    fc.noBias(fc.array(fc.nat(), { maxLength: 8 })),
    fc.noBias(fc.nat()),
    async (lineCount, choices, exitChoices, targetChoice) => {
      const driver = await createClientDriver(image, { frontEnd: 'piped' });
      const { history } = driver.game;
      const listUnsolvedPuzzles = () => {
        const plan = new Plan(history.worldState, history.currentEntry.milestones.codes, referenceRun);
        return PUZZLES.filter((puzzle) => !puzzle.isSolved(plan)).map(({ name }) => name);
      };
      await driver.type(...route.slice(0, lineCount));
      await playRandomWalk(driver, choices);
      // These moves are not undone, so they may lose a code or the game.
      for (const choice of exitChoices) {
        const { exits } = history.worldState.room;
        if (history.status.kind === 'input' && exits.length > 0)
          await driver.type(exits[choice % exits.length].name);
      }
      const previewOutput = await driver.type('/solve next show');
      if (previewOutput.includes('Nothing was changed'))
        await driver.type(/\/undo \d+/.exec(previewOutput)[0]);
      const fullPlan = new Plan(history.worldState, driver.codes, referenceRun);
      runTaskSync(planToEnd(fullPlan));
      const reachableCodes = referenceRun.codes
        .map(({ code }) => code)
        .filter((code) => fullPlan.hasCode(code));

      const unsolvedPuzzles = listUnsolvedPuzzles();
      const targetIndex = targetChoice % (unsolvedPuzzles.length + 1);
      if (targetIndex < unsolvedPuzzles.length) {
        const entryCount = history.entries.length;
        expect(await driver.type(`/solve ${unsolvedPuzzles[targetIndex]}`)).toContain('Done in');
        expect(history.entries).toHaveLength(entryCount + 1);
        expect(listUnsolvedPuzzles()).toEqual(unsolvedPuzzles.slice(targetIndex + 1));
      }
      for (let iteration = 0; iteration < 25 && !history.currentEntry.milestones.hasWon; iteration++)
        expect(await driver.type('/solve next')).toMatch(/Done in [1-9]/);
      expect(driver.codes.toSorted()).toEqual(reachableCodes.toSorted());
    },
  );
  await fc.assert(property, { numRuns, endOnFailure: true });
}

describe('/solve PUZZLE and /solve next lose no code, from random positions', () => {
  it('in the bundled game', () => expectSolvesFromRandomPositions(adventure.image, getIterationCount(4, 60)));

  it.each([2, 3])('in the bundled game built with seed %i', (seed) =>
    expectSolvesFromRandomPositions(buildAdventure(seed).image, getIterationCount(2, 30)),
  );

  describeShared('in a real game', () => {
    it('with the standard layout', () =>
      expectSolvesFromRandomPositions(readSharedImage(STANDARD_BINARY), getIterationCount(3, 60)));
  });
});

describeShared('/solve in a real game', () => {
  it('plays from the first room to the end of the coins', async () => {
    const driver = await startAfterWalkthroughLines(0);
    expect(await driver.type('/solve coins')).toContain('Solved on the way: maze.');
    expect([driver.room, driver.codes.length]).toEqual(['Ruins', 4]);
  });
});
