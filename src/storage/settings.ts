import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Conf from 'conf';
import envPaths from 'env-paths';
import { isPlainObject, uniq } from 'es-toolkit';
import * as z from 'zod/mini';
import { renameWithRetry } from './atomic.ts';
import { FileError, isExistingPath, wrapFileErrors, writeFile } from './files.ts';
import { runWithLock } from './lock.ts';

/** A loose object, so that keys added by a later version are preserved. */
const settingsSchema = z.looseObject({
  mouse: z._default(z.boolean(), true),
  panes: z._default(z.boolean(), true),
  /** Names of the individually hidden side panes. */
  hiddenPanes: z._default(z.array(z.string()), () => []),
  colour: z._default(z.boolean(), true),
  ascii: z._default(z.boolean(), false),
  hex: z._default(z.boolean(), false),
  /** Whether `--plain` prints drawings instead of words. */
  drawings: z._default(z.boolean(), false),
  lastGame: z.optional(z.string()),
  /** The last saves directory of each game, by game ID. */
  savesFolders: z._default(z.record(z.string(), z.string()), () => ({})),
  /** Prompt input history, newest first. */
  history: z._default(z.array(z.string()), () => []),
  /** The last opened ALU program, its count of revealed hints, and whether the tab was showing it. */
  workbench: z.optional(
    z.object({ name: z.string(), source: z.string(), hints: z.number(), isShown: z.boolean() }),
  ),
  /** Unfinished arcade runs. The arcade validates this value. */
  arcade: z.optional(z.unknown()),
  bestScores: z._default(z.record(z.string(), z.number()), () => ({})),
});

export type SettingValues = z.infer<typeof settingsSchema>;

type SettingKey = keyof typeof settingsSchema.shape;
/** Keys whose value can be replaced without merging. */
type ScalarKey = {
  [Key in SettingKey]: SettingValues[Key] extends boolean | string | undefined ? Key : never;
}[SettingKey];
/** Computes a new value from the stored one. It may be called several times, so it must have no side effects. */
type Updater<Key extends SettingKey> = (value: SettingValues[Key]) => SettingValues[Key];

interface StoredSettings {
  readonly values: SettingValues;
  /** The keys of which the value, or an element of it, failed validation and is missing from `values`. */
  readonly invalidKeys: readonly string[];
}

class CorruptSettingsError extends FileError {}

/** Validates `content`, after deleting from it each invalid element of a list or record, and each other invalid value. */
function parseSettings(content: Record<string, unknown>): StoredSettings {
  const { data, error } = settingsSchema.safeParse(content);
  if (data) return { values: data, invalidKeys: [] };
  // In reverse order, so that removing a list element does not shift the indexes of the remaining issues.
  for (const { path } of error.issues.toReversed()) {
    const [key, elementKey] = path.map(String);
    const value = content[key];
    if (Array.isArray(value) && elementKey) value.splice(Number(elementKey), 1);
    else if (isPlainObject(value) && Object.hasOwn(value, elementKey)) delete value[elementKey];
    else delete content[key];
  }
  return {
    values: parseSettings(content).values,
    invalidKeys: uniq(error.issues.map(({ path }) => String(path[0]))),
  };
}

/** Replaces the writer of `conf`, which ignores a short write and so truncates the file when the disk is nearly full. */
class AtomicConf extends Conf {
  override get store(): Record<string, unknown> {
    return super.store;
  }

  override set store(values: Record<string, unknown>) {
    writeFile(this.path, JSON.stringify(values, undefined, '\t'));
  }
}

/**
 * Persistent settings. Each write applies this client's pending updates to the file's current content under a lock, so
 * it preserves other clients' changes. Updates stay pending until a write succeeds.
 */
export class Settings {
  readonly values: SettingValues = settingsSchema.parse({});
  /** Pending warnings, which the client prints and clears. */
  readonly warnings: string[] = [];
  private readonly path: string;
  private conf?: AtomicConf;
  private pendingUpdates: { readonly key: SettingKey; apply(values: SettingValues): void }[] = [];
  private isFailing = false;

