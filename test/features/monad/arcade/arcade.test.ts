import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { getGoalAnswer } from '../../../../src/features/monad/arcade/rules/hints.ts';
import { LEVELS } from '../../../../src/features/monad/arcade/rules/levels.ts';
import { createTempDirectory, createTempFile } from '../../../support/temp-files.ts';
import { formatProgram, SMALL_MONAD } from '../core/programs.ts';
import { createArcadeDriver } from '../drivers.ts';

/** Returns the input lines that win every star of the current lock. */
function getWinningInputs({ client }) {
  const { lock, level } = client.features.monad.tab.arcade.round;
  if (lock.unsatisfiableConstraint) return [`/fake d${lock.unsatisfiableConstraint.laterDigit + 1}`];
  const goals = level.goals.filter(
    (goal) => goal !== 'first try' && (goal !== 'open' || level.goals.length === 1),
  );
  return goals.map((goal) => getGoalAnswer(lock, goal).join(''));
}

describe('the arcade, in line mode', () => {
  it('shows the stack and the expected digit for a rejected number', async () => {
    const output = await (await createArcadeDriver()).type('37');
    expect(output).toMatch(/\[ +3 +\]\{ +7 +\}/);
    expect(output).toContain('It stays shut. d2 pops 3, wants 3, not 7.');
  });

  it('says what it is until the first lock is open', async () => {
    const driver = await createArcadeDriver();
    expect(await driver.type('/monad')).toContain('Advent of Code 2021, day 24');
    await driver.type('44');
    expect(await driver.type('/monad')).not.toContain('Advent of Code');
  });

  it('persists its runs when the player leaves it, and not after later commands elsewhere', async () => {
    const driver = await createArcadeDriver();
    const persist = vi.spyOn(driver.client.features.monad.tab.arcade.runs, 'persist');
    await driver.type('d1=3', '/adventure', 'look', 'look');
    expect(persist).toHaveBeenCalledOnce();
  });

  it('awards one star for opening the lock and one for each extreme', async () => {
    const driver = await createArcadeDriver();
    expect(await driver.type('/next')).toContain('This lock is not open');
    expect(await driver.type('44')).toContain('It opens. +50');
    expect(await driver.type('55')).toContain('earns no new star');
    expect(await driver.type('d1=9 d2=9', 'pull')).toContain('The largest. +100');
    expect(await driver.type('11')).toContain('score 250');
    expect(await driver.type('/next')).toContain('Lock 2 of');
  });

  it('reaches the results screen with all output within 80 columns', async () => {
    const driver = await createArcadeDriver();
    let output = '';
    for (const _ of LEVELS) {
      output = await driver.type(...getWinningInputs(driver), '/next');
      expect(output.split('\n').filter((row) => row.length > 80)).toEqual([]);
    }
    expect(output).toMatch(/That was the last lock. You scored [\d,]+. ★ A new best/);
    expect(output.match(/★★★ \w/g)).toHaveLength(LEVELS.length);
    expect(await driver.type('/next')).toMatch(/Lock 1 of .* seed 2 +score 0/);
  });

  it('charges for three hint levels, the last of which sets the dials', async () => {
    const driver = await createArcadeDriver();
    await driver.type('/arcade 4');
    expect(await driver.type('/hint')).toContain('-5 d3 is matched against the plate that d2 pushed');
    expect(await driver.type('/hint')).toMatch(/-15 d3 = d2 \+ \d+/);
    expect(await driver.type('/hint')).toContain('-30 d2 is now');
    expect(await driver.type('/hint', '/hint', '/hint', '/pull')).toContain('It opens');
  });

  it('hides the stack of a dark lock until a pull, and penalises a failed pull', async () => {
    const driver = await createArcadeDriver();
    expect(await driver.type('/arcade 6')).toContain('░');
    expect(await driver.type('/pull')).toMatch(/\[.*-25 It stays shut/s);
  });

  it('awards no points after /solve', async () => {
    const driver = await createArcadeDriver();
    expect(await driver.type('/solve')).toMatch(
      /✗ open +✗ largest.*The largest was 99. The smallest was 11./s,
    );
    expect(await driver.type('99')).toMatch(/score 0.*earns no more points/s);
  });

  it('restores the seed, score and dials of an unfinished run', async () => {
    const firstSession = await createArcadeDriver({ frontEnd: 'plain' });
    await firstSession.type('/arcade 1 77', '99', '/next', 'd1=8', '/quit');
    const secondSession = await createArcadeDriver({ frontEnd: 'plain', home: firstSession.home });
    expect(await secondSession.type('/monad')).toMatch(/Lock 2 of .* seed 77 +score 150.*▸ 8 ◂/s);
    expect(await secondSession.type('/scores')).toMatch(/Snap +★★· +150 +150/);
  });

  it('retains scores from the first release, including those of a removed lock', async () => {
    const home = createTempDirectory();
    const bestScores = {
      total: 900,
      'Snap: stars': 3,
      'Snap: points': 250,
      'Night watch: stars': 1,
      'Night watch: points': 500,
    };
    mkdirSync(join(home, 'settings'));
    writeFileSync(
      join(home, 'settings', 'settings.json'),
      JSON.stringify({ bestScores, arcade: { playing: 3 } }),
    );
    const driver = await createArcadeDriver({ frontEnd: 'plain', home });
    expect(await driver.type('/monad')).toMatch(/Lock 2 of .* best 900/);
    expect(await driver.type('/scores')).toMatch(/Snap +★★★ +0 +250.*Night watch +★·· +retired +500/s);
  });

  it('rejects a change to a stuck dial', async () => {
    const driver = await createArcadeDriver();
    const [, dial] = /d(\d) stuck/.exec(await driver.type('/arcade 8'));
    expect(await driver.type(`d${dial}=1`, `d${dial}=2`)).toContain(`d${dial} is stuck at`);
  });

  it('awards points for /fake only with the correct dial', async () => {
    const driver = await createArcadeDriver();
    expect(await driver.type('/fake d1')).toContain('cannot be a fake');
    await driver.type('/arcade 12');
    const { earlierDigit, laterDigit } =
      driver.client.features.monad.tab.arcade.round.lock.unsatisfiableConstraint;
    const unrelatedDial = [0, 1, 2].find((dial) => dial !== earlierDigit && dial !== laterDigit);
    expect(await driver.type(`/fake ${unrelatedDial + 1}`)).toContain('-100 Wrong call');
    const output = await driver.type(...getWinningInputs(driver));
    expect(output).toContain('A fake! No two digits');
    expect(output).toMatch(/★★ call it out +✗ first try.*│ {2}✗ {2}│.*fake!/s);
  });

  it('describes a carry at the push and at the affected pops', async () => {
    const driver = await createArcadeDriver();
    await driver.type('/arcade 11 9605');
    expect(await driver.type('d2=5')).toContain('d2 pushes 5 + 7 = 12: the plate is 0, and 1 carries.');
    expect(await driver.type('956899')).toContain('d3 pops 0 (after a carry), wants 0 + 2 = 2, not 6.');
    expect(await driver.type('996898')).toContain('d6 pops 11 (after a carry), wants 11 - 2 = 9, not 8.');
    expect(await driver.type('936899')).toContain('d3 pops 10, wants');
  });

  it('reports the prefix that a hint sets when the lock has no digit pairs', async () => {
    const driver = await createArcadeDriver();
    await driver.type('/arcade 13 9605', '/hint');
    expect(await driver.type('/hint')).toMatch(/One answer starts \d+, as the dials now do/);
  });

  it('truncates a long z at a stack element boundary', async () => {
    expect(await (await createArcadeDriver()).type('/arcade 9 9605')).toMatch(/352681 +…8125 /);
  });

  it('creates a lock from the workbench program', async () => {
    const driver = await createArcadeDriver();
    expect(await driver.type('/arcade mine')).toContain('No program is open');
    await driver.type(`/monad ${createTempFile('small.alu', formatProgram(SMALL_MONAD))}`);
    expect(await driver.type('/arcade mine')).toMatch(/small\.alu.*div z/s);
    expect(await driver.type(...getWinningInputs(driver))).toContain('★ open    ★ largest    ★ smallest');
  });

  it.each([
    ['123', 'Expected 2 digits, not 3'],
    ['10', 'd2 is 0'],
    ['d3=1', 'd1 to d2'],
    ['open sesame', 'Type a model number'],
    ['/arcade 99', 'Give a lock from 1'],
    ['/step', 'only available in the /workbench'],
  ])('rejects %s with a usage message', async (input, expectedMessage) => {
    expect(await (await createArcadeDriver()).type(input)).toContain(expectedMessage);
  });
});

describe('a rush, in line mode', () => {
  it('multiplies the score by the streak, and resets the streak after a hint', async () => {
    const driver = await createArcadeDriver();
    await driver.type('/rush');
    expect(await driver.type(...getWinningInputs(driver))).toMatch(
      /7 pulls left +streak 1 +×2.*\+100 +\+1 pull/s,
    );
    expect(await driver.type(...getWinningInputs(driver))).toContain('+200');
    expect(await driver.type('/hint')).toMatch(/7 pulls left +streak 0/);
  });

  it('shows the answer to the unopened lock when it ends', async () => {
    const driver = await createArcadeDriver();
    await driver.type('/rush');
    const [answer] = getWinningInputs(driver);
    expect(await driver.type('/rush end')).toContain(`${answer} would have opened the next.`);
  });

  it('fits 30 locks within 80 columns, and shows the results when no pulls remain', async () => {
    const driver = await createArcadeDriver();
    let output = await driver.type('/rush 5');
    for (let lock = 0; lock < 30; lock++) output += await driver.type(...getWinningInputs(driver));
    expect(output.split('\n').filter((row) => row.length > 80)).toEqual([]);
    output = await driver.type(...Array(6).fill('/next'));
    expect(output).toMatch(/The rush is over.*You opened 30 locks.*Rush, by pulls.*That run is over/s);
  });
});

describe('the daily run', () => {
  const playDaily = async (date: string) => {
    const driver = await createArcadeDriver({ frontEnd: 'plain' });
    let output = await driver.type(`/daily ${date}`);
    for (let lock = 0; lock < 5; lock++) output += await driver.type(...getWinningInputs(driver), '/next');
    return { driver, output };
  };

  it('is deterministic for a date, ends with a share line, and remains finished', async () => {
    const [firstRun, secondRun, otherDateRun] = [
      await playDaily('2021-12-24'),
      await playDaily('2021-12-24'),
      await playDaily('2021-12-25'),
    ];
    expect(firstRun.output).toBe(secondRun.output);
    expect(firstRun.output.replaceAll('12-24', '12-25')).not.toBe(otherDateRun.output);
    expect(firstRun.output).toMatch(/synacor daily 2021-12-24 +(★★★ ){5} [\d,]+/);
    expect(await firstRun.driver.type('/arcade', '/daily 2021-12-24')).toContain('Results');
  });

  it.each(['2021-02-30', 'tomorrow', '12/24/2021'])('rejects the invalid date %s', async (date) => {
    expect(await (await createArcadeDriver()).type(`/daily ${date}`)).toContain('is not a date');
  });
});
