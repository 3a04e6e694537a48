import xterm from '@xterm/headless';
import fc from 'fast-check';
import { createElement } from 'react';
import { expect, it } from 'vitest';
import { STYLES } from '../../../src/common/text.ts';
import { StyledText } from '../../../src/tui/components/StyledText.tsx';
import { Renderer } from '../../../src/tui/renderer.tsx';
import { diffFrames } from '../../../src/tui/terminal/repaint.ts';

const [WIDTH, HEIGHT] = [40, 3];

/** Writes `bytes` to a terminal emulator, and returns all of its cells. */
async function emulateTerminal(bytes: string) {
  const terminal = new xterm.Terminal({ cols: WIDTH, rows: HEIGHT, allowProposedApi: true });
  await new Promise<void>((resolve) => terminal.write(`\x1b[?7l${bytes}`, resolve));
  return Array.from({ length: WIDTH * HEIGHT }, (_, index) => {
    const cell = terminal.buffer.active.getLine(Math.floor(index / WIDTH)).getCell(index % WIDTH);
    const attributes = [cell.isBold(), cell.isDim(), cell.isUnderline(), cell.isInverse()].map(Boolean);
    return [cell.getChars() || ' ', cell.getFgColor(), ...attributes].join();
  });
}

const spanArbitrary = fc.record({
  text: fc.constantFrom(
    'a',
    'b',
    ' ',
    'lantern',
    'pattern',
    '│',
    '─'.repeat(20),
    ' '.repeat(13),
    '界',
    'e\u0301',
  ),
  style: fc.option(fc.constantFrom(...STYLES), { nil: undefined, freq: 2 }),
});
const renderer = new Renderer();
const rowArbitrary = fc.array(spanArbitrary, { maxLength: 8 }).map((spans) => {
  renderer.commit(createElement(StyledText, { spans, maxWidth: WIDTH }), WIDTH);
  return renderer.paint()[0];
});
const frameArbitrary = fc.array(rowArbitrary, { minLength: HEIGHT, maxLength: HEIGHT });

it('produces the same cells as a full repaint of the last frame', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(frameArbitrary, { minLength: 2, maxLength: 4 }), async (frames) => {
      const bytes = frames.map((rows, index) => diffFrames(frames[index - 1] ?? [], rows, WIDTH));
      expect(await emulateTerminal(bytes.join(''))).toEqual(
        await emulateTerminal(frames.at(-1).join('\r\n')),
      );
    }),
  );
});

it('writes only the cells that change', () => {
  expect(diffFrames(['Foothills', '│ turn 9  │ map'], ['Foothills', '│ turn 10 │ map'], WIDTH)).toBe(
    '\x1b[2;8H10',
  );
});
