import { clamp } from 'es-toolkit';
import { createLine, createSpan, highlightMatches, type Line } from '../../common/text.ts';
import { dispatchKey } from '../../tui/key-handlers.ts';
import type { Key } from '../../tui/terminal/keys.ts';
import { HISTORY_SEARCH_KEYS } from './keys.ts';
import type { LineEditor } from './line-editor.ts';

/**
 * Reverse history search (Ctrl-R). While it is active, the input line is the query, and the match is shown below it.
 */
export class HistorySearch {
  /** The input line before the search started, which Esc restores. */
  private readonly originalText: string;
  /** Index of the selected match; 0 is the newest. */
  private matchIndex = 0;

  constructor(
    private readonly editor: LineEditor,
    private readonly onEnd: () => void,
  ) {
    this.originalText = editor.text;
  }

  get status(): Line {
    const { text } = this.editor;
    const match = this.matches[this.matchIndex];
    const matchSpans = match === undefined ? [createSpan('bad', 'no match')] : [createSpan('command', match)];
    return createLine(
      ' History: ',
      text && match ? highlightMatches(matchSpans, text, 'selected') : matchSpans,
      '  ',
    );
  }

  handleKey(key: Key): void {
    const { editor, matches } = this;
    const match = matches.at(this.matchIndex);
    const endWithText = (text: string): void => {
      editor.setText(text);
      this.onEnd();
    };
    const handlers = {
      cancel: () => endWithText(this.originalText),
      edit: () => endWithText(match ?? editor.text),
      run() {
        endWithText(match ?? editor.text);
        if (match !== undefined) editor.handleKey(key);
      },
      move: (offset: number) => {
        this.matchIndex = clamp(this.matchIndex + offset, 0, Math.max(0, matches.length - 1));
      },
    };
    if (dispatchKey(HISTORY_SEARCH_KEYS, handlers, key)) return;
    editor.handleKey(key);
    this.matchIndex = 0;
  }

  private get matches(): string[] {
    const query = this.editor.text.toLowerCase();
    return this.editor.history.filter((line) => line.toLowerCase().includes(query));
  }
}
