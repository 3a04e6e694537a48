import { UserError } from '../../common/user-error.ts';
import type { Slot } from '../../storage/slots.ts';
import {
  countEntriesWithinLimit,
  type HistoryEntry,
  listRedoBranches,
  splitIntoBranches,
  takeLastEntries,
} from '../history-entry.ts';
import { createErrorEntry, createInfoEntry } from '../transcript.ts';
import { packGame, summarizeEntry } from './format.ts';
import { AUTOSAVE_NAME, isAutosave } from './names.ts';
import { findFurtherSlot, mergeAutosaveAnnotations } from './other-autosaves.ts';
import { pruneAutomaticSlots } from './pruning.ts';
import { readSlot, type SaveableGame } from './slots.ts';

/**
 * Delay before an autosave: short, to limit data loss in a crash, but long enough for the turn to be rendered first.
 */
const AUTOSAVE_DELAY_MS = 200;
/** Limits on the saved undo entries, and separately on the redo entries, because the autosave is written frequently. */
const MAX_SAVED_ENTRIES = 500;
const MAX_SAVED_WORDS = 1_000_000;

export type ResumeResult =
  | { readonly kind: 'none' }
  /** `furtherSlot` is another client's autosave with more progress than the resumed one. */
  | { readonly kind: 'resumed'; readonly furtherSlot?: Slot }
  | { readonly kind: 'unreadable'; readonly message: string };

/** The values that differ, by identity, after any change that must be saved. */
type ChangeToken = readonly unknown[];

/**
 * Saves the game after each change. It overwrites a file only if its fingerprint matches the one last read or written,
 * and otherwise switches to a new slot. This protects a second client's autosave, a corrupt file and a newer version's
 * file.
 */
export class Autosave {
  private slotName = AUTOSAVE_NAME;
  private fingerprint?: string;
  private lastSavedToken?: ChangeToken;
  private timer?: NodeJS.Timeout;
  private isFailing = false;
  private isOpen = false;

  constructor(
    private readonly game: SaveableGame,
    private readonly onFlush: () => void,
  ) {}

  get hasFailed(): boolean {
    return this.isFailing;
  }

  /** Whether closing the game now would lose turns or annotations. Call `flush` first. */
  get hasUnsavedPlay(): boolean {
    const { history, annotations, backups } = this.game;
    if (!this.isFailing) return false;
    const stepCount = history.entries.length + history.redoEntries.length - 1;
    return (
      backups.hasPendingBackups || stepCount > 0 || annotations.serialize().annotationLog.keys.length > 0
    );
  }

  /**
   * Enables autosaving, and resumes the newest autosave unless `isNew` is set. Merges the annotations of all autosaves.
   */
  open(isNew: boolean): ResumeResult {
    const { slots } = this.game;
    this.isOpen = true;
    let otherSlots: Slot[] = [];
    try {
      const [newestSlot, ...olderSlots] = slots.list(isAutosave);
      if (!newestSlot) return { kind: 'none' };
      otherSlots = olderSlots;
      this.adoptSlot(newestSlot, isNew);
      return isNew
        ? { kind: 'none' }
        : { kind: 'resumed', furtherSlot: findFurtherSlot(this.game, otherSlots) };
    } catch (error) {
      this.slotName = slots.findUnusedName(AUTOSAVE_NAME);
      const olderSlot = otherSlots.find(({ file }) => file.kind === 'valid');
      const suggestion = olderSlot ? ` There is an older autosave: \`/load ${olderSlot.name}\`.` : '';
      return { kind: 'unreadable', message: (error as Error).message + suggestion };
    } finally {
      for (const slot of otherSlots) mergeAutosaveAnnotations(this.game, slot, isNew);
    }
  }

  /** Saves the game, and throws a `UserError` if play remains unsaved. */
  requireSaved(): void {
    this.flush();
    if (this.hasUnsavedPlay)
      throw new UserError('This game could not be saved, so it stays open. `/open FILE` can discard it.');
  }

  scheduleSave(): void {
    this.timer ??= setTimeout(() => this.flush(), AUTOSAVE_DELAY_MS).unref();
  }

