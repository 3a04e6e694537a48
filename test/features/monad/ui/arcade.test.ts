import { stripVTControlCharacters } from 'node:util';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Screen } from '../../../../src/app/screen.tsx';
import { toAscii } from '../../../../src/common/ascii.ts';
import { LEVELS } from '../../../../src/features/monad/arcade/rules/levels.ts';
import { createArcadeDriver } from '../drivers.ts';

afterEach(() => vi.useRealTimers());

async function createArcadeScreen(size = { width: 80, height: 24 }) {
  const driver = await createArcadeDriver({ frontEnd: 'screen' });
  const screen = new Screen(driver.client);
  const getRows = () => screen.renderFrame(size).rows.map(stripVTControlCharacters);
  const sendInput = async (input) => {
    screen.handleInput(input, size);
    await driver.client.workQueue.waitUntilIdle();
    return getRows().join('\n');
  };
  return {
    type: driver.type,
    getText: () => getRows().join('\n'),
    async press(...keys: string[]) {
      for (const key of keys)
        await sendInput({ kind: 'key', key: key.length > 1 ? { name: key } : { text: key } });
      return getRows().join('\n');
    },
    click(text: string) {
      const row = getRows().findIndex((rowText) => rowText.includes(text));
      return sendInput({ kind: 'click', row, column: getRows()[row].indexOf(text) });
    },
  };
}

describe('the arcade, on the screen', () => {
  it('shows the tutorial, updates with the dials, and retains its state across tab switches', async () => {
    const screen = await createArcadeScreen();
    expect(screen.getText()).toMatch(/A push adds a plate.*A pop takes the top plate off.*junk, such as \{/s);
    expect(await screen.press('4', '5')).toContain('wants 4');
    expect(await screen.press('up')).toContain('pull!');
    expect(await screen.press('return', '9', '9', 'return', 'f1')).not.toContain('Lock');
    expect(await screen.press('f2')).toContain('score 150');
    expect(await screen.press('return')).toContain('Lock 2 of');
  });

  it('shows the introduction, and shows the other modes only after a lock is open', async () => {
    const screen = await createArcadeScreen({ width: 100, height: 24 });
    expect(screen.getText()).toContain('Advent of Code 2021, day 24. It is separate from the adventure');
    expect(screen.getText()).not.toMatch(/turn \d|codes|\/rush|\/daily|\/scores/);
    expect(await screen.press('4', '4', 'return')).toMatch(/\/rush.*\/daily.*\/scores/);
    expect(await screen.press('f1')).toContain('turn 0');
  });

  it('does not list the other modes in a paused rush before a lock is open', async () => {
    const screen = await createArcadeScreen();
    await screen.type('/rush');
    expect(screen.getText()).toContain('Enter start  /arcade  /help');
    expect(await screen.press('return', 'escape')).toContain('Enter resume  /arcade  /help');
  });

  it('rejects a typed number that contains a zero', async () => {
    const screen = await createArcadeScreen();
    expect(await screen.press('4', '0', 'return')).toMatch(/score 0.*d2 is 0, but a model number/s);
  });

  it('rotates a dial and pulls the lock on mouse clicks', async () => {
    const screen = await createArcadeScreen();
    await screen.press('4', '5');
    expect(await screen.click('▴')).toContain('▸ 5 ◂');
    expect(await screen.click('pull!')).toContain('Click! It opens');
  });

  it('plays the unlock animation until a key is pressed or one second elapses', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const screen = await createArcadeScreen();
    expect(await screen.press('4', '4', 'return')).toContain('•');
    expect(await screen.press('left')).not.toContain('•');
    expect(await screen.press('9', '9', 'return')).toContain('•');
    vi.advanceTimersByTime(1000);
    expect(screen.getText()).not.toContain('•');
  });

  it('runs the rush clock only while the tab is visible, and shows the results on timeout', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
    const screen = await createArcadeScreen();
    await screen.type('/rush');
    await screen.press('return');
    vi.advanceTimersByTime(10_000);
    expect(await screen.press('?')).toContain('45 s left');
    await screen.press('f1');
    vi.advanceTimersByTime(100_000);
    expect(await screen.press('f2')).toMatch(/paused at lock 1.*45 s left.*Paused. Enter resumes/s);
    await screen.press('return');
    vi.advanceTimersByTime(46_000);
    expect(await screen.press('5', 'return')).toContain('The rush is over');
    expect(await screen.press('space')).toContain('60 s left');
  });

  it('shows how to copy the daily result, and copies it on a click', async () => {
    const screen = await createArcadeScreen();
    await screen.type('/daily 2021-12-24', ...Array(5).fill(['/solve', '/next']).flat());
    expect(screen.getText()).toContain('/daily copy');
    expect(await screen.click('synacor daily')).toMatch(/Sent synacor daily .* to the terminal's/);
  });

  it('keeps a conceded lock visible, and shows the lock number of a paused rush', async () => {
    const screen = await createArcadeScreen();
    await screen.type('/arcade 15', '/solve');
    expect(screen.getText()).toMatch(/Lock 15.*The largest was \d{14}/s);
    await screen.type('/rush');
    await screen.press('return');
    await screen.type('/next');
    expect(await screen.press('escape')).toContain('Rush, paused at lock 2');
  });

  it('renders the push and pop arrows as ^ and v in ASCII mode', async () => {
    const screen = await createArcadeScreen();
    expect(toAscii(screen.getText())).toMatch(/\^ push +v pop/);
  });

  it.each([
    [80, 24],
    [140, 40],
  ])('shows the stars and every dial of every lock at %i×%i', async (width, height) => {
    const screen = await createArcadeScreen({ width, height });
    for (const [index, { layout, tagline }] of LEVELS.entries()) {
      await screen.type(`/arcade ${index + 1}`);
      expect(screen.getText()).toContain(tagline);
      expect(screen.getText()).toMatch(new RegExp(`○.* d1 .*d${layout.length ?? layout}\\b`, 's'));
    }
  });
});
