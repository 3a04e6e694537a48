// Keys that work in every tab.
import type { KeyTable } from '../common/key-table.ts';

// biome-ignore format: a table
export const PROMPT_KEYS = {
  title: 'Prompt',
  bindings: {
    complete: { keys: { tab: 1, 'shift+tab': -1 }, label: 'Tab', hint: 'complete', description: 'Complete, or offer a suggestion' },
    // Readline recalls history lines unless the command menu is open.
    move: { keys: { up: -1, down: 1 }, label: '↑↓', description: 'Recall a line' },
    searchHistory: { keys: ['ctrl+r'], label: 'Ctrl-R', hint: 'history', description: 'Search the lines typed before' },
    clear: { keys: ['escape'], label: 'Esc', description: 'Clear the line, or stop a task' },
  },
} as const satisfies KeyTable;

// biome-ignore format: a table
export const TRANSCRIPT_KEYS = {
  title: 'Transcript',
  bindings: {
    scroll: { keys: { pageup: -1, pagedown: 1 }, label: 'PgUp PgDn', hint: 'scroll', description: 'Scroll, as the wheel does', isActiveWhileTyping: true },
    nextPage: { keys: ['return'], label: 'Enter' },
  },
} as const satisfies KeyTable;

// biome-ignore format: a table
export const APP_KEYS = {
  title: 'Application',
  bindings: {
    showTab: { keys: { f1: 0, f2: 1, f3: 2, f4: 3, f5: 4, f6: 5 }, label: 'F1 F2 F3', hint: 'tabs', description: 'Change tab', isActiveWhileTyping: true },
    interrupt: { keys: ['escape'], label: 'Esc', isActiveWhileTyping: true },
    quit: { keys: ['ctrl+c'], label: 'Ctrl-C', hint: 'quit', description: 'Quit', isActiveWhileTyping: true },
    endInput: { keys: ['ctrl+d'], label: 'Ctrl-D' },
    suspend: { keys: ['ctrl+z'], label: 'Ctrl-Z', isActiveWhileTyping: true },
    redraw: { keys: ['ctrl+l'], label: 'Ctrl-L', isActiveWhileTyping: true },
  },
} as const satisfies KeyTable;
