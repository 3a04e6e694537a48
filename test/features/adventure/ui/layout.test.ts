import { describe, expect, it } from 'vitest';
import { toPlainText } from '../../../../src/common/text.ts';
import { searchTranscript } from '../../../../src/features/search/search.ts';
import { renderEntryLines } from '../../../../src/game/entry-lines.ts';
import { Transcript } from '../../../../src/game/transcript.ts';
import { assembleImage } from '../../../support/assembly.ts';
import { adventure, getCommandsBefore } from '../../../support/bundled.ts';
import { getIterationCount } from '../../../support/iteration-count.ts';
import { KEYS } from '../../../support/screen.ts';
import { createScreenDriver } from '../../../support/screen-driver.ts';
import {
  describeShared,
  getSharedPath,
  listOfficialGames,
  readWalkthrough,
} from '../../../support/shared.ts';

const extractPaneTitles = (text: string) => text.match(/(?<=[┬├]─ )\w+/g) ?? [];
const commandsToEquation = getCommandsBefore(`use ${adventure.answers.coins[0]}`);

describe('the start-up text', () => {
  it('begins at the title, and Enter pages through all of it', async () => {
    const { getRows, getText, sendKeys, driver } = await createScreenDriver();
    expect(getRows()[2]).toContain('LOW WATER');
    expect(getText()).toContain('Enter for more');
    const pages = [getText(), await sendKeys('\r')];
    expect(pages[1]).not.toContain('Enter for more');
    const words = new Set(pages.join('\n').split(/[\s│├]+/));
    const startupWords = driver.startupOutput.replace('What do you do?', '').split(/[\s|]+/);
    expect(startupWords.filter((word) => word && !words.has(word))).toEqual([]);
  });

  it.each(['n\r', '\x1b[200~n\n\x1b[201~'])('is scrolled past on input %j', async (keys) => {
    expect(await (await createScreenDriver()).sendKeys(keys)).toContain('== Harbour Floor ==');
  });
});

describe('the transcript', () => {
  it('scrolls back to the first line, with keys and the wheel, and re-wraps on resize', async () => {
    const { sendKeys, size } = await createScreenDriver();
    await sendKeys('n\rn\rs\rs\r');
    expect(await sendKeys(KEYS.pageUp.repeat(20))).toContain('LOW WATER');
    expect(await sendKeys(KEYS.pageDown.repeat(20))).not.toContain('for more');
    expect(await sendKeys(KEYS.wheelUp.repeat(90))).toContain('LOW WATER');
    size.width = 60;
    expect(await sendKeys('look\r')).toMatch(/^ Mooring ropes.{35,}$/m);
  });

  it('shows long command output from its start', async () => {
    expect(await (await createScreenDriver()).sendKeys('/disasm 0 60\r')).toMatch(
      /^.*\n.*\n ▏ +0 {2}\w.*Enter for more/s,
    );
  });

  it('finds text and steps through the matches', async () => {
    const { sendKeys } = await createScreenDriver();
    expect(await sendKeys('n\rs\rn\r/search the quay\r')).toMatch(/match 2 of 2.*== The Quay ==/s);
    expect(await sendKeys('\r')).toContain('match 1 of 2');
  });

  it('escapes control characters from a non-adventure program, and sends it an empty line', async () => {
    const { getText, sendKeys } = await createScreenDriver(
      assembleImage(`out 27\nout "[2Jhello"\nin r0\nout "heard"\nin r0`),
    );
    expect(getText()).toContain('^[[2Jhello');
    expect(extractPaneTitles(getText())).toEqual(['Registers']);
    expect(await sendKeys('\r')).toContain('heard');
  });

  it("joins lines that the game wrapped, but not its lists, verses or another program's lines", () => {
    const fullLine = 'The clerk wrote on and on, until the line was as full as any line should be.';
    const hyphenatedLine = 'Then he stopped in the middle of a rather long-';
    const text = `${fullLine}\n${hyphenatedLine}\nwinded sentence.\nA new line.\n${fullLine}\n  A verse\n${fullLine}\n- item`;
    const renderOutput = (output: string) =>
      renderEntryLines({ source: 'game', text: output }).map(toPlainText);
    expect(renderOutput(`${text}\nWhat do you do?\n`)).toEqual([
      `${fullLine} ${hyphenatedLine}winded sentence.`,
      ...['A new line.', fullLine, '  A verse', fullLine, '- item'],
    ]);
    expect(renderOutput(text)).toEqual(text.split('\n'));
  });
});

