import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeSave, encodeSave, packParts } from '../../src/storage/save-file.ts';
import { adventure } from '../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../support/client-driver.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

const getSlotDirectory = ({ home }: ClientDriver) => join(home, 'saves', 'bundled');
const getSlotPath = (driver: ClientDriver, name: string) =>
  join(getSlotDirectory(driver), `slot-${name}.save`);

describe('slots', () => {
  it('restore the machine, transcript, map and codes exactly', async () => {
    const driver = await createClientDriver();
    await driver.type('get tablet; use tablet; n', '/note mud', '/save Été 1.5');
    const savedEntryCount = driver.client.tab.transcript.endIndex - 1;
    const otherDriver = await createClientDriver(undefined, { home: driver.home, frontEnd: 'piped' });
    await otherDriver.type('/load été 1.5');

    const serializeGameState = ({ game: { history } }: ClientDriver) => {
      const { transcript, roomGraph, codes } = history.playerRecord;
      return JSON.stringify([
        [...history.machine.memory],
        history.machine.pc,
        transcript.getEntries().slice(0, savedEntryCount),
        roomGraph,
        codes,
      ]);
    };
    expect(JSON.parse(serializeGameState(otherDriver))).toEqual(JSON.parse(serializeGameState(driver)));
    expect(await otherDriver.type('/saves')).toMatch(
      /Été 1\.5 +Harbour Floor +turn 3 +\d{4}-\d\d-\d\d \d\d:\d\d/,
    );
    await otherDriver.type('/undo');
    expect(otherDriver.room).toBe('The Quay');
  });

  it('accept any name, and are written only inside the slot directory', async () => {
    const driver = await createClientDriver(undefined, { frontEnd: 'piped' });
    const names = ['../../out', '/etc/x', 'a\\b', 'con', '.', '100%', '%2f', 'a:b*?', '保存', 'x.save'];
    for (const name of names)
      expect(await driver.type(`/save ${name}`, `/load ${name}`)).toContain(`Loaded "${name}"`);
    expect(readdirSync(driver.home, { recursive: true }).filter((path) => /\.save$/.test(path))).toHaveLength(
      names.length,
    );
    expect(readdirSync(getSlotDirectory(driver))).toHaveLength(names.length);
    expect(await driver.type(`/save ${'x'.repeat(300)}`)).toContain('too long');
  });

  it('keep the previous copy when overwritten or deleted', async () => {
    const driver = await createClientDriver();
    await driver.type('/save a', 'n', '/save a', '/load a (previous)');
    expect(driver.room).toBe('The Quay');
    expect(await driver.type('/delete a', '/load a')).toContain('There is no slot "a"');
    await driver.type('/load a (previous)');
    expect(driver.room).toBe('Harbour Floor');
  });

  it('remove temporary files left by a killed client', async () => {
    const driver = await createClientDriver(undefined, { frontEnd: 'piped' });
    mkdirSync(getSlotDirectory(driver), { recursive: true });
    for (const name of ['99999999.tmp', '.synacor-99999999.tmp'])
      writeFileSync(join(getSlotDirectory(driver), name), '');
    await driver.type('/save a');
    expect(readdirSync(getSlotDirectory(driver))).toEqual(['slot-a.save']);
  });

  it('are listed by /load with no argument', async () => {
    const driver = await createClientDriver();
    expect(await driver.type('n', '/save mud', 's', '/load')).toMatch(/1 +mud +Harbour Floor/);
    await driver.type('1');
    expect(driver.room).toBe('Harbour Floor');
  });

  it('are keyed by the content of the game image', async () => {
    const firstDriver = await createClientDriver(createTempFile('one.bin', adventure.image));
    await firstDriver.type('/save mine');
    expect(
      await (
        await createClientDriver(createTempFile('two.bin', adventure.image), { home: firstDriver.home })
      ).type('/saves'),
    ).toContain('mine');
    expect(
      await (await createClientDriver(undefined, { home: firstDriver.home })).type('/saves'),
    ).not.toContain('mine');
  });

  it('are listed within the width of the transcript at 80 columns', async () => {
    const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
    await driver.type('n; n; e', '/save before the wreck', '/save before the wreck');
    const lines = (await driver.type('/saves')).split('\n');
    expect(lines.filter((line) => line.length > '| '.length + 44)).toEqual([]);
    expect(lines.join('\n')).toMatch(/before the wreck +[\d-]+ [\d:]+\n.*Wreck of the Punctual, turn 3/);
  });
});

