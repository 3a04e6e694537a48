import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { adventure } from '../../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { describeShared, getSharedPath, listOfficialGames, readWalkthrough } from '../../support/shared.ts';
import { createTempFile } from '../../support/temp-files.ts';

const USE_TELEPORTER_COMMAND = 'use teleporter';
const hasWon = (driver: ClientDriver) => driver.game.history.currentEntry.milestones.hasWon;
const createScript = (lines: string[]) => createTempFile('walkthrough.txt', lines.join('\n'));

/**
 * The lines between taking the teleporter and arriving at its second destination, with the expected number of skipped
 * lines.
 */
const TELEPORTER_SECTIONS: Record<string, [lines: string[], skippedCount: number]> = {
  'uses the teleporter once': [[USE_TELEPORTER_COMMAND], 0],
  'uses it twice': [[USE_TELEPORTER_COMMAND, 'look', USE_TELEPORTER_COMMAND], 0],
  'uses it three times': [
    [USE_TELEPORTER_COMMAND, USE_TELEPORTER_COMMAND, 'fix_teleporter', USE_TELEPORTER_COMMAND],
    1,
  ],
  'patches before the only use': [
    ['!set 7 1234', 'wmem 5489 21', 'set_reg 8 1234', USE_TELEPORTER_COMMAND],
    3,
  ],
  'patches with slash commands': [
    [USE_TELEPORTER_COMMAND, '/reg 7 1234', '/set 7 1234', '.patch', USE_TELEPORTER_COMMAND],
    3,
  ],
  'sets r7 but leaves the check': [
    [USE_TELEPORTER_COMMAND, '/set r7 1234', 'nop 5489 2', USE_TELEPORTER_COMMAND],
    1,
  ],
  'teleports with a command of its VM': [[USE_TELEPORTER_COMMAND, 'inv', '!teleport'], 1],
  'saves and solves without a slash': [
    [USE_TELEPORTER_COMMAND, 'save before.bin', 'load missing.bin', 'solve teleporter'],
    1,
  ],
};

const SCRIPT_FORMATTERS: Record<string, (lines: string[]) => string[]> = {
  prompts: (lines) => lines.map((line) => `> ${line}`),
  'list numbers': (lines) => lines.map((line, index) => `${index + 1}. ${line}`),
  'bare numbers': (lines) => lines.map((line, index) => `  ${index + 1}\t${line}`),
  Markdown: (lines) => ['My route', '', ...lines.map((line) => `- \`${line}\``), 'That was fun, thanks!'],
  'source code': (lines) => ['const route = [', ...lines.map((line) => `  "${line}\\n", // next`), '];'],
  'terminal colours': (lines) => lines.map((line) => `\x1b[1m${line}\x1b[0m`),
  JSON: (lines) => [JSON.stringify(lines)],
  commas: (lines) => [lines.join(', ')],
  'upper case and a final quit': (lines) => [...lines.map((line) => `${line.toUpperCase()} \r`), 'quit'],
  'a transcript': (lines) =>
    lines.flatMap((line) => ['There is 1 exit:', '- north', '', 'What do you do?', line]),
};

function describeWalkthroughs(path: string | undefined, walkthrough: string[], expectedCodes?: string[]) {
  const openingLines = walkthrough.slice(0, walkthrough.indexOf(USE_TELEPORTER_COMMAND));
  const endingLines = walkthrough.slice(walkthrough.lastIndexOf(USE_TELEPORTER_COMMAND) + 1);

  async function expectWinWithSolve(lines: string[]) {
    const driver = await createClientDriver(path);
    const output = await driver.type(`/script --solve ${createScript(lines)}`);
    expect(output).not.toContain('not recognised');
    expect([hasWon(driver), driver.codes.length, driver.client.hasQuit]).toEqual([true, 7, false]);
    if (expectedCodes) expect(driver.codes).toEqual(expectedCodes);
    return output;
  }

  it.each(Object.entries(TELEPORTER_SECTIONS))('wins if it %s', async (_, [section, skippedCount]) => {
    const output = await expectWinWithSolve([...openingLines, ...section, ...endingLines]);
    expect(Number(/Skipped (\d+)/.exec(output)?.[1] ?? 0)).toBe(skippedCount);
  });

  it.each(Object.entries(SCRIPT_FORMATTERS))('wins if it is written with %s', async (_, formatLines) => {
    await expectWinWithSolve(formatLines(walkthrough));
  });

  return { expectWinWithSolve };
}

