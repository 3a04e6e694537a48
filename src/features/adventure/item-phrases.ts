// Parses phrases about items into `look`, `take`, `drop` and `use` commands.

import { CLAUSE_SEPARATOR } from './clauses.ts';
import {
  getVerbTargets,
  matchNamesBySubstring,
  matchNamesByWords,
  stripArticle,
  stripPlural,
} from './names.ts';
import {
  type CommandSequence,
  createChoiceResult,
  createCommandResult,
  createMessageResult,
  type ParseContext,
  type ParseResult,
} from './parse-result.ts';
import { doesItemAffect, hasContents, isWordRecognized } from './probes.ts';

export type ItemVerb = 'look' | 'take' | 'drop' | 'use';

/** Returns the `names` that match `words`. */
type NameMatcher = (words: string, names: readonly string[]) => string[];

const PRONOUN_PATTERN = /^(it|them|that|this|her|him)$/;

/** Parses `words` as the object of `verb`, as in "take the lamp", "drop all" or "use it". */
export function parseItemPhrase(
  verb: ItemVerb,
  words: string,
  parseContext: ParseContext,
): ParseResult | undefined {
  const noun = stripArticle(words);
  const { state, referent } = parseContext;
  const toCommands = (name: string): CommandSequence => createItemCommands(verb, name, parseContext);
  if (verb !== 'use') {
    const allResult = parseMultipleItems(verb, noun, parseContext);
    if (allResult) return allResult;
  }

  // Some games describe scenery as well as items. An exact scenery name takes precedence over a partial item name.
  const target = PRONOUN_PATTERN.test(noun) ? referent : noun;
  const isScenery =
    (verb === 'look' || PRONOUN_PATTERN.test(noun)) &&
    target &&
    matchNamesByWords(target, getVerbTargets('look', state)).length === 0 &&
    isWordRecognized(state, target, (word) => `look ${word}`);
  if (isScenery) return createCommandResult(`${verb} ${target}`, target);
  return (
    createChoiceResult(resolveItemNames(verb, noun, parseContext), toCommands) ??
    (verb === 'take' ? reportAlreadyCarried(noun, parseContext) : undefined)
  );
}

/**
 * Returns a message if `noun` partially names an inventory item. An exact name is a native command, so the game rejects
 * it itself.
 */
function reportAlreadyCarried(noun: string, parseContext: ParseContext): ParseResult | undefined {
  const [name, ...otherNames] = matchNamesByWords(noun, getVerbTargets('drop', parseContext.state));
  return name && name !== noun && otherNames.length === 0
    ? createMessageResult(`You have the ${name} already.`)
    : undefined;
}

/** Parses "use the oil on the lamp" and "put the coin in the slot". The game's `use` command takes no target. */
export function parseUseOn(
  tool: string,
  target: string,
  parseContext: ParseContext,
): ParseResult | undefined {
  const { state } = parseContext;
  const [item, ...otherNames] = resolveItemNames('use', stripArticle(target), parseContext);
  const tools = resolveItemNames('use', stripArticle(tool), parseContext);
  if (item === undefined || otherNames.length > 0) return parseItemPhrase('use', tool, parseContext);

  const createUseCommands = (name: string): CommandSequence => ({
    ...createItemCommands('use', name, parseContext),
    referent: item,
  });
  if (tools.length === 1 && doesItemAffect(state, item, tools[0]))
    return parseItemPhrase('use', target, parseContext);
  return createChoiceResult(tools, createUseCommands);
}

/** Parses "fill the lamp", which names `target` and omits the item to use. */
export function parseFill(target: string, parseContext: ParseContext): ParseResult | undefined {
  const [item] = resolveItemNames('use', stripArticle(target), parseContext);
  if (item === undefined) return undefined;
  if (!getVerbTargets('use', parseContext.state).includes(item))
    return createMessageResult(`You would have to \`take ${item}\` first.`);
  const createUseCommands = (tool: string): CommandSequence => createCommandResult(`use ${tool}`, item);
  return (
    createChoiceResult(findToolsForItem(item, parseContext), createUseCommands, 'With what?') ??
    createMessageResult('You have nothing to fill it with.')
  );
}

