import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { type Input, readInput } from '../../../src/tui/terminal/keys.ts';

beforeAll(() => void vi.useFakeTimers());
afterAll(() => void vi.useRealTimers());

function formatInput(input: Input) {
  if (input.kind === 'key') return input.key.text ?? `<${input.key.meta ? 'alt ' : ''}${input.key.name}>`;
  if (input.kind === 'click') return `<click ${input.column},${input.row}>`;
  return input.kind === 'paste' ? `<paste ${input.text}>` : `<${input.kind}>`;
}

/**
 * Returns the formatted input events for `steps`. A string step is sent as bytes; a number is a delay in milliseconds.
 */
function decodeInput(...steps: (string | number)[]) {
  const terminal = new PassThrough();
  let decoded = '';
  readInput(terminal, (input) => {
    decoded += formatInput(input);
  });
  for (const step of [...steps, 1000]) {
    if (typeof step === 'number') vi.advanceTimersByTime(step);
    else terminal.emit('data', Buffer.from(step, 'latin1'));
  }
  return decoded;
}

const encodeUtf8 = (text: string) => Buffer.from(text).toString('latin1');

const RECOGNIZED_INPUTS = [
  ['\x1b[A', '<up>'],
  ['\x1b[1;5D', '<left>'],
  ['\x1bOP', '<f1>'],
  ['\x1b[[B', '<f2>'],
  ['\x1b[5~', '<pageup>'],
  ['\x1b[Z', '<tab>'],
  ['\x1b[<64;10;10M', '<wheelup>'],
  ['\x1b[Ma5%', '<wheeldown>'],
  ['\x1b[<0;21;5M\x1b[<0;21;5m', '<click 20,4>'],
  ['\x1b[M 5%\x1b[M#5%', '<click 20,4>'],
  ['\x1b[M \xc8%\x1b[M#\xc8%', '<click 167,4>'],
  ['\x1b[<0;21;5M\x1b[<0;30;5m', '<drag>'],
  [`\x1b[200~${encodeUtf8('é\r\n\x1b[Ab')}\x1b[201~`, '<paste é\n\x1b[Ab>'],
  [encodeUtf8('a界🙂'), 'a界🙂'],
];
const UNRECOGNIZED_CONTROL_SEQUENCES = [
  '\x1b[?1;2c',
  '\x1b[24;80R',
  '\x1b[97;5u',
  '\x1b[27;5;13~',
  '\x1b[?2026;2$y',
  '\x1b[201~',
];
const UNRECOGNIZED_INPUTS = [
  ...UNRECOGNIZED_CONTROL_SEQUENCES,
  '\x1b[I',
  '\x1b[<2;3;4M\x1b[<2;3;4m',
  '\x1b]11;rgb:0000/0000/0000\x07',
  '\x1bP>|tmux 3.3a\x1b\\',
].map((bytes) => [bytes, '']);

describe('terminal input decoding', () => {
  it.each([...RECOGNIZED_INPUTS, ...UNRECOGNIZED_INPUTS])('decodes %j as %j', (bytes, expected) => {
    expect(decodeInput(`a${bytes}b`)).toBe(`a${expected}b`);
  });

  it('is independent of chunk boundaries', () => {
    const samples = fc.array(fc.constantFrom(...RECOGNIZED_INPUTS, ...UNRECOGNIZED_INPUTS));
    fc.assert(
      fc.property(samples, fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (cases, lengths) => {
        const bytes = [...cases.map(([sequence]) => sequence).join('')];
        const chunks = [];
        while (bytes.length > 0) chunks.push(bytes.splice(0, lengths.next().value).join(''), 10);
        expect(decodeInput(...chunks)).toBe(cases.map(([, expected]) => expected).join(''));
      }),
    );
  });

  it.each([...RECOGNIZED_INPUTS, ...UNRECOGNIZED_CONTROL_SEQUENCES.map((bytes) => [bytes, ''])])(
    'does not treat %j as typed text when it arrives one byte at a time with delays',
    (bytes, expected) => {
      expect(
        decodeInput(...[...bytes].flatMap((byte) => [byte, 200])).replace(/<(false-)?escape>/g, ''),
      ).toBe(expected);
    },
  );
});

it.each([
  ['Esc', ['\x1b'], '<escape>'],
  ['Esc twice', ['\x1b\x1b'], '<escape><escape>'],
  ['Esc and at once the wheel', ['\x1b\x1b[<64;10;10M'], '<escape><wheelup>'],
  ['Esc and then the wheel', ['\x1b', 100, '\x1b[<64;10;10M'], '<escape><wheelup>'],
  ['Esc and then a word', ['\x1b', 100, 'O', 100, 'r', 'b'], '<escape>Orb'],
  ['Esc and, much later, a bracket', ['\x1b', 900, '[', 100, 'A'], '<escape>[A'],
  ['Alt-[ and then a key', ['\x1b[', 100, 'n'], 'n'],
  ['Alt-[ and at once Enter', ['\x1b[\r'], '<return>'],
  ['Alt-] and then keys', ['\x1b]', 100, '1', '2'], '12'],
  ['Alt-b and Alt-Backspace', ['\x1bb\x1b\x7f'], '<alt b><alt backspace>'],
  ['half a sequence and, much later, a key', ['\x1b[<64;1', 9000, 'n'], 'n'],
  ['CRLF', ['n\r', '\ns\n'], 'n<return>s<return>'],
  ['Ctrl-C in a paste that never ends', ['\x1b[200~a', 9000, '\x03n'], '<paste a>n'],
])('%s', (_, steps, expected) => {
  expect(decodeInput(...steps)).toBe(expected);
});
