// Invariant: a branch that is about to become unreachable is written to a backup slot, unless a slot already contains
// it.
//
// Example: the player saves "a" at turn 10, plays to turn 80 and loads "a". The history reports an abandoned branch of
// 80 commands. Slot "a" contains only the first 10, so the branch is written to "earlier game". If "a" is loaded again
// three turns later, nothing is written, because three turns are within `DEFAULT_TURN_TOLERANCE`.
import { UserError } from '../../common/user-error.ts';
import { getBaseSlotName, normalizeSlotName, type Slots } from '../../storage/slots.ts';
import { type HistoryEntry, takeLastEntries } from '../history-entry.ts';
import { createErrorEntry, createInfoEntry, type TranscriptEntry } from '../transcript.ts';
import type { Annotations } from './annotations.ts';
import {
  type BranchSummary,
  containsBranch,
  DEFAULT_TURN_TOLERANCE,
  isPlayable,
  summarizeBranch,
} from './branch-summary.ts';
import { packGame, summarizeEntry } from './format.ts';
import { BACKUP_SLOT_NAME, isAutosave } from './names.ts';
import { pruneAutomaticSlots } from './pruning.ts';
import type { SlotSummaries } from './slot-summaries.ts';

interface Backup {
  readonly room: string;
  readonly turn: number;
  readonly body: Buffer;
}

export class BackupManager {
  private readonly notices: TranscriptEntry[] = [];
  /** Backups that are not on disk yet, oldest first. After a failed write, they are the only copy. */
  private readonly pendingBackups: (Backup & { readonly branch: BranchSummary })[] = [];

  constructor(
    private readonly slots: Slots,
    private readonly summaries: SlotSummaries,
    private readonly annotations: Annotations,
  ) {}

  get hasPendingBackups(): boolean {
    return this.pendingBackups.length > 0;
  }

  /** Returns and clears the pending notices. They are deferred to the end of a command, where they are visible. */
  takeNotices(): TranscriptEntry[] {
    return this.notices.splice(0);
  }

  /**
   * Writes each of `abandonedBranches` to a backup slot unless `activeBranch` or a slot contains it. Returns false if a
   * write fails; the backup then stays in memory for `writePendingBackups`.
   */
  backUpBranches(
    abandonedBranches: readonly (readonly HistoryEntry[])[],
    activeBranch: readonly HistoryEntry[],
    turnTolerance = DEFAULT_TURN_TOLERANCE,
  ): boolean {
    const activeSummary = summarizeBranch(activeBranch);
    let isSuccessful = true;
    for (const branchEntries of abandonedBranches) {
      // Drop trailing unplayable entries: a load restores no undo history, so a save that ends in a death is unusable.
      const playableEntries = branchEntries.slice(0, branchEntries.findLastIndex(isPlayable) + 1);
      if (playableEntries.length === 0) continue;
      try {
        const branch = summarizeBranch(playableEntries);
        if (this.isBranchPreserved(branch, activeSummary, undefined, turnTolerance)) continue;
        if (this.pendingBackups.some((backup) => containsBranch(backup.branch, branch, turnTolerance)))
          continue;
        const entries = takeLastEntries(playableEntries, 1);
        const body = packGame({ entries, redoEntries: [], ...this.annotations.serialize() });
        this.pendingBackups.push({ ...summarizeEntry(entries[0]), body, branch });
        this.writePendingBackups();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.notices.push(
          createErrorEntry(
            `The game that you left is kept in memory until it can be written to a slot. ${error.message}`,
          ),
        );
        isSuccessful = false;
      }
    }
    return isSuccessful;
  }

  /** Throws if a write fails. */
  writePendingBackups(): void {
    while (this.hasPendingBackups) {
      this.writeBackup(this.pendingBackups[0]);
      this.pendingBackups.shift();
    }
  }

  /**
   * Backs up slot `name` before its file is replaced. Throws on failure, so that the caller does not replace the file.
   */
  backUpSlot(name: string, incomingEntries?: readonly HistoryEntry[]): void {
    const branch = this.summaries.read(name)?.branch;
    if (!branch || this.isBranchPreserved(branch, incomingEntries && summarizeBranch(incomingEntries), name))
      return;
    const file = this.slots.read(name)?.file;
    if (file?.kind === 'valid') this.writeBackup({ ...file.summary, body: file.body });
  }

  /**
   * Whether `activeSummary` or a slot contains `branch`. Autosaves are excluded, because their clients overwrite them.
   */
  private isBranchPreserved(
    branch: BranchSummary,
    activeSummary?: BranchSummary,
    excludedName = '',
    turnTolerance = DEFAULT_TURN_TOLERANCE,
  ): boolean {
    if (branch.commands.length <= turnTolerance && branch.noteKeys.length === 0) return true;
    const isContainedIn = (container?: BranchSummary): boolean =>
      container !== undefined && containsBranch(container, branch, turnTolerance);
    const isDurableSlot = (name: string): boolean =>
      name !== normalizeSlotName(excludedName) && !isAutosave(getBaseSlotName(name));
    return (
      isContainedIn(activeSummary) ||
      this.slots
        .listNames()
        .some((name) => isDurableSlot(name) && isContainedIn(this.summaries.read(name)?.branch))
    );
  }

  private writeBackup({ room, turn, body }: Backup): void {
    this.slots.runWithLock(() => {
      const name = this.slots.findUnusedName(BACKUP_SLOT_NAME);
      this.slots.write({ name, room, turn, isAutomatic: true }, body);
      this.notices.push(
        createInfoEntry(`Your game (${room && `${room}, `}turn ${turn}) is kept: \`/load ${name}\`.`),
      );
      pruneAutomaticSlots(this.slots, this.summaries);
    });
  }
}
