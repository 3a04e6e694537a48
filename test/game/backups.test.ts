import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { buildAdventure } from '../../challenge/build.ts';
import { Client } from '../../src/client/client.ts';
import { PIPED, PLAIN } from '../../src/client/front-ends.ts';
import { readBundledGame } from '../../src/storage/game-file.ts';
import { Settings } from '../../src/storage/settings.ts';
import { adventure } from '../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../support/client-driver.ts';
import { CLI_PATH, createEnvironment, isUnix } from '../support/environment.ts';
import { blockWrites } from '../support/failing-writes.ts';
import { PseudoTerminal } from '../support/pseudo-terminal.ts';
import { createTempDirectory } from '../support/temp-files.ts';

const ROUTE = adventure.walkthrough.beforeTuning;
const repeatLine = (count: number, line: string) => Array(count).fill(line);

/** Quits `driver`, loads every slot in a new client, and returns each slot's turn and milestones. */
async function quitAndReadSlots(driver: ClientDriver) {
  driver.client.quit();
  const readerDriver = await createClientDriver(undefined, { home: driver.home, frontEnd: 'piped' });
  const slotStates = [];
  for (const name of readerDriver.game.slots.listNames()) {
    await readerDriver.type(`/load ${name}`);
    const { milestones, turn } = readerDriver.game.history.currentEntry;
    slotStates.push({ name, turn, ...milestones });
  }
  return slotStates;
}

const hasWinningSlot = async (driver: ClientDriver) =>
  (await quitAndReadSlots(driver)).some(({ hasWon }) => hasWon);

/** Plays a game of `gameIndex + 7` turns that no other index contains, and restarts. */
const abandonGame = (driver: ClientDriver, gameIndex: number) =>
  driver.type(...repeatLine(gameIndex, 'inv'), ...repeatLine(7, 'look'), '/restart');

describe('a finished game remains in a slot', () => {
  it.each([
    ['three loads', ['/save a', '/solve all', ...repeatLine(3, '/load a')]],
    ['three restarts', ['/solve all', ...repeatLine(3, '/restart')]],
    ['a restart and 501 turns', ['/solve all', '/restart', ...repeatLine(501, 'look')]],
    ['a long undo and a new turn', ['/solve all', '/undo', 'inv', 'look', 'look']],
    [
      "an undo that exceeds the autosave's redo limit",
      [...repeatLine(501, 'look'), '/solve all', '/undo 502'],
    ],
    ['overwriting and deleting its slot', ['/solve all', '/save x', '/restart', '/save x', '/delete x']],
    ['undoing only the last code', ['/solve all', '/undo', '/redo', '/restart', '/undo', '/undo', 'look']],
  ])('after %s', async (_, lines) => {
    const driver = await createClientDriver();
    expect(await driver.type(...lines, '/quit')).toMatch(/turn \d+\) is kept: \/load earlier game/);
    expect(await hasWinningSlot(driver)).toBe(true);
  });

  it('after piped input overwrites its slot twice', async () => {
    const driver = await createClientDriver();
    await driver.type('/solve all', '/save', '/restart', '/quit');
    for (const _ of [1, 2])
      await (await createClientDriver(undefined, { home: driver.home, frontEnd: 'piped' })).type('/save');
    expect(await hasWinningSlot(driver)).toBe(true);
  });

  it.each(['x', 'X', 'e\u0301', '\u00c9'])(
    'after the slot %s is overwritten twice, for any case or Unicode form of its name',
    async (name) => {
      const driver = await createClientDriver(undefined, { frontEnd: 'piped' });
      await driver.type('/solve all', `/save ${name}`, '/restart', `/save ${name}`, `/save ${name}`);
      expect(await hasWinningSlot(driver)).toBe(true);
    },
  );

  it('after --new, even if it had been undone', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type('/solve all', '/undo', '/quit');
    expect(
      await hasWinningSlot(await createClientDriver(undefined, { home: firstDriver.home, isNew: true })),
    ).toBe(true);
  });

  it('after the automatic slot limit is exceeded, until it is deleted by name', async () => {
    const driver = await createClientDriver();
    await driver.type('/solve all', '/restart');
    for (let gameIndex = 0; gameIndex < 24; gameIndex++)
      await driver.type(`/set r5 ${gameIndex}`, ...repeatLine(6, 'look'), '/restart');
    expect(
      driver.game.slots.listNames().filter((name) => name.startsWith('earlier')).length,
    ).toBeLessThanOrEqual(20);
    await driver.type('/load earlier game');
    expect(driver.game.history.currentEntry.milestones.hasWon).toBe(true);
    await driver.type('/restart', '/delete earlier game');
    expect(await hasWinningSlot(driver)).toBe(false);
  });
});

