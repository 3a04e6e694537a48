import type { KeyTable } from '../../common/key-table.ts';

// biome-ignore format: a table
export const SEARCH_KEYS = {
  title: 'After /search',
  bindings: {
    previousMatch: { keys: ['return', 'up'], label: 'Enter ↑', hint: 'earlier match', description: 'Earlier match' },
    nextMatch: { keys: ['down'], label: '↓', hint: 'later match', description: 'Later match' },
    endSearch: { keys: ['escape'], label: 'Esc', hint: 'done', description: 'End the search' },
  },
} as const satisfies KeyTable;