describe('an invalid save', () => {
  it('is reported as damaged after any truncation or bit flip, is not modified, and has its previous copy suggested', async () => {
    const driver = await createClientDriver();
    await driver.type('/save a', 'n', '/save a');
    const validBytes = readFileSync(getSlotPath(driver, 'a'));
    await fc.assert(
      fc.asyncProperty(fc.nat(validBytes.length - 1), fc.boolean(), async (offset, isTruncated) => {
        const corruptBytes = isTruncated
          ? validBytes.subarray(0, offset)
          : validBytes.map((byte, index) => (index === offset ? byte ^ 0x10 : byte));
        writeFileSync(getSlotPath(driver, 'a'), corruptBytes);
        expect(await driver.type('/load a')).toMatch(/"a" is damaged.*\/load a \(previous\)/);
        expect(await driver.type('/save a')).toContain('Choose another name');
        expect(readFileSync(getSlotPath(driver, 'a')).equals(corruptBytes)).toBe(true);
      }),
      { numRuns: 40 },
    );
  });

  it('with a valid checksum and mutated contents never causes an internal error', async () => {
    const driver = await createClientDriver();
    await driver.type('n', '/save a');
    const { summary, body } = decodeSave(readFileSync(getSlotPath(driver, 'a')));
    await fc.assert(
      fc.asyncProperty(
        fc.infiniteStream(fc.nat()),
        fc.jsonValue({ maxDepth: 1 }),
        async (randomIntegers, value) => {
          const parts = gunzipSync(body)
            .toString()
            .trimEnd()
            .split('\n')
            .map((text) => JSON.parse(text));
          let [parent, key] = [parts, 0];
          while (parent[key] && typeof parent[key] === 'object' && randomIntegers.next().value % 6) {
            parent = parent[key];
            key = Object.keys(parent)[randomIntegers.next().value % Object.keys(parent).length];
          }
          parent[key] = value;
          writeFileSync(getSlotPath(driver, 'a'), encodeSave(summary, packParts(parts.map(Object))));
          expect(await driver.type('/load a', '/map', '/saves', '/regs')).not.toContain(
            'Internal error in synacor',
          );
        },
      ),
      { numRuns: getIterationCount(60, 600) },
    );
  });

  it('from a newer version is rejected and not modified', async () => {
    const driver = await createClientDriver();
    await driver.type('/save a');
    writeFileSync(getSlotPath(driver, 'a'), 'synacor-save 3 whatever\nthe future');
    for (const line of ['/load a', '/save a', '/delete a'])
      expect(await driver.type(line)).toContain('newer version');
    expect(readFileSync(getSlotPath(driver, 'a'), 'utf8')).toContain('the future');
  });
});

describe('the autosave', () => {
  it('resumes, with its undo history', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type('n; n', '/restart', 'e', '/quit');
    const secondDriver = await createClientDriver(undefined, { home: firstDriver.home });
    expect(secondDriver.startupOutput).toMatch(/== Fish Market ==.*Resumed/s);
    await secondDriver.type('/undo 2');
    expect(secondDriver.room).toBe('Five Fathom Sands');
  });

  it('preserves the redo stack', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type('n; n; e', '/undo 3', '/quit');
    const secondDriver = await createClientDriver(undefined, { home: firstDriver.home });
    await secondDriver.type('/redo 2');
    expect([secondDriver.room, secondDriver.turn]).toEqual(['Five Fathom Sands', 2]);
  });

  it('includes commands on the same input line as quit', async () => {
    const firstDriver = await createClientDriver();
    firstDriver.game.autosave.flush();
    await firstDriver.type('n; quit');
    expect((await createClientDriver(undefined, { home: firstDriver.home })).room).toBe('Harbour Floor');
  });

  it('is backed up by --new, and not modified by piped input', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type('n', '/quit');
    const pipedDriver = await createClientDriver(undefined, { home: firstDriver.home, frontEnd: 'piped' });
    expect(pipedDriver.room).toBe('The Quay');
    await pipedDriver.type('e', '/quit');

    const newGameDriver = await createClientDriver(undefined, { home: firstDriver.home, isNew: true });
    expect([newGameDriver.room, newGameDriver.startupOutput]).toEqual([
      'The Quay',
      expect.stringContaining('/load earlier game'),
    ]);
    await newGameDriver.type('/load earlier game');
    expect(newGameDriver.room).toBe('Harbour Floor');
  });

  it('uses a separate slot for each of two clients', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type('look');
    firstDriver.game.autosave.flush();
    const secondDriver = await createClientDriver(undefined, { home: firstDriver.home });
    await firstDriver.type('n', '/quit');
    expect(await secondDriver.type('e', '/quit')).toContain('Another client');
    const text = await (await createClientDriver(undefined, { home: firstDriver.home })).type('/saves');
    expect(text).toMatch(/autosave +Harbour Floor/);
    expect(text).toMatch(/autosave 2 +Fish Market/);
  });

  it('is never overwritten when it is damaged', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type('n');
    firstDriver.game.autosave.flush();
    await firstDriver.type('n', '/quit');
    writeFileSync(getSlotPath(firstDriver, 'autosave'), 'synacor-sa');
    const secondDriver = await createClientDriver(undefined, { home: firstDriver.home });
    expect(secondDriver.startupOutput).toMatch(/"autosave" is damaged.*\/load autosave \(previous\)/);
    await secondDriver.type('e');
    secondDriver.game.autosave.flush();
    await secondDriver.type('/load autosave (previous)', '/quit');
    expect([secondDriver.room, readFileSync(getSlotPath(firstDriver, 'autosave'), 'utf8')]).toEqual([
      'Harbour Floor',
      'synacor-sa',
    ]);
  });

  it('warns on a write failure, allows play to continue, and recovers', async () => {
    const home = createTempDirectory();
    writeFileSync(join(home, 'saves'), 'a file, where the directory should be');
    const driver = await createClientDriver(undefined, { home });
    const flushAndGetLastEntry = () =>
      driver.game.autosave.flush() ?? JSON.stringify(driver.client.tab.transcript.getEntries().at(-1));
    expect(await driver.type('n', '/save a')).toContain("Can't write to");
    expect(flushAndGetLastEntry()).toContain('Autosave failed');
    rmSync(join(home, 'saves'));
    await driver.type('n');
    expect(flushAndGetLastEntry()).toContain('working again');
  });
});