describe('automatic slots', () => {
  it('are not created for a short branch, a branch that a slot contains, or piped input', async () => {
    const driver = await createClientDriver();
    await driver.type(
      'get tablet; use tablet; n',
      '/restart',
      ...ROUTE,
      '/save a',
      'look',
      '/load a',
      '/undo 3',
      'i',
    );
    expect(driver.game.slots.listNames().filter((name) => name.startsWith('earlier'))).toEqual([]);
    const pipedDriver = await createClientDriver(undefined, { frontEnd: 'piped' });
    await pipedDriver.type(...ROUTE, '/restart');
    expect(pipedDriver.game.slots.listNames()).toEqual([]);
  });

  it('are listed after manual slots, with room and turn', async () => {
    const driver = await createClientDriver();
    await driver.type('/save mine', ...ROUTE.slice(0, 10));
    const { room } = driver;
    expect(await driver.type('/restart', '/saves')).toMatch(
      new RegExp(`mine .*\\n(.*\\n)*\\| earlier game +${room} +turn 10`),
    );
  });

  it('preserve the turn before a death, and a note that a restart would discard', async () => {
    const driver = await createClientDriver();
    await driver.type('/note mine', '/restart', '/quit');
    const laterDriver = await createClientDriver(undefined, { home: driver.home });
    expect(await laterDriver.type('/note')).not.toContain('mine');
    expect(await laterDriver.type('/load earlier game', '/note')).toContain('mine');

    await laterDriver.type(
      ...ROUTE.slice(0, 10),
      `/poke ${laterDriver.game.history.machine.pc} 0`,
      '/restart',
    );
    await laterDriver.type('/load earlier game 2');
    expect([laterDriver.turn, laterDriver.game.history.status.kind]).toEqual([10, 'input']);
  });
});

describe('the player record', () => {
  it.each([
    ['a load', ['/save a', 'get tablet; use tablet; n', '/note mine', '/load a']],
    [
      'an undo past a load',
      ['/save a', '/load a', 'get tablet; use tablet; n', '/note mine', '/undo 4', 'look'],
    ],
    ['an undo past a restart', ['/restart', 'get tablet; use tablet; n', '/note mine', '/undo 4', 'look']],
  ])('is preserved by %s', async (_, lines) => {
    const driver = await createClientDriver();
    await driver.type(...lines);
    expect([driver.room, driver.codes.length]).toEqual(['The Quay', 3]);
    expect(await driver.type('/note')).toMatch(/Harbour Floor +mine/);
  });

  it('is empty after a restart', async () => {
    const driver = await createClientDriver();
    await driver.type('get tablet; use tablet; n', '/restart', '/undo', '/redo');
    expect([driver.codes.length, driver.game.history.playerRecord.roomGraph.rooms.length]).toEqual([2, 1]);
  });

  it('is not merged with that of another version of the bundled game', async () => {
    const home = createTempDirectory();
    const file = { ...readBundledGame(), image: buildAdventure(7).image };
    const options = {
      frontEnd: PLAIN,
      savesDirectory: join(home, 'saves'),
      settings: new Settings(createTempDirectory()),
    };
    const otherClient = new Client(file, options);
    await otherClient.start();
    await otherClient.submit('/save other');

    const driver = await createClientDriver(undefined, { home, frontEnd: 'piped' });
    await driver.type('n', '/note mine');
    expect(await driver.type('/load other', '/note')).not.toContain('mine');
    expect(await driver.type('/undo', '/note')).toContain('mine');
    expect(driver.codes).toHaveLength(2);
    otherClient.quit();
  });
});

