import { runTaskSync } from '../common/task.ts';
import { formatTable } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { formatAction } from '../features/solving/format-action.ts';
import { readPlayableFile } from '../game/playable.ts';
import { listKnownCodes } from '../solvers/code-check.ts';
import { computeReferenceRun } from '../solvers/whole-game.ts';
import { type GameOption, readGameArgument } from './game-argument.ts';
import { printLines } from './output.ts';

interface SolveOptions extends GameOption {
  readonly json?: boolean;
  readonly commands?: boolean;
}

/** Prints the game's codes. If any is unknown, prints the partial result and throws a `UserError` with the cause. */
export async function runSolveCommand(path: string | undefined, options: SolveOptions): Promise<void> {
  const file = await readGameArgument(path, options, readPlayableFile);
  const referenceRun = runTaskSync(computeReferenceRun(file.image));
  const { actions, failure, missingCodeNames, uncertaintyReason } = referenceRun;
  const codes = listKnownCodes(referenceRun, file.findSpecCode());
  if (options.commands) await printLines(actions.map(formatAction));
  else if (options.json)
    await printLines([JSON.stringify({ codes: codes.map(({ name, code }) => ({ name, code })) })]);
  else
    await printLines(
      formatTable([
        ...missingCodeNames.map((name) => [name, 'unknown']),
        ...codes.map(({ name, code }) => [name, code]),
      ]),
    );
  if (failure || missingCodeNames.length > 0) throw new UserError(uncertaintyReason);
}