/** Parses "put the orb on the pedestal", which is ambiguous between `use` and `drop`. */
export function parseUseOrDrop(words: string, parseContext: ParseContext): ParseResult | undefined {
  const names = resolveItemNames('drop', stripArticle(words), parseContext);
  const commands = names.flatMap((name) => [`use ${name}`, `drop ${name}`]);
  return createChoiceResult(commands, (text) => createCommandResult(text, text.replace(/^\w+ /, '')));
}

/** Parses "all", "all but the lamp and the can", "all the coins" and "coins". */
function parseMultipleItems(
  verb: Exclude<ItemVerb, 'use'>,
  noun: string,
  parseContext: ParseContext,
): ParseResult | undefined {
  const targets = getVerbTargets(verb, parseContext.state);
  const applyToEach = (names: readonly string[]): ParseResult | undefined =>
    names.length === 0
      ? undefined
      : { kind: 'commands', commands: names.map((name) => `${verb} ${name}`), referent: names.at(-1) };

  const allMatch = /^(?:all|everything)(?: (?:but|except(?: for)?) (.+))?$/.exec(noun);
  if (!allMatch) {
    const singularNoun = /^(?:all (?:of )?(?:the |my )?)?(.+)s$/.exec(noun)?.[1];
    const isPlural = singularNoun && matchNamesBySubstring(noun, targets).length === 0;
    return isPlural ? applyToEach(matchNamesByWords(singularNoun, targets)) : undefined;
  }

  const excludedNames: string[] = [];
  for (const words of allMatch[1]?.split(CLAUSE_SEPARATOR).map(stripArticle) ?? []) {
    const names = resolveItemNames(verb, stripPlural(words), parseContext);
    // Abort on an unmatched name: otherwise `verb` would apply to an item that the user intended to exclude.
    if (names.length === 0)
      return createMessageResult(`There is no "${words}" to exclude, so nothing was done.`);
    excludedNames.push(...names);
  }
  return (
    applyToEach(targets.filter((name) => !excludedNames.includes(name))) ??
    createMessageResult(`There is nothing to ${verb === 'look' ? 'look at' : verb}.`)
  );
}

/** Returns the item names that `noun` may refer to. For `use`, room items are matched if no inventory item is. */
function resolveItemNames(verb: ItemVerb, noun: string, { state, referent }: ParseContext): string[] {
  const targets = getVerbTargets(verb, state);
  const roomItems = verb === 'drop' ? [] : getVerbTargets('take', state);
  const findFirstNonEmpty = (...lists: string[][]): string[] => lists.find((names) => names.length > 0) ?? [];
  const findNames = (matcher: NameMatcher, words: string): string[] =>
    findFirstNonEmpty(matcher(words, targets), matcher(words, roomItems));
  if (!PRONOUN_PATTERN.test(noun)) {
    const names = findNames(matchNamesBySubstring, noun);
    // `noun` may name a container's contents, such as "oil" for an oil can.
    const matchContainers: NameMatcher = (words, items) =>
      items.filter((item) => hasContents(state, item, words));
    return names.length > 0 ? names : findNames(matchContainers, noun);
  }

  // A transformed item retains its last word: "empty lamp" becomes "filled lamp".
  const referentNames = referent ? [referent, referent.replace(/.* /, '')] : [];
  // If the referent does not match, "it" falls back to any available item. `drop` skips that fallback, to avoid
  // dropping the wrong item.
  const fallbackLists = verb === 'drop' && referent ? [] : [roomItems, targets];
  return findFirstNonEmpty(
    ...referentNames.map((words) => findNames(matchNamesByWords, words)),
    ...fallbackLists,
  );
}

function findToolsForItem(item: string, { state }: ParseContext): string[] {
  return getVerbTargets('use', state).filter((tool) => doesItemAffect(state, tool, item));
}

/**
 * Creates the commands that apply `verb` to `name`. `use` requires an inventory item, so a room item is taken first.
 */
function createItemCommands(verb: ItemVerb, name: string, { state }: ParseContext): CommandSequence {
  const takeCommands = verb === 'use' && !getVerbTargets('use', state).includes(name) ? [`take ${name}`] : [];
  return { kind: 'commands', commands: [...takeCommands, `${verb} ${name}`], referent: name };
}
