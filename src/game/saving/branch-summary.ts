// Compares history branches, to decide whether discarding one would lose progress.
import { crc32 } from 'node:zlib';
import { restoreSnapshot } from '../../vm/snapshot.ts';
import { type HistoryEntry, listBranchCommands } from '../history-entry.ts';
import type { Milestones } from '../milestones.ts';
import { listNoteKeys } from './annotation-keys.ts';

/** Number of turns that may be lost without a backup. Retyping this many is faster than finding a slot. */
export const DEFAULT_TURN_TOLERANCE = 5;

/** The commands and progress of one branch, from a new game to one history entry. */
export interface BranchSummary {
  /** CRC-32 of the program image. Saves of the bundled game may contain different versions of it. */
  readonly programChecksum: number;
  readonly commands: readonly string[];
  readonly milestones: Milestones;
  readonly noteKeys: readonly string[];
  /** True if the branch ends waiting for input, and not at a halt, at a fault or in mid-turn. */
  readonly isPlayable: boolean;
}

export function summarizeBranch(entries: readonly HistoryEntry[]): BranchSummary {
  const lastEntry = entries[entries.length - 1];
  return {
    programChecksum: crc32(lastEntry.playerRecord.image),
    commands: listBranchCommands(entries),
    milestones: lastEntry.milestones,
    noteKeys: listNoteKeys(lastEntry.playerRecord),
    isPlayable: isPlayable(lastEntry),
  };
}

export function isPlayable({ snapshot }: HistoryEntry): boolean {
  return restoreSnapshot(snapshot).isWaiting;
}

/** Whether `container` has the notes and codes of `branch`, and all but at most `turnTolerance` of its commands. */
export function containsBranch(
  container: BranchSummary,
  branch: BranchSummary,
  turnTolerance = DEFAULT_TURN_TOLERANCE,
): boolean {
  if (!branch.noteKeys.every((key) => container.noteKeys.includes(key))) return false;
  if (branch.commands.length <= turnTolerance) return true;
  const divergenceIndex = branch.commands.findIndex(
    (command, index) => command !== container.commands[index],
  );
  return (
    container.programChecksum === branch.programChecksum &&
    (container.isPlayable || !branch.isPlayable) &&
    container.milestones.codes.length >= branch.milestones.codes.length &&
    (divergenceIndex < 0 || branch.commands.length - divergenceIndex <= turnTolerance)
  );
}

/**
 * Returns a positive number if `a` has more progress than `b`. Command count is the last criterion, so it never
 * outranks a milestone.
 */
export function compareProgress(a: BranchSummary, b: BranchSummary): number {
  return (
    Number(a.milestones.hasWon) - Number(b.milestones.hasWon) ||
    a.milestones.codes.length - b.milestones.codes.length ||
    a.milestones.discoveries.length - b.milestones.discoveries.length ||
    Number(a.isPlayable) - Number(b.isPlayable) ||
    a.commands.length - b.commands.length
  );
}