it('prints the room description after the /load input line', async () => {
  const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
  await driver.type('n', '/save a', 's', '/LOAD a');
  expect(driver.client.tab.transcript.getEntries().slice(-3)).toMatchObject([
    { source: 'player', text: '/LOAD a' },
    { source: 'game', text: expect.stringContaining('== Harbour Floor ==') },
    { source: 'client' },
  ]);
});

describe('start-up', () => {
  it('reports an older autosave with more progress than the resumed one', async () => {
    const firstDriver = await createClientDriver();
    const secondDriver = await createClientDriver(undefined, { home: firstDriver.home });
    await firstDriver.type('/solve all', '/quit');
    await secondDriver.type('look', '/quit');
    const thirdDriver = await createClientDriver(undefined, { home: firstDriver.home });
    await thirdDriver.type(/got further.*(\/load autosave.*)\./.exec(thirdDriver.startupOutput)[1]);
    expect(thirdDriver.game.history.currentEntry.milestones.hasWon).toBe(true);
  });

  it('reports the previous saves directory', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type('/save a', '/quit');
    const secondDriver = await createClientDriver(undefined, {
      home: firstDriver.home,
      savesDirectory: createTempDirectory(),
    });
    const expectedOption = `--saves "${join(firstDriver.home, 'saves')}"`;
    expect(secondDriver.startupOutput).toContain(expectedOption);
    expect(await secondDriver.type('/load a')).toContain(expectedOption);
  });
});

describe('pruning', () => {
  it('never removes the autosave that a start would resume', async () => {
    const driver = await createClientDriver();
    await driver.type(...repeatLine(30, 'look'), '/note mine', '/quit');
    for (let scriptIndex = 0; scriptIndex < 25; scriptIndex++) {
      const pipedDriver = await createClientDriver(undefined, { home: driver.home, frontEnd: 'piped' });
      await pipedDriver.type(...repeatLine(scriptIndex, 'inv'), ...ROUTE.slice(0, 10), '/save');
    }
    const laterDriver = await createClientDriver(undefined, { home: driver.home });
    expect(laterDriver.game.slots.listNames().filter((name) => name.startsWith('earlier'))).toHaveLength(19);
    expect([laterDriver.turn, await laterDriver.type('/note')]).toEqual([
      30,
      expect.stringContaining('mine'),
    ]);
  });

  it("never removes another client's autosave before its annotations are merged", async () => {
    const firstDriver = await createClientDriver();
    const secondDriver = await createClientDriver(undefined, { home: firstDriver.home });
    await firstDriver.type('/label 100 mine', '/quit');
    secondDriver.game.autosave.flush();
    for (let gameIndex = 0; gameIndex < 22; gameIndex++) await abandonGame(secondDriver, gameIndex);
    await secondDriver.type('/quit');
    expect(await (await createClientDriver(undefined, { home: firstDriver.home })).type('/label')).toContain(
      'mine',
    );
  });

  it('removes the oldest slots by order of creation when the clock runs backwards', async () => {
    const driver = await createClientDriver();
    await driver.type('/solve all', '/restart');
    for (let gameIndex = 0; gameIndex < 23; gameIndex++) {
      const [, name] = /\/load (earlier game \d+)/.exec(await abandonGame(driver, gameIndex));
      const timestampSeconds = 1e9 - gameIndex * 3600;
      utimesSync(
        join(driver.home, 'saves', 'bundled', `slot-${name}.save`),
        timestampSeconds,
        timestampSeconds,
      );
    }
    const turns = driver.game.slots
      .list((name) => /^earlier game \d/.test(name))
      .map(({ file }) => file.summary.turn);
    expect(turns.length).toBeLessThan(20);
    expect(turns).toEqual(turns.map((_, index) => 22 + 7 - index));
  });
});

