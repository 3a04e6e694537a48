import { expect, it } from 'vitest';
import { KEYS } from '../support/pseudo-terminal.ts';
import { createScreenDriver } from '../support/screen-driver.ts';

it('keeps the scroll position across a change of tab', async () => {
  const { sendKeys } = await createScreenDriver();
  const bottomText = await sendKeys('north\rsouth\rnorth\rsouth\r');
  const scrolledText = await sendKeys(KEYS.pageUp);
  expect(scrolledText).not.toBe(bottomText);
  await sendKeys(KEYS.f3);
  const stripTabBar = (text: string) => text.split('\n').slice(1);
  expect(stripTabBar(await sendKeys(KEYS.f1))).toEqual(stripTabBar(scrolledText));
});

it("paints the debugger's first frame before the analysis", async () => {
  const { driver, screen, size } = await createScreenDriver();
  await driver.type('/debug');
  expect(screen.renderFrame(size).rows[1]).toContain('analysing');
  expect(screen.renderFrame(size).rows[1]).toContain('waiting for a command');
});

it('hides an empty Clues pane', async () => {
  const { sendKeys } = await createScreenDriver();
  expect(await sendKeys('/clues\r')).not.toContain('─ Clues');
});

it('keeps the last output row visible above the menu of a question', async () => {
  const { sendKeys } = await createScreenDriver();
  expect(await sendKeys('north\rsouth\r/solve\r')).toMatch(/> \/solve.*▏ Solve what\?.*─ Solve what\?/s);
});

it('pages the ending from its start at 80×24', async () => {
  const { driver, sendKeys } = await createScreenDriver();
  let text = await sendKeys('/solve all\r');
  const endingText = driver.game.history.playerRecord.transcript
    .getEntries()
    .findLast(({ source }) => source === 'game').text;
  expect(text.split('\n')[2]).toContain(endingText.trim().slice(0, 20));
  const pages = [text];
  while (text.includes('Enter for more')) {
    text = await sendKeys('\r');
    pages.push(text);
  }
  expect(pages.slice(1).join()).toContain('You have won');
});

it("lists the current tab's keys in /help keys", async () => {
  const { driver } = await createScreenDriver();
  expect(await driver.type('/help keys')).toMatch(/Ctrl-R +Search.*In \/map:.*\+ - +Zoom/s);
  expect(await driver.type('/debug', '/help keys')).toMatch(/Space +Toggle a breakpoint/);
});

it.each(['explain', 'run'])('prints the help of the workbench command /%s in any tab', async (name) => {
  const { driver } = await createScreenDriver();
  expect(await driver.type(`/help ${name}`)).toContain('It is available in the /workbench.');
});
