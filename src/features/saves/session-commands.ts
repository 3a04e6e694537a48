import { type Task, waitForPromise } from '../../common/task.ts';
import type { Game } from '../../game/game.ts';
import { readPlayableFile } from '../../game/playable.ts';
import { completePath, parsePathArgument } from '../../storage/files.ts';
import { readBundledGame } from '../../storage/game-file.ts';
import { type CommandResult, resolveCommandResult } from '../command.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext, StartOptions } from '../feature-context.ts';
import { startGame } from './start.ts';

/** Starts the game, and provides `/open` and `/quit`. */
export function createSessionFeature(
  game: Game,
  context: FeatureContext,
): Feature & { start(startOptions: StartOptions): Task<void> } {
  /** Saves the game and calls `onConfirm`. If the save fails, asks the user for confirmation first. */
  function confirmIfUnsaved(action: string, onConfirm: () => CommandResult): CommandResult {
    game.autosave.flush();
    if (!game.autosave.hasUnsavedPlay) return onConfirm();
    return context.askQuestion('This game could not be saved. Discard the unsaved turns?', [
      { label: 'no', detail: 'stay in this game', onSelect: () => undefined },
      { label: 'yes', detail: action, onSelect: onConfirm },
    ]);
  }

  return {
    group: 'Saves',
    start: (startOptions) => startGame(game, context, startOptions),
    commands: [
      {
        name: 'open',
        usage: 'FILE',
        summary: 'Play another game: a .bin, an archive, a directory or a .asm',
        details: ['The current game is autosaved first. `/open --bundled` opens the bundled adventure.'],
        complete: (partialPath) => [...completePath(partialPath), '--bundled'],
        *run(argument) {
          const file =
            argument === '--bundled'
              ? readBundledGame()
              : yield* waitForPromise(readPlayableFile(parsePathArgument(argument)), 'Opening');
          return yield* resolveCommandResult(
            confirmIfUnsaved(`open ${file.name}`, function* () {
              yield* context.openGame(file, { discardsUnsavedPlay: true });
              return undefined;
            }),
          );
        },
      },
      {
        name: 'quit',
        summary: 'Quit; the next start resumes the game',
        run: () => confirmIfUnsaved('quit', () => context.quit()),
      },
    ],
  };
}
