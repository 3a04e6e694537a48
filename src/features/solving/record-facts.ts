// Records facts during all play, so that they are complete when a hint or the clues are first requested.
import type { Game, Turn } from '../../game/game.ts';
import { extractReadFacts } from './knowledge.ts';
import { HINT_PROVIDERS } from './puzzles/hint-providers.ts';

export function recordTurnFacts({ history }: Game, { move, output, stop }: Turn): void {
  const { worldState: stateAfter, playerRecord } = history;
  if (!move || !stateAfter || stop.kind !== 'input') return;
  const turn = { before: move.from, command: move.command, output, after: stateAfter };
  const puzzleFacts = HINT_PROVIDERS.flatMap((provider) => provider.extractTurnFacts?.(turn) ?? []);
  for (const fact of [...extractReadFacts(turn), ...puzzleFacts]) playerRecord.facts.add(fact);
}

/** `line` is a game command or a client command that is about to be executed. */
export function recordInputFacts({ history }: Game, line: string): void {
  const { worldState, playerRecord } = history;
  if (!worldState) return;
  for (const fact of HINT_PROVIDERS.flatMap(
    (provider) => provider.extractInputFacts?.(line, worldState) ?? [],
  ))
    playerRecord.facts.add(fact);
}
