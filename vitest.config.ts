import { defineConfig } from 'vitest/config';
import { INK_ALIASES } from './scripts/aliases.ts';

/** Test files that mock a whole module, and therefore need module isolation. */
const MODULE_MOCKING_TESTS = ['test/storage/writing.test.ts', 'test/verify/python-vms.test.ts'];

export default defineConfig({
  resolve: { alias: INK_ALIASES },
  test: {
    // Aliases apply only to modules that Vite transforms.
    server: { deps: { inline: ['ink', 'ink-text-input', 'widest-line'] } },
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 60_000,
    // The default leaves one core idle, which is half of a two-core machine.
    maxWorkers: '100%',
    projects: [
      // Reloading the whole client for each file would take a quarter of the run time.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: MODULE_MOCKING_TESTS,
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: MODULE_MOCKING_TESTS } },
    ],
  },
});
