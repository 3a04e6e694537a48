// Replaces a file by writing a temporary file in the same directory and renaming it over the target. The rename is
// atomic, so a full disk, crash or kill loses only the temporary file.

import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const TEMP_FILE_PATTERN = /^\.synacor-(\d+)\.tmp$/;
/** Matches paths of already open streams, even if the shell has redirected them to a regular file. */
const OPEN_STREAM_PATTERN = /^\/(dev\/(stdout|stderr|fd\/\d+)$|proc\/)/;

/** Error codes that Windows returns while a virus scanner or indexer has the file open. */
const BUSY_ERROR_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_DELAYS_MS = [5, 10, 20, 50, 100, 200, 400];

/** Preserves the existing file's mode and any symbolic link to it. A pipe or device is written directly. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const existingStats = fs.statSync(path, { throwIfNoEntry: false });
  if (existingStats && (!existingStats.isFile() || OPEN_STREAM_PATTERN.test(path))) {
    fs.appendFileSync(path, data);
    return;
  }
  // Check write access explicitly, because a rename would replace a read-only file.
  if (existingStats) fs.accessSync(path, fs.constants.W_OK);

  const target = followLinks(path);
  const tempPath = join(dirname(target), `.synacor-${process.pid}.tmp`);
  removeStaleTempFiles(dirname(target));
  try {
    fs.writeFileSync(tempPath, data, { flush: true, mode: existingStats?.mode });
    // The umask may have cleared bits of the requested mode.
    if (existingStats && fs.statSync(tempPath).mode !== existingStats.mode)
      fs.chmodSync(tempPath, existingStats.mode);
    renameWithRetry(tempPath, target);
  } catch (error) {
    removeTempFile(tempPath);
    throw error;
  }
}

/** Renames `sourcePath` to `targetPath`, retrying after each of `RETRY_DELAYS_MS` while the file is locked. */
export function renameWithRetry(sourcePath: string, targetPath: string): void {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      fs.renameSync(sourcePath, targetPath);
      return;
    } catch (error) {
      if (!BUSY_ERROR_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      sleepSync(delayMs);
    }
  }
  fs.renameSync(sourcePath, targetPath);
}

/** Unlike `realpath`, also resolves a dangling symbolic link. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

/**
 * Removes temporary files left by processes that were killed while writing. Group 1 of `namePattern` captures the PID.
 */
export function removeStaleTempFiles(directory: string, namePattern: RegExp = TEMP_FILE_PATTERN): void {
  for (const name of fs.readdirSync(directory)) {
    const ownerPid = namePattern.exec(name)?.[1];
    if (ownerPid && !isProcessRunning(Number(ownerPid))) removeTempFile(join(directory, name));
  }
}

function isProcessRunning(pid: number): boolean {
  try {
    // Signal 0 is not delivered; it only tests whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function removeTempFile(tempPath: string): void {
  try {
    fs.unlinkSync(tempPath);
  } catch {
    // Ignored: a leftover temporary file is harmless, and this error must not mask the result of the write.
  }
}

export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
