import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toPlainText } from '../../../src/common/text.ts';
import { startAfterWalkthroughLines } from '../../solvers/real-game.ts';
import {
  adventure,
  getCommandsBefore,
  startAfterFirstTeleport,
  startAtEquation,
} from '../../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { describeShared } from '../../support/shared.ts';

const { coins } = adventure.answers;

it('shows values only for examined or placed coins, and retains an attempt across undo and a restart', async () => {
  const driver = await startAtEquation();
  await driver.type(`look ${coins[0]}`, `use ${coins[1]}`);
  const output = await driver.type('/clues');
  expect(output).toMatch(new RegExp(`\\| \\d ${coins[0]}\n`));
  expect(output).toMatch(new RegExp(`\\| \\d ${coins[1]}, in place\n`));
  expect(output).toMatch(/\| \d\S* [-+*] _/);
  expect(output.match(/\? \w+ coin, not looked at/g)).toHaveLength(3);

  await driver.type(...[0, 2, 3, 4].map((index) => `use ${coins[index]}`), '/undo 5');
  driver.client.quit();
  const resumedDriver = await createClientDriver(undefined, { home: driver.home });
  const [, expression, total] = /Tried.*\n\| (.+?) += (-?\d+)\n$/.exec(await resumedDriver.type('/clues'));
  expect(Function(`return ${expression.replaceAll('^', '**')}`)()).toBe(Number(total));
});

it('reads the facts that an older save stores among its counters, and saves them again', async () => {
  const driver = await createClientDriver();
  const slotDirectory = join(driver.home, 'saves', 'bundled');
  mkdirSync(slotDirectory, { recursive: true });
  copyFileSync(
    new URL('../../fixtures/facts-in-counters.save', import.meta.url),
    join(slotDirectory, 'slot-old.save'),
  );
  await driver.type('/load old', '/save new', '/restart', '/load new');
  expect(await driver.type('/clues')).toMatch(/^[^?]*\| 2 \+ 3\^3 - 9\^2 \* 8 - 6 += -625\n$/);
  expect(driver.game.history.playerRecord.facts.has({ kind: 'itemRead', item: 'wet coin' })).toBe(true);
  expect(await driver.type('/solve all')).toContain('with 2 hints and 1 solve');
});

it('lists the untried exits of the maze', async () => {
  const driver = await createClientDriver();
  await driver.type(...getCommandsBefore('take empty lamp'), 'west; north; down');
  expect(await driver.type('/clues')).toContain('Nothing to keep track of');
  await driver.type('east; west');
  expect(await driver.type('/clues')).toMatch(/in Pipework:\n.*@ B +north south\n.* A +south\n/);
});

it('hides the pane until /clues opens it, and then updates it after each turn', async () => {
  const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
  await driver.type(...getCommandsBefore(`use ${coins[0]}`));
  const { cluesPane } = driver.client.features.solving;
  const getPaneText = () => cluesPane.visibleClues.lines.map(toPlainText).join('\n');
  expect(cluesPane.visibleClues).toBeUndefined();
  await driver.type('/clues', `use ${coins[0]}`);
  expect(getPaneText()).toContain('in place');
  await driver.type('/undo');
  expect(getPaneText()).toMatch(/^(?!.*in place).*not looked at/s);
  await driver.type('/clues off');
  expect(cluesPane.visibleClues).toBeUndefined();
});

async function startWithOrb() {
  const driver = await startAfterFirstTeleport();
  await driver.type('/solve teleporter', 'n; n; n; take orb');
  return driver;
}

it('reports the cause of the last orb reset, and shows the target weight only after the door is visited', async () => {
  const driver = await startWithOrb();
  expect(await driver.type('north', '/clues')).toMatch(/Sum +\d+ [-+*] …\n.*\n.*Steps +1\n$/);
  expect(await driver.type('south', '/clues')).toContain('reset because you went back to where it starts');
  await driver.type('n; n; n; e; e; e');
  expect(await driver.type('/clues')).toMatch(/Door +\d+/);
});

async function expectCluesAfterLoads(driver: ClientDriver, commands: string) {
  for (const command of commands.split('; ')) {
    await driver.type(command);
    const clues = await driver.type('/clues');
    await driver.type('/save here', '/load here');
    expect(await driver.type('/clues'), command).toBe(clues);
  }
  expect(await driver.type('/clues')).toMatch(/Steps +4/);
}

it('reconstructs the orb expression after a load in mid-traversal', async () => {
  await expectCluesAfterLoads(await startWithOrb(), 'n; n; drop orb; e; w; take orb; inv; xyzzy; e; s');
});

/** Moves the orb at random, and compares the clues with the words at `weightAddress` and `stepCountAddress`. */
async function expectCluesMatchMemory(
  driver: ClientDriver,
  weightAddress: number,
  stepCountAddress: number,
  lampName: string,
) {
  const commands = [
    'north',
    'north',
    'east',
    'east',
    'south',
    'west',
    'take orb',
    'drop orb',
    `use ${lampName}`,
    '/undo',
  ];
  let comparisonCount = 0;
  for (const command of fc.sample(fc.constantFrom(...commands), {
    numRuns: getIterationCount(60, 600),
    seed: 1,
  })) {
    await driver.type(command);
    if (!/Lock|Door|Floor|Cradle|Antechamber/.test(driver.room)) await driver.type('/undo');
    await driver.type('take orb');
    if (!driver.inventory.includes('orb')) await driver.type('/go orb', 'take orb');
    const [, expression, weight, stepCount] = /Sum +(.+?)(?: . …)?\n.*Weight +(\d+)\n.*Steps +(\d+)/.exec(
      await driver.type('/clues'),
    );
    const { memory } = driver.game.history.machine;
    expect([Number(weight), Function(`return ${expression}`)()]).toEqual([
      memory[weightAddress],
      memory[weightAddress],
    ]);
    // The games stop counting steps once the limit is exceeded.
    if (Number(stepCount) < 8) expect(Number(stepCount)).toBe(memory[stepCountAddress]);
    if (expression.includes(' ')) comparisonCount++;
  }
  expect(comparisonCount).toBeGreaterThan(10);
}

it('reports the orb weight that the bundled game stores in memory', async () => {
  await expectCluesMatchMemory(
    await startWithOrb(),
    adventure.getAddress('weight'),
    adventure.getAddress('steps'),
    'lit lamp',
  );
});

describeShared('the clues in a real game', () => {
  it('report the orb weight that the game stores in memory', async () => {
    await expectCluesMatchMemory(await startAfterWalkthroughLines(67), 3952, 3953, 'lit lantern');
  });

  it('reconstruct the orb expression after a load', async () => {
    await expectCluesAfterLoads(
      await startAfterWalkthroughLines(67),
      'n; e; drop orb; e; w; take orb; look orb; xyzzy; e; n',
    );
  });

  it('show the current expression, and the weight at the door', async () => {
    const driver = await startAfterWalkthroughLines(73);
    expect(await driver.type('/clues')).toMatch(/Sum +\(22 \+ 4 - 11\) \* 4\n.*Weight +60\n.*Steps +6\n$/);
    expect(await driver.type('n; n; e; e', '/clues')).toMatch(/Door +30\n.*door weighing 479, not 30/);
  });
});
