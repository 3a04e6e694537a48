import type { KeyTable } from '../../common/key-table.ts';

// biome-ignore format: a table
export const DEBUGGER_KEYS = {
  title: 'Debugger',
  bindings: {
    move: { keys: { up: -1, down: 1, 'shift+up': -8, 'shift+down': 8 }, label: '↑↓', hint: 'move', description: 'Select a row; with Shift, by 8' },
    follow: { keys: ['right'], label: '→←', hint: 'follow', description: 'Follow an address, and return' },
    navigateBack: { keys: ['left'], label: '←' },
    toggleBreakpoint: { keys: ['space'], label: 'Space', hint: 'break', description: 'Toggle a breakpoint' },
    toggleDecompiledCode: { keys: ['tab'], label: 'Tab', hint: 'decompile', description: 'Switch between assembly and decompiled code' },
    runToSelection: { keys: ['return'], label: 'Enter', hint: 'run to here', description: 'Run to the selected row, or repeat the last step' },
    scrollMemory: { keys: { '[': -1, ']': 1 }, label: '[ ]', hint: 'scroll', description: 'Scroll the Memory pane' },
  },
} as const satisfies KeyTable;

/** Each action is the name of the command that the key runs. */
// biome-ignore format: a table
export const STEP_KEYS = {
  title: 'Stopped in a turn',
  bindings: {
    step: { keys: ['s'], label: 's', hint: 'step', description: '/step' },
    next: { keys: ['n'], label: 'n', hint: 'next', description: '/next' },
    finish: { keys: ['f'], label: 'f', hint: 'finish', description: '/finish' },
    continue: { keys: ['c'], label: 'c', hint: 'continue', description: '/continue' },
    back: { keys: ['b'], label: 'b', hint: 'back', description: '/back' },
    reverse: { keys: ['R'], label: 'R', hint: 'reverse', description: '/reverse' },
  },
} as const satisfies KeyTable;
