// Notes about how the VM had to be run, as opposed to how it executes instructions.
import type { Finding } from './finding.ts';
import { describeCompilation } from './runner.ts';
import type { TestExecutor } from './test-executor.ts';

const MAX_LISTED_PATHS = 5;

const createNote = (test: string, observed: string, details: Partial<Finding> = {}): Finding => ({
  test,
  severity: 'note',
  observed,
  ...details,
});

export function listExecutionNotes(executor: TestExecutor): Finding[] {
  const { baseline, isOnTerminal } = executor.connection;
  const compilationAdvice = describeCompilation(baseline);
  const notes = [
    executor.hangsAfterHalt &&
      !executor.ignoresHalt &&
      createNote('exit', 'It stops running the program, but does not exit, so each run had to be stopped.', {
        instruction: 'halt',
        expectation: '`synacor run` exits at `halt`.',
      }),
    isOnTerminal &&
      createNote('terminal', 'It needs a terminal, so every test was run on a pseudo-terminal.'),
    executor.needsTerminalInput &&
      createNote(
        'terminal',
        'It needs a terminal to read input: `in` fails through a pipe, and works when lines are typed.',
        {
          instruction: 'in',
          likelyCause: 'It may set the terminal mode, or create a new buffered reader for each line.',
        },
      ),
    compilationAdvice && createNote('compilation', compilationAdvice),
  ];
  return notes.flatMap((note) => note || []);
}

export function listOmissionNotes(omittedPaths: readonly string[] = []): Finding[] {
  if (omittedPaths.length === 0) return [];
  const remainingCount = omittedPaths.length - MAX_LISTED_PATHS;
  const names =
    omittedPaths.slice(0, MAX_LISTED_PATHS).join(', ') +
    (remainingCount > 0 ? ` and ${remainingCount} more` : '');
  return [
    createNote('copy-limit', `The temporary copy has a size limit, and lacks all or part of ${names}.`, {
      likelyCause:
        'If the VM needs those files, run `verify` in a smaller directory, or name them in the command.',
    }),
  ];
}
