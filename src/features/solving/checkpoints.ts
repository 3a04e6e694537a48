// Reconstructs world states and turns from the current history branch.

import type { HistoryEntry } from '../../game/history-entry.ts';
import { restoreWorldState } from '../../game/history-entry.ts';
import type { WorldState } from '../../world/world-state.ts';
import { isClientCommand } from '../command.ts';

/** A history entry at which the VM waits for input. */
export interface InputCheckpoint {
  /** Index in the history entries. */
  readonly index: number;
  readonly state: WorldState;
}

/**
 * Returns the checkpoint at `startIndex` or, if that entry is mid-turn, the one before the turn. Returns undefined if
 * the game has ended, or if the turn began before a load.
 */
export function findInputCheckpoint(
  entries: readonly HistoryEntry[],
  startIndex: number,
): InputCheckpoint | undefined {
  for (let index = startIndex; index >= 0; index--) {
    const state = restoreWorldState(entries[index]);
    const stopKind = state?.machine.clone().run(1).kind;
    if (state && stopKind === 'input') return { index, state };
    if (stopKind !== 'budget' || entries[index].isOrigin) break;
  }
  return undefined;
}

/** One command, with its output and the states before and after it. */
export interface PlayedTurn {
  readonly before: WorldState;
  readonly command: string;
  readonly output: string;
  readonly after: WorldState;
}

/** Limits replay cost, because an open Clues pane replays after every turn. No puzzle needs more turns. */
export const MAX_REPLAYED_TURNS = 200;

/** Runs `commands` on clones of `startState`, and returns the turns newest first. */
export function replayCommands(startState: WorldState, commands: readonly string[]): PlayedTurn[] {
  const turns: PlayedTurn[] = [];
  for (const command of commands) {
    const stateBefore = turns[0]?.after ?? startState;
    const { state: stateAfter, output } = stateBefore.simulateCommand(command);
    turns.unshift({ before: stateBefore, command, output, after: stateAfter });
  }
  return turns;
}

/**
 * Replays the latest turns, newest first. Stops at a load, and at an entry that mixes game commands and client
 * commands.
 */
export function* replayRecentTurns(entries: readonly HistoryEntry[]): Generator<PlayedTurn> {
  let remainingTurns = MAX_REPLAYED_TURNS;
  for (let index = entries.length - 1; index > 0 && !entries[index].isOrigin; index--) {
    const { commands } = entries[index];
    if (commands.every(isClientCommand)) continue;
    const startState = restoreWorldState(entries[index - 1]);
    remainingTurns -= commands.length;
    if (!startState || remainingTurns < 0 || commands.some(isClientCommand)) return;

    yield* replayCommands(startState, commands);
  }
}
