import { difference } from 'es-toolkit';
import type { DebugMetadata, SerializedDebugMetadata } from '../../debugger/debug-metadata.ts';
import { listPlayerRecords } from '../history-entry.ts';
import type { UndoHistory } from '../undo-history.ts';
import {
  filterMetadata,
  indexReadHints,
  listMetadataKeys,
  listNoteKeys,
  retainNotes,
} from './annotation-keys.ts';
import { AnnotationLog } from './annotation-log.ts';
import { getSavedRecord, type SavedAnnotations, type SavedGame } from './format.ts';

/** Keeps an `AnnotationLog` of the live game's notes, hints read and debug metadata, and merges those of saves into the game. */
export class Annotations {
  private readonly log = new AnnotationLog();
  /** The keys of `debugMetadata` at the last `updateLog` call. A key that `debugMetadata` no longer has was deleted. */
  private metadataKeys: string[] = [];

  constructor(
    private readonly history: UndoHistory,
    private readonly debugMetadata: DebugMetadata,
  ) {}

  /** Returns the annotations to write to a save. Notes are written with the room graph. */
  serialize(): SavedAnnotations {
    this.updateLog();
    return { debugMetadata: this.debugMetadata.toJSON(), annotationLog: this.log };
  }

  /** Deletes the notes on the room at `roomAddress`. Unlike a restart, which only hides notes, this is permanent. */
  clearNotes(roomAddress: number): void {
    this.updateLog();
    for (const key of listNoteKeys(this.history.playerRecord, roomAddress)) this.log.delete(key);
    this.removeDeletedNotes();
  }

  /**
   * Merges the debug metadata and deletions of `savedGame`. The live game's item takes precedence if both have one at
   * an address. `restoreNotes` is called to copy any of the saved notes into the undo history, and returns the keys to
   * log.
   */
  merge(savedGame: SavedGame, restoreNotes: () => readonly string[] = () => []): void {
    const { debugMetadata, log } = this;
    this.updateLog();
    const savedKeys = listMetadataKeys(savedGame.debugMetadata);
    log.merge(savedGame.annotationLog, [...savedKeys, ...restoreNotes()]);

    const sources = [debugMetadata.toJSON(), savedGame.debugMetadata];
    debugMetadata.clear();
    for (const metadata of sources) debugMetadata.merge(filterMetadata(metadata, (key) => log.has(key)));
    this.metadataKeys = [...this.metadataKeys, ...savedKeys].filter((key) => log.has(key));
    this.removeDeletedNotes();
  }

  /**
   * Merges another client's autosave. Its player record is merged only if it has notes that are new to the log, so the
   * map stays blank after a restart. Likewise, only new hints are marked as read.
   */
  mergeAutosave(savedGame: SavedGame): void {
    const [playerRecord, savedRecord] = [this.history.playerRecord, getSavedRecord(savedGame)];
    this.merge(savedGame, () => {
      if (!playerRecord.hasSameProgram(savedRecord)) return [];
      const isNewKey = (key: string): boolean => !this.log.includesAddition(savedGame.annotationLog, key);
      const readHints = indexReadHints(savedRecord);
      for (const [key, fact] of readHints) if (isNewKey(key)) playerRecord.facts.add(fact);
      retainNotes(savedRecord, isNewKey);
      const newKeys = listNoteKeys(savedRecord);
      if (newKeys.length > 0) playerRecord.mergeFrom(savedRecord);
      return [...newKeys, ...readHints.keys()];
    });
  }

  /** Returns the items of `savedGame` that the last merge dropped, because the game has its own at their addresses. */
  findConflicts(savedGame: SavedGame): SerializedDebugMetadata {
    const currentKeys = new Set(listMetadataKeys(this.debugMetadata.toJSON()));
    return filterMetadata(savedGame.debugMetadata, (key) => this.log.has(key) && !currentKeys.has(key));
  }

  /** Logs the changes since the last call. Features edit notes and debug metadata directly. */
  private updateLog(): void {
    const metadataKeys = listMetadataKeys(this.debugMetadata.toJSON());
    for (const key of difference(this.metadataKeys, metadataKeys)) this.log.delete(key);
    this.metadataKeys = metadataKeys;
    const recordKeys = listPlayerRecords(this.history).flatMap((playerRecord) => [
      ...listNoteKeys(playerRecord),
      ...indexReadHints(playerRecord).keys(),
    ]);
    for (const key of [...metadataKeys, ...recordKeys]) this.log.add(key);
  }

  /** Covers every player record, because undo and redo merge them. */
  private removeDeletedNotes(): void {
    for (const playerRecord of listPlayerRecords(this.history))
      retainNotes(playerRecord, (key) => this.log.has(key));
  }
}
