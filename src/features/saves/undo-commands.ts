import { formatCount, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import type { HistoryEntry } from '../../game/history-entry.ts';
import { renderLocationSummary, resumeTurn } from '../../game/turns.ts';
import { createInitialEntry, RESTART_LABEL } from '../../game/undo-history.ts';
import { parseCount } from '../command.ts';
import { reloadIfEdited } from '../debugger/reload.ts';
import type { Feature } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';

export function createHistoryFeature(game: Game, context: FeatureContext): Feature {
  const { history } = game;
  return {
    group: 'Saves',
    commands: [
      {
        name: 'undo',
        usage: '[N]',
        summary: 'Undo the last step, or N of them',
        details: [
          'A step is a turn, or a command such as `/solve`, `/load` or `/poke`. Your map, notes and codes stay.',
        ],
        run(argument) {
          const undoneEntries = history.undo(parseCount(argument));
          if (undoneEntries.length === 0) throw new UserError('There is nothing to undo.');
          return renderLocationSummary(game, `Undid ${describeSteps(undoneEntries)}.`);
        },
      },
      {
        name: 'redo',
        usage: '[N]',
        summary: 'Redo what was undone',
        run(argument) {
          const redoneEntries = history.redo(parseCount(argument));
          if (redoneEntries.length === 0) throw new UserError('There is nothing to redo.');
          return renderLocationSummary(game, `Redid ${describeSteps(redoneEntries)}.`);
        },
      },
      {
        name: 'restart',
        summary: 'Restart the game, with an empty map',
        details: ['Unsaved progress is backed up to an automatic slot.'],
        *run() {
          if (yield* reloadIfEdited(game, context)) return;
          yield* history.runStep(RESTART_LABEL, resumeTurn(game), createInitialEntry(game.file.image));
          return [parseInlineMarkup('Restarted. `/undo` goes back to the game you were in.')];
        },
      },
    ],
  };
}

function describeSteps(entries: readonly HistoryEntry[]): string {
  return entries.length === 1 ? `"${entries[0].label}"` : formatCount(entries.length, 'step');
}
