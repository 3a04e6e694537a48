import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listCompletions } from '../../src/client/completion.ts';
import { assembleImage } from '../support/assembly.ts';
import { startAtEquation } from '../support/bundled.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

const extractSentCommands = (text: string) => text.match(/(?<=^> ).*/gm);

describe('the phrase parser', () => {
  it.each([
    ['  TAKE   Tablet \r', ['take tablet']],
    ['get tab; i; x tablet; l', ['take tablet', 'inv', 'look tablet', 'look']],
    ['pick up the tablet; drop all; take all', ['take tablet', 'drop tablet', 'take tablet']],
    ['n; again; go s;; e # a remark', ['north', 'north', 'go south', 'east']],
    ['n; undo; save', ['north', '/undo', '/save']],
  ])('parses "%s"', async (input, commands) => {
    expect(extractSentCommands(await (await createClientDriver()).type(input))).toEqual(commands);
  });

  it('prompts for an ambiguous name without playing a turn', async () => {
    const driver = await startAtEquation();
    const { turn } = driver;
    expect(await driver.type('drop coin')).toContain('Which do you mean');
    expect(driver.turn).toBe(turn);
    expect(extractSentCommands(await driver.type('wet'))).toEqual(['drop wet coin']);
    expect(extractSentCommands(await driver.type('drop coin', 'e'))).toEqual(['drop coin', 'east']);
  });

  it.each([
    ['nrth', 'north'],
    ['tkae tablet', 'take tablet'],
    ['take tabelt', 'take tablet'],
    ['/svae', '/save'],
  ])('suggests a correction for "%s"', async (typo, expectedSuggestion) => {
    expect(await (await createClientDriver()).type(typo)).toContain(`Did you mean ${expectedSuggestion}?`);
  });

  it('passes input unchanged to a program that is not an adventure', async () => {
    const driver = await createClientDriver(assembleImage('loop: in r0\nout r0\njmp loop'));
    expect(await driver.type('  N; Undo # é ', '', '//x')).toBe(
      '>   N; Undo # é \n  N; Undo # é \n> \n\n> /x\n/x\n',
    );
  });
});

it('completes verbs, exits, items, commands, slots and paths', async () => {
  const driver = await createClientDriver();
  const path = createTempFile('my game.bin', '');
  await driver.type('/save First try');
  const listCompletedLines = (text: string) => listCompletions(driver.client, text).map(({ line }) => line);
  expect(listCompletedLines('ta')).toEqual(['take ']);
  expect(listCompletedLines('look; no')).toEqual(['look; north']);
  expect(listCompletedLines('get ')).toEqual(['get tablet']);
  expect(listCompletedLines('/sa')).toEqual(['/save ', '/saves']);
  expect(listCompletedLines('/load Fi')).toEqual(['/load first try']);
  expect(listCompletedLines(`/open ${path.slice(0, -5)}`)).toEqual([`/open ${path}`]);
});

describe('the transcript', () => {
  it('is searched case-insensitively', async () => {
    const driver = await createClientDriver();
    expect(await driver.type('n', 's', '/search THE QUAY')).toMatch(/2 matches:\n\| == The Quay ==/);
    expect(await driver.type('/search')).toContain('Match 1 of 2');
    expect(await driver.type('/search zebra; crossing')).toContain(
      '"zebra; crossing" is not in the transcript',
    );
  });

  it('is exported, and overwrites a file only after confirmation', async () => {
    const driver = await createClientDriver();
    const path = createTempFile('out.txt', 'precious');
    await driver.type(`/export transcript ${path}`, 'n', `/export transcript ${path}`, 'no');
    expect(readFileSync(path, 'utf8')).toBe('precious');
    await driver.type(`/export transcript ${path}`, 'yes');
    expect(readFileSync(path, 'utf8')).toContain('== The Quay ==');
  });

  it('exports the commands, without undone turns, as a script that reproduces the machine state', async () => {
    const driver = await createClientDriver();
    const path = join(createTempDirectory(), 'commands.txt');
    await driver.type(
      'get tablet',
      'e',
      '/undo',
      '/save a',
      'w',
      '/load a',
      '/set r3 9',
      'n',
      `/export commands ${path}`,
    );
    expect(readFileSync(path, 'utf8')).toBe('take tablet\n/set r3 9\nnorth\n');
    const replayDriver = await createClientDriver();
    await replayDriver.type(`/script ${path}`);
    expect(replayDriver.game.history.machine.memory.join()).toBe(driver.game.history.machine.memory.join());
  });
});

describe('/script', () => {
  it('reads a file with a byte-order mark and CRLF line endings', async () => {
    const driver = await createClientDriver();
    const path = createTempFile('s.txt', '\ufeff# My route\r\n\r\nTake Tablet \r\nN\r\n');
    expect(extractSentCommands(await driver.type(`/script "${path}"`)).slice(1)).toEqual([
      'take tablet',
      'north',
    ]);
  });

  it('stops at the first failing line, and rejects a recursive script', async () => {
    const path = createTempFile('s.txt', '');
    writeFileSync(path, `n\n/script ${path}\nn\n`);
    const driver = await createClientDriver();
    expect(await driver.type(`/script ${path}`)).toMatch(/line 2: .* runs itself/);
    expect(driver.turn).toBe(1);
  });
});

it('handles arbitrary input with no internal error or control characters', async () => {
  const driver = await createClientDriver();
  const names = driver.client.registry.groups.flatMap(({ commands }) =>
    commands.map(({ name }) => `/${name}`),
  );
  const safeCommandNames = names.filter(
    (name) =>
      !['/quit', '/export', '/open', '/script', '/continue', '/finish', '/next', '/poke', '/set'].includes(
        name,
      ),
  );
  const wordArbitrary = fc.oneof(
    fc.constantFrom(
      'n',
      'take',
      'all',
      'r0',
      'pc',
      'read',
      'if',
      '=',
      ';',
      '0',
      '3',
      '32767',
      '-1',
      'show',
      'constructor',
      '__proto__',
    ),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.constantFrom(...safeCommandNames), wordArbitrary),
      fc.array(wordArbitrary, { maxLength: 3 }),
      async (firstWord, otherWords) => {
        const text = await driver.type([firstWord, ...otherWords].join(' '));
        expect(text).not.toContain('Internal error in synacor');
        expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
      },
    ),
    { numRuns: 600 },
  );
});
