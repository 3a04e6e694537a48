/**
 * Formats an error that is not a `UserError`, and is therefore a bug. With SYNACOR_DEBUG=1 the result includes the
 * stack trace, which the launcher maps to source files.
 */
export function describeInternalError(error: unknown): string[] {
  const summary = `Internal error in synacor: ${error}`;
  if (process.env.SYNACOR_DEBUG !== '1')
    return [summary, 'To report it, set SYNACOR_DEBUG=1, repeat the command, and copy the output.'];
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  return [summary, ...stack.split('\n').filter((frame) => /^\s+at /.test(frame))];
}
