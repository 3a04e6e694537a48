// Parses movement phrases into exit names.

import type { WorldState } from '../../world/world-state.ts';
import { containsWords, getVerbTargets, matchNamesBySubstring, stripArticle, stripPlural } from './names.ts';
import {
  createChoiceResult,
  createCommandResult,
  createMessageResult,
  type ParseContext,
  type ParseResult,
} from './parse-result.ts';
import { getVisibleDescription } from './probes.ts';

const DIRECTIONS = ['north', 'south', 'east', 'west', 'up', 'down'];
const COUNTED_MOVE_PATTERN = new RegExp(`(?:([1-9]\\d*) ?[x*]? ?)?(${DIRECTIONS.join('|')}|[nsewud]) ?`, 'g');
const MAX_REPEATED_MOVES = 50;

const VERTICAL_EXIT_PATTERN = /\b(up|down|ladder|stairs|steps|rope)\b/i;
const OUTWARD_EXIT_PATTERN = /\b(out|outside|leave|exit)\b/i;
/** Exit names that do not lead into anything, and so do not match "enter". */
const NON_INWARD_EXITS = [...DIRECTIONS, 'back', 'continue', 'out', 'outside', 'leave', 'exit'];

/** Returns the direction whose name or first letter is `word`. */
export function parseDirection(word: string): string | undefined {
  return DIRECTIONS.find((name) => word === name || word === name[0]);
}

/** Finds the exit whose name equals `text`, or the direction that `text` abbreviates. */
export function findExitByName(text: string, state: WorldState): string | undefined {
  const exits = getVerbTargets('go', state);
  return [text, parseDirection(text)].flatMap((query) =>
    exits.filter((name) => name.toLowerCase() === query),
  )[0];
}

export function parseExitName(text: string, { state }: ParseContext): ParseResult | undefined {
  const exit = findExitByName(text, state);
  return exit === undefined ? undefined : createCommandResult(exit);
}

/**
 * Parses directions with repeat counts: "2n", "3 east", "north x3" and "2n3e". The sequence ends at the first move that
 * has no exit, which is still sent so that the game rejects it.
 */
export function parseRepeatedMoves(text: string, { state }: ParseContext): ParseResult | undefined {
  const movesText = text.replace(/^([a-z]+) ?[x*] ?(\d+)$/, '$2$1');
  const moves = [...movesText.matchAll(COUNTED_MOVE_PATTERN)];
  if (moves.map(([move]) => move).join('') !== movesText) return undefined;

  const commands: string[] = [];
  let currentState = state;
  for (const [, count = '1', word] of moves) {
    const direction = parseDirection(word) ?? word;
    for (let index = 0; index < Number(count); index++) {
      commands.push(direction);
      if (!currentState.findExitByCommand(direction)) return { kind: 'commands', commands };
      if (commands.length > MAX_REPEATED_MOVES)
        return createMessageResult(`One command can make at most ${MAX_REPEATED_MOVES} moves.`);
      currentState = currentState.simulateCommand(direction).state;
    }
  }
  return { kind: 'commands', commands };
}

export function formatExitList(state: WorldState): string {
  const names = getVerbTargets('go', state).map((name) => `\`${name}\``);
  const lastName = names.pop();
  if (names.length > 0) return `The exits are ${names.join(', ')} and ${lastName}.`;
  return lastName ? `The only exit is ${lastName}.` : 'There are no exits.';
}

/** Parses the `words` after a movement verb, as in "climb down the ladder" or "open the door". */
export function parseMovementTarget(words: string, { state }: ParseContext): ParseResult | undefined {
  const noun = stripArticle(
    words.replace(/^(in|into|inside|through|across|over|along|on|onto|out of|up|down) /, ''),
  );
  const exits = getVerbTargets('go', state);
  const strategies = [
    () => exits.filter((name) => name.toLowerCase() === noun),
    () => exits.filter((name) => containsWords(words, name)),
    () => (parseDirection(noun) ? [] : matchNamesBySubstring(noun, exits)),
    () => (parseDirection(noun) ? [] : findExitsByDescription(noun, state)),
  ];
  for (const findExits of strategies) {
    const result = chooseExit(findExits());
    if (result) return result;
  }
  return undefined;
}

