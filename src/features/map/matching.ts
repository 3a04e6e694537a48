// Resolves a query string to rooms or items.
import { escapeRegExp } from 'es-toolkit';
import type { MapModel, MapNode } from './model/map-model.ts';
import { createScales } from './text/scale.ts';

type Predicate<Value> = (value: Value) => boolean;

/** Returns the `names` that equal `query`, or else those that contain it. */
export function findMatchingItems(query: string, names: readonly string[]): string[] {
  const normalizedQuery = normalizeText(query);
  return filterByFirstMatchingPredicate(names, [
    (name) => normalizeText(name) === normalizedQuery,
    (name) => normalizeText(name).includes(normalizedQuery),
  ]);
}

/** Applies predicates from the strictest to the loosest, and returns the nodes of the first one that has a match. */
export function findMatchingNodes(query: string, { nodes, focus }: MapModel): MapNode[] {
  const normalizedQuery = normalizeText(query);
  const isExactMatch = (name: string): boolean => normalizeText(name) === normalizedQuery;
  const isSubstringMatch = (name: string): boolean => normalizeText(name).includes(normalizedQuery);
  const [, area = '', letter] = /^(?:(.+) )?([a-z]{1,2})$/.exec(normalizedQuery) ?? [];
  // The only room of an area has an empty `letter`, which becomes A when a second room is discovered.
  const hasLetter = (node: MapNode): boolean => normalizeText(node.letter || 'A') === letter;
  const matchesLetterInCurrentArea = (node: MapNode): boolean =>
    !area && node.title === focus?.title && normalizeText(node.letter) === letter;
  if (isSingleLetter(query)) return nodes.filter(matchesLetterInCurrentArea);

  const scales = createScales(nodes);
  return filterByFirstMatchingPredicate(nodes, [
    ({ title, name }) => isExactMatch(title) || isExactMatch(name),
    matchesLetterInCurrentArea,
    ({ items, notes }) => [...items, ...notes].some(isExactMatch),
    (node) => scales.some((scale) => isExactMatch(scale.getLabel(node).text)),
    (node) => area !== '' && hasLetter(node) && normalizeText(node.title).includes(area),
    ({ name }) => isSubstringMatch(name),
    ({ items, notes }) => [...items, ...notes].some(isSubstringMatch),
  ]);
}

/**
 * Returns the nodes that have an exit named `query` or, if there are none, those whose description mentions it most
 * often. `query` must match whole words.
 */
export function findNodesByExitOrDescription(
  query: string,
  { nodes }: MapModel,
  getDescription: (node: MapNode) => string,
): MapNode[] {
  const pattern = new RegExp(`\\b${escapeRegExp(normalizeText(query))}(?:e?s)?\\b`, 'g');
  const countMatches = (text: string): number => normalizeText(text).match(pattern)?.length ?? 0;
  const exitNodes = nodes.filter(({ edges }) => edges.some(({ name }) => countMatches(name) > 0));
  if (exitNodes.length > 0) return exitNodes;
  const matchCounts = nodes.map((node) => countMatches(getDescription(node)));
  const maxCount = Math.max(1, ...matchCounts);
  return nodes.filter((_, index) => matchCounts[index] === maxCount);
}

/** A single letter is matched only against rooms of the current area, because it is a substring of most names. */
export function isSingleLetter(query: string): boolean {
  return /^[a-z]$/i.test(query);
}

function filterByFirstMatchingPredicate<Value>(
  values: readonly Value[],
  predicates: readonly Predicate<Value>[],
): Value[] {
  const predicate = predicates.find((candidate) => values.some(candidate));
  return predicate ? values.filter(predicate) : [];
}

function normalizeText(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ');
}
