// Analyses an input line without playing it, for scripts.

import type { WorldState } from '../../world/world-state.ts';
import { splitFirstWord } from '../command.ts';
import { splitClause } from './clauses.ts';
import { parseDirection } from './movement-phrases.ts';
import type { ParseResult } from './parse-result.ts';
import { isGameVerb, parsePhrase } from './phrase-parser.ts';

/** Longest command that the game can accept, such as "look at the red coin". A longer unparsed line is prose. */
const MAX_COMMAND_WORDS = 5;

/** Removes a trailing `#` comment and the surrounding white space from `line`. */
export function stripComment(line: string): string {
  return line.replace(/(^|\s)#.*/, '').trim();
}

/** Converts `text` to the form that `parsePhrase` requires. */
export function normalizeSentence(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ');
}

/** Returns the game commands for the first clause of `line` in `state`, or undefined if it is not a game command. */
export function parseGameCommands(line: string, state: WorldState): readonly string[] | undefined {
  const [clause] = splitClause(normalizeSentence(stripComment(line).split(';')[0].trim()), state);
  if (clause === 'again' || clause === 'g') return [];
  return getGameCommands(
    parsePhrase(clause, { state, findPreviousRoom: () => undefined, listVisitedTitles: () => [] }),
  );
}

function getGameCommands(result: ParseResult): readonly string[] | undefined {
  if (result.kind === 'commands') return result.commands;
  // These kinds depend on the history or on an answer, so their commands are not known in advance.
  if (result.kind !== 'unknown') return [];
  const { command } = result;
  const [verb] = splitFirstWord(command);
  const isWellFormed =
    parseDirection(command) || (isGameVerb(verb) && command.split(' ').length <= MAX_COMMAND_WORDS);
  return isWellFormed ? [command] : undefined;
}
