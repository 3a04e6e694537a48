import { rmSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { orderBy } from 'es-toolkit';
import { removeStaleTempFiles, renameWithRetry } from './atomic.ts';
import {
  FileError,
  getFileFingerprint,
  isExistingPath,
  listDirectoryNames,
  readBytes,
  tryReadPrefix,
  wrapFileErrors,
  writeFile,
} from './files.ts';
import { runWithLock } from './lock.ts';
import {
  decodeSave,
  encodeSave,
  MAX_SAVE_BYTES,
  parseSequence,
  type SaveFile,
  type SaveSummary,
  SEQUENCE_PREFIX_BYTES,
} from './save-file.ts';

export interface Slot {
  readonly name: string;
  readonly file: SaveFile;
  /** The file's modification time, which is available even if the file is corrupt. */
  readonly modifiedAtMs: number;
  /** Change token that differs after every write. */
  readonly fingerprint: string;
}

export type NewSaveSummary = Omit<SaveSummary, 'sequence' | 'savedAt'>;

const FORMAT_1_TEMP_FILE_PATTERN = /^(\d+)\.tmp$/;
const PREVIOUS_SUFFIX = ' (previous)';
/** File names are limited to 255 bytes, and the previous copy's name also needs `PREVIOUS_SUFFIX`. */
const MAX_NAME_BYTES = 220;

export function getPreviousCopyName(name: string): string {
  return name + PREVIOUS_SUFFIX;
}

export function isPreviousCopyName(name: string): boolean {
  return name.toLowerCase().endsWith(PREVIOUS_SUFFIX);
}

/** Returns `name` without `PREVIOUS_SUFFIX`. */
export function getBaseSlotName(name: string): string {
  return isPreviousCopyName(name) ? name.slice(0, -PREVIOUS_SUFFIX.length) : name;
}

export function getDefaultSavesDirectory(): string {
  return join(envPaths('synacor', { suffix: '' }).data, 'saves');
}

/** One game's saves: a directory with one file per slot. */
export class Slots {
  private readonly directory: string;

  constructor(savesDirectory: string, gameId: string) {
    this.directory = join(savesDirectory, gameId);
  }

  /** Lists the slot names in lower case, as decoded from the file names. */
  listNames(): string[] {
    return listDirectoryNames(this.directory)
      .flatMap((file) => /^slot-(.+)\.save$/.exec(file)?.[1] ?? [])
      .map((name) =>
        name.replace(/%([\da-f]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
      );
  }

  /** Reads the slots accepted by `matchesName`, newest first. */
  list(matchesName: (name: string) => boolean = () => true): Slot[] {
    return sortNewestFirst(
      this.listNames()
        .filter(matchesName)
        .flatMap((name) => this.read(name) ?? []),
    );
  }

  read(name: string): Slot | undefined {
    const stats = this.readStats(name);
    if (!stats) return undefined;
    const file = decodeSave(readBytes(this.getSlotPath(name), MAX_SAVE_BYTES));
    // The summary has the name's original letter case, unless the file was copied from another slot.
    const candidateNames =
      file.kind === 'valid' ? [file.summary.name, getPreviousCopyName(file.summary.name)] : [];
    return {
      name:
        candidateNames.find(
          (candidateName) => normalizeSlotName(candidateName) === normalizeSlotName(name),
        ) ?? name,
      file,
      modifiedAtMs: stats.mtimeMs,
      fingerprint: getFileFingerprint(stats),
    };
  }

  getFingerprint(name: string): string | undefined {
    const stats = this.readStats(name);
    return stats && getFileFingerprint(stats);
  }

  /** Runs `operation` while no other client writes to this game's slots. */
  runWithLock<Result>(operation: () => Result): Result {
    return runWithLock(this.directory, operation);
  }

  /** Writes a slot, first copying any existing save to its previous copy. Returns whether a save existed. */
  write(summary: NewSaveSummary, body: Buffer): boolean {
    const { name } = summary;
    if (isPreviousCopyName(name))
      throw new FileError(`Names that end in "${PREVIOUS_SUFFIX.trim()}" are reserved for previous copies.`);
    if (Buffer.byteLength(formatSlotFileName(name)) > MAX_NAME_BYTES)
      throw new FileError('The slot name is too long.');
    return this.runWithLock(() => {
      wrapFileErrors('read', this.directory, () =>
        removeStaleTempFiles(this.directory, FORMAT_1_TEMP_FILE_PATTERN),
      );
      const path = this.getSlotPath(name);
      const bytes = isExistingPath(path) ? readBytes(path, MAX_SAVE_BYTES) : undefined;
      const existingSave = bytes && decodeSave(bytes);
      if (existingSave && existingSave.kind !== 'valid')
        throw new FileError(`${formatUnreadableSlotError(name, existingSave)} Choose another name.`);
      if (bytes) writeFile(this.getSlotPath(getPreviousCopyName(name)), bytes);
      writeFile(
        path,
        encodeSave({ ...summary, sequence: this.readLastSequence() + 1, savedAt: Date.now() }, body),
      );
      return existingSave !== undefined;
    });
  }

  /** Renames slot `name` to its previous copy. */
  moveToPreviousCopy(name: string): void {
    wrapFileErrors('delete', this.getSlotPath(name), () =>
      renameWithRetry(this.getSlotPath(name), this.getSlotPath(getPreviousCopyName(name))),
    );
  }

  remove(name: string): void {
    wrapFileErrors('delete', this.getSlotPath(name), () => rmSync(this.getSlotPath(name), { force: true }));
  }

  /** Returns the first unused name among `name`, `name 2`, `name 3`… */
  findUnusedName(name: string): string {
    let candidateName = name;
    for (let suffixNumber = 2; isExistingPath(this.getSlotPath(candidateName)); suffixNumber++)
      candidateName = `${name} ${suffixNumber}`;
    return candidateName;
  }

  private readLastSequence(): number {
    return this.listNames()
      .map((name) => parseSequence(tryReadPrefix(this.getSlotPath(name), SEQUENCE_PREFIX_BYTES)))
      .reduce((a, b) => Math.max(a, b), 0);
  }

  private readStats(name: string): Stats | undefined {
    const path = this.getSlotPath(name);
    return isExistingPath(path) ? statSync(path) : undefined;
  }

  private getSlotPath(name: string): string {
    return join(this.directory, formatSlotFileName(name));
  }
}

/**
 * Sorts by sequence number, so that a change of the clock has no effect. A save from an earlier release has none, and
 * sorts as older. An unreadable file's position is inferred from its modification time.
 */
function sortNewestFirst(slots: readonly Slot[]): Slot[] {
  const getSequence = ({ file, modifiedAtMs }: Slot): number =>
    file.kind === 'valid'
      ? (file.summary.sequence ?? 0)
      : Math.max(
          0,
          ...slots
            .filter((slot) => slot.file.kind === 'valid' && slot.modifiedAtMs <= modifiedAtMs)
            .map(getSequence),
        );
  return orderBy(slots, [getSequence, 'modifiedAtMs'], ['desc', 'desc']);
}

export function formatUnreadableSlotError(name: string, { kind }: SaveFile): string {
  const cause = kind === 'newer' ? 'was saved by a newer version of synacor' : 'is damaged';
  return `"${name}" ${cause}, and was not modified.`;
}

/** Some file systems ignore letter case and Unicode normalisation form, so slot names ignore both on every platform. */
export function normalizeSlotName(name: string): string {
  return name.normalize().toLowerCase();
}

/** The `slot-` prefix avoids names that Windows reserves, such as `con`. */
function formatSlotFileName(name: string): string {
  const escapeCharacter = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `slot-${normalizeSlotName(name).replace(/[^\w ().\-\u00a0-\uffff]/g, escapeCharacter)}.save`;
}
