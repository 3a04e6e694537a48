import { once } from 'node:events';
import { supportsUnicode, toAscii } from '../common/ascii.ts';
import { escapeControlCharacters } from '../common/escape.ts';
import { describeInternalError } from '../common/internal-error.ts';
import { type Line, toPlainText } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';

const MAX_REPORT_WIDTH = 100;

/** The width to which a report is wrapped. Redirected output is not wrapped, so that each sentence can be searched. */
export function getReportWidth(): number {
  return process.stdout.isTTY ? Math.min(process.stdout.columns || 80, MAX_REPORT_WIDTH) : Infinity;
}

/** Writes `data` unmodified to standard output, and waits for it to drain under backpressure. */
export async function writeStdout(data: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(data)) await once(process.stdout, 'drain');
}

/** Writes `lines` as unstyled text, with control characters escaped. */
export function printLines(lines: readonly (Line | string)[]): Promise<void> {
  const text = lines
    .map((line) => `${escapeControlCharacters(typeof line === 'string' ? line : toPlainText(line))}\n`)
    .join('');
  return writeStdout(supportsUnicode() ? text : toAscii(text));
}

/** Prints `error` and exits with status 1. EPIPE, as caused by `head`, exits with status 0. */
export function exitWithError(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit(0);
  // Printed in an exit handler, so that it appears after the terminal has been restored.
  process.on('exit', () => console.error(escapeControlCharacters(`synacor: ${formatError(error)}`)));
  process.stdout.write('', () => process.exit(1));
}

function formatError(error: unknown): string {
  if (error instanceof UserError) return error.message.replaceAll('`', '');
  // A system error, such as ENOSPC on standard output, is not an internal error.
  return error instanceof Error && 'errno' in error ? error.message : describeInternalError(error).join('\n');
}
