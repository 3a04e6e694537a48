import { describe, expect, it } from 'vitest';
import { createInfoEntry } from '../../src/game/transcript.ts';
import { createScreenDriver } from '../support/screen-driver.ts';

async function createScreenWithMessage(message: string) {
  const screen = await createScreenDriver(undefined, { width: 120 });
  await screen.sendKeys('north\r');
  screen.driver.client.appendEntry(createInfoEntry(message));
  screen.driver.client.requestRedraw();
  return screen;
}

describe('the completions', () => {
  it('close on a paste, so that Tab does not replace the pasted text', async () => {
    const { sendKeys, getPromptText } = await createScreenDriver();
    expect(await sendKeys('/\t')).toContain('─ Commands');
    expect(await sendKeys('\x1b[200~undo 3\x1b[201~')).not.toContain('─ Commands');
    await sendKeys('\t');
    expect(getPromptText()).toBe('/undo 3');
  });

  it('close when a click leaves the room whose exits they list', async () => {
    const { sendKeys, clickText, getRows } = await createScreenDriver(undefined, { height: 50 });
    await sendKeys('look\r\t');
    expect(getRows().at(-1)).toContain('north');
    expect(await clickText('- north')).toContain('turn 2');
    expect(getRows().at(-1)).toContain('/help');
  });
});

describe('a suggested command', () => {
  it.each([
    ['/undo 9', '/undo 9'],
    ['/go Twisty passages N', '/go Twisty passages N'],
    ['/codes copy N', '/codes copy'],
    ['/monad FILE', '/monad'],
    ['/save [NAME]', '/save'],
  ])(
    '%s is inserted into the prompt on a click, without placeholders, and is not executed',
    async (command, expected) => {
      const { clickText, getPromptText } = await createScreenWithMessage(`Try \`${command}\` now.`);
      expect(await clickText(command)).toContain('turn 1');
      expect(getPromptText()).toBe(expected);
    },
  );

  it('is offered by Tab at an empty prompt, one with an argument first', async () => {
    const { sendKeys, getPromptText } = await createScreenWithMessage(
      '`/hint` helps, and `/undo 1` reverts.',
    );
    await sendKeys('\t');
    expect(getPromptText()).toBe('/undo 1');
    await sendKeys('\t');
    expect(getPromptText()).toBe('/hint');
  });

  it('is not offered after another turn', async () => {
    const { sendKeys } = await createScreenWithMessage('`/undo 1` reverts.');
    expect((await sendKeys('south\r\t')).split('\n').slice(-2).join()).not.toContain('/undo');
  });
});
