import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { assembleImage } from '../../support/assembly.ts';
import { adventure, startAfterFirstTeleport } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { describeShared, getSharedPath, readWalkthrough } from '../../support/shared.ts';
import { createTempDirectory, createTempFile } from '../../support/temp-files.ts';

const SCRIPT_WITH_INVALID_COMMANDS =
  'take tablet\n!fix_teleporter\ntake feather\nsing\nclimb the moon\nuse feather\nuse tablet';

describe('a script', () => {
  it('reports the number of unrecognised commands, and the /undo that returns to the first', async () => {
    const driver = await createClientDriver();
    const text = await driver.type(`/script ${createTempFile('s.txt', SCRIPT_WITH_INVALID_COMMANDS)}`);
    expect(text).toMatch(/Played 7 lines.*\n\| 5 commands were not recognised, starting at line 2/);
    await driver.type(/\/undo \d+/.exec(text)[0]);
    expect([driver.turn, driver.inventory]).toEqual([1, ['tablet']]);
  });

  it('reports no unrecognised commands if every line has an effect', async () => {
    const lines = ['look', 'inv', 'help', 'look tablet', ...adventure.walkthrough.beforeTuning];
    const text = await (await createClientDriver()).type(
      `/script ${createTempFile('s.txt', lines.join('\n'))}`,
    );
    expect(text).toContain(`Played ${lines.length} lines`);
    expect(text).not.toContain('not recognised');
  });

  it('counts blank lines and comments in its line numbers', async () => {
    const path = createTempFile('s.txt', '# Route\r\n\r\nnorth\r\nlook unicorn\r\n');
    expect(await (await createClientDriver()).type(`/script ${path}`)).toContain('Line 4 was not recognised');
  });

  it('passes markup and slash comments to a program that is not an adventure', async () => {
    const driver = await createClientDriver(assembleImage('echo: in r0\nout r0\njmp echo'));
    await driver.type(`/script ${createTempFile('s.txt', '> a\n1. b // c\n- d')}`);
    expect(driver.game.history.entries.flatMap(({ commands }) => commands)).toEqual([
      '> a',
      '1. b // c',
      '- d',
    ]);
  });

  it.each(['--solve', '--slove s.txt'])('reports the usage for "%s"', async (argument) => {
    expect(await (await createClientDriver()).type(`/script ${argument}`)).toContain(
      'Usage: /script [--solve] FILE',
    );
  });

  it('may be an ALU program', async () => {
    const driver = await createClientDriver();
    await driver.paste(`/script ${createTempFile('s.alu', 'inp w\nadd z w\nadd z -3')}`);
    expect(driver.client.tab.id).toBe('monad');
  });

  it('is rejected if it is mostly prose', async () => {
    const driver = await createClientDriver();
    const path = createTempFile('notes.txt', `north\n${'The machine runs, but slowly.\n'.repeat(9)}`);
    expect(await driver.type(`/script ${path}`)).toContain('is not a list of commands');
    expect(driver.turn).toBe(0);
  });

  it('is read in UTF-16, as PowerShell writes it', async () => {
    const driver = await createClientDriver();
    await driver.type(`/script ${createTempFile('s.txt', Buffer.from('\ufeffnorth\r\n', 'utf16le'))}`);
    expect(driver.room).toBe('Harbour Floor');
  });
});

describe('a quoted argument', () => {
  it.each([
    ['a;b.txt', (path) => `/script '${path}'`],
    ['a;b.txt', (path) => `/script --solve "${path}"`],
    ['a;b.txt', (path) => `script '${path}'`],
    ['a;b.txt', (path) => `/script ${path.replace(';', '\\;')}`],
    ["it's;b.txt", (path) => `/script '${path.replace("'", "'\\''")}'`],
  ])('may contain a semicolon (%#)', async (name, formatCommand) => {
    const driver = await createClientDriver();
    await driver.type(`look; ${formatCommand(createTempFile(name, 'take tablet'))}; north`);
    expect([driver.turn, driver.inventory]).toEqual([3, ['tablet']]);
  });

  it('is not opened by an apostrophe inside a word', async () => {
    const driver = await createClientDriver();
    await driver.type("look bob's; north; look al's");
    expect(driver.turn).toBe(3);
  });
});

describe('a paste', () => {
  it.each([
    ['screen', 1],
    ['plain', 1],
    ['piped', 3],
  ] as const)('stops at an error unless it is piped (%s)', async (frontEnd, expectedTurn) => {
    const driver = await createClientDriver(undefined, { frontEnd });
    const output = await driver.paste('north\n/load missing\nsouth\nlook');
    expect([driver.turn, output.includes('Not executed: "south"')]).toEqual([
      expectedTurn,
      frontEnd !== 'piped',
    ]);
    await driver.type('look');
    expect(driver.turn).toBe(expectedTurn + 1);
  });

  it('gets the same report as a script, unless it has fewer than three lines', async () => {
    const driver = await createClientDriver();
    expect(await driver.paste('sing\nsing')).not.toContain('not recognised');
    expect(await driver.paste(SCRIPT_WITH_INVALID_COMMANDS)).toContain(
      '5 commands were not recognised, starting at line 2',
    );
  });

  it('suggests /solve teleporter only if the teleporter is in the inventory', async () => {
    expect(await (await createClientDriver()).paste(SCRIPT_WITH_INVALID_COMMANDS)).not.toContain('/solve');
    const text = await (await startAfterFirstTeleport()).paste(adventure.walkthrough.afterTuning.join('\n'));
    expect(text).toContain('/solve teleporter');
  });
});

describeShared('a complete walkthrough of a real game', () => {
  it('fails at the teleporter, and completes after the suggested /undo and /solve', async () => {
    const driver = await createClientDriver(getSharedPath('synacor/binaries/standard-1.bin'));
    const text = await driver.paste(readWalkthrough().join('\n'));
    expect(text).toMatch(/starting at line 54.*\n.*\/solve teleporter/);
    await driver.type(/\/undo \d+/.exec(text)[0], '/solve teleporter');
    expect(await driver.paste(readWalkthrough().slice(54).join('\n'))).not.toContain('not recognised');
    expect(driver.codes).toHaveLength(7);
  });
});

describe('exported commands', () => {
  const exportCommands = async (driver) => {
    const path = join(createTempDirectory(), 'commands.txt');
    return { output: await driver.type(`/export commands ${path}`), text: readFileSync(path, 'utf8') };
  };

  it('replay a complete game with no warning', async () => {
    const driver = await createClientDriver();
    await driver.type('/solve all');
    expect((await exportCommands(driver)).output).not.toContain("won't replay");
  });

  it('omit an undo command that contains extra spaces', async () => {
    const driver = await createClientDriver();
    await driver.type('n', 's', 'e', 'undo  2');
    expect((await exportCommands(driver)).text).toBe('north\n');
  });

  it('produce a warning if a mid-turn patch bypassed the teleporter check', async () => {
    const driver = await startAfterFirstTeleport();
    const checkAddress = adventure.getAddress('check');
    await driver.type(
      '/set r7 1',
      `/break ${checkAddress}`,
      'use teleporter',
      `/poke ${checkAddress} 18`,
      '/unbreak',
      '/continue',
    );
    expect((await exportCommands(driver)).output).toMatch(/won't replay/);
  });

  it('produce a warning if the input included a blank line, which scripts skip', async () => {
    const driver = await createClientDriver(assembleImage('turn: in r0\nadd r1 r1 1\njmp turn'));
    await driver.type('a', '');
    expect((await exportCommands(driver)).output).toContain("won't replay");
  });
});
