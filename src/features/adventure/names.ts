// Matches the nouns that the player types against the game's item and exit names.

import type { WorldState } from '../../world/world-state.ts';

/** Conventional text-adventure synonyms. */
const NOUN_ALIASES = new Map([
  ['lamp', 'lantern'],
  ['lantern', 'lamp'],
]);

/** Returns the names to which the game verb `verb` can apply in the current room. */
export function getVerbTargets(verb: string, { room, roomItems, inventory }: WorldState): string[] {
  const targetsByVerb = new Map<string, readonly { name: string }[]>([
    ['go', room.exits],
    ['take', roomItems],
    ['drop', inventory],
    ['use', inventory],
    ['look', [...roomItems, ...inventory]],
  ]);
  return targetsByVerb.get(verb)?.map(({ name }) => name) ?? [];
}

export function stripArticle(noun: string): string {
  return noun.replace(/^(the|an?|my|some|this|that) /, '');
}

/** Removes a trailing "s" from `noun`. A three-letter word such as "gas" is unchanged. */
export function stripPlural(noun: string): string {
  return noun.replace(/(?<=...)s$/, '');
}

/** Whether `text` contains `words` as whole words, ignoring case and punctuation. */
export function containsWords(text: string, words: string): boolean {
  const normalizeWords = (value: string): string => ` ${value.toLowerCase().replace(/[^a-z\d]+/g, ' ')} `;
  return /[a-z\d]/i.test(words) && normalizeWords(text).includes(normalizeWords(words));
}

/** Returns the `names` that equal `noun` or, if there are none, the `names` that contain `noun` as whole words. */
export function matchNamesByWords(noun: string, names: readonly string[]): string[] {
  const aliasedNoun = noun.replace(/\w+$/, (word) => NOUN_ALIASES.get(word) ?? word);
  return findBestMatches(names, [
    (name) => name === noun,
    (name) => containsWords(name, noun),
    (name) => containsWords(name, aliasedNoun),
  ]);
}

/** Like `matchNamesByWords`, but falls back to a word prefix, and then to a substring of at least three letters. */
export function matchNamesBySubstring(noun: string, names: readonly string[]): string[] {
  const wordMatches = matchNamesByWords(noun, names);
  if (wordMatches.length > 0) return wordMatches;
  return findBestMatches(names, [
    (name) => ` ${name}`.includes(` ${noun}`),
    (name) => noun.length > 2 && name.includes(noun),
  ]);
}

/** Returns the `names` that satisfy the first of `predicates` that has any match. */
function findBestMatches(
  names: readonly string[],
  predicates: readonly ((name: string) => boolean)[],
): string[] {
  const matches = predicates.map((predicate) => names.filter((name) => predicate(name.toLowerCase())));
  return matches.find((group) => group.length > 0) ?? [];
}
