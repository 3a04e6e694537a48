import { setTimeout } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import xterm from '@xterm/headless';
import fc from 'fast-check';
import stringWidth from 'fast-string-width';
import { createElement } from 'react';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { formatCopySequence } from '../../src/common/clipboard.ts';
import { createSpan, toPlainText, truncateLine } from '../../src/common/text.ts';
import { Rule } from '../../src/tui/components/Rule.tsx';
import { Renderer } from '../../src/tui/renderer.tsx';
import { adventure } from '../support/bundled.ts';
import { KEYS, openScreen } from '../support/screen.ts';
import { createScreenDriver } from '../support/screen-driver.ts';

afterEach(() => void vi.unstubAllEnvs());

describe('truncation', () => {
  it('truncates a wide note in the map pane at a grapheme boundary, with an ellipsis', async () => {
    const { sendKeys } = await createScreenDriver(undefined, { width: 100, height: 30 });
    const text = await sendKeys(`take tablet\r/note ${'北の扉は後 🔑 x '.repeat(3)}\r`);
    expect(text).toMatch(/│ ¶ 北の扉は後 🔑 x.*…$/m);
    expect(text).not.toMatch(/\ufffd|\p{Surrogate}/u);
  });

  it('ends a long room name in a header with an ellipsis', () => {
    const renderer = new Renderer();
    renderer.commit(createElement(Rule, { width: 31, title: 'Map', note: 'Tumbling through the mist!' }), 31);
    expect(stripVTControlCharacters(renderer.paint()[0])).toBe('─ Map ─ Tumbling through the… ─');
  });

  it('keeps the longest prefix of whole graphemes that fits', () => {
    const graphemeArbitrary = fc.constantFrom('a', '界', '🔑', '🇬🇧', 'e\u0301', '👨‍👩‍👧');
    fc.assert(
      fc.property(fc.array(graphemeArbitrary), fc.integer({ min: 1, max: 12 }), (graphemes, width) => {
        const prefixes = graphemes.map((_, count) => `${graphemes.slice(0, count).join('')}…`);
        const expected = [...prefixes, graphemes.join('')].findLast((text) => stringWidth(text) <= width);
        const spans = graphemes.map((grapheme) => createSpan('item', grapheme));
        expect(toPlainText(truncateLine(spans, width))).toBe(expected);
      }),
    );
  });
});

describe('the prompt', () => {
  it.each([
    ['Backspace', KEYS.backspace, 'a'],
    ['Left and Delete', KEYS.left + KEYS.delete, 'a'],
    ['Left and a letter', `${KEYS.left}b`, 'ab🇬🇧'],
  ])('treats a flag emoji as one character for %s', async (_, keys, expected) => {
    const { sendKeys, getPromptText } = await createScreenDriver();
    await sendKeys(`a🇬🇧${keys}`);
    expect(getPromptText()).toBe(expected);
  });

  it('submits the line on keypad Enter', async () => {
    const { sendKeys } = await createScreenDriver();
    expect(await sendKeys('north\x1bOM')).toContain('turn 1');
  });

  it('keeps the line when a mouse report is split after its ESC', async () => {
    const { sendKeys, getPromptText } = await createScreenDriver();
    await sendKeys('abc\x1b');
    await setTimeout(100);
    await sendKeys('[<65;41;13M');
    expect(getPromptText()).toBe('abc');
  });
});

describe('a click on a code', () => {
  it('names the option that tmux needs', async () => {
    vi.stubEnv('TMUX', 'socket,1,0');
    const { clickText } = await createScreenDriver(undefined, { height: 40 });
    expect(await clickText(adventure.codes[0])).toContain('set -g set-clipboard on.');
  });

  it('passes through GNU screen', () => {
    vi.stubEnv('STY', '1.pts-0');
    expect(formatCopySequence('abc')).toBe(`\x1bP\x1b]52;c;${btoa('abc')}\x07\x1b\\`);
  });
});

it('leaves the cursor on a new line in a terminal without an alternate screen', async () => {
  const screen = await openScreen([], { readyText: 'Ctrl-C quit' });
  screen.sendKeys(KEYS.ctrlC);
  await screen.exited;
  const terminal = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true });
  await new Promise<void>((resolve) =>
    terminal.write(screen.rawOutput.replaceAll(/.\[\?1049[hl]/g, ''), resolve),
  );
  const { active: activeBuffer } = terminal.buffer;
  const getLine = (offset: number) =>
    activeBuffer.getLine(activeBuffer.baseY + activeBuffer.cursorY + offset).translateToString(true);
  expect([getLine(-1), getLine(0), activeBuffer.cursorX]).toEqual([
    expect.stringContaining('Ctrl-C quit'),
    '',
    0,
  ]);
});
