// Solving is the common case and has a start-up time target, so the other options import their modules lazily.
import { type Line, toPlainText } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { countDigits, type Program } from '../features/monad/core/program.ts';
import { hasBothExtremes, type Solution, solveProgram } from '../features/monad/core/solver/solve.ts';
import { assertExtremesKnown, IncrementalAnswer } from '../features/monad/describe/answer.ts';
import { readProgram } from '../features/monad/loading/program-file.ts';
import { STANDARD_INPUT } from '../storage/files.ts';
import type { AnalysisOptions } from './monad-analysis.ts';
import { printLines } from './output.ts';
import type { PlayOptions } from './play.ts';
import { runWithProgress } from './progress-bar.ts';

interface MonadOptions extends AnalysisOptions {
  readonly open?: boolean;
  /** False with `--no-count`, and otherwise true. */
  readonly count?: boolean;
}

/** The only options that may be combined, as sorted, space-separated names. */
const COMPATIBLE_OPTION_PAIRS = ['explain trace', 'json no-count', 'json run', 'hint run'];

export async function runMonadCommand(
  path: string | undefined,
  { count: shouldCount = true, ...options }: MonadOptions,
  playOptions: PlayOptions,
): Promise<void> {
  const optionNames = [...Object.keys(options), ...(shouldCount ? [] : ['no-count'])].sort();
  if (optionNames.length > 1 && !COMPATIBLE_OPTION_PAIRS.includes(optionNames.join(' '))) {
    throw new UserError(`${optionNames.map((name) => `--${name}`).join(' and ')} can't be used together.`);
  }
  if (options.open || (path === undefined && optionNames.length === 0)) return openTab(path, playOptions);
  if (path === undefined)
    throw new UserError(`--${optionNames[0]} needs a file: give the program, or - for standard input.`);

  const { program, warnings } = readProgram(path === '-' ? STANDARD_INPUT : path);
  for (const warning of warnings) console.error(`synacor: warning: ${warning}`);
  if (Object.keys(options).some((name) => name !== 'json'))
    return (await import('./monad-analysis.ts')).runAnalysis(program, options);

  const solution = await (options.json ? printJsonAnswer : printTextAnswer)(program, shouldCount);
  assertExtremesKnown(solution);
}

/** Prints each extreme as soon as it is known, and then the count. */
async function printTextAnswer(program: Program, shouldCount: boolean): Promise<Solution> {
  const answer = new IncrementalAnswer(shouldCount);
  const pendingLines: Line[] = [];
  const solution = await runWithProgress(
    solveProgram(program, {
      shouldCount,
      onExtremes: (extremes) => pendingLines.push(...answer.renderExtremes(extremes)),
    }),
    () =>
      pendingLines
        .splice(0)
        .map((line) => `${toPlainText(line)}\n`)
        .join(''),
  );
  if (solution.kind !== 'unknown') await printLines(answer.renderRemainder(solution));
  return solution;
}

async function printJsonAnswer(program: Program, shouldCount: boolean): Promise<Solution> {
  const solution = await runWithProgress(solveProgram(program, { shouldCount }));
  if (solution.kind === 'unknown') return solution;
  const { largest = null, smallest = null } = solution.kind === 'none' ? {} : solution;
  const count =
    solution.kind === 'none'
      ? '0'
      : solution.kind === 'solved' && shouldCount
        ? String(solution.count)
        : null;
  const reason =
    solution.kind === 'partial' && (shouldCount || !hasBothExtremes(solution)) ? solution.reason : undefined;
  await printLines([JSON.stringify({ digits: countDigits(program), largest, smallest, count, reason })]);
  return solution;
}

async function openTab(path: string | undefined, options: PlayOptions): Promise<void> {
  if (path === '-') throw new UserError('--open needs a file, because the keyboard is on standard input.');
  // Read the file first, so that a parse error is reported before the full-screen UI starts.
  const programFile = path === undefined ? undefined : { path, program: readProgram(path) };
  const { runPlayCommand } = await import('./play.ts');
  return runPlayCommand(undefined, options, ({ features }) => features.monad.tab.show(programFile));
}
