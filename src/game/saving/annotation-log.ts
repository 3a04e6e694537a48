// Tracks the additions and deletions of annotations (notes, labels, comments, breakpoints and watchpoints), so that two
// saves can be merged without restoring what was deleted.
//
// The log is an observed-remove set. An annotation's key is its content. Each addition gets a random ID, and a deletion
// moves the key's IDs to `deletedIds`. Merging is a union, so it needs no clock, and an annotation that is added again
// survives the earlier deletion. In a save that has no log, each annotation's ID is its key.
import { union } from 'es-toolkit';
import * as z from 'zod/mini';

export const annotationLogSchema = z.object({
  ids: z.array(z.tuple([z.string(), z.array(z.string())])),
  deleted: z.array(z.string()),
});

export type SerializedAnnotationLog = z.infer<typeof annotationLogSchema>;

export class AnnotationLog {
  private readonly idsByKey: Map<string, readonly string[]>;
  private readonly deletedIds: Set<string>;

  /** `savedKeys` are the annotation keys of the save that `serializedLog` was read from. */
  constructor(serializedLog?: SerializedAnnotationLog, savedKeys: readonly string[] = []) {
    this.idsByKey = new Map([
      ...savedKeys.map((key): [string, string[]] => [key, [key]]),
      ...(serializedLog?.ids ?? []),
    ]);
    this.deletedIds = new Set(serializedLog?.deleted);
  }

  get keys(): string[] {
    return [...this.idsByKey.keys()];
  }

  has(key: string): boolean {
    return this.idsByKey.has(key);
  }

  /** Whether an annotation with `key` has ever been deleted, even if it was added again. */
  wasDeleted(key: string): boolean {
    return this.deletedIds.has(key);
  }

  add(key: string): void {
    if (!this.has(key)) this.idsByKey.set(key, [Math.random().toString(36).slice(2)]);
  }

  delete(key: string): void {
    for (const id of [key, ...this.getIds(key)]) this.deletedIds.add(id);
    this.idsByKey.delete(key);
  }

  /** Merges all deletions of `otherLog`, and its additions of `keys`. */
  merge(otherLog: AnnotationLog, keys: readonly string[]): void {
    for (const id of otherLog.deletedIds) this.deletedIds.add(id);
    for (const key of keys) this.idsByKey.set(key, union(this.getIds(key), otherLog.getIds(key)));
    for (const [key, ids] of this.idsByKey) {
      const remainingIds = ids.filter((id) => !this.deletedIds.has(id));
      if (remainingIds.length > 0) this.idsByKey.set(key, remainingIds);
      else this.idsByKey.delete(key);
    }
  }

  /** Whether this log has recorded every addition of `key` in `otherLog`, even if `key` was deleted since. */
  includesAddition(otherLog: AnnotationLog, key: string): boolean {
    return otherLog.getIds(key).every((id) => this.deletedIds.has(id) || this.getIds(key).includes(id));
  }

  /** Whether `merge(otherLog, keys)` would change nothing. */
  includes(otherLog: AnnotationLog, keys: readonly string[]): boolean {
    return (
      keys.every((key) => this.includesAddition(otherLog, key)) &&
      [...otherLog.deletedIds].every((id) => this.deletedIds.has(id))
    );
  }

  toJSON(): SerializedAnnotationLog {
    return { ids: [...this.idsByKey].map(([key, ids]) => [key, [...ids]]), deleted: [...this.deletedIds] };
  }

  private getIds(key: string): readonly string[] {
    return this.idsByKey.get(key) ?? [];
  }
}
