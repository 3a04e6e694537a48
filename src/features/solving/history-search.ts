// Searches the undo history for the latest checkpoint that satisfies a predicate.

import type { Task } from '../../common/task.ts';
import type { HistoryEntry } from '../../game/history-entry.ts';
import { SOLVER_PROGRESS } from '../../solvers/solver-error.ts';
import type { WorldState } from '../../world/world-state.ts';
import { findInputCheckpoint, type InputCheckpoint } from './checkpoints.ts';

type CheckpointPredicate = (checkpoint: InputCheckpoint) => Task<boolean>;

/**
 * `isAcceptable` plans to the end of the game, so it is slow. If the fast heuristic `isLikelyAcceptable` is given, the
 * search uses it first, and calls `isAcceptable` only to confirm the candidate.
 */
export function* findLastAcceptableCheckpoint(
  entries: readonly HistoryEntry[],
  isAcceptable: CheckpointPredicate,
  isLikelyAcceptable?: (state: WorldState) => boolean,
): Task<InputCheckpoint | undefined> {
  if (isLikelyAcceptable) {
    const candidate = yield* searchHistory(entries, function* ({ state }) {
      yield SOLVER_PROGRESS;
      return isLikelyAcceptable(state);
    });
    if (candidate && (yield* isAcceptable(candidate))) return candidate;
  }
  return yield* searchHistory(entries, isAcceptable);
}

/**
 * Galloping search backwards from the last entry, which is assumed to fail `isAcceptable`, followed by a binary search.
 */
function* searchHistory(
  entries: readonly HistoryEntry[],
  isAcceptable: CheckpointPredicate,
): Task<InputCheckpoint | undefined> {
  function* isAcceptableAt(index: number): Task<boolean> {
    const checkpoint = findInputCheckpoint(entries, index);
    return checkpoint !== undefined && (yield* isAcceptable(checkpoint));
  }

  let rejectedIndex = entries.length - 1;
  let acceptedIndex = rejectedIndex;
  for (let stride = 1; ; stride *= 2) {
    if (rejectedIndex === 0) return undefined;
    // The predicate is not monotonic across a load or restart, so a stride never skips an origin entry.
    const originIndex = entries.findLastIndex(({ isOrigin }, index) => isOrigin && index < rejectedIndex);
    acceptedIndex = Math.max(originIndex, rejectedIndex - stride);
    if (yield* isAcceptableAt(acceptedIndex)) break;
    rejectedIndex = acceptedIndex;
  }
  while (rejectedIndex - acceptedIndex > 1) {
    const middleIndex = (acceptedIndex + rejectedIndex) >> 1;
    if (yield* isAcceptableAt(middleIndex)) acceptedIndex = middleIndex;
    else rejectedIndex = middleIndex;
  }
  return findInputCheckpoint(entries, acceptedIndex);
}
