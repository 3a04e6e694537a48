import { fileURLToPath } from 'node:url';

const resolveModule = (name: string): string =>
  fileURLToPath(new URL(`../src/tui/terminal/${name}`, import.meta.url));

/** Replacements for Ink's dependencies. The build and the tests both apply them, so both render the same frames. */
export const INK_ALIASES = {
  'string-width': resolveModule('ink-width.ts'),
  '@alcalzone/ansi-tokenize': resolveModule('ink-cells.ts'),
};