describe('a walkthrough of the bundled game', () => {
  const { beforeTuning, afterTuning } = adventure.walkthrough;
  const walkthrough = [...beforeTuning, ...afterTuning];
  const patchLineNumber = beforeTuning.length + 1;
  const { expectWinWithSolve } = describeWalkthroughs(undefined, walkthrough);

  it('wins with foreign commands at any positions', async () => {
    const foreignCommand = fc.constantFrom('!dump', 'reg 7 99', '/regs all now', '/bp 5', '$trace on', '---');
    const insertions = fc.array(fc.tuple(fc.nat(walkthrough.length), foreignCommand), { maxLength: 8 });
    const checkInsertions = async (insertionPairs: [number, string][]) => {
      await expectWinWithSolve(
        insertionPairs.reduce((lines, [index, line]) => lines.toSpliced(index, 0, line), walkthrough),
      );
    };
    await fc.assert(fc.asyncProperty(insertions, checkInsertions), { numRuns: getIterationCount(4, 100) });
  });

  it('does not solve the teleporter if it ends after the first use', async () => {
    const driver = await createClientDriver();
    const output = await driver.type(`/script --solve ${createScript([...beforeTuning, 'xyzzy', 'look'])}`);
    expect(output).not.toContain('Solved');
    expect(driver.inventory).toContain('teleporter');
  });

  it('stops at the teleporter with an offer, and continues if it is accepted', async () => {
    const driver = await createClientDriver();
    expect(await driver.type(`/script ${createScript(walkthrough)}`)).toContain(
      `Solve the teleporter and continue from line ${patchLineNumber}?`,
    );
    expect(driver.turn).toBe(beforeTuning.length);
    expect(await driver.type('yes')).toContain(`Solved the teleporter at line ${patchLineNumber}.`);
    expect(hasWon(driver)).toBe(true);
  });

  it('gets the same offer after a paste', async () => {
    const driver = await createClientDriver();
    expect(await driver.paste(walkthrough.join('\n'))).toContain(`continue from line ${patchLineNumber}?`);
    await driver.type('yes');
    expect([hasWon(driver), driver.codes.length]).toEqual([true, 7]);
  });

  it('is played literally from a pipe', async () => {
    const driver = await createClientDriver(undefined, { frontEnd: 'piped' });
    const output = await driver.paste(walkthrough.join('\n'));
    expect(output).not.toContain('Solve the teleporter and');
    expect([driver.turn, hasWon(driver)]).toEqual([walkthrough.length, false]);
  });

  it('gets no offer if it solves the teleporter itself', async () => {
    const driver = await createClientDriver();
    await driver.type(
      `/script ${createScript([...beforeTuning, USE_TELEPORTER_COMMAND, 'north', '/solve all'])}`,
    );
    expect(hasWon(driver)).toBe(true);
  });

  it('replays from an exported transcript', async () => {
    const driver = await createClientDriver();
    const path = `${createScript([])}.log`;
    await driver.type(...beforeTuning.slice(0, 9), `/export transcript ${path}`);
    const replayDriver = await createClientDriver();
    await replayDriver.type(`/script ${path}`);
    expect([replayDriver.turn, replayDriver.room]).toEqual([9, driver.room]);
  });
});

describeShared('a walkthrough of an official binary', () => {
  const codesByGamePath = new Map(listOfficialGames());
  describe.each(['standard-1', 'oscon2012'])('%s', (name) => {
    const path = `synacor/binaries/${name}.bin`;
    describeWalkthroughs(getSharedPath(path), readWalkthrough(), codesByGamePath.get(path));
  });

  const gamePath = 'synacor/binaries/standard-1.bin';
  const startGame = (frontEnd?: 'piped') => createClientDriver(getSharedPath(gamePath), { frontEnd });

  it.each([
    ['synacor/walkthrough.txt', /Solved the teleporter at line 54\./],
    ['cases/scripts/one-teleport.txt', /Solved the teleporter at line 52\./],
    ['cases/scripts/foreign-commands.txt', /at line 57\.\n.*Skipped 3 lines.*1 \(!run\), 55 \(!reg 7/],
  ])('%s wins with --solve', async (path, expectedReport) => {
    const driver = await startGame();
    expect(await driver.type(`/script --solve ${getSharedPath(path)}`)).toMatch(expectedReport);
    expect(driver.codes).toEqual(codesByGamePath.get(gamePath));
  });

  it.each([undefined, 'piped'] as const)('suggests the /undo to the teleporter (%s)', async (frontEnd) => {
    const driver = await startGame(frontEnd);
    const answers = frontEnd ? [] : ['no'];
    const output = await driver.type(
      `/script ${getSharedPath('cases/scripts/foreign-commands.txt')}`,
      ...answers,
    );
    await driver.type(/\/undo \d+/.exec(output)[0]);
    expect([driver.turn, driver.inventory.includes('teleporter')]).toEqual([56, true]);
  });

  it('reports why the teleporter of a patched binary cannot be solved', async () => {
    const driver = await createClientDriver(getSharedPath('synacor/odd/patched-by-owner.bin'));
    expect(await driver.type(`/script --solve ${getSharedPath('synacor/walkthrough.txt')}`)).toMatch(
      /could not be solved.*patched/,
    );
  });

  it('plays a JSON array', async () => {
    const driver = await startGame();
    expect(await driver.type(`/script ${getSharedPath('cases/scripts/commands.json')}`)).toMatch(
      /Played 3 lines.*\n$/,
    );
    expect([driver.turn, driver.inventory]).toEqual([3, ['tablet']]);
  });

  it.each(['', '--solve '])('rejects notes without playing a turn (%s)', async (option) => {
    const driver = await startGame();
    const output = await driver.type(`/script ${option}${getSharedPath('cases/scripts/not-commands.txt')}`);
    expect(output).toMatch(/^! .*is not a list of commands/m);
    expect(driver.turn).toBe(0);
  });
});
