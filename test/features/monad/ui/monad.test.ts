import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Screen } from '../../../../src/app/screen.tsx';
import { runTaskSync } from '../../../../src/common/task.ts';
import { solveProgram } from '../../../../src/features/monad/core/solver/solve.ts';
import { getIterationCount } from '../../../support/iteration-count.ts';
import { KEYS, openScreen } from '../../../support/screen.ts';
import { createScreenDriver } from '../../../support/screen-driver.ts';
import { createTempFile } from '../../../support/temp-files.ts';
import { FULL_MONAD, formatProgram, SMALL_MONAD } from '../core/programs.ts';
import { createArcadeDriver, IDLE_GAME } from '../drivers.ts';

const wrapBracketedPaste = (text: string) => `\x1b[200~${text}\x1b[201~`;

const SMALL_SOURCE = formatProgram(SMALL_MONAD);
const FULL_SOURCE = formatProgram(FULL_MONAD);

async function createWorkbenchScreen(source: string, size = {}) {
  const screen = await createScreenDriver(IDLE_GAME, size);
  await screen.sendKeys(wrapBracketedPaste(source));
  return screen;
}

describe('the workbench', () => {
  it('opens a program pasted in another tab, steps it, and shows long output in the scrollback', async () => {
    const screen = await createWorkbenchScreen(SMALL_SOURCE);
    expect(await screen.sendKeys('9697')).toContain('Accepted');
    expect(await screen.sendKeys('  ')).toContain('3▸add x z');
    expect(await screen.sendKeys('/explain\r')).toContain('PgDn for more');
    expect(await screen.sendKeys(KEYS.escape)).toContain('hint 8 of 8');
  });

  it('opens an unbracketed paste that arrives in chunks, with indentation and no trailing newline', async () => {
    const screen = await createScreenDriver(IDLE_GAME);
    const keystrokes = FULL_SOURCE.replaceAll('\n', '\r\t ').trim();
    await screen.sendKeys(keystrokes.slice(0, 1003));
    await screen.sendKeys(keystrokes.slice(1003));
    await screen.sendKeys('\r');
    await screen.driver.client.endBatch();
    expect(screen.driver.client.features.monad.tab.workbench.program).toEqual(FULL_MONAD);
    expect(screen.getText()).toContain('14 digits');
    expect(screen.driver.turn).toBe(0);
  });

  it('rejects a 13-digit number typed after an accepted 14-digit number', async () => {
    const { largest } = runTaskSync(solveProgram(FULL_MONAD));
    const screen = await createWorkbenchScreen(FULL_SOURCE);
    expect(await screen.sendKeys(`${largest}\r`)).toContain('is the largest');
    expect(await screen.sendKeys(largest.slice(0, 13))).not.toContain('Accepted');
    expect(await screen.sendKeys('\r')).toContain('That was 13 digits, and the number needs 14.');
    expect(screen.getText()).not.toContain('is the largest');
    expect(await screen.sendKeys(`${KEYS.right}${largest}\r`)).toContain('is the largest');
  });

  it('fits an annotated block and the stack diagram in 24 rows', async () => {
    const screen = await createWorkbenchScreen(FULL_SOURCE);
    expect(await screen.sendKeys('/hint 2\r')).toMatch(/Hint 2 of 8.*add z y +z = z0/s);
    expect(await screen.sendKeys('/hint 5\r')).toMatch(/Hint 5 of 8.*\[ 6\] \[ 6\].*push push/s);
  });

  it.each([80, 140])('shows only what the hints have revealed, in %i columns', async (width) => {
    const screen = await createWorkbenchScreen(FULL_SOURCE, { width });
    const revealPatterns = [
      /^ div z/m,
      undefined,
      /^ kind +A/m,
      /in base 26.*\[6, 7, 8, 9\]/s,
      /push.*plate/s,
      /free/,
      /^ pair.* d5 /m,
      /^ pair +d14/m,
    ];
    for (const [shownHintCount, nextPattern] of revealPatterns.entries()) {
      for (const laterPattern of revealPatterns.slice(shownHintCount))
        if (laterPattern) expect(screen.getText()).not.toMatch(laterPattern);
      expect(await screen.sendKeys('?')).toContain(`Hint ${shownHintCount + 1} of 8`);
      await screen.sendKeys(KEYS.escape);
      if (nextPattern) expect(screen.getText()).toMatch(nextPattern);
    }
    expect(screen.getText()).not.toMatch(/[\]}][[{]/);
  });

  it('selects a dial on a click, and scrolls to the last of 140 dials', async () => {
    const screen = await createWorkbenchScreen(SMALL_SOURCE.repeat(35));
    await screen.sendKeys('123');
    expect(await screen.clickText('digit   1    2')).toContain('▸2◂');
    expect(await screen.sendKeys(KEYS.end)).toMatch(/block.* 139 +140/);
  });

  it('shows the progress of a long search, and cancels it on Esc', async () => {
    const screen = await openScreen([createTempFile('idle.bin', IDLE_GAME)]);
    screen.sendKeys(
      `${wrapBracketedPaste(`${'inp w\nmul z z\nadd z w\nmod z 1000000007\n'.repeat(14)}add z -5`)}/solve\r`,
    );
    await screen.waitForText('Searching');
    screen.sendKeys(KEYS.escape);
    await screen.waitForText('Stopped.');
  });

  it('raises no internal error for random keys, commands and sizes', async () => {
    const { client } = await createArcadeDriver({ frontEnd: 'screen' });
    const screen = new Screen(client);
    const internalErrors = [];
    client.on(
      'entry',
      (entry) => JSON.stringify(entry).includes('Internal error in synacor') && internalErrors.push(entry),
    );
    const key = fc.oneof(
      fc
        .constantFrom(
          'left',
          'right',
          'up',
          'down',
          'end',
          'return',
          'space',
          'backspace',
          'pageup',
          'escape',
        )
        .map((name) => ({ name })),
      fc.constantFrom(...'159?').map((text) => ({ text })),
    );
    const programs = ['inp w\nadd z -9\nmod z w', 'inp z\nmul z -7\ninp w', `inp z${'\nmul z z'.repeat(20)}`];
    const commands = [
      'arcade 8',
      'arcade 12',
      'workbench',
      'solve',
      'trace',
      'hint 5',
      'backward 1',
      'step 30',
      'back 9',
      'run 1 -5',
      'scores',
    ];
    const actionArbitrary = fc.oneof(
      {
        weight: 5,
        arbitrary: key.map(
          (key) => () => screen.handleInput({ kind: 'key', key }, { width: 80, height: 24 }),
        ),
      },
      fc
        .constantFrom(...programs)
        .map((text) => () => screen.handleInput({ kind: 'paste', text }, { width: 80, height: 24 })),
      fc
        .constantFrom(...commands.map((name) => `/${name}`), 'add z 1')
        .map((text) => () => client.submit(text)),
    );
    const size = fc.record({
      width: fc.integer({ min: 1, max: 130 }),
      height: fc.integer({ min: 1, max: 45 }),
    });
    await fc.assert(
      fc.asyncProperty(actionArbitrary, size, async (runAction, size) => {
        runAction();
        await client.workQueue.waitUntilIdle();
        expect(screen.renderFrame(size).rows).toHaveLength(size.height);
        expect(internalErrors).toEqual([]);
      }),
      { numRuns: getIterationCount(150, 3000), endOnFailure: true },
    );
  });
});
