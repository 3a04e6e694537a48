import { InterruptedError, type Task } from '../../common/task.ts';
import { parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { listBranchCommands } from '../../game/history-entry.ts';
import type { Machine } from '../../vm/machine.ts';
import { listChangedAddresses } from '../../vm/snapshot.ts';
import type { Exporter } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { parseScriptLines } from '../scripts/lines.ts';

/**
 * Exports the played commands as a script. A dry-run client replays it first, and any divergence is reported as a
 * warning.
 */
export function createCommandsExport(game: Game, context: FeatureContext): Exporter {
  return {
    name: 'commands',
    *generate() {
      const text = listBranchCommands(game.history.entries).reduce(
        (script, command) => `${script}${command}\n`,
        '',
      );
      const replayError = yield* findReplayError(game, context, text);
      return {
        text,
        notices: replayError
          ? [parseInlineMarkup(`The script won't replay to the current state. ${replayError}`)]
          : [],
      };
    },
  };
}

function* findReplayError(
  { history }: Game,
  context: FeatureContext,
  text: string,
): Task<string | undefined> {
  const lines = parseScriptLines(text, history.worldState !== undefined);
  let lineNumber = 0;
  try {
    const dryRunClient = yield* context.createDryRunClient();
    for (const [index, line] of lines.entries()) {
      yield { label: 'Checking that it replays', fraction: index / lines.length };
      lineNumber = line.lineNumber;
      yield* dryRunClient.executeLine(line.command);
    }
    if (isSameState(dryRunClient.game.history.machine, history.machine)) return undefined;
    const isOtherVersion = !history.playerRecord.hasSameProgram(dryRunClient.game.history.playerRecord);
    return isOtherVersion ? 'This save is from another version of the game.' : REPLAY_LIMITATIONS;
  } catch (error) {
    // Rethrow without the message: it describes an undo in the dry-run client, not in the player's game.
    if (error instanceof InterruptedError) throw new InterruptedError();
    if (error instanceof UserError) return `Replay fails at line ${lineNumber}. ${REPLAY_LIMITATIONS}`;
    throw error;
  }
}

const REPLAY_LIMITATIONS =
  'A script plays whole turns and skips blank lines, so it omits changes made in the middle of a turn.';

function isSameState(a: Machine, b: Machine): boolean {
  return (
    a.pc === b.pc &&
    listChangedAddresses(a.memory, b.memory, 1).length === 0 &&
    a.stack.getView().join() === b.stack.getView().join()
  );
}