it('resumes the last autosave written when the clock runs backwards', async () => {
  const firstDriver = await createClientDriver();
  const secondDriver = await createClientDriver(undefined, { home: firstDriver.home });
  await firstDriver.type('n', '/quit');
  await secondDriver.type('e', '/quit');
  utimesSync(join(firstDriver.home, 'saves', 'bundled', 'slot-autosave 2.save'), 1e9, 1e9);
  expect((await createClientDriver(undefined, { home: firstDriver.home })).room).toBe('Fish Market');
});

it('does not count a save of another version of the bundled game as a backup', async () => {
  const home = createTempDirectory();
  const otherClient = new Client(
    { ...readBundledGame(), image: buildAdventure(7).image },
    { frontEnd: PIPED, savesDirectory: join(home, 'saves'), settings: new Settings(home) },
  );
  await otherClient.start();
  for (const line of [...repeatLine(10, 'look'), '/save other']) await otherClient.submit(line);
  const driver = await createClientDriver(undefined, { home });
  expect(await driver.type(...repeatLine(10, 'look'), '/restart')).toContain('turn 10) is kept');
});

describe('when the disk is full', () => {
  it.each(['/open --bundled', '/quit'])('%s asks before it discards turns', async (line) => {
    const driver = await createClientDriver();
    const unblockWrites = blockWrites(driver.home);
    expect(await driver.type(...ROUTE.slice(0, 10), line)).toContain('Discard the unsaved turns?');
    await driver.type('no');
    expect([driver.turn, driver.client.hasQuit]).toEqual([10, false]);
    unblockWrites();
    expect(await driver.type(line)).not.toContain('Discard');
    expect((await createClientDriver(undefined, { home: driver.home })).turn).toBe(10);
  });

  it('a quit key asks before it discards turns, and quits when it is pressed again', async () => {
    const { client, type, home } = await createClientDriver();
    blockWrites(home);
    await type('n');
    client.requestQuit();
    await client.workQueue.waitUntilIdle();
    expect([client.hasQuit, client.dispatcher.question.text]).toEqual([
      false,
      expect.stringContaining('Discard'),
    ]);
    client.requestQuit();
    expect(client.hasQuit).toBe(true);
  });

  it('/open discards turns after confirmation, and does not ask if none were played', async () => {
    const driver = await createClientDriver();
    blockWrites(driver.home);
    expect(await driver.type('/open --bundled')).not.toContain('Discard');
    await driver.type('n', '/open --bundled', 'yes');
    expect(driver.turn).toBe(0);
  });

  it.runIf(isUnix)('the full screen keeps running under a file size limit', async () => {
    const home = createTempDirectory();
    const args = ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, CLI_PATH, '--bundled'];
    const screen = new PseudoTerminal('sh', args, { cwd: home, env: createEnvironment(home) });
    onTestFinished(async () => void (await screen.kill()));
    await screen.waitForText('The Quay');
    screen.process.write('n\r');
    await screen.waitForText('NOT SAVED');
    screen.process.write('n\r');
    await screen.waitForText('Five Fathom Sands');
  });

  it('an abandoned branch is written once there is space', async () => {
    const driver = await createClientDriver();
    const unblockWrites = blockWrites(driver.home);
    expect(await driver.type('/solve all', '/undo', 'look')).toContain('kept in memory');
    unblockWrites();
    expect(await hasWinningSlot(driver)).toBe(true);
  });
});
