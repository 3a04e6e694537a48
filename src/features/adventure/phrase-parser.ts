// Translates conventional interactive-fiction phrases into the commands that the game's parser accepts.
//
// The first rule in `PHRASE_RULES` that matches and returns a result is used. For example, "pour the oil into the lamp"
// matches a rule that calls `parseUseOn`, which finds an oil flask in the inventory and returns `use oil flask`. The
// rules contain only general English. All game-specific names come from the room and the inventory.

import { findClosestWord } from '../../common/spelling.ts';
import { VERBS } from '../../world/format.ts';
import { splitFirstWord } from '../command.ts';
import { parseFill, parseItemPhrase, parseUseOn, parseUseOrDrop } from './item-phrases.ts';
import {
  findExitByName,
  formatExitList,
  hasVisited,
  parseClimb,
  parseDirection,
  parseExitName,
  parseGoBack,
  parseGoIn,
  parseGoOut,
  parseGoTo,
  parseMovementTarget,
  parseRepeatedMoves,
} from './movement-phrases.ts';
import { getVerbTargets, stripArticle } from './names.ts';
import {
  createCommandResult,
  createMessageResult,
  type ParseContext,
  type ParseResult,
} from './parse-result.ts';
import { isWordRecognized } from './probes.ts';

/** Phrase prefixes that are exact synonyms of a game verb. */
const VERB_SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/^(i|inventory)( |$)/, 'inv$2'],
  [/^(look|l|x|examine|read)( at| in| into| inside)?( |$)/, 'look$3'],
  [/^(get|pick up)( |$)/, 'take$2'],
];

// Regular expression fragments, each matching a set of synonyms.
const GO_VERB_PATTERN = '(?:go|walk|run|head|move|travel|crawl|step)';
const PREPOSITION_PATTERN = '(?:on|onto|in|into|to|with|at)';
const USE_VERB_PATTERN =
  '(?:use|light|ignite|activate|operate|apply|insert|press|push|rub|wipe|clean|pour|write on|turn on|switch on)';
const GIVE_VERB_PATTERN = '(?:give|hand|offer|show|present|deliver)';
const PUT_VERB_PATTERN = '(?:put|place|set)';

type PhraseHandler = (parseContext: ParseContext, ...groups: string[]) => ParseResult | undefined;

const [parseLook, parseTake, parseDrop, parseUse] = (['look', 'take', 'drop', 'use'] as const).map(
  (verb): PhraseHandler =>
    (parseContext, noun) =>
      parseItemPhrase(verb, noun, parseContext),
);

