import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { attempt } from 'es-toolkit';

/** Whether `path` is `directory` or one of its descendants. */
export function isInsideDirectory(directory: string, path: string): boolean {
  const relativePath = relative(directory, path);
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath);
}

/** Lists the ancestor directories of `path`, nearest first, without the file system's root. */
export function listAncestors(path: string): string[] {
  const parent = dirname(path);
  return parent === dirname(parent) ? [] : [parent, ...listAncestors(parent)];
}

/** Resolves the symbolic links in `path`. Returns `path` unchanged if it does not exist. */
export function resolveLinks(path: string): string {
  return attempt(() => realpathSync(path))[1] ?? path;
}
