import { createInterface, type Interface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { MAX_LINE_LENGTH } from '../../client/dispatcher.ts';
import { splitGraphemes } from '../../common/text.ts';
import { findKeyHandler } from '../../tui/key-handlers.ts';
import type { Key } from '../../tui/terminal/keys.ts';
import { MAX_HISTORY_LINES } from './history.ts';
import { GRAPHEME_KEYS } from './keys.ts';

/** The input line. A readline interface with no output stream stores it, and provides editing keys and history. */
export class LineEditor {
  /** Ordered newest first. */
  history: string[];
  private readonly readline: Interface;

  constructor(history: readonly string[], onLine: (text: string) => void) {
    this.history = [...history];
    const options = {
      terminal: true,
      history: this.history,
      historySize: MAX_HISTORY_LINES,
      removeHistoryDuplicates: true,
    };
    this.readline = createInterface({ input: new PassThrough(), ...options })
      .on('line', onLine)
      .on('history', (lines: string[]) => {
        this.history = lines;
      });
  }

  get text(): string {
    return this.readline.line;
  }

  get cursor(): number {
    return this.readline.cursor;
  }

  handleKey(key: Key): void {
    if (key.text) this.insertText(key.text);
    else for (let count = this.countCodePoints(key); count > 0; count--) this.readline.write('', key);
  }

  /** Readline moves and deletes by code point, so a key is repeated for each one in the adjacent grapheme. */
  private countCodePoints(key: Key): number {
    const { text, cursor } = this;
    const getGrapheme = findKeyHandler<typeof GRAPHEME_KEYS, string | undefined>(
      GRAPHEME_KEYS,
      {
        backward: () => splitGraphemes(text.slice(0, cursor)).at(-1),
        forward: () => splitGraphemes(text.slice(cursor)).at(0),
      },
      key,
    );
    return [...(getGrapheme?.() ?? ' ')].length;
  }

  /**
   * Inserts `text`, up to `MAX_LINE_LENGTH + 1` characters in total, so that an overlong line is rejected and not
   * silently truncated.
   */
  insertText(text: string): void {
    this.readline.write(
      text.replace(/\p{Cc}/gu, ' ').slice(0, Math.max(0, MAX_LINE_LENGTH + 1 - this.text.length)),
    );
  }

  setText(text: string): void {
    this.handleKey({ name: 'e', ctrl: true });
    this.handleKey({ name: 'u', ctrl: true });
    this.insertText(text);
  }
}
