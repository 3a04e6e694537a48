import type { KeyTable } from '../../common/key-table.ts';

// biome-ignore format: a table
export const DIAL_KEYS = {
  title: 'Dials',
  bindings: {
    pick: { keys: { left: -1, right: 1, 'shift+left': -10, 'shift+right': 10 }, label: '←→', hint: 'pick', description: 'Pick a dial; with Shift, by 10' },
    pickEnd: { keys: { home: 0, end: -1 }, label: 'Home End', description: 'Pick the first or last dial' },
    rotate: { keys: { up: 1, down: -1, wheelup: 1, wheeldown: -1 }, label: '↑↓ 1-9', hint: 'turn', description: 'Turn the dial' },
    typeDigit: { keys: { 0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9 }, label: '1-9' },
  },
} as const satisfies KeyTable;

// biome-ignore format: a table
export const ARCADE_KEYS = {
  title: 'Arcade',
  bindings: {
    pull: { keys: ['return'], label: 'Enter', hint: 'pull', description: 'Pull, or go to the next lock' },
    buyHint: { keys: ['?'], label: '?', hint: 'hint', description: 'Buy a hint' },
    callFake: { keys: ['!'], label: '!', description: 'Call the lock a fake at this dial' },
    previousDial: { keys: ['backspace'], label: 'Backspace' },
    pause: { keys: ['escape'], label: 'Esc', hint: 'pause', description: 'Pause a rush' },
    start: { keys: ['space'], label: 'Space', hint: 'play again', description: 'Start the clock, or play again' },
  },
} as const satisfies KeyTable;

// biome-ignore format: a table
export const WORKBENCH_KEYS = {
  title: 'Workbench',
  bindings: {
    check: { keys: ['return'], label: 'Enter', hint: 'check', description: 'Check the number' },
    showHint: { keys: ['?'], label: '?', hint: 'hint', description: 'Show a hint' },
    step: { keys: { space: 1, backspace: -1 }, label: 'Space', hint: 'step', description: 'Step; Backspace steps back' },
  },
} as const satisfies KeyTable;

// biome-ignore format: a table
export const OUTPUT_KEYS = {
  title: 'Output',
  bindings: {
    open: { keys: ['pageup'], label: 'PgUp', isActiveWhileTyping: true },
    close: { keys: ['escape', 'return'], label: 'Esc', hint: 'back to the dials' },
  },
} as const satisfies KeyTable;
