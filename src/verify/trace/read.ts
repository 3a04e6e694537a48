import { createReadStream } from 'node:fs';
import { UserError } from '../../common/user-error.ts';
import { toFileError } from '../../storage/files.ts';
import { readLines } from '../../storage/text-stream.ts';

/** Yields batches of lines from the file at `path`, or from standard input if `path` is `-`. */
export async function* readTrace(path: string): AsyncGenerator<string[]> {
  const lineTooLongError = new UserError(`${path} is not a trace: it has megabytes with no line break.`);
  try {
    yield* readLines(path === '-' ? process.stdin : createReadStream(path), lineTooLongError);
  } catch (error) {
    throw toFileError('read', path, error);
  }
}
