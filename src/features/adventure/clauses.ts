import type { WorldState } from '../../world/world-state.ts';
import { getVerbTargets, matchNamesByWords, stripArticle } from './names.ts';

/** Matches the separator between two commands or two list items. */
export const CLAUSE_SEPARATOR = / ?[.,][., ]*(?:and then |and |then )?| (?:and then|and|then) /;
const EXCLUSION_KEYWORD_PATTERN = / (?:but|except) /;
const LEADING_VERB_PATTERN = /^\w+(?: up| down| at)?(?= )/;

/**
 * Splits the first command from `text`, a sentence such as "take the tablet and use it, then north". The verb
 * distributes over an item list, so the remainder of "drop red and blue" is "drop blue". The exclusion list in "drop
 * all but red and blue" is not split.
 */
export function splitClause(text: string, state: WorldState): [first: string, rest?: string] {
  const items = getVerbTargets('look', state);
  const separator = CLAUSE_SEPARATOR.exec(text);
  // An exit or item name may itself contain "and" or a full stop.
  const hasSeparatorInName = [...getVerbTargets('go', state), ...items].some(
    (name) => CLAUSE_SEPARATOR.test(name) && text.endsWith(name.toLowerCase()),
  );
  if (!separator || separator.index === 0 || hasSeparatorInName) return [text];

  const firstClause = text.slice(0, separator.index);
  const rest = text.slice(separator.index + separator[0].length);
  if (rest === '') return [firstClause];
  const verb = LEADING_VERB_PATTERN.exec(firstClause)?.[0];
  const isList = verb && matchNamesByWords(stripArticle(rest.split(CLAUSE_SEPARATOR)[0]), items).length > 0;
  if (!isList) return [firstClause, rest];
  if (!EXCLUSION_KEYWORD_PATTERN.test(firstClause)) return [firstClause, `${verb} ${rest}`];
  const [exclusionClause, remainder] = splitClause(`${verb} all but ${rest}`, state);
  return [`${firstClause} and ${exclusionClause.split(EXCLUSION_KEYWORD_PATTERN)[1]}`, remainder];
}
