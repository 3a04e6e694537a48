import { restoreSnapshot, type Snapshot } from '../vm/snapshot.ts';
import { WorldState } from '../world/world-state.ts';
import type { Milestones } from './milestones.ts';
import type { PlayerRecord } from './player-record.ts';

/** One undo entry: a VM snapshot plus metadata. */
export interface HistoryEntry {
  readonly snapshot: Snapshot;
  readonly playerRecord: PlayerRecord;
  readonly turn: number;
  readonly milestones: Milestones;
  /** The player input that created this entry. */
  readonly label: string;
  /** The input lines since the previous entry, or since the start of the game if `isOrigin`. */
  readonly commands: readonly string[];
  /** True if the entry was created by a start or a load, and so begins a branch. */
  readonly isOrigin: boolean;
  /** Output so far of an unfinished turn. */
  readonly unfinished: string;
  /** The initial state and command of the unfinished turn, used to update the room graph when it completes. */
  readonly move?: Move;
  readonly replay?: ReplayCheckpoint;
}

/** A command, with the world state in which it was entered. */
export interface Move {
  readonly from: WorldState;
  readonly command: string;
}

/**
 * The start of the last run. The machine is deterministic, so replaying from `startSnapshot` reproduces any state of
 * that run.
 */
export interface ReplayCheckpoint {
  readonly startSnapshot: Snapshot;
  /** The turn's output before `startSnapshot` was taken. */
  readonly priorOutput: string;
  readonly stepCount: number;
}

/** Restores an entry's snapshot as a new `WorldState`. Returns undefined if the program is not an adventure. */
export function restoreWorldState({ snapshot, playerRecord }: HistoryEntry): WorldState | undefined {
  return playerRecord.addresses && new WorldState(restoreSnapshot(snapshot), playerRecord.addresses);
}

/** Lists the input lines that lead from a new game to the last of `entries`. */
export function listBranchCommands(entries: readonly HistoryEntry[]): string[] {
  return entries.slice(entries.findLastIndex((entry) => entry.isOrigin)).flatMap((entry) => entry.commands);
}

/** Returns the last `entryCount` entries as a standalone history, with the first converted to an origin. */
export function takeLastEntries(entries: readonly HistoryEntry[], entryCount: number): HistoryEntry[] {
  const firstIndex = entries.length - entryCount;
  const origin = {
    ...entries[firstIndex],
    isOrigin: true,
    commands: listBranchCommands(entries.slice(0, firstIndex + 1)),
  };
  return [origin, ...entries.slice(firstIndex + 1)];
}

/** Splits `entries` into branches, each starting at a load or restart. */
export function splitIntoBranches(entries: readonly HistoryEntry[]): HistoryEntry[][] {
  const branches: HistoryEntry[][] = [];
  for (const entry of entries) {
    if (entry.isOrigin) branches.push([]);
    branches[branches.length - 1].push(entry);
  }
  return branches;
}

/** Returns the current branch extended by `redoEntries`, followed by any further branches that they contain. */
export function listRedoBranches(
  entries: readonly HistoryEntry[],
  redoEntries: readonly HistoryEntry[],
): HistoryEntry[][] {
  const originIndex = entries.findLastIndex(({ isOrigin }) => isOrigin);
  return splitIntoBranches([...entries.slice(originIndex), ...redoEntries.toReversed()]);
}

/** Estimates the memory that an entry retains, in words, excluding data shared with `adjacentEntry`. */
export function estimateEntryWords(
  { snapshot, playerRecord }: HistoryEntry,
  adjacentEntry?: HistoryEntry,
): number {
  const { base, changes, stack } = snapshot;
  const transcriptSize =
    adjacentEntry && adjacentEntry.playerRecord !== playerRecord ? playerRecord.transcript.size : 0;
  return (
    changes.length + stack.length + (base === adjacentEntry?.snapshot.base ? 0 : base.length) + transcriptSize
  );
}

/** Counts the newest entries that fit in `maxWords`. Returns at least 1. */
export function countEntriesWithinLimit(entries: readonly HistoryEntry[], maxWords: number): number {
  let wordCount = 0;
  const lastExcludedIndex = entries.findLastIndex((entry, index) => {
    wordCount += estimateEntryWords(entry, entries[index + 1]);
    return wordCount > maxWords;
  });
  return Math.max(1, entries.length - 1 - lastExcludedIndex);
}

/** Finds the last entry in which the machine ran, or the last origin if that is newer. */
export function findLastRunEntry(entries: readonly HistoryEntry[]): HistoryEntry | undefined {
  return entries.findLast((entry) => entry.replay || entry.isOrigin);
}

/** Lists the distinct player records of an undo history. Each load or restart creates one. */
export function listPlayerRecords({
  entries,
  redoEntries,
}: Record<'entries' | 'redoEntries', readonly HistoryEntry[]>): PlayerRecord[] {
  return [...new Set([...entries, ...redoEntries].map((entry) => entry.playerRecord))];
}
