import { emitKeypressEvents, type Key as ReadlineKey } from 'node:readline';
import { PassThrough } from 'node:stream';
import { ESCAPE, SequenceSplitter } from './sequences.ts';

/** A 0-based cell position. */
export interface Position {
  readonly column: number;
  readonly row: number;
}

/** Key names follow `node:readline`. Wheel events are the keys `wheelup` and `wheeldown`. */
export interface Key extends ReadlineKey {
  /** The typed character, for a printable key. */
  readonly text?: string;
  /** The pointer position, for a wheel event. */
  readonly pointer?: Position;
}

export type Input =
  | { readonly kind: 'key'; readonly key: Key }
  | { readonly kind: 'paste'; readonly text: string }
  /** The left button was pressed and released on the same cell. Coordinates are 0-based. */
  | { readonly kind: 'click'; readonly column: number; readonly row: number }
  /** The left button was released on a different cell, as in an attempt to select text. */
  | { readonly kind: 'drag' }
  /** The preceding Esc was not a key press, but the first byte of a delayed sequence. */
  | { readonly kind: 'false-escape' };

interface MouseReport extends Position {
  readonly button: number;
}

const KEYPAD_ENTER = '\x1bOM';
const LEFT_BUTTON = 0;
const RELEASE = 3;
const WHEEL_KEY_NAMES = new Map([
  [64, 'wheelup'],
  [65, 'wheeldown'],
]);
/** A legacy (X10) mouse report adds this offset to each value to make it a printable byte. */
const MOUSE_BYTE_OFFSET = 32;

/**
 * The sequences that readline recognises, without the leading ESC. It would insert part of any other sequence as text.
 */
const KEY_SEQUENCE = /^(\[\[[A-E]|\[\d\d?(;\d)?[~^$]|.?\[(1;\d)?[A-Za-z]|O\d?[A-Za-z]|[^[O])$/;

/** Decodes `stream` into key, paste and mouse events for `onInput`. Other sequences are discarded. */
export function readInput(stream: NodeJS.ReadableStream, onInput: (input: Input) => void): void {
  const decodeKeys = createKeyDecoder((key) => onInput({ kind: 'key', key }));
  const handleMouseReport = createMouseHandler(onInput);
  const splitter = new SequenceSplitter(({ kind, text }) => {
    const report = kind === 'sequence' ? parseMouseReport(text) : undefined;
    if (report) handleMouseReport(report);
    else if (kind === 'paste') onInput({ kind: 'paste', text: text.replace(/\r\n?/g, '\n') });
    else if (kind === 'false-escape') onInput({ kind });
    else if (text === KEYPAD_ENTER) decodeKeys('\r');
    else if (text === ESCAPE) onInput({ kind: 'key', key: { name: 'escape', sequence: text } });
    else if (kind === 'text' || KEY_SEQUENCE.test(text.slice(1))) decodeKeys(text);
  });
  stream.on('data', (chunk) => splitter.write(Buffer.from(chunk)));
}

/** Returns a function that decodes text or a sequence with readline, whose line editor depends on its own key names. */
function createKeyDecoder(onKey: (key: Key) => void): (text: string) => void {
  const stream = new PassThrough();
  let lastName: string | undefined;
  emitKeypressEvents(stream);
  stream.on('keypress', (text: string | undefined, key: ReadlineKey) => {
    const { name } = key;
    const isSecondHalfOfCrLf = name === 'enter' && lastName === 'return';
    lastName = name;
    if (isSecondHalfOfCrLf || name === 'undefined') return;
    const isCharacter = text !== undefined && !key.ctrl && !key.meta && /^\P{Cc}+$/u.test(text);
    onKey({ ...key, name: name === 'enter' ? 'return' : name, text: isCharacter ? text : undefined });
  });
  return (text) => stream.emit('data', text);
}

function createMouseHandler(onInput: (input: Input) => void): (report: MouseReport) => void {
  let pressReport: MouseReport | undefined;
  return (report) => {
    const { button, column, row } = report;
    const name = WHEEL_KEY_NAMES.get(button);
    if (name) onInput({ kind: 'key', key: { name, pointer: { column, row } } });
    else if (button === RELEASE && pressReport) {
      const hasMoved = column !== pressReport.column || row !== pressReport.row;
      onInput(hasMoved ? { kind: 'drag' } : { kind: 'click', column, row });
    }
    pressReport = button === LEFT_BUTTON ? report : undefined;
  };
}

/**
 * Parses an SGR report (`CSI < button ; column ; row`, then `M`, or `m` for a release) or a legacy report (`CSI M` and
 * three bytes).
 */
function parseMouseReport(sequence: string): MouseReport | undefined {
  if (sequence.startsWith('[M', 1)) {
    const [button, column, row] = [...sequence.slice(3)].map(
      (byte) => byte.charCodeAt(0) - MOUSE_BYTE_OFFSET,
    );
    return { button, column: column - 1, row: row - 1 };
  }
  const [, button, column, row, end] = /^.\[<(\d+);(\d+);(\d+)([Mm])$/.exec(sequence) ?? [];
  if (!end) return undefined;
  return { button: end === 'm' ? RELEASE : Number(button), column: Number(column) - 1, row: Number(row) - 1 };
}
