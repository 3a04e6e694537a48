// Mutual exclusion between processes that write to one directory.
//
// A process creates an empty lock file named after its PID, then lists the directory. It holds the lock if there is no
// other lock file; otherwise it removes its own and retries after a random delay. No two processes share a file name,
// so removing the file of a crashed holder cannot race with another process's acquisition.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeStaleTempFiles, removeTempFile, sleepSync } from './atomic.ts';
import { createDirectory, getFileFingerprint, tryStat, wrapFileErrors } from './files.ts';

const LOCK_FILE_PATTERN = /^\.synacor-(\d+)\.lock$/;
const MAX_RETRY_DELAY_MS = 4;
/** A lock is held for milliseconds. One that outlasts this timeout belongs to a crashed process whose PID was reused. */
const STALE_LOCK_TIMEOUT_MS = 2000;

const lockedDirectories = new Set<string>();

/** Creates `directory` if necessary, and runs `operation` while holding its lock. The lock is reentrant. */
export function runWithLock<Result>(directory: string, operation: () => Result): Result {
  if (lockedDirectories.has(directory)) return operation();
  const lockPath = join(directory, `.synacor-${process.pid}.lock`);
  createDirectory(directory);
  try {
    wrapFileErrors('write to', directory, () => acquireLock(directory, lockPath));
    lockedDirectories.add(directory);
    return operation();
  } finally {
    lockedDirectories.delete(directory);
    removeTempFile(lockPath);
  }
}

function acquireLock(directory: string, lockPath: string): void {
  /** Monotonic time at which each lock file was first seen, by fingerprint. */
  const firstSeenTimes = new Map<string, number>();
  for (;;) {
    writeFileSync(lockPath, '');
    const otherLockPaths = readdirSync(directory)
      .filter((name) => LOCK_FILE_PATTERN.test(name))
      .map((name) => join(directory, name))
      .filter((path) => path !== lockPath);
    if (otherLockPaths.length === 0) return;

    removeTempFile(lockPath);
    removeStaleTempFiles(directory, LOCK_FILE_PATTERN);
    for (const path of otherLockPaths) {
      const stats = tryStat(path);
      if (!stats) continue;
      const fingerprint = getFileFingerprint(stats);
      const firstSeenTime = firstSeenTimes.get(fingerprint) ?? performance.now();
      firstSeenTimes.set(fingerprint, firstSeenTime);
      if (performance.now() - firstSeenTime > STALE_LOCK_TIMEOUT_MS) rmSync(path, { force: true });
    }
    sleepSync(Math.random() * MAX_RETRY_DELAY_MS);
  }
}
