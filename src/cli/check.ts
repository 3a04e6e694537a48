import { runTaskSync } from '../common/task.ts';
import { formatTable } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { readPlayableFile } from '../game/playable.ts';
import { type CodeCheckResult, checkCodeOrHash, formatVerdict } from '../solvers/code-check.ts';
import { computeReferenceRun } from '../solvers/whole-game.ts';
import { extractCodes } from './extract-codes.ts';
import { type GameOption, readGameArgument } from './game-argument.ts';
import { printLines } from './output.ts';

const MISSING_SPEC_MESSAGE =
  'The eighth code is in arch-spec. To have it checked, put that file beside the binary.';

export async function runCheckCommand(
  firstArgument: string | undefined,
  otherArguments: string[],
  options: GameOption,
): Promise<void> {
  // With --bundled there is no file, so the first argument is a code.
  const [path, codeArguments] =
    options.bundled && firstArgument
      ? [undefined, [firstArgument, ...otherArguments]]
      : [firstArgument, otherArguments];
  const file = await readGameArgument(path, options, readPlayableFile);
  const referenceRun = runTaskSync(computeReferenceRun(file.image));
  const specCode = file.findSpecCode();
  const checkArgument = (code: string): CodeCheckResult => checkCodeOrHash(code, referenceRun, specCode);

  const codes = codeArguments.flatMap((argument) =>
    extractCodes(argument, (word) => !isUnmatched(checkArgument(word))),
  );
  if (codes.length === 0)
    throw new UserError('Give one or more codes to check, or a file that contains them.');
  const verdicts = codes.map(checkArgument);
  await printLines(
    formatTable(
      codes.map((code, index) => [code, formatVerdict(code, verdicts[index], specCode !== undefined)]),
    ),
  );

  if (verdicts.some(({ kind }) => kind === 'unknown')) throw new UserError(referenceRun.uncertaintyReason);
  if (!specCode && !options.bundled && verdicts.some(isUnmatched)) await printLines([MISSING_SPEC_MESSAGE]);
  if (verdicts.some(({ kind }) => kind !== 'right')) process.exitCode = 1;
}

/** Whether `verdict` is neither an exact match nor a near match of a known code. */
function isUnmatched(verdict: CodeCheckResult): boolean {
  return verdict.kind === 'unknown' || (verdict.kind === 'wrong' && !verdict.likelyCause);
}