  /** Writes the final save. Redo branches get a backup slot, because the next start may resume a different autosave. */
  close(): void {
    const { backups, history } = this.game;
    if (this.isOpen && history.redoEntries.length > 0) this.backUpRedoBranches();
    this.flush();
    for (const notice of backups.takeNotices()) this.game.appendEntry(notice);
    this.isOpen = false;
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.isOpen) return;
    this.saveChanges();
    this.onFlush();
  }

  /** Resumes `slot`, or backs it up if `isNew` is set. Later autosaves overwrite it, unless the backup fails. */
  private adoptSlot(slot: Slot, isNew: boolean): void {
    const { history, annotations, backups, slots } = this.game;
    const savedGame = readSlot(this.game, slot);
    const { entries, redoEntries } = savedGame;
    annotations.merge(savedGame, () => {
      if (!isNew) history.reset(entries, redoEntries);
      return savedGame.annotationLog.keys;
    });
    // Format 1 stored branches abandoned by a load or restart only in the autosave's undo history.
    if (slot.file.kind === 'valid' && slot.file.version === 1)
      backups.backUpBranches(splitIntoBranches(entries).slice(0, -1), entries);
    if (isNew && !backups.backUpBranches(listRedoBranches(entries, redoEntries), history.entries, 0)) {
      this.slotName = slots.findUnusedName(AUTOSAVE_NAME);
      return;
    }
    this.slotName = slot.name;
    this.fingerprint = slot.fingerprint;
    if (!isNew) this.lastSavedToken = this.createChangeToken();
  }

  private saveChanges(): void {
    const { game } = this;
    const changeToken = this.createChangeToken();
    const isSaved =
      changeToken.every((value, index) => value === this.lastSavedToken?.[index]) &&
      game.slots.getFingerprint(this.slotName) !== undefined;
    try {
      // Backups come first, because the old autosave may hold the only other copy of their branches.
      game.backups.writePendingBackups();
      if (!isSaved) game.slots.runWithLock(() => this.write());
      this.lastSavedToken = changeToken;
      for (const notice of game.backups.takeNotices()) game.appendEntry(notice);
      if (this.isFailing) game.appendEntry(createInfoEntry('Autosave is working again.'));
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing)
        game.appendEntry(
          createErrorEntry(
            `Autosave failed, so your progress is not being saved. ${(error as Error).message}`,
          ),
        );
      this.isFailing = true;
    }
  }

  private backUpRedoBranches(): void {
    const { entries, redoEntries } = this.game.history;
    this.game.backups.backUpBranches(listRedoBranches(entries, redoEntries), entries);
  }

  private createChangeToken(): ChangeToken {
    const { annotations, history } = this.game;
    const { roomGraph, counters, facts } = history.playerRecord;
    // The JSON covers the state that can change without a new history entry.
    return [
      history.currentEntry,
      history.redoEntries.at(-1),
      JSON.stringify([annotations.serialize(), roomGraph, counters, facts]),
    ];
  }

  private write(): void {
    const { game } = this;
    const { slots, slotSummaries, annotations, history } = game;
    const fingerprint = slots.getFingerprint(this.slotName);
    if (fingerprint !== undefined && fingerprint !== this.fingerprint) {
      this.slotName = slots.findUnusedName(AUTOSAVE_NAME);
      game.appendEntry(
        createInfoEntry(
          `Another client is saving this game too, so this one now uses the slot "${this.slotName}".`,
        ),
      );
    }

    const entries = takeLastEntries(history.entries, countEntriesToSave(history.entries));
    const redoEntries = history.redoEntries.slice(-countEntriesToSave(history.redoEntries));
    if (redoEntries.length < history.redoEntries.length) this.backUpRedoBranches();

    const summary = { name: this.slotName, ...summarizeEntry(history.currentEntry) };
    slots.write(summary, packGame({ entries, redoEntries, ...annotations.serialize() }));
    const isNewSlot = fingerprint === undefined || fingerprint !== this.fingerprint;
    this.fingerprint = slots.getFingerprint(this.slotName);
    if (isNewSlot) pruneAutomaticSlots(slots, slotSummaries);
  }
}

/** Counts the trailing `entries` that fit the autosave limits. The last one is nearest to the current entry. */
function countEntriesToSave(entries: readonly HistoryEntry[]): number {
  return countEntriesWithinLimit(entries.slice(-MAX_SAVED_ENTRIES), MAX_SAVED_WORDS);
}
