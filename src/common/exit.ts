import { constants } from 'node:os';

/** Calls `onExit` on normal exit and on termination signals. Node skips exit handlers for an unhandled signal. */
export function registerExitHandler(onExit: () => void): void {
  process.on('exit', onExit);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