describe('the panes', () => {
  it('can be hidden individually, and remain hidden after a restart', async () => {
    const { sendKeys, driver } = await createScreenDriver();
    expect(extractPaneTitles(await sendKeys('/settings registers off\r'))).toEqual(['Map', 'Inventory']);
    expect(extractPaneTitles(await sendKeys('/settings map\r'))).toEqual(['Inventory']);
    const restartedScreen = await createScreenDriver(undefined, { home: driver.home });
    expect(extractPaneTitles(restartedScreen.getText())).toEqual(['Inventory']);
    expect(extractPaneTitles(await restartedScreen.sendKeys('/settings panes off\r'))).toEqual([]);
    expect(extractPaneTitles(await restartedScreen.sendKeys('/settings map on\r'))).toEqual([
      'Map',
      'Inventory',
    ]);
  });

  it.each([120, 160, 200, 300])('leave the transcript 80 to 100 of %i columns', async (width) => {
    const { getRows, sendKeys } = await createScreenDriver(undefined, { width, height: 40 });
    const measureTranscriptWidth = () =>
      Math.max(
        ...getRows()
          .slice(2, -3)
          .map((row) => row.split(/[│├]/)[0].trim().length),
      );
    expect(getRows()[1].indexOf('┬') - 2).toBeGreaterThanOrEqual(80);
    expect(getRows()[1].indexOf('┬') - 2).toBeLessThanOrEqual(100);
    await sendKeys('/settings panes off\r');
    expect(measureTranscriptWidth()).toBeLessThanOrEqual(100);
  });

  it('separate items by two spaces, and show the map together with the clues', async () => {
    const { driver, getText } = await createScreenDriver();
    await driver.type(...commandsToEquation, ...adventure.answers.coins.map((coin) => `x ${coin}`), '/clues');
    expect(getText()).toMatch(/│ \w+ coin {2,}\w+ coin\n/);
    expect(extractPaneTitles(getText()).slice(0, 3)).toEqual(['Map', 'Clues', 'Inventory']);
    expect(getText()).toMatch(/\[@.*\]/);
  });
});

describe.each([
  ['F1', KEYS.f1, /\/monad .*\/debug /],
  ['F2', KEYS.f2, /\/adventure .*\/debug\b/],
  ['F3', KEYS.f3, /\/adventure .*\/monad /],
])('the tab on %s', (_, key, expectedCommands) => {
  it('shows the commands that open the other tabs', async () => {
    const { sendKeys, getRows } = await createScreenDriver();
    await sendKeys(key);
    expect(getRows()[0]).toMatch(expectedCommands);
  });

  it('fits its /help on an 80×24 screen', async () => {
    const text = await (await createScreenDriver()).sendKeys(`${key}/help\r`);
    expect(text).toMatch(/\/hint|\/break/);
    expect(text).not.toContain('for more');
  });
});

it('hides the registers pane before shrinking the map', async () => {
  const { driver, sendKeys } = await createScreenDriver();
  await driver.type(...getCommandsBefore('take oil flask'));
  expect(await sendKeys('')).toContain('Registers');
  expect(await sendKeys('/clues\r')).not.toContain('Registers');
});

it('finds a phrase that spans a line break in game output', () => {
  const transcript = new Transcript();
  const text =
    'The second destination is predicted to require a very specific\nenergy level.\n\nWhat do you do?\n';
  transcript.add({ source: 'game', text });
  expect(searchTranscript(transcript, 'specific energy').matches).toHaveLength(1);
});

it('lists every command under some topic of /help', async () => {
  const { driver } = await createScreenDriver();
  const topics = (await driver.type('/help')).match(/\/help [a-z]+(?= {2})/g);
  const pages = await driver.type(...topics);
  const { registry, tab } = driver.client;
  for (const { name } of registry.listAvailableCommands(tab)) expect(pages).toContain(`| /${name} `);
});

describeShared('an official binary in the full-screen UI', () => {
  it.each(listOfficialGames().slice(0, getIterationCount(1, 8)))(
    '%s prints its codes for a pasted walkthrough',
    async (path, codes) => {
      const { sendKeys } = await createScreenDriver(getSharedPath(path));
      const text = await sendKeys(`${readWalkthrough().slice(0, 53).join('\r')}\r/codes\r`);
      for (const code of codes.slice(0, 5)) expect(text).toContain(`${code}  ✓`);

      // In a reflowed paragraph, only the last row is short.
      const bookRows = (await sendKeys('x book\r')).split('\n').slice(2, 20);
      const transcriptRows = bookRows.map((row) => row.split(/[│├]/)[0].trim());
      expect(
        transcriptRows.filter((row, index) => row && transcriptRows[index + 1] && row.length < 28),
      ).toEqual([]);
    },
  );
});
