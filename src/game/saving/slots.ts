// Saves, loads and deletes named slots.
import { UserError } from '../../common/user-error.ts';
import {
  formatUnreadableSlotError,
  getPreviousCopyName,
  type Slot,
  type Slots,
} from '../../storage/slots.ts';
import { listRedoBranches, takeLastEntries } from '../history-entry.ts';
import type { TranscriptEntry } from '../transcript.ts';
import type { UndoHistory } from '../undo-history.ts';
import { listNoteKeys } from './annotation-keys.ts';
import type { Annotations } from './annotations.ts';
import type { BackupManager } from './backup-manager.ts';
import { packGame, type SavedGame, summarizeEntry, unpackGame } from './format.ts';
import { isAutomatic } from './names.ts';
import type { SlotSummaries } from './slot-summaries.ts';

/** The subset of `Game` that saving and loading use. */
export interface SaveableGame {
  readonly history: UndoHistory;
  readonly annotations: Annotations;
  readonly slots: Slots;
  readonly slotSummaries: SlotSummaries;
  readonly backups: BackupManager;
  appendEntry(entry: TranscriptEntry): void;
}

/** Saves the current entry to slot `name`. Returns true if an existing save became the slot's previous copy. */
export function saveSlot({ history, annotations, slots, backups }: SaveableGame, name: string): boolean {
  const entries = takeLastEntries(history.entries, 1);
  const summary = { name, ...summarizeEntry(history.currentEntry) };
  const body = packGame({ entries, redoEntries: [], ...annotations.serialize() });
  return slots.runWithLock(() => {
    if (slots.read(name)?.file.kind === 'valid') backups.backUpSlot(getPreviousCopyName(name), entries);
    return slots.write(summary, body);
  });
}

/** Deletes `slot`. A manual save is renamed to its previous copy, whose name is returned. */
export function deleteSlot({ slots, backups }: SaveableGame, slot: Slot): string | undefined {
  const { name, file } = slot;
  if (file.kind === 'newer') throw new UserError(formatUnreadableSlotError(name, file));
  // A corrupt file must not overwrite a valid previous copy.
  if (file.kind === 'damaged' || isAutomatic(slot)) {
    slots.remove(name);
    return undefined;
  }
  slots.runWithLock(() => {
    backups.backUpSlot(getPreviousCopyName(name));
    slots.moveToPreviousCopy(name);
  });
  return getPreviousCopyName(name);
}

export function readSlot({ slots, history }: SaveableGame, { name, file }: Slot): SavedGame {
  const savedGame =
    file.kind === 'valid'
      ? unpackGame(file.body, { referenceTranscript: history.playerRecord.transcript })
      : undefined;
  if (savedGame) return savedGame;
  const hasPreviousCopy = slots.read(getPreviousCopyName(name))?.file.kind === 'valid';
  const suggestion = hasPreviousCopy
    ? ` Its previous copy is intact: \`/load ${getPreviousCopyName(name)}\`.`
    : '';
  throw new UserError(formatUnreadableSlotError(name, file) + suggestion);
}

/** Loads `slot` as one undo step, and merges the existing player record into the loaded one. */
export function loadSlot(game: SaveableGame, slot: Slot): void {
  const { history } = game;
  const savedGame = readSlot(game, slot);
  const { entries, redoEntries } = savedGame;
  // Loading discards the save's redo entries, so back them up first.
  if (redoEntries.length > 0) game.backups.backUpBranches(listRedoBranches(entries, redoEntries), entries);
  const [loadedEntry] = takeLastEntries(entries, 1);
  const existingRecord = history.entries.findLast(({ playerRecord }) =>
    playerRecord.hasSameProgram(loadedEntry.playerRecord),
  )?.playerRecord;
  const playerRecord = existingRecord?.mergeWithLoaded(loadedEntry.playerRecord) ?? loadedEntry.playerRecord;
  game.annotations.merge(savedGame, () => {
    history.beginStep(`/load ${slot.name}`, { ...loadedEntry, playerRecord });
    return listNoteKeys(loadedEntry.playerRecord);
  });
}
