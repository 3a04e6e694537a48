import { expect, it } from 'vitest';
import { runTaskSync } from '../../../src/common/task.ts';
import { getPuzzleFindings } from '../../../src/solvers/plan.ts';
import { evaluateRecurrence } from '../../../src/solvers/teleporter/recurrence.ts';
import type { TeleporterFindings } from '../../../src/solvers/teleporter/solve.ts';
import { computeReferenceRun } from '../../../src/solvers/whole-game.ts';
import { SKIP_CHECK_COMMAND, startAfterWalkthroughLines } from '../../solvers/real-game.ts';
import { adventure, startAfterFirstTeleport } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { describeShared } from '../../support/shared.ts';

it('reports a lost code, and the undo count that recovers it', async () => {
  const driver = await createClientDriver();
  await driver.type('n; n; n; slide; down; east; west; look; /set r0 1; inv');
  const warningPattern =
    /^> \S+\n\| A code is lost: you had not used the tablet.* \/undo 7 goes back to "The Swallow.*"slide"/;
  expect(await driver.type('/hint')).toMatch(warningPattern);
  expect(await driver.type('/codes')).toMatch(warningPattern);
  expect(await driver.type('/hint')).toMatch(/^> \/hint\n\| A code is lost: see \/hint list\.\n\| Hint 2/);
  expect(await driver.type('/solve all')).toContain('A code is lost: see');
  expect(await driver.type('/hint list')).toContain('/undo 8 goes back to "The Swallow');
  expect(await driver.type('/undo 8', '/hint')).not.toContain('lost');
});

it('does not report a code as lost if it was found before an undo', async () => {
  const driver = await createClientDriver();
  await driver.type('take tablet; use tablet; /undo 2; n; n; n; slide');
  expect(await driver.type('/hint', '/codes')).not.toContain('lost');
});

it('suggests /save before a long undo, and the recovered code persists after /load', async () => {
  const driver = await createClientDriver();
  expect(await driver.type('n; n; n; slide; down', '/hint')).not.toContain('/save');
  expect(await driver.type('east; west; east; west', '/hint list')).toMatch(/\/undo 6 .*\/save first/);
  await driver.type('/save', '/undo 6', '/go tablet', 'take tablet; use tablet', '/load quick');
  expect(await driver.type('/hint', '/codes')).not.toContain('lost');
});

it('does not analyse the previous branch after a mid-turn load', async () => {
  const driver = await startAfterFirstTeleport();
  await driver.type('/set r7 1', `/break ${adventure.getAddress('check')}`, 'use teleporter', '/save');
  await driver.type('/restart', 'n; n; n; slide; down; north; north; north', '/load quick');
  const output = await driver.type('/hint', '/codes');
  expect(output).toContain('stopped in the middle of a turn');
  expect(output).not.toContain('The game is over');
});

it('computes the undo count on the current branch when the same code was lost before a load', async () => {
  const driver = await createClientDriver();
  await driver.type('n; n; n', '/save', 'slide', ...Array(20).fill('look'), '/hint', '/load quick');
  await driver.type('slide; down; look; look; look; look; look; look');
  expect(await driver.type('/hint list')).toMatch(/lost.* \/undo 8 /);
  await driver.type('north; north; north', '/hint', '/load quick', 'slide; down; north; north; north');
  expect(await driver.type('/hint')).toMatch(/over.* \/undo 1 /);
});

it('reports why the game is over', async () => {
  const driver = await createClientDriver();
  expect(await driver.type('n; n; n; slide; down; north; north; north')).toMatch(
    /game is over\. \/undo 1 goes back/,
  );
  expect(await driver.type('/hint')).toMatch(/The game is over\. You went on into the dark.* \/undo 1 .*\n$/);
});

it('reports codes as unknown in a program that skips the check', async () => {
  const patchedImage = adventure.image.slice();
  patchedImage.set([1, 32768, adventure.answers.teleporter.expected, 18], adventure.getAddress('check'));
  const driver = await createClientDriver(patchedImage);
  await driver.type(...adventure.walkthrough.beforeTuning);
  expect(await driver.type('/hint')).toMatch(/no hint for this.*patched out/);
  expect(await driver.type('/set r7 1', 'use teleporter')).not.toContain('wrong');
  expect(await driver.type('/codes')).toMatch(/6 \w+ {2}\? unknown.*patched out/s);
  expect(driver.client.features.solving.renderGameStatus()).toEqual([{ text: 'codes 5, 1 unknown' }]);
  expect(await driver.type('/solve all')).toMatch(/You have won.*unchecked/s);
});

