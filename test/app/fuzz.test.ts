import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import stringWidth from 'fast-string-width';
import { expect, it } from 'vitest';
import { Screen } from '../../src/app/screen.tsx';
import { readInput } from '../../src/tui/terminal/keys.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { encodeClick, KEYS } from '../support/pseudo-terminal.ts';

const INPUT_LINES = [
  'n',
  'w',
  'take all',
  '/map',
  '/map reveal',
  '/help',
  '/load',
  '/save 界',
  '/search the',
  '/back 50',
  '/undo',
  '/solve',
  '/hint',
  '/note 界\x1b[2J',
  '99',
  '/',
];
const keyArbitrary = fc.oneof(
  fc.constantFrom(
    ...Object.values(KEYS).filter((key) => ![KEYS.ctrlC, KEYS.ctrlD, KEYS.escape].includes(key)),
  ),
  fc.constantFrom(...INPUT_LINES.map((line) => `\x15${line}\r`)),
  fc.tuple(fc.nat(80), fc.nat(24)).map(([x, y]) => encodeClick(x, y)),
  fc.constantFrom('/', ' ', 's', 'b', '界', '🙂', '\x1b[200~a\tb\x1b[31m\rc\x1b[201~'),
);
const sizeArbitrary = fc.record({
  width: fc.integer({ min: 1, max: 130 }),
  height: fc.integer({ min: 1, max: 45 }),
});

it('renders frames that fit the terminal and contain only text and SGR sequences, for any input and size', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(keyArbitrary, sizeArbitrary), { minLength: 25, maxLength: 25 }),
      async (steps) => {
        const { client } = await createClientDriver(undefined, { frontEnd: 'screen' });
        const screen = new Screen(client);
        const keyboard = new PassThrough();
        readInput(keyboard, (input) => screen.handleInput(input, { width: 80, height: 24 }));
        for (const [key, { width, height }] of steps) {
          keyboard.emit('data', key);
          await client.workQueue.waitUntilIdle();
          const { rows } = screen.renderFrame({ width, height });
          // biome-ignore lint/suspicious/noControlCharactersInRegex: styles are the one sequence allowed
          const texts = rows.map((row) => row.replace(/\x1b\[\d+m/g, ''));
          expect(rows).toHaveLength(height);
          expect(
            texts.filter(
              (text) => stringWidth(text) > width || /\p{Cc}|ERROR|Internal error in synacor/u.test(text),
            ),
          ).toEqual([]);
        }
      },
    ),
    { numRuns: getIterationCount(5, 300) },
  );
});
