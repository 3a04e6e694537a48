import type { KeyTable } from '../../common/key-table.ts';

// biome-ignore format: a table
export const MAP_KEYS = {
  title: 'In /map',
  bindings: {
    close: { keys: ['escape'], label: 'Esc', hint: 'close', description: 'Close the map' },
    pan: {
      keys: { up: 'north', down: 'south', left: 'west', right: 'east', wheelup: 'north', wheeldown: 'south' },
      label: '←↑↓→', hint: 'pan', description: 'Select another room',
    },
    zoom: { keys: { '+': 1, '=': 1, '-': -1 }, label: '+ -', hint: 'zoom', description: 'Zoom' },
    walk: { keys: ['return'], label: 'Enter', hint: 'walk there', description: 'Walk to the selected room' },
    recenter: { keys: ['home'], label: 'Home', hint: 'back to you', description: 'Select your room' },
  },
} as const satisfies KeyTable;
