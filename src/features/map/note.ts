import { createLine, createSpan, formatCount, formatTable, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import type { Command, CommandOutput } from '../command.ts';
import { getMapWorldState, requireMapModel } from './current-model.ts';

const MAX_NOTE_LENGTH = 500;

export function createNoteCommand(game: Game): Command {
  return {
    name: 'note',
    usage: '[TEXT]',
    summary: 'Pin a note to this room on the map',
    details: [
      '`/go` finds a room by its notes. `/note` alone lists them all, and `/note clear` removes those on this room. Undo leaves notes alone.',
    ],
    isVerbatim: true,
    run(text) {
      if (text === '') return listNotes(game);
      if (text.length > MAX_NOTE_LENGTH)
        throw new UserError(`A note can have ${formatCount(MAX_NOTE_LENGTH, 'character')} at most.`);
      const currentNode = requireMapModel(game).focus;
      const state = getMapWorldState(game);
      if (!currentNode || !state) throw new UserError('The current room is not on the map.');

      if (text.toLowerCase() === 'clear') {
        game.annotations.clearNotes(state.roomAddress);
        return [
          createLine(`Removed ${formatCount(currentNode.notes.length, 'note')} from ${currentNode.name}.`),
        ];
      }
      game.history.playerRecord.roomGraph.addNote(state, text);
      return [createLine(`Noted on ${currentNode.name}.`)];
    },
  };
}

function listNotes(game: Game): CommandOutput {
  const rows = requireMapModel(game).nodes.flatMap(({ name, notes }) =>
    notes.map((note) => [createSpan('title', name), note]),
  );
  return rows.length > 0
    ? formatTable(rows)
    : [parseInlineMarkup('There are no notes yet. `/note TEXT` pins one to this room.')];
}
