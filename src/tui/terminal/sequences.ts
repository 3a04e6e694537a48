// biome-ignore-all lint/suspicious/noControlCharactersInRegex: this file is about them
//
// Tokenises terminal input into text, pastes and complete escape sequences, using the ECMA-48 grammar,
// so that an unrecognised sequence is never treated as typed text.
//
// Esc and Alt-[ send the same bytes as the start of a sequence, and a slow connection can
// pause at any byte. ESC is therefore emitted as a key after a short timeout, but stays buffered for longer: if
// `[<64;10;10M` follows, it is parsed as a wheel event.
//
// No library does this. The input parsers of Ink and pi-tui emit the rest of a delayed mouse report as text, and
// tty-events emits terminal responses as text and drops the key after Alt-[.

import { StringDecoder } from 'node:string_decoder';

export interface InputToken {
  /** `false-escape` retracts an emitted ESC that turned out to start the next sequence. */
  readonly kind: 'text' | 'paste' | 'sequence' | 'false-escape';
  /** A sequence has one character per byte, because a legacy mouse report is not UTF-8. */
  readonly text: string;
}

export const ESCAPE = '\x1b';
const PASTE_START = '\x1b[200~';
/** Ctrl-C also ends a paste, in case its terminator was lost. */
const PASTE_END = /\x1b\[201~|\x03/;

/** Idle time after which a pending ESC is emitted as a key. */
const ESCAPE_KEY_TIMEOUT_MS = 40;
/** Idle time after which a pending ESC or Alt key can no longer start a sequence. */
const LATE_SEQUENCE_TIMEOUT_MS = 500;
/** Idle time after which an incomplete sequence that cannot be a key is discarded. */
const INCOMPLETE_SEQUENCE_TIMEOUT_MS = 5000;

const createSequencePattern = (...alternatives: RegExp[]): RegExp =>
  new RegExp(`^\x1b(?:${alternatives.map(({ source }) => source).join('|')})`, 's');

/** Matches an incomplete sequence at the end of the input. */
const INCOMPLETE_SEQUENCE = createSequencePattern(
  /\[M.{0,2}$/,
  /\[\[$/,
  /\[(?!\d+\$)[ -?]*$/,
  /O[\d;]*$/,
  /[\]PX^_][^\0-\x1f]*\x1b?$/,
  /$/,
);

/** Matches a complete sequence, or the part of one that precedes an invalid character. */
const SEQUENCE = createSequencePattern(
  /\[M.{3}/, // a legacy mouse report
  /\[\[[A-E]|\[\d+\$|\x1b\[[A-D]/, // non-conforming key sequences of the Linux console and rxvt
  /\[[ -?]*[@-~]?/, // a control sequence: most keys, and mouse reports
  /O[\d;]*[@-~]?/, // F1 to F4, and sometimes the arrows
  /[\]PX^_][^\0-\x1f]*(?:\x07|\x1b\\)?/, // a control string: the response to another program's query
  /[ -/]+[0-~]|[ -\x7f\b]?/, // Alt and a key, or Esc alone
);

/** After a delay, these are more likely to continue a sequence than to be text typed after Esc or an Alt key. */
const LATE_SEQUENCE = createSequencePattern(/[[O]$/, /\[[0-?A-DFHMZ[]/, /O[A-DFHMP-S]/, /[\]P_][\d>=+$].+/);

export class SequenceSplitter {
  /** Bytes not yet emitted, one character per byte. */
  private pendingBytes = '';
  private pasteBuffer?: string;
  private lastChunkTime = 0;
  private timer?: NodeJS.Timeout;
  /** Whether the ESC at the start of `pendingBytes` has already been emitted as a key. */
  private wasEscapeEmitted = false;
  private readonly decoder = new StringDecoder('utf8');

  constructor(private readonly onToken: (token: InputToken) => void) {}

  write(chunk: Buffer): void {
    const bytes = chunk.toString('latin1');
    clearTimeout(this.timer);
    if (this.pasteBuffer === undefined && !this.isContinuedBy(bytes)) this.discardPending();
    this.lastChunkTime = Date.now();
    this.pendingBytes += bytes;
    while (this.pasteBuffer === undefined ? this.consumeToken() : this.consumePaste());
    if (this.pendingBytes === ESCAPE && this.pasteBuffer === undefined) {
      this.timer = setTimeout(() => this.emitEscape(), ESCAPE_KEY_TIMEOUT_MS);
    }
  }

  private isContinuedBy(bytes: string): boolean {
    const idleMs = Date.now() - this.lastChunkTime;
    if (this.pendingBytes.length > 2) return idleMs < INCOMPLETE_SEQUENCE_TIMEOUT_MS;
    if (idleMs < ESCAPE_KEY_TIMEOUT_MS && !this.wasEscapeEmitted) return true;
    return idleMs < LATE_SEQUENCE_TIMEOUT_MS && LATE_SEQUENCE.test(this.pendingBytes + bytes);
  }

  /** Discards `pendingBytes` as not being a sequence. A single byte after an emitted ESC is retained as typed text. */
  private discardPending(): void {
    if (this.pendingBytes === ESCAPE && !this.wasEscapeEmitted) this.emitEscape();
    this.pendingBytes = this.wasEscapeEmitted && this.pendingBytes.length === 2 ? this.pendingBytes[1] : '';
    this.wasEscapeEmitted = false;
  }

  private emitEscape(): void {
    this.wasEscapeEmitted = true;
    this.onToken({ kind: 'sequence', text: ESCAPE });
  }

  /** Consumes one token from `pendingBytes`. Returns false if no complete token is available. */
  private consumeToken(): boolean {
    if (this.pendingBytes === '' || INCOMPLETE_SEQUENCE.test(this.pendingBytes)) return false;
    if (this.wasEscapeEmitted) this.onToken({ kind: 'false-escape', text: '' });
    this.wasEscapeEmitted = false;
    const sequence = SEQUENCE.exec(this.pendingBytes)?.[0];
    const bytes = this.consumeBytes(sequence?.length ?? this.pendingBytes.search(/\x1b|$/));
    if (sequence === PASTE_START) this.pasteBuffer = '';
    else
      this.onToken(
        sequence ? { kind: 'sequence', text: sequence } : { kind: 'text', text: this.decode(bytes) },
      );
    return true;
  }

  /** Returns whether the paste has ended. Until then, enough bytes stay pending to match a split terminator. */
  private consumePaste(): boolean {
    const end = PASTE_END.exec(this.pendingBytes);
    this.pasteBuffer += this.consumeBytes(
      end?.index ?? Math.max(0, this.pendingBytes.length - PASTE_START.length),
    );
    if (!end) return false;
    this.consumeBytes(end[0].length);
    this.onToken({ kind: 'paste', text: this.decode(this.pasteBuffer ?? '') });
    this.pasteBuffer = undefined;
    return true;
  }

  private consumeBytes(length: number): string {
    const bytes = this.pendingBytes.slice(0, length);
    this.pendingBytes = this.pendingBytes.slice(length);
    return bytes;
  }

  private decode(bytes: string): string {
    return this.decoder.write(Buffer.from(bytes, 'latin1'));
  }
}
