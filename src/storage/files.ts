import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../common/user-error.ts';
import { sleepSync, writeAtomically } from './atomic.ts';

/** A file I/O or format error whose message is shown to the user. */
export class FileError extends UserError {}

/** File descriptor of standard input, accepted instead of a path by the read functions. */
export const STANDARD_INPUT = 0;

export const MEGABYTE = 2 ** 20;
const MAX_TEXT_BYTES = 16 * MEGABYTE;
const READ_RETRY_MS = 5;
const READ_CHUNK_BYTES = 256 * 1024;

/** Runs `operation`, and converts a system error to a `FileError` that names `verb` and `name`. */
export function wrapFileErrors<Result>(verb: string, name: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw toFileError(verb, name, error);
  }
}

/** Converts a system error to a `FileError`. Returns any other `error` unchanged. */
export function toFileError(verb: string, name: string, error: unknown): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  const cause = code === 'EISDIR' ? 'it is a directory' : (getSystemErrorMap().get(errno)?.[1] ?? code);
  return new FileError(`Can't ${verb} ${name}: ${cause}.`);
}

/** Reads at most `maxBytes`, in chunks, because a pipe or device has no size to check in advance. */
export function readBytes(source: string | typeof STANDARD_INPUT, maxBytes: number): Buffer {
  const name = source === STANDARD_INPUT ? 'standard input' : source;
  return wrapFileErrors('read', name, () => {
    const descriptor = source === STANDARD_INPUT ? source : fs.openSync(source, 'r');
    try {
      const chunks: Buffer[] = [];
      for (let size = 0; size <= maxBytes; ) {
        const chunk = Buffer.allocUnsafe(READ_CHUNK_BYTES);
        const length = readChunk(descriptor, chunk);
        if (length === 0) return Buffer.concat(chunks);
        chunks.push(length < READ_CHUNK_BYTES ? Buffer.from(chunk.subarray(0, length)) : chunk);
        size += length;
      }
      throw new FileError(`${name} is too large: the limit is ${maxBytes / MEGABYTE} MB.`);
    } finally {
      if (descriptor !== STANDARD_INPUT) fs.closeSync(descriptor);
    }
  });
}

/** Blocks until data or the end of input arrives, even if the parent process made `descriptor` non-blocking. */
function readChunk(descriptor: number, chunk: Buffer): number {
  for (;;) {
    try {
      return fs.readSync(descriptor, chunk);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      sleepSync(READ_RETRY_MS);
    }
  }
}

/** Reads the first `byteCount` bytes of the file at `path`. Returns an empty buffer on any error. */
export function tryReadPrefix(path: string, byteCount: number): Buffer {
  const prefix = Buffer.alloc(byteCount);
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, 'r');
    return prefix.subarray(0, fs.readSync(descriptor, prefix));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Decodes UTF-8, or UTF-16 if `bytes` starts with its byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

export function readText(source: string | typeof STANDARD_INPUT): string {
  return decodeText(readBytes(source, MAX_TEXT_BYTES));
}

/** Writes atomically: the file has either its old content or `data`, even after a failure. */
export function writeFile(path: string, data: string | Uint8Array): void {
  wrapFileErrors('write', path, () => writeAtomically(path, data));
}

export function createDirectory(path: string): void {
  wrapFileErrors('write to', path, () => fs.mkdirSync(path, { recursive: true }));
}

/** Opens `path` for incremental writes. The descriptor stays open until the process exits. */
export function createWriter(path: string): (data: Uint8Array) => void {
  const descriptor = wrapFileErrors('write', path, () => fs.openSync(path, 'w'));
  return (data) => wrapFileErrors('write', path, () => fs.writeFileSync(descriptor, data));
}

export function isExistingPath(path: string): boolean {
  return fs.existsSync(path);
}

export function isDirectory(path: string): boolean {
  return tryStat(path)?.isDirectory() ?? false;
}

/** Follows symbolic links. Returns undefined on any error. */
export function tryStat(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path);
  } catch {
    return undefined;
  }
}

/** Returns a token that differs after every write. Includes the inode and size, because `mtimeMs` can repeat. */
export function getFileFingerprint({ mtimeMs, ino, size }: fs.Stats): string {
  return `${mtimeMs} ${ino} ${size}`;
}

/** Lists the entry names of `directory`. Returns an empty array on any error. */
export function listDirectoryNames(directory: string): string[] {
  try {
    return fs.readdirSync(directory);
  } catch {
    return [];
  }
}

/**
 * Parses a path typed or dragged into the prompt. Removes the shell quoting and escapes that a terminal adds to a
 * dragged path, and expands `~`.
 */
export function parsePathArgument(text: string): string {
  const unquotedPath = /^(["'])(.*)\1$/.exec(text)?.[2].replaceAll("'\\''", "'");
  const path = unquotedPath ?? (sep === '\\' ? text : text.replace(/\\(\W)/g, '$1'));
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

/** Lists the paths that start with `partialPath`. */
export function completePath(partialPath: string): string[] {
  const directory = partialPath.slice(
    0,
    Math.max(partialPath.lastIndexOf('/'), partialPath.lastIndexOf(sep)) + 1,
  );
  const namePrefix = parsePathArgument(partialPath.slice(directory.length));
  return listDirectoryNames(resolve(parsePathArgument(directory)))
    .filter((name) => name.startsWith(namePrefix) && (namePrefix !== '' || !name.startsWith('.')))
    .map((name) => directory + name + (isDirectory(parsePathArgument(directory + name)) ? '/' : ''));
}

/** Whether paths `a` and `b` have the same device and inode. */
export function isSameFile(a: string, b: string): boolean {
  if (!isExistingPath(a) || !isExistingPath(b)) return false;
  // Inode numbers on Windows exceed the precision of a double.
  const [statsA, statsB] = [fs.statSync(a, { bigint: true }), fs.statSync(b, { bigint: true })];
  return statsA.dev === statsB.dev && statsA.ino === statsB.ino;
}