/** Each pattern must match the whole phrase. Its capture groups are passed to its handler. */
const PHRASE_RULES: readonly (readonly [pattern: string, handler: PhraseHandler])[] = [
  ['look (?:around|about|here|(?:the |around the )?room)', () => createCommandResult('look')],
  ['where am i\\??', () => createCommandResult('look')],
  ['(?:take|check|show|look) (?:my )?(?:inv|inventory)', () => createCommandResult('inv')],
  [
    '\\?|what (?:now|(?:do|can|should) i do)\\??',
    () => createMessageResult('`/help` has the first steps, and `/hint` gives a nudge.'),
  ],
  ['q|(?:quit|exit|leave) (?:the )?game', () => createMessageResult('`/quit` leaves the game.')],
  [
    '(?:un|tran)?script(?: on| off)?',
    () =>
      createMessageResult(
        'The transcript is always recorded: `/export transcript FILE` writes it. `/script FILE` plays a file of commands.',
      ),
  ],
  ['(?:look |list |show )?exits', ({ state }) => createMessageResult(formatExitList(state))],
  ['(?:look|inspect|study|search|check) (.+)', parseLook],

  ['(?:take|grab|collect) (.+)', parseTake],
  ['(?:take|grab|pick) (.+) (?:up|from .+|off .+)', parseTake],
  [`${PUT_VERB_PATTERN} (.+) in(?:to)? (?:the |my )?(?:pack|bag|satchel|pocket)`, parseTake],
  [`(?:drop|discard|leave|${PUT_VERB_PATTERN} down) (.+)`, parseDrop],
  [`(?:drop|${PUT_VERB_PATTERN}) (.+) (?:down|here|on (?:the )?(?:floor|ground))`, parseDrop],

  [`${USE_VERB_PATTERN} (.+)`, parseUse],
  ['(?:turn|switch) (.+) on', parseUse],
  [
    `(?:${USE_VERB_PATTERN}|${GIVE_VERB_PATTERN}) (.+?) ${PREPOSITION_PATTERN} (.+)`,
    (parseContext, tool, target) => parseUseOn(tool, target, parseContext),
  ],
  [
    `${PUT_VERB_PATTERN} (.+?) in(?:to)? (.+)`,
    (parseContext, tool, target) => parseUseOn(tool, target, parseContext),
  ],
  [`${PUT_VERB_PATTERN} (.+?)(?: on(?:to)? .+)?`, (parseContext, noun) => parseUseOrDrop(noun, parseContext)],
  [`${GIVE_VERB_PATTERN} (.+)`, parseUse],
  [`${GIVE_VERB_PATTERN} (?:the )?\\w+ (.+)`, parseUse],
  [
    '(?:re)?fill (.+?) (?:with|from) (.+)',
    (parseContext, target, tool) => parseUseOn(tool, target, parseContext),
  ],
  ['(?:re)?fill (?:up )?(.+?)(?: up)?', (parseContext, target) => parseFill(target, parseContext)],

  [`${GO_VERB_PATTERN} (.+)`, (parseContext, exitPhrase) => parseExitName(exitPhrase, parseContext)],
  [`(?:${GO_VERB_PATTERN} )?back|return`, parseGoBack],
  [
    `(?:goto|(?:${GO_VERB_PATTERN}|${GO_VERB_PATTERN} back|back|return) to) (.+)`,
    (parseContext, destination) => parseGoTo(destination, parseContext),
  ],
  [`enter|cross|(?:${GO_VERB_PATTERN} )?(?:in|inside)`, parseGoIn],
  [`leave|exit|(?:${GO_VERB_PATTERN} |take )?(?:out|outside)`, parseGoOut],
  ['climb(?: (up|down))?', parseClimb],
  [`(?:${GO_VERB_PATTERN} )?(up|down)stairs`, parseClimb],
  ['descend', (parseContext) => parseClimb(parseContext, 'down')],
  ['ascend', (parseContext) => parseClimb(parseContext, 'up')],
  [
    `${GO_VERB_PATTERN} (.+)`,
    (parseContext, destination) =>
      !parseDirection(destination) && hasVisited(destination, parseContext)
        ? parseGoTo(destination, parseContext)
        : undefined,
  ],
  [
    `(?:${GO_VERB_PATTERN}|enter|open|climb|descend|ascend|cross|follow|jump) (.+)`,
    (parseContext, exitPhrase) => parseMovementTarget(exitPhrase, parseContext),
  ],
  [
    '((?:up|down|through|into) .+)',
    (parseContext, exitPhrase) => parseMovementTarget(exitPhrase, parseContext),
  ],
  ['open (?!(?:the )?door$)(.+)', parseLook],
];

/** Parses one command. `text` must be lower case, with single spaces. */
export function parsePhrase(text: string, parseContext: ParseContext): ParseResult {
  const result = tryParsePhrase(text, parseContext);
  if (result) return result;
  const gameCommand = normalizePhrase(text);
  return { kind: 'unknown', command: gameCommand, suggestion: findSuggestion(gameCommand, parseContext) };
}

/** Replaces a verb synonym in `text` with the game's verb, and expands an abbreviated direction. */
export function normalizePhrase(text: string): string {
  const [verb, rest] = splitFirstWord(
    VERB_SYNONYMS.reduce((phrase, [pattern, word]) => phrase.replace(pattern, word), text),
  );
  if (rest === '') return parseDirection(verb) ?? verb;
  return `${verb} ${(verb === 'go' && parseDirection(rest)) || (isGameVerb(verb) ? stripArticle(rest) : rest)}`;
}

