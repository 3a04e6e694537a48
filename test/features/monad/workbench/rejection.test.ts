import { describe, expect, it } from 'vitest';
import { createScreenDriver } from '../../../support/screen-driver.ts';
import { createTempFile } from '../../../support/temp-files.ts';
import { formatProgram, SMALL_MONAD } from '../core/programs.ts';
import { createWorkbenchDriver, IDLE_GAME } from '../drivers.ts';

const joinWrappedLines = (output: string) => output.replace(/\n\| /g, ' ');

describe('a rejected number on the workbench', () => {
  it.each([
    [
      '9699',
      undefined,
      /Why d4 can't be 9 here: Block 1 stores d1 \+ 6 = 15 .* compares d4 with 15 - 8 = 7\./,
    ],
    ['9797', undefined, /Why d2 can't be 7 here: .* compares d3 with 19 - 9 = 10, which no digit equals/],
    ['5', 'inp w\nadd w -5\ndiv z w', /Why d1 can't be 5 here: It crashed at instruction 3/],
    ['15', 'inp z\ninp w\nadd z 3\neql z w\neql z 0', /In every accepted number, d2 = d1 \+ 3/],
    ['51', 'inp z\ninp w\nmul z w\nadd z -12', /In every accepted number, d1 is 2-4, 6/],
    ['24', 'inp z\ninp w\nmul z w\nadd z -12', /It is 4 in some accepted numbers, but never after 2/],
  ])(
    '%s is explained by the next hint, and the numbered hints follow',
    async (number, source, expectedHint) => {
      const driver = await createWorkbenchDriver(source);
      await driver.type(number);
      expect(joinWrappedLines(await driver.type('/hint'))).toMatch(expectedHint);
      expect(await driver.type('/hint')).toContain('Hint 1 of');
    },
  );

  it('is recognised as the reverse of an accepted number', async () => {
    const driver = await createWorkbenchDriver();
    expect(await driver.type('7969')).toContain('Reversed, it is accepted');
    expect(await driver.type('7968')).not.toContain('Reversed');
  });

  it('is reported with the position of a typed zero, and leaves the dials unchanged', async () => {
    const { sendKeys } = await createScreenDriver(IDLE_GAME);
    await sendKeys(`/monad ${createTempFile('small.alu', formatProgram(SMALL_MONAD))}\r`);
    for (const key of '9607') await sendKeys(key);
    expect(await sendKeys('\r')).toMatch(/▸5◂ +5 +5 +5.*d3 is 0, but a model number has only/s);
  });
});
