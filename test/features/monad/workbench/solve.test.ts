import { describe, expect, it } from 'vitest';
import { KEYS, openScreen } from '../../../support/screen.ts';
import { createTempFile } from '../../../support/temp-files.ts';
import { generateProgram } from '../core/program-kinds.ts';
import { formatProgram } from '../core/programs.ts';
import { createWorkbenchDriver, IDLE_GAME } from '../drivers.ts';

describe('the workbench, on a program that is not a MONAD', () => {
  const lessThanSource = formatProgram(generateProgram('less than', 14, 1, 0).program);

  it('prints each row of the answer once', async () => {
    const output = await (await createWorkbenchDriver(lessThanSource)).type('/solve');
    expect(output.match(/(Largest|Smallest|Count) .*/g)).toEqual([
      'Largest   99999999999998',
      'Smallest  11111121111111',
      'Count     11,438,393,835,996',
    ]);
  });

  it('diagnoses a number without counting', async () => {
    const driver = await createWorkbenchDriver(lessThanSource);
    expect(await driver.type('99999999999998')).toContain('is the largest');
    expect(await driver.type('55555555556111')).toContain('no accepted number starts 55555555556.');
  });

  it('shows the extremes during the count, and keeps them when Esc stops it', async () => {
    const path = createTempFile('slow.alu', formatProgram(generateProgram('inequality', 18, 9, 1).program));
    const screen = await openScreen([createTempFile('idle.bin', IDLE_GAME)]);
    screen.sendKeys(`/monad ${path}\r/solve\r`);
    await screen.waitForText('Counting the accepted numbers');
    screen.sendKeys(KEYS.escape);
    await screen.waitForText('Stopped.');
    expect(screen.text).toMatch(/Largest +9\d{17}.*Smallest +1{18}/s);
  });
});
