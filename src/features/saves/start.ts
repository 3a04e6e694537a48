// Runs a program to its first prompt, or resumes its autosave.

import type { Task } from '../../common/task.ts';
import { type Line, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { migrateDebugMetadata } from '../../game/annotated-source.ts';
import type { Game } from '../../game/game.ts';
import { TurnLimitError } from '../../game/running.ts';
import { createErrorEntry } from '../../game/transcript.ts';
import { createRoomEntry, renderLocationSummary, resumeTurn, TRUNCATED_FILE_HINT } from '../../game/turns.ts';
import { createInitialEntry } from '../../game/undo-history.ts';
import type { Slot } from '../../storage/slots.ts';
import type { FeatureContext, StartOptions } from '../feature-context.ts';

/** Resumes the game's autosave if one exists and `startOptions.isNew` is not set. Otherwise starts the program. */
export function* startGame(
  game: Game,
  { settings, frontEnd }: FeatureContext,
  startOptions: StartOptions,
): Task<void> {
  const { file } = game;
  if (frontEnd.isInteractive && settings.values.lastGame !== (file.path ?? ''))
    settings.queueUpdate('lastGame', () => file.path ?? '');

  const removedLocations = migrateDebugMetadata(game, startOptions.previousSource);
  const resumeResult = game.options.isAutosaveEnabled
    ? game.autosave.open(startOptions.isNew ?? false)
    : undefined;
  for (const location of removedLocations)
    game.printLines([
      parseInlineMarkup(`Removed the annotations at ${location}, which is no longer in the source.`),
    ]);
  if (resumeResult?.kind === 'resumed') {
    // Emitted for line mode, but not added to the restored transcript, which already describes the room.
    const roomEntry = createRoomEntry(game);
    if (roomEntry) game.emit('entry', roomEntry);
    game.printLines([
      ...renderLocationSummary(game, 'Resumed where you left off.'),
      ...renderFurtherAutosaveNotice(resumeResult.furtherSlot),
    ]);
    return;
  }

  try {
    if (startOptions.isStopped) game.emit('pause', { kind: 'start' });
    else yield* resumeTurn(game);
  } catch (error) {
    if (!(error instanceof TurnLimitError)) throw error;
    game.history.reset([{ ...createInitialEntry(file.image), playerRecord: game.history.playerRecord }]);
    throw new UserError(`${error.message} \`synacor run\` allows more. ${TRUNCATED_FILE_HINT}`);
  } finally {
    if (!file.path)
      game.printLines([
        parseInlineMarkup('This is the bundled game. `/open FILE` plays your own challenge.bin.'),
      ]);
    if (resumeResult?.kind === 'unreadable') game.appendEntry(createErrorEntry(resumeResult.message));
  }
}

function renderFurtherAutosaveNotice(slot?: Slot): Line[] {
  if (slot?.file.kind !== 'valid') return [];
  const { room, turn } = slot.file.summary;
  return [
    parseInlineMarkup(
      `Another autosave got further, to ${room && `${room}, `}turn ${turn}: \`/load ${slot.name}\`.`,
    ),
  ];
}
