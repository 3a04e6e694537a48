import leven from 'leven';

/** Returns the word in `candidates` with the smallest edit distance to `typo`, if that is within `maxDistance`. */
export function findClosestWord(typo: string, candidates: readonly string[]): string | undefined {
  const sortLetters = (word: string): string => [...word].sort().join('');
  // Transposition is the most common typo, but its Levenshtein distance is 2, so anagrams count as 1.
  const computeDistance = (word: string): number =>
    sortLetters(word) === sortLetters(typo) ? 1 : leven(typo, word);
  const maxDistance = typo.length > 5 ? 2 : 1;
  return candidates
    .filter((word) => computeDistance(word) <= maxDistance)
    .sort((a, b) => computeDistance(a) - computeDistance(b))[0];
}
