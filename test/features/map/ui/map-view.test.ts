import { stripVTControlCharacters } from 'node:util';
import { describe, expect, it } from 'vitest';
import { Screen } from '../../../../src/app/screen.tsx';
import { toAscii } from '../../../../src/common/ascii.ts';
import { EXIT_STATE_GLYPHS, MARKERS } from '../../../../src/features/map/text/glyphs.ts';
import { playBundledGameUntil } from '../walkthroughs.ts';

/** Plays the bundled game on a screen up to `lastCommand`, then submits `lines`. */
async function createMapScreen(
  lines: string[],
  { size = { width: 80, height: 24 }, lastCommand = 'take tablet' } = {},
) {
  const driver = await playBundledGameUntil(lastCommand, { frontEnd: 'screen' });
  const screen = new Screen(driver.client);
  await driver.type(...lines);
  const renderRows = (frameSize = size) => screen.renderFrame(frameSize).rows.map(stripVTControlCharacters);
  return {
    driver,
    renderRows,
    renderText: () => renderRows().join('\n'),
    pressKeys(...keys: string[]) {
      for (const key of keys)
        screen.handleInput({ kind: 'key', key: key.length > 1 ? { name: key } : { text: key } }, size);
    },
    clickText(text: string) {
      const row = renderRows().findIndex((rowText) => rowText.includes(text));
      screen.handleInput({ kind: 'click', row, column: renderRows()[row].indexOf(text) }, size);
    },
  };
}

describe('the map pane', () => {
  it('follows the player', async () => {
    const { renderText } = await createMapScreen(['east', 'west']);
    expect(renderText()).toMatch(/\?─\[@(The )?Quay]─+\[Fish/);
    expect(renderText()).toContain('e→Fish');
  });

  it('walks to a room that is clicked', async () => {
    const { driver, clickText } = await createMapScreen(['north', 'north']);
    clickText('[The Quay]');
    await expect.poll(() => driver.room).toBe('The Quay');
  });
});

describe('the full-screen map', () => {
  it('moves its highlight, zooms, and walks to the highlighted room', async () => {
    const { driver, renderText, pressKeys } = await createMapScreen(['north', 'north', 'north', '/map']);
    expect(renderText()).toContain('─ The Swallow ─');
    pressKeys('down', 'down', 'down');
    expect(renderText()).toContain('─ The Quay ─');
    pressKeys(...'-------');
    expect(renderText()).toMatch(/\[Qua]/);
    pressKeys(...'+++++++');
    expect(renderText()).toContain('┤ The Quay ├');
    pressKeys('return');
    await expect.poll(() => driver.room).toBe('The Quay');
    expect(renderText()).toContain('Walked to The Quay');
  });

  it('includes a legend entry for a cropped line', async () => {
    expect((await createMapScreen(['/map'])).renderText()).not.toContain('out of view');
    expect((await createMapScreen(['/map'], { lastCommand: 'take teleporter' })).renderText()).toContain(
      '─… out of view',
    );
  });

  it('lists the exits in full if they fit, and abbreviated otherwise', async () => {
    const { renderRows } = await createMapScreen(['east', '/map']);
    expect(renderRows().join()).toContain('west: The Quay (untried)');
    expect(renderRows({ width: 80, height: 15 }).join()).toContain('w→');
  });

  it('walks to a room that is clicked', async () => {
    const { driver, renderText, clickText } = await createMapScreen(['east', '/map']);
    clickText('The Quay');
    await expect.poll(() => driver.room).toBe('The Quay');
    expect(renderText()).toContain('Walked to The Quay in 1 step');
  });

  it('opens at the scale that shows the most rooms, and shows every area title', async () => {
    const { driver, renderRows } = await createMapScreen(['/map'], { lastCommand: 'take teleporter' });
    const titles = new Set(driver.game.history.playerRecord.roomGraph.rooms.map(({ title }) => title));
    expect(renderRows().join()).toMatch(/27 rooms, \d+ in view/);
    for (const size of [
      { width: 120, height: 36 },
      { width: 200, height: 55 },
    ]) {
      const text = renderRows(size).join();
      expect(text).toContain(' 27 rooms ─');
      for (const title of titles) expect(text).toContain(title.replace(/^The /, ''));
    }
    expect(renderRows({ width: 200, height: 55 }).join()).toContain('[Pipework A]');
  });

  it('shows revealed rooms until it is closed, and does not walk to unvisited ones', async () => {
    const { driver, renderText, pressKeys } = await createMapScreen(['/map reveal']);
    expect(renderText()).toMatch(/1 of \d+ rooms visited/);
    pressKeys('right', 'return');
    expect(renderText()).toMatch(/─ Fish Market ─+ not visited/);
    pressKeys('escape');
    await driver.type('/map');
    expect(renderText()).toContain(' 1 room ');
  });

  it('renders the requested number of rows at any size', async () => {
    const { renderRows } = await createMapScreen(['north', '/map']);
    for (const width of [1, 3, 12, 200]) {
      for (const height of [1, 4, 5, 13, 60]) expect(renderRows({ width, height })).toHaveLength(height);
    }
  });
});

it('maps every map symbol to a distinct ASCII character', () => {
  const markers = new Set(
    [...Object.values(MARKERS), ...Object.values(EXIT_STATE_GLYPHS)].map(({ text }) => text),
  );
  const symbols = [...markers, ...'─│═║┆↑↓←→*+'].map(toAscii);
  expect(new Set(symbols).size).toBe(symbols.length);
  expect(symbols.join('')).toMatch(/^[!-~]+$/);
});
