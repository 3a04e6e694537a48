import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Settings } from '../../src/storage/settings.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { CLI_PATH, createEnvironment } from '../support/environment.ts';
import { blockWrites } from '../support/failing-writes.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

function writeSettingsFile(directory: string, text: string) {
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'settings.json'), text);
  return join(directory, 'settings.json');
}

describe('settings', () => {
  it('persist across restarts', async () => {
    const { type, home } = await createClientDriver();
    await type('/settings color off', '/settings ascii');
    expect(await (await createClientDriver(undefined, { home })).type('/settings')).toMatch(
      /colour +off.*ascii +on/s,
    );
  });

  it.each(['{"mouse": tr', '[]'])('with the invalid content %s are moved to a backup file', async (text) => {
    const home = createTempDirectory();
    writeSettingsFile(join(home, 'settings'), text);
    const driver = await createClientDriver(undefined, { home });
    const [, backupPath] = /The old file is now (.*)\.\n/.exec(driver.startupOutput);
    expect(readFileSync(backupPath, 'utf8')).toBe(text);
    expect(await driver.type('/settings mouse off')).toMatch(/mouse +off/);
  });

  it.each([
    [{ mouse: 'off' }, { mouse: true }],
    [{ hiddenPanes: 'map' }, { hiddenPanes: [] }],
    [{ hiddenPanes: [1, 'map', null, 'clues'] }, { hiddenPanes: ['map', 'clues'] }],
    [{ savesFolders: { a: 1, bundled: 'b' } }, { savesFolders: { bundled: 'b' } }],
    [{ workbench: { name: 'a', source: 3 } }, {}],
  ])('lose only the invalid values of %j, which a backup keeps', (invalidValues, expectedValues) => {
    const directory = createTempDirectory();
    const validValues = { history: ['look'], bestScores: { total: 50 } };
    const text = JSON.stringify({ ...validValues, ...invalidValues });
    writeSettingsFile(directory, text);
    const [warning] = new Settings(directory).warnings;
    expect(warning).toContain(`(${Object.keys(invalidValues)})`);
    expect(readFileSync(/is now (.*)\.$/.exec(warning)[1], 'utf8')).toBe(text);
    expect(new Settings(directory)).toMatchObject({
      values: { ...validValues, ...expectedValues },
      warnings: [],
    });
  });

  it('keep the panes that each of two clients hides, and unknown keys', async () => {
    const home = createTempDirectory();
    writeSettingsFile(join(home, 'settings'), '\ufeff{"futureKey": 1}\r\n');
    const drivers = [
      await createClientDriver(undefined, { home }),
      await createClientDriver(undefined, { home }),
    ];
    await drivers[0].type('/settings registers off');
    await drivers[1].type('/settings inventory off');
    expect(new Settings(join(home, 'settings')).values).toMatchObject({
      hiddenPanes: ['registers', 'inventory'],
      futureKey: 1,
    });
  });

  it('keep the ALU program that another client opened', async () => {
    const { type, home } = await createClientDriver();
    await type(`/monad ${createTempFile('old.alu', 'inp w\nadd z w')}`);
    const otherDriver = await createClientDriver(undefined, { home });
    await otherDriver.type(`/monad ${createTempFile('new.alu', 'inp z\nadd z -3')}`);
    await type('/arcade');
    expect(new Settings(join(home, 'settings')).values.workbench.name).toBe('new.alu');
  });

  it('keep all 400 updates of two processes', async () => {
    const directory = createTempDirectory();
    const script = `
      import { Settings } from '${new URL('../../src/storage/settings.ts', import.meta.url)}';
      const settings = new Settings(process.argv[1]);
      const increment = (key) => settings.update('bestScores', (scores) => ({ ...scores, [key]: (scores[key] ?? 0) + 1 }));
      increment('started');
      while (new Settings(process.argv[1]).values.bestScores.started < 2) await new Promise(setImmediate);
      for (let index = 0; index < 200; index++) increment('count');`;
    const runScript = () =>
      promisify(execFile)(
        process.execPath,
        ['--import', 'tsx', '--input-type=module', '-e', script, directory],
        { timeout: 50_000 },
      );
    await Promise.all([runScript(), runScript()]);
    expect(new Settings(directory).values.bestScores.count).toBe(400);
  });

  it.each([
    ['has exited', () => spawnSync(process.execPath, ['--version']).pid],
    ['was reused by another process', () => process.ppid],
  ])('are written despite a lock whose PID %s', (_, getPid) => {
    const directory = createTempDirectory();
    writeFileSync(join(directory, `.synacor-${getPid()}.lock`), '');
    let timeMs = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (timeMs += 100));
    onTestFinished(() => clock.mockRestore());
    new Settings(directory).set('mouse', false);
    expect([new Settings(directory).values.mouse, readdirSync(directory)]).toEqual([
      false,
      ['settings.json'],
    ]);
  });

  it.runIf(process.platform === 'linux')('keep the old file, with an error, after a short write', () => {
    const home = createTempDirectory();
    const text = JSON.stringify({ history: ['x'.repeat(7000)] });
    const path = writeSettingsFile(join(home, 'synacor'), text);
    const { stdout } = spawnSync(
      'sh',
      ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, CLI_PATH, '--bundled'],
      {
        input: '/settings mouse off\n',
        env: createEnvironment(home),
        encoding: 'utf8',
      },
    );
    expect(stdout).toMatch(/not saved\. Can't write .*settings\.json: file too large/);
    expect([readFileSync(path, 'utf8'), readdirSync(join(home, 'synacor'))]).toEqual([
      text,
      ['settings.json'],
    ]);
  });

  it('report every failed change, and are written once the disk has space', async () => {
    const { type, home } = await createClientDriver();
    const unblockWrites = blockWrites(home);
    for (const name of ['mouse', 'colour'])
      expect(await type(`/settings ${name} off`)).toContain('was not saved');
    unblockWrites();
    await type('/quit');
    expect(new Settings(join(home, 'settings')).values).toMatchObject({ mouse: false, colour: false });
  });
});

it('start-up writes nothing, and quitting stores the last game', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const { type, home } = await createClientDriver();
  vi.runOnlyPendingTimers();
  expect(readdirSync(home)).toEqual([]);
  await type('/quit');
  expect(new Settings(join(home, 'settings')).values).toMatchObject({
    lastGame: '',
    savesFolders: { bundled: join(home, 'saves') },
  });
});