  constructor(private readonly directory: string = envPaths('synacor', { suffix: '' }).config) {
    this.path = join(directory, 'settings.json');
    this.runWithWarning(() => {
      try {
        const { values, invalidKeys } = this.readFile();
        Object.assign(this.values, values);
        if (invalidKeys.length > 0) this.rewriteFile();
      } catch (error) {
        if (!(error instanceof CorruptSettingsError)) throw error;
        const backupPath = this.createBackupPath();
        wrapFileErrors('move', this.path, () => renameWithRetry(this.path, backupPath));
        this.warnings.push(
          `The settings were corrupt, so the defaults were restored. The old file is now ${backupPath}.`,
        );
      }
    });
  }

  set<Key extends ScalarKey>(key: Key, value: SettingValues[Key]): void {
    this.update(key, () => value);
  }

  /** Applies `updateValue` to the stored value of `key`. A failed write is added to `warnings`. */
  update<Key extends SettingKey>(key: Key, updateValue: Updater<Key>): void {
    this.queueUpdate(key, updateValue);
    this.flush();
  }

  /** Applies `updateValue` to `values` now, and to the file at the next write. */
  queueUpdate<Key extends SettingKey>(key: Key, updateValue: Updater<Key>): void {
    const apply = (values: SettingValues): void => {
      values[key] = updateValue(values[key]);
    };
    apply(this.values);
    this.pendingUpdates.push({ key, apply });
  }

  /** Writes the pending updates. The first of consecutive failures is added to `warnings`. */
  flush(): void {
    this.runWithWarning(() => this.flushOrThrow());
  }

  /** Writes the pending updates. Throws a `FileError` on failure, which leaves the file unchanged. */
  flushOrThrow(): void {
    if (this.pendingUpdates.length === 0) return;
    this.isFailing = true;
    this.rewriteFile();
    this.pendingUpdates = [];
    this.isFailing = false;
  }

  /** Applies the pending updates to the file's content. A file with invalid values is copied to a backup first. */
  private rewriteFile(): void {
    runWithLock(this.directory, () => {
      const { values, invalidKeys } = this.readFile();
      const backupPath = invalidKeys.length > 0 && this.createBackupPath();
      if (backupPath) wrapFileErrors('copy', this.path, () => copyFileSync(this.path, backupPath));
      for (const { apply } of this.pendingUpdates) apply(values);
      this.openConf().store = values;
      for (const { key } of this.pendingUpdates) Object.assign(this.values, { [key]: values[key] });
      if (backupPath)
        this.warnings.push(
          `Invalid values were removed from the settings (${invalidKeys.join(', ')}). The old file is now ${backupPath}.`,
        );
    });
  }

  private createBackupPath(): string {
    return `${this.path}.corrupt-${Date.now()}`;
  }

  private readFile(): StoredSettings {
    // `conf` creates the directory when it reads a missing file, and start-up must not write to disk.
    if (!isExistingPath(this.path)) return parseSettings({});
    return parseSettings(wrapFileErrors('read', this.path, () => this.openConf().store));
  }

  private openConf(): AtomicConf {
    const deserialize = (text: string): Record<string, unknown> => {
      try {
        return z.looseObject({}).parse(JSON.parse(text.trim()));
      } catch {
        throw new CorruptSettingsError(`${this.path} is corrupt.`);
      }
    };
    this.conf ??= new AtomicConf({ cwd: this.directory, configName: 'settings', deserialize });
    return this.conf;
  }

  private runWithWarning(operation: () => void): void {
    const wasFailing = this.isFailing;
    try {
      operation();
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      if (!wasFailing) this.warnings.push(`Settings and scores are not being saved. ${error.message}`);
      this.isFailing = true;
    }
  }
}
