// The prompt's internal key tables. `PROMPT_KEYS`, which `/help` lists, is in features/global-keys.ts.
import type { KeyTable } from '../../common/key-table.ts';

export const QUESTION_KEYS = {
  title: 'Question',
  bindings: {
    move: { keys: { up: -1, down: 1, tab: 1, 'shift+tab': -1 }, label: '↑↓', hint: 'choose' },
    accept: { keys: ['return'], label: 'Enter', hint: 'accept' },
    cancel: { keys: ['escape'], label: 'Esc', hint: 'cancel' },
  },
} as const satisfies KeyTable;

export const HISTORY_SEARCH_KEYS = {
  title: 'History search',
  bindings: {
    run: { keys: ['return'], label: 'Enter', hint: 'run' },
    edit: { keys: ['tab', 'left', 'right'], label: 'Tab', hint: 'edit' },
    move: { keys: { 'ctrl+r': 1, up: 1, down: -1 }, label: 'Ctrl-R', hint: 'earlier' },
    cancel: { keys: ['escape', 'ctrl+g'], label: 'Esc', hint: 'cancel' },
  },
} as const satisfies KeyTable;

/** The readline keys that move over or delete one character. */
export const GRAPHEME_KEYS = {
  title: 'Editing',
  bindings: {
    backward: { keys: ['backspace', 'left', 'ctrl+b', 'ctrl+h'], label: '←' },
    forward: { keys: ['delete', 'right', 'ctrl+f', 'ctrl+d'], label: '→' },
  },
} as const satisfies KeyTable;