it('does not report a code from another valid r7 as wrong or lost', async () => {
  // Patch the check to expect a result that several values of r7 produce.
  const { check } = getPuzzleFindings(
    'teleporter',
    runTaskSync(computeReferenceRun(adventure.image)),
  ) as TeleporterFindings;
  const recurrenceResults = new Set<number>();
  let alternativeR7 = 1;
  while (recurrenceResults.add(evaluateRecurrence(check.a, check.b, alternativeR7)).size === alternativeR7)
    alternativeR7++;
  const expectedResult = evaluateRecurrence(check.a, check.b, alternativeR7);
  const patchedImage = adventure.image.slice();
  patchedImage[patchedImage.indexOf(check.expectedResult, check.callSite)] = expectedResult;

  const driver = await createClientDriver(patchedImage);
  await driver.type(...adventure.walkthrough.beforeTuning);
  const skipCheckCommand = `/patch ${check.routine} set r0 ${expectedResult}; ret`;
  const output = await driver.type(
    `/set r7 ${alternativeR7}`,
    skipCheckCommand,
    'use teleporter',
    '/hint',
    '/codes',
  );
  expect(output).toMatch(/\? unknown, Moon Beach.*values of r7 pass/s);
  const summary = await driver.type('/solve all');
  expect(summary).toContain('unchecked');
  expect(output + summary).not.toMatch(/is wrong|lost|missed/);
});

it('computes the undo count to a /poke that lost a code before its item became unreachable', async () => {
  const driver = await createClientDriver();
  const tabletItem = driver.game.history.worldState.items.find(({ name }) => name === 'tablet');
  await driver.type(`/poke ${tabletItem.address + 3} 0`, 'n; n; n; slide; down');
  expect(await driver.type('/hint')).toMatch(/\/undo 6 .*"\/poke/);
});

it('identifies the /poke that made a puzzle unsolvable', async () => {
  const driver = await startAfterFirstTeleport();
  await driver.type(`/poke ${adventure.getAddress('teleport')} 18`, 'east');
  expect(await driver.type('/hint')).toMatch(/cannot be won.*still fails.* \/undo 2 .*"\/poke/);
});

describeShared('irreversible mistakes in a real game', () => {
  it('reports the code lost by crossing the bridge', async () => {
    const driver = await startAfterWalkthroughLines(0);
    expect(await driver.type('doorway; n; n; bridge', '/hint')).not.toContain('lost');
    expect(await driver.type('continue; down', '/hint')).toMatch(
      /A code is lost.*\/undo 2 goes back to "Rope bridge/,
    );
  });

  it('reports an unwinnable game after entering the dark without a light', async () => {
    const driver = await startAfterWalkthroughLines(13);
    await driver.type('darkness; continue; forward');
    expect(await driver.type('/hint')).toMatch(
      /cannot be won.*dark without a light\. \/undo 2 goes back to "Passage B/,
    );
    for (const target of ['all', 'next', 'coins'])
      expect(await driver.type(`/solve ${target}`)).toMatch(/cannot be won.* \/undo 2 .*Nothing was changed/);
    expect(await driver.type('run; run')).toMatch(/The game is over\. \/undo 4 goes back to "Passage B"/);
    expect(await driver.type('/solve orb')).toMatch(/The game is over.* \/undo 4 /);
    expect(await driver.type('/solve coins show')).toMatch(/blue coin.* \/undo 4 /s);
    expect(await driver.type('/codes')).toMatch(/The game is over\. You went.* \/undo 4 /);
    expect(await driver.type('/undo 4', '/solve all')).toContain('You have won');
  });

  it('reports an irreversible exit from the maze', async () => {
    const driver = await startAfterWalkthroughLines(14);
    expect(await driver.type('east; east', '/hint')).toMatch(/no way back from "Fumbling.* \/undo 1 /);
  });

  it('reports a light switched off in the dark', async () => {
    const driver = await startAfterWalkthroughLines(25);
    expect(await driver.type('use lit lantern; forward', '/hint')).toMatch(/left in the dark.* \/undo 2 /);
  });

  it('reports the code lost by skipping the first teleport', async () => {
    const driver = await startAfterWalkthroughLines(50);
    await driver.type('/set r7 25734', SKIP_CHECK_COMMAND, 'use teleporter');
    expect(await driver.type('/hint')).toMatch(/A code is lost.*r7 at 0.* \/undo 1 /);
  });

  it('reports the wrong code that an invalid r7 produces', async () => {
    const driver = await startAfterWalkthroughLines(53);
    await driver.type('/set r7 5', SKIP_CHECK_COMMAND);
    expect(await driver.type('use teleporter')).toMatch(/The code \w{12} is wrong.*r7 = 5/);
    expect(await driver.type('north', '/hint')).toMatch(/\/hint\n\| The code \w+ is wrong.* \/undo 2 /);
    expect(await driver.type('/codes')).toMatch(/✗ wrong, Beach/);
    expect(await driver.type('/solve teleporter show')).toMatch(/r7 = 25734.*A code is lost/s);
    expect(await driver.type('/solve all')).toMatch(/You have won.*beach +wrong/s);
    expect(await driver.type('/undo 3', '/hint')).toMatch(/can still be found.*Hint \d of/s);
    expect(await driver.type(SKIP_CHECK_COMMAND, '/solve teleporter show')).toMatch(
      /jt r0 \d+ +\d+ set r0 6/,
    );
    expect(await driver.type('/solve teleporter', '/hint')).not.toContain('wrong');
  });
});
