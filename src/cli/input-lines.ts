import { isUtf8 } from 'node:buffer';
import { UserError } from '../common/user-error.ts';
import { readLines } from '../storage/text-stream.ts';

/**
 * Yields the lines of standard input. Readline is not used, because some Node versions drop the last line of a long
 * input (nodejs/node#60507).
 */
export async function* readInputLines(): AsyncGenerator<string> {
  const lineTooLongError = new UserError(
    'The input has megabytes with no line break, so it is not a list of commands.',
  );
  let lineNumber = 0;
  let hasWarned = false;
  for await (const lines of readLines(process.stdin, lineTooLongError)) {
    for (const line of lines) {
      const bytes = Buffer.from(line, 'latin1');
      lineNumber++;
      // UTF-16 without a byte-order mark is valid UTF-8 in which every other byte is zero.
      if (!hasWarned && (!isUtf8(bytes) || bytes.includes(0))) {
        hasWarned = true;
        console.error(
          `synacor: line ${lineNumber} of the input is not UTF-8, so it may be misread. Save it as UTF-8.`,
        );
      }
      yield bytes.toString();
    }
  }
}
