import { expect, it } from 'vitest';
import { decodeMirroredCode } from '../../../../src/world/format.ts';
import { adventure, getCommandsBefore } from '../../../support/bundled.ts';
import { encodeClick } from '../../../support/pseudo-terminal.ts';
import { createScreenDriver } from '../../../support/screen-driver.ts';

const createTallScreen = (home?: string) => createScreenDriver(undefined, { width: 100, height: 60, home });

it('takes a room item, examines an inventory item, and follows an exit on click', async () => {
  const { clickText, driver, sendKeys } = await createTallScreen();
  await clickText('- tablet');
  expect(driver.inventory).toEqual(['tablet']);
  expect(await clickText('│ tablet')).toContain('> look tablet');
  await sendKeys('inv\r');
  expect((await clickText('- tablet')).match(/> look tablet/g)).toHaveLength(2);
  await clickText('- west');
  expect(driver.room).toBe('Harbour Office');
});

it('ignores links from a previous room until an undo returns to it', async () => {
  const { clickText, driver, sendKeys } = await createTallScreen();
  await sendKeys('n\rn\rs\r');
  await clickText('- west');
  await clickText('- tablet');
  expect([driver.room, driver.turn]).toEqual(['Harbour Floor', 3]);
  await sendKeys('undo\r');
  await clickText('- west');
  expect(driver.room).toBe('Oyster Beds');
});

it('distinguishes rooms that have the same title', async () => {
  const { clickText, driver } = await createTallScreen();
  await driver.type(...getCommandsBefore('take empty lamp'), 'w', 'n', 'd', 'w');
  const { turn } = driver;
  await clickText('- west');
  expect([driver.room, driver.turn]).toEqual(['Pipework', turn]);
});

it('follows links in the last room of a resumed game', async () => {
  const firstScreen = await createTallScreen();
  await firstScreen.sendKeys('n\r/quit\r');
  const { clickText, driver } = await createTallScreen(firstScreen.driver.home);
  await clickText('- east');
  await clickText('- north');
  expect([driver.room, driver.turn]).toEqual(['Five Fathom Sands', 2]);
});

it('copies a code without consuming a turn', async () => {
  const { clickText, driver } = await createTallScreen();
  const copiedTexts = [];
  driver.client.on('copy', (text) => copiedTexts.push(text));
  expect(await clickText(adventure.codes[1])).toContain('clipboard');
  expect([copiedTexts, driver.turn]).toEqual([[adventure.codes[1]], 0]);
});

it('answers a question, and follows command links in the status row', async () => {
  const { clickText, sendKeys, driver } = await createScreenDriver();
  await sendKeys('enter\r');
  await clickText(' east');
  expect(driver.room).toBe('Fish Market');
  await clickText('/help');
  expect(await clickText('/help typing')).toContain('The last thing named');
});

it('shows the text selection hint after the first drag only', async () => {
  const { sendKeys } = await createScreenDriver();
  const drag = '\x1b[<0;5;5M\x1b[<0;15;5m';
  expect(await sendKeys(drag)).toMatch(/hold Shift.*mouse off\.$/);
  expect(await sendKeys(drag)).not.toContain('hold Shift');
});

it.each(['take x; north', 'take x then north', 'take x. north', '/go x; north'])(
  'runs the link %j as one command',
  async (link) => {
    const { driver, getText } = await createScreenDriver();
    await driver.client.followLink(link);
    expect(getText()).toContain(`> ${link}`);
    expect(driver.room).toBe('The Quay');
  },
);

it('ignores links from an earlier visit to the current room', async () => {
  const { clickText, driver, sendKeys } = await createScreenDriver(undefined, { width: 100, height: 100 });
  await sendKeys('w\rget complaint\re\rw\r');
  await clickText('- complaint');
  expect(driver.turn).toBe(4);
  await clickText('- east');
  expect(driver.room).toBe('The Quay');
});

it('copies the mirrored code as displayed, from the game output and from the ending summary', async () => {
  const { clickText, driver, sendKeys, getRows } = await createScreenDriver(undefined, {
    width: 160,
    height: 60,
  });
  const copiedTexts = [];
  driver.client.on('copy', (text) => copiedTexts.push(text));
  await sendKeys('/solve all\r');
  const mirroredCode = decodeMirroredCode(adventure.codes.at(-1));
  await clickText(mirroredCode);
  expect(getRows().some((row) => row.includes(`${mirroredCode}, as you saw it`))).toBe(true);
  await sendKeys('use mirror\r');
  const row = getRows().findLastIndex((line) => line.startsWith(`     ${mirroredCode}`)) + 1;
  await sendKeys(encodeClick(8, row));
  expect(copiedTexts).toEqual([mirroredCode, mirroredCode]);
});
