import { expect, it } from 'vitest';
import { Screen } from '../../src/app/screen.tsx';
import { KEYS } from '../support/screen.ts';
import { createScreenDriver } from '../support/screen-driver.ts';

it('keeps repeated rows in order as the transcript scrolls in both directions', async () => {
  const { sendKeys, screen, driver, size } = await createScreenDriver();
  for (const command of ['north', 'south', 'north', 'look', 'south']) await sendKeys(`${command}\r`);
  const expectedRows = new Screen(driver.client).renderFrame(size).rows;
  expect(screen.renderFrame(size).rows).toEqual(expectedRows);
  for (const key of [KEYS.pageUp, KEYS.pageUp, KEYS.pageDown, KEYS.pageDown]) await sendKeys(key);
  expect(screen.renderFrame(size).rows).toEqual(expectedRows);
});