function tryParsePhrase(input: string, parseContext: ParseContext): ParseResult | undefined {
  const { state } = parseContext;
  const exitResult =
    parseExitName(input, parseContext) ??
    (/\d/.test(input) ? parseRepeatedMoves(input.replace(/^go /, ''), parseContext) : undefined);
  if (exitResult) return exitResult;

  const text = normalizePhrase(input);
  const [verb, rest] = splitFirstWord(text);
  if (isGameVerb(verb)) {
    if (rest === '' || verb === 'inv' || verb === 'help') return createCommandResult(text);
    const exit = verb === 'go' && findExitByName(rest, state);
    if (exit) return createCommandResult(`go ${exit}`);
    // A native game command is never rewritten, even if it will fail, so that scripts replay exactly.
    if (text === `use ${rest}` && getVerbTargets('take', state).includes(rest)) return undefined;
  } else {
    // "slide down" resolves to the exit `slide`. Sent verbatim, it could move the player without the map recording the
    // exit.
    const exit = getVerbTargets('go', state).find((name) => name.toLowerCase() === verb);
    if (exit)
      return rest.startsWith('to ')
        ? parseGoTo(rest.slice('to '.length), parseContext)
        : createCommandResult(exit);
    if (isWordRecognized(state, verb, (word) => `${word} ${rest}`.trim())) return createCommandResult(text);
  }

  for (const [pattern, handler] of PHRASE_RULES) {
    const match = new RegExp(`^(?:${pattern})$`).exec(text);
    const result = match && handler(parseContext, ...match.slice(1));
    if (result) return result;
  }
  const prefixMatches = getVerbTargets('go', state).filter(
    (name) => text.length > 2 && name.startsWith(text),
  );
  return prefixMatches.length === 1 ? createCommandResult(prefixMatches[0]) : undefined;
}

export function isGameVerb(word: string): boolean {
  return VERBS.some((verb) => verb === word);
}

/** Returns a suggestion for `text`, which the game will reject. A suggested command is checked to be parseable. */
function findSuggestion(text: string, parseContext: ParseContext): string | undefined {
  const { state } = parseContext;
  const [verb, rest] = splitFirstWord(text);
  if (verb === 'use' && getVerbTargets('take', state).includes(rest))
    return `It is not in your pack yet. Try \`take ${rest} and use it\`.`;
  if (isGameVerb(verb) && isWordRecognized(state, rest, (word) => `${verb} ${word}`)) return undefined;

  const correction = listSpellingCorrections(verb, rest, parseContext).find(
    (candidate) => candidate !== text && isExecutablePhrase(candidate, parseContext),
  );
  if (correction) return `Did you mean \`${correction}\`?`;
  const isMovement =
    parseDirection(verb) || new RegExp(`^(${GO_VERB_PATTERN}|enter|climb|cross|open door)\\b`).test(text);
  return isMovement ? formatExitList(state) : undefined;
}

/** Lists candidate phrases with a typo corrected in `verb`, in `rest`, or in both. */
function listSpellingCorrections(verb: string, rest: string, { state }: ParseContext): string[] {
  const exits = getVerbTargets('go', state);
  const names = [...exits, ...getVerbTargets('look', state)];
  const verbs = [verb, findClosestWord(verb, [...exits, ...VERBS, 'examine', 'inventory'])];
  const objects = [
    rest,
    rest && findClosestWord(rest, [...names, ...names.flatMap((name) => name.split(' '))]),
  ];
  const phrases = verbs.flatMap((verbCandidate) =>
    objects.flatMap((objectCandidate) =>
      verbCandidate === undefined || objectCandidate === undefined
        ? []
        : `${verbCandidate} ${objectCandidate}`.trim(),
    ),
  );
  // Players often type "use ladder" or "take bridge" for an exit.
  return exits.includes(rest) ? [...phrases, rest] : phrases;
}

function isExecutablePhrase(text: string, parseContext: ParseContext): boolean {
  const lacksObject = ['go', 'take', 'drop', 'use'].includes(text);
  const kind = tryParsePhrase(text, parseContext)?.kind;
  return !lacksObject && (kind === 'commands' || kind === 'ambiguous');
}
