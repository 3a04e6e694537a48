// The fixtures were written by released builds: format 1 by version 0.1.0, and format 2 by version 0.2.0.
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Settings } from '../../src/storage/settings.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { createTempDirectory } from '../support/temp-files.ts';

const getFixtureUrl = (name: string) => new URL(`../fixtures/${name}`, import.meta.url);

/** Returns a home directory with the settings, the autosave and the slot "old" of `format`. */
function createHome(format: number) {
  const home = createTempDirectory();
  const slotDirectory = join(home, 'saves', 'bundled');
  mkdirSync(slotDirectory, { recursive: true });
  mkdirSync(join(home, 'settings'));
  copyFileSync(getFixtureUrl(`format-${format}.save`), join(slotDirectory, 'slot-old.save'));
  copyFileSync(getFixtureUrl(`format-${format}-autosave.save`), join(slotDirectory, 'slot-autosave.save'));
  copyFileSync(getFixtureUrl(`format-${format}-settings.txt`), join(home, 'settings', 'settings.json'));
  return home;
}

it.each([1, 2])('the settings of format %i keep every value after a write', (format) => {
  const directory = join(createHome(format), 'settings');
  new Settings(directory).set('ascii', true);
  const storedValues = JSON.parse(readFileSync(getFixtureUrl(`format-${format}-settings.txt`), 'utf8'));
  expect(new Settings(directory).values).toMatchObject({ ...storedValues, ascii: true });
});

describe('format 1', () => {
  it('loads a slot with its transcript, map, notes and codes', async () => {
    const driver = await createClientDriver(undefined, { home: createHome(1), frontEnd: 'piped' });
    await driver.type('/load old');
    expect([driver.room, driver.codes.length, driver.inventory.includes('wet coin')]).toEqual([
      'Toll Hall',
      4,
      true,
    ]);
    expect(await driver.type('/search The Quay', '/label', '/map')).toMatch(
      /== The Quay ==.*\(start\).*Toll Hall/s,
    );
    expect(await driver.type('/note')).toContain('five blanks');
    await driver.type('/solve all');
    expect((await driver.type('/codes')).match(/✓/g)).toHaveLength(7);
  });

  it('resumes an autosave, and backs up branches found only in its undo history', async () => {
    const driver = await createClientDriver(undefined, { home: createHome(1) });
    expect([driver.room, driver.turn]).toEqual(['Harbour Floor', 1]);
    await driver.type('/redo');
    expect(driver.room).toBe('Five Fathom Sands');
    await driver.type('/load earlier game');
    expect(driver.game.history.currentEntry.milestones.hasWon).toBe(true);
  });
});

describe('format 2', () => {
  async function expectFixtureContents(driver) {
    expect(driver.codes).toEqual(['hAHoEBWVeGSd', 'JUUpEmKQZwcv', 'kntDTWyKFmnb']);
    expect([driver.inventory, driver.game.history.playerRecord.counters.hints]).toEqual([['tablet'], 2]);
    expect(await driver.type('/note')).toMatch(/Harbour Floor +soft mud/);
    expect(await driver.type('/label', '/comment')).toMatch(/entry_point.*runs first/s);
    expect(await driver.type('/break')).toMatch(/30000.*if r0 ==? 4.*never printed/s);
    expect(await driver.type('/watch')).toMatch(/30001.*30003.*30004/s);
    expect(await driver.type('/search kntDTWyKFmnb')).toMatch(/kntDTWyKFmnb.*kntDTWyKFmnb/s);
  }

  it('loads a slot', async () => {
    const driver = await createClientDriver(undefined, { home: createHome(2), frontEnd: 'piped' });
    await driver.type('/load old');
    expect([driver.room, driver.turn]).toEqual(['Harbour Floor', 3]);
    await expectFixtureContents(driver);
  });

  it('resumes an autosave with its undo and redo history, and again after rewriting it', async () => {
    const home = createHome(2);
    await (await createClientDriver(undefined, { home })).type('/label 200 added', '/quit');
    const driver = await createClientDriver(undefined, { home });
    expect([driver.room, driver.turn]).toEqual(['Five Fathom Sands', 4]);
    await expectFixtureContents(driver);
    expect(await driver.type('/redo', '/undo 5')).toMatch(/Wreck of the Punctual.*The Quay/s);
  });

  it('does not restore deleted annotations from a slot', async () => {
    const driver = await createClientDriver(undefined, { home: createHome(2) });
    await driver.type('s', '/note clear', '/label 100', '/unbreak 30000', '/load old');
    expect(await driver.type('/note', '/label', '/break')).not.toMatch(/soft mud|entry_point|30000/);
  });

  it('resumes the workbench and the arcade', async () => {
    const driver = await createClientDriver(undefined, { home: createHome(2) });
    expect(await driver.type('/monad')).toContain('tiny.alu');
    expect(driver.client.features.monad.tab.workbench.shownHintCount).toBe(1);
    expect(await driver.type('/arcade')).toMatch(/Lock 2 of .* seed 77 +score 150.*▸ 8 ◂/s);
    expect(await driver.type('/scores')).toMatch(/Snap +★★· +150 +150/);
    await driver.type('/daily 2021-12-24');
    expect(driver.client.features.monad.tab.arcade.round.state.hints).toEqual(['pair 3']);
  });
});
