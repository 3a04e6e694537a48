import fc from 'fast-check';
import { afterAll, vi } from 'vitest';

// Property tests are seeded, so that failures are reproducible. Set SEED to generate other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 2012) });

// The clipboard message depends on the terminal multiplexer, which the tests may run in.
Object.assign(process.env, { TMUX: '', STY: '', TERM: 'xterm-256color' });

// Ink adds a process exit listener for each rendered tree, and a test file may render dozens.
process.setMaxListeners(0);

// Test files share module instances, so mocks, globals and timers are restored after each file.
afterAll(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});
