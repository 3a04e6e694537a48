import { coinsHintProvider } from './coins.ts';
import type { HintProvider } from './hint-provider.ts';
import { mazeHintProvider } from './maze.ts';
import { orbHintProvider } from './orb.ts';
import { teleporterHintProvider } from './teleporter.ts';

/** One provider for each of the solvers' `PUZZLES`, in the same order. */
export const HINT_PROVIDERS: readonly HintProvider[] = [
  mazeHintProvider,
  coinsHintProvider,
  teleporterHintProvider,
  orbHintProvider,
];

export function findHintProvider(name: string): HintProvider | undefined {
  return HINT_PROVIDERS.find(({ puzzleName }) => puzzleName === name);
}
