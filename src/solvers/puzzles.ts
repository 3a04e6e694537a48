import { coinsPuzzle } from './coins/puzzle.ts';
import { mazePuzzle } from './maze/puzzle.ts';
import { orbPuzzle } from './orb/puzzle.ts';
import type { Puzzle } from './puzzle.ts';
import { teleporterPuzzle } from './teleporter/puzzle.ts';

/** Every puzzle, in the order in which the games present them. */
export const PUZZLES: readonly Puzzle[] = [mazePuzzle, coinsPuzzle, teleporterPuzzle, orbPuzzle];

export function findPuzzleByName(name: string): Puzzle | undefined {
  return PUZZLES.find((puzzle) => puzzle.name === name);
}

/** Items that only their puzzle's solver may take. */
export const RESERVED_ITEMS = PUZZLES.flatMap(({ reservedItem }) => reservedItem ?? []);
