import { describe, expect, it } from 'vitest';
import { diffFrames } from '../../../../src/tui/terminal/repaint.ts';
import { KEYS } from '../../../support/screen.ts';
import { createScreenDriver } from '../../../support/screen-driver.ts';

const CTRL_R = '\x12';

it('executes pasted lines, and leaves an unterminated last line at the prompt', async () => {
  const { sendKeys, getPromptText, driver } = await createScreenDriver();
  await sendKeys('\x1b[200~take tablet\r\nuse tablet\r\nnor\x1b[201~');
  expect([driver.codes.length, getPromptText()]).toEqual([3, 'nor']);
});

it('completes commands, and lists save slots in a menu', async () => {
  const { sendKeys, getPromptText } = await createScreenDriver();
  await sendKeys(`ta${KEYS.tab}${KEYS.tab}`);
  expect(getPromptText()).toBe('take tablet');
  expect(await sendKeys(`\rgo ${KEYS.tab}`)).toMatch(/north +east +west$/);
  expect(await sendKeys(`${KEYS.tab}\r/save mud\rs\r/load\r`)).toMatch(
    /Load which slot.*\n mud +Harbour Floor/,
  );
  expect(await sendKeys('\r')).toContain('Loaded "mud"');
});

it('shows matching command names in the status row, and lists them on Tab', async () => {
  const { sendKeys, getRows } = await createScreenDriver();
  const bodyRows = getRows().slice(1, -2);
  expect(await sendKeys('/s')).toMatch(/Tab list .*\/save +\/saves.*$/);
  expect(getRows().slice(1, -2)).toEqual(bodyRows);
  expect(await sendKeys(KEYS.tab)).toMatch(/─ Commands ─.*\/search/s);
  expect(await sendKeys('\x15/undo 3')).toMatch(/\/undo \[N\] +Undo the last step.*$/);
});

it('shows all commands on Tab, and writes under 380 bytes per selection change', async () => {
  const { sendKeys, getPromptText, driver, screen, size } = await createScreenDriver();
  const { registry, tab } = driver.client;
  const names = registry.listAvailableCommands(tab).map(({ name }) => `/${name}`);
  expect((await sendKeys(`/${KEYS.tab}`)).split(/\s+/)).toEqual(expect.arrayContaining(names));
  for (const [index, name] of names.entries()) {
    const previousRows = screen.renderFrame(size).rows;
    await sendKeys(index % 2 ? KEYS.down : KEYS.tab);
    expect(getPromptText()).toBe(name);
    expect(
      Buffer.byteLength(diffFrames(previousRows, screen.renderFrame(size).rows, size.width)),
    ).toBeLessThan(380);
  }
});

describe('Ctrl-R', () => {
  async function createScreenWithHistory() {
    const screen = await createScreenDriver();
    await screen.sendKeys('take tablet\rlook tablet\rnorth\r');
    return screen;
  }

  it('finds the latest matching line, then earlier ones, and executes the selected one', async () => {
    const { sendKeys, driver } = await createScreenWithHistory();
    expect(await sendKeys(`${CTRL_R}TAB`)).toContain('History: look tablet');
    expect(await sendKeys(CTRL_R + CTRL_R)).toContain('History: take tablet');
    expect(await sendKeys(`${KEYS.down}\r`)).toMatch(/> north.*> look tablet/s);
    expect(driver.turn).toBe(4);
  });

  it('copies a match to the editor, executes nothing without a match, and can be cancelled', async () => {
    const { sendKeys, getPromptText, driver } = await createScreenWithHistory();
    await sendKeys(`${CTRL_R}ake${KEYS.tab}s`);
    expect(getPromptText()).toBe('take tablets');
    expect(await sendKeys(`${CTRL_R}!`)).toContain('no match');
    await sendKeys('\x1b');
    expect(getPromptText()).toBe('take tablets');
    await sendKeys(`${CTRL_R}\r`);
    expect(driver.turn).toBe(3);
  });
});

it('merges the input history of two concurrent clients', async () => {
  const firstScreen = await createScreenDriver();
  const { home } = firstScreen.driver;
  const secondScreen = await createScreenDriver(undefined, { home });
  await firstScreen.sendKeys('east\r');
  await secondScreen.sendKeys('west\r');
  firstScreen.driver.client.quit();
  secondScreen.driver.client.quit();
  const { sendKeys, getPromptText } = await createScreenDriver(undefined, { home });
  await sendKeys(KEYS.up);
  expect(getPromptText()).toBe('west');
  await sendKeys(KEYS.up);
  expect(getPromptText()).toBe('east');
});
