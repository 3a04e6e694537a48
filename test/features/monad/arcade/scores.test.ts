import { expect, it } from 'vitest';
import { createArcadeDriver } from '../drivers.ts';

const startClient = (home?: string) => createArcadeDriver({ frontEnd: 'plain', home });

/** The first lock opens for any two equal digits: 44 earns one star, 99 two, and 99 with 11 three. */
const playFirstLock = (driver, ...numbers: string[]) => driver.type('/arcade 1 77', ...numbers);

it('keeps the best score after a lower one', async () => {
  const driver = await startClient();
  await playFirstLock(driver, '99', '11');
  await playFirstLock(driver, '44');
  expect(await driver.type('/scores')).toMatch(/The locks +250\n.*Snap +★★★ +50 +250\n/s);
});

it("keeps another client's higher score and stars", async () => {
  const firstDriver = await startClient();
  const secondDriver = await startClient(firstDriver.home);
  await playFirstLock(firstDriver, '99', '11');
  await playFirstLock(secondDriver, '44');
  expect(await (await startClient(firstDriver.home)).type('/scores')).toMatch(
    /The locks +250\n.*Snap +★★★ +250 +250\n/s,
  );
});

it("keeps another client's locks and daily run", async () => {
  const firstDriver = await startClient();
  const secondDriver = await startClient(firstDriver.home);
  for (const lockNumber of [2, 3, 4])
    await firstDriver.type(`/arcade ${lockNumber}`, ...Array(9).fill('/hint'), '/pull');
  await firstDriver.type('/daily 2021-12-24', '/hint', '/quit');
  const { bestScores, arcade } = firstDriver.client.settings.values;
  expect(Object.keys(bestScores).filter((key) => key.endsWith('stars'))).toHaveLength(3);
  await playFirstLock(secondDriver, '44');

  const { values } = (await startClient(firstDriver.home)).client.settings;
  expect(values.bestScores).toMatchObject({
    ...bestScores,
    total: Math.max(50, bestScores.total ?? 0),
    'Snap: stars': 1,
  });
  expect(values.arcade.dailies['2021-12-24']).toEqual(arcade.dailies['2021-12-24']);
});

it('merges the locks that two clients play in the same run', async () => {
  const firstDriver = await startClient();
  await playFirstLock(firstDriver);
  const secondDriver = await startClient(firstDriver.home);
  await firstDriver.type('99', '11');
  await secondDriver.type('/arcade 2', '/hint');
  const { rounds } = (await startClient(firstDriver.home)).client.settings.values.arcade.locks;
  expect([rounds[0].stars.length, rounds[1].hints.length]).toEqual([3, 1]);
});

it.each([
  [['99', '11'], ['44']],
  [['44'], ['99', '11']],
])('keeps both unfinished runs of two clients that play %j and %j', async (firstNumbers, secondNumbers) => {
  const firstDriver = await startClient();
  const secondDriver = await startClient(firstDriver.home);
  await playFirstLock(firstDriver, ...firstNumbers);
  await secondDriver.type('/arcade 1 78');
  const secondOutput = await secondDriver.type(...secondNumbers, '/scores');
  const firstOutput = await firstDriver.type('/scores');
  const parsePoints = (output: string) => /Snap +[★·]+ +(\d+)/.exec(output)[1];

  const driver = await startClient(firstDriver.home);
  const points = [];
  for (let index = 0; index < 2; index++) {
    const [, command] = /another unfinished run: (.*) resumes it/.exec(await driver.type('/arcade'));
    points.push(parsePoints(await driver.type(command, '/scores')));
  }
  expect(points.toSorted()).toEqual([firstOutput, secondOutput].map(parsePoints).toSorted());
  expect(points).not.toContain('0');
});

it("keeps the rush that another client's rush displaces", async () => {
  const firstDriver = await startClient();
  const drivers = [firstDriver, await startClient(firstDriver.home)];
  for (const [seed, driver] of drivers.entries())
    await driver.type(`/rush ${seed}`, ...Array(3).fill('/hint'), '/pull');
  const [firstRush, secondRush] = drivers.map(({ client }) => client.features.monad.tab.arcade.rush.state);
  expect(firstRush.points).toBeGreaterThan(0);

  const driver = await startClient(firstDriver.home);
  const [, command] = /another unfinished run: (.*) resumes it/.exec(await driver.type('/rush'));
  await driver.type(command);
  const { rushes, displaced } = driver.client.settings.values.arcade;
  expect([rushes.pull, ...displaced.pull]).toEqual(expect.arrayContaining([firstRush, secondRush]));
});