/** Parses "go to the quay". The destination is an exit, a visited room, or a noun in the room description. */
export function parseGoTo(words: string, parseContext: ParseContext): ParseResult {
  const destination = stripArticle(words);
  const exitResult =
    parseExitName(destination, parseContext) ??
    (hasVisited(destination, parseContext) ? undefined : parseMovementTarget(destination, parseContext));
  return exitResult ?? { kind: 'navigation', destination };
}

export function hasVisited(destination: string, parseContext: ParseContext): boolean {
  return parseContext.listVisitedTitles().some((title) => containsWords(title, destination));
}

export function parseGoBack(parseContext: ParseContext): ParseResult {
  const { state } = parseContext;
  const previousRoom = parseContext.findPreviousRoom();
  if (previousRoom === undefined) return createMessageResult('There is no move to retrace yet.');
  const exit = getVerbTargets('go', state).find(
    (name) => state.simulateCommand(name).state.roomAddress === previousRoom,
  );
  return exit
    ? createCommandResult(exit)
    : createMessageResult('No exit leads straight back. `/undo` takes back a turn.');
}

export function parseGoIn({ state }: ParseContext): ParseResult {
  return choosePreferredExit((name) => !NON_INWARD_EXITS.includes(name.toLowerCase()), state);
}

export function parseGoOut({ state }: ParseContext): ParseResult {
  return choosePreferredExit((name) => OUTWARD_EXIT_PATTERN.test(name), state);
}

/** Parses "climb", and "climb up" or "climb down" when the exit has a different name. */
export function parseClimb(parseContext: ParseContext, direction?: string): ParseResult | undefined {
  const verticalExits = getVerbTargets('go', parseContext.state).filter((name) =>
    VERTICAL_EXIT_PATTERN.test(name),
  );
  if (!direction) return chooseExit(verticalExits);
  return (
    parseExitName(direction, parseContext) ??
    chooseExit(verticalExits.filter((name) => !parseDirection(name)))
  );
}

/** Chooses among the exits that satisfy `isPreferred` or, if none does, among all exits. */
function choosePreferredExit(isPreferred: (name: string) => boolean, state: WorldState): ParseResult {
  const exits = getVerbTargets('go', state);
  return (
    chooseExit(exits.filter(isPreferred)) ?? chooseExit(exits) ?? createMessageResult(formatExitList(state))
  );
}

function chooseExit(exits: readonly string[]): ParseResult | undefined {
  return createChoiceResult(exits, (name) => createCommandResult(name), 'Which way?');
}

/**
 * Finds the exits that the room description mentions together with `noun`: "Rungs lead down" maps "rungs" to `down`.
 * Clauses are searched before sentences, which disambiguates "a door to the south and stairs to the north".
 */
function findExitsByDescription(noun: string, state: WorldState): string[] {
  const exits = getVerbTargets('go', state);
  const sentences = getVisibleDescription(state).split(/[.!?\n]/);
  const clauses = sentences.flatMap((sentence) => sentence.split(/[,;:]| and /));
  const stem = stripPlural(noun);
  for (const passages of [clauses, sentences]) {
    const matchingText = passages.filter((text) => hasWordWithPrefix(text, stem)).join(' ');
    // A direction that is not an exit also ends the search: "the sea is south" yields no exit for "sea".
    if ([...exits, ...DIRECTIONS].some((name) => containsWords(matchingText, name)))
      return exits.filter((name) => containsWords(matchingText, name));
  }
  return [];
}

/** Whether a word in `text` starts with `stem`, as "staircase" starts with "stair". */
function hasWordWithPrefix(text: string, stem: string): boolean {
  return stem.length > 2 && ` ${text.toLowerCase()}`.includes(` ${stem}`);
}
