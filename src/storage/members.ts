import { join, posix } from 'node:path';
import { listDirectoryNames, MEGABYTE, readBytes, tryStat } from './files.ts';

/** Size limit for an archive, both compressed and extracted. The official download extracts to 70 kB. */
export const MAX_ARCHIVE_BYTES = 64 * MEGABYTE;
/** Limit on directory traversal, because a directory may be a whole disk or contain a symbolic link cycle. */
const MAX_ENTRIES = 20_000;

export const DEFAULT_GAME_FILE_NAME = 'challenge.bin';

/** A file in an archive or a directory. */
export interface MemberFile {
  /** Uses `/` as the separator on every platform. */
  readonly path: string;
  readonly size: number;
  read(): Uint8Array;
}

/** Lists the files under `root` breadth first, entering only subdirectories whose names `shouldEnter` accepts. */
export function listDirectoryMembers(root: string, shouldEnter: (name: string) => boolean): MemberFile[] {
  const members: MemberFile[] = [];
  const paths = listDirectoryNames(root);
  // `paths` is the queue: the loop also visits the paths that it appends.
  for (const path of paths) {
    const stats = tryStat(join(root, path));
    if (stats?.isFile()) {
      members.push({ path, size: stats.size, read: () => readBytes(join(root, path), MAX_ARCHIVE_BYTES) });
    } else if (stats?.isDirectory() && paths.length < MAX_ENTRIES && shouldEnter(posix.basename(path))) {
      for (const name of listDirectoryNames(join(root, path))) paths.push(`${path}/${name}`);
    }
  }
  return members;
}

/** Returns the members named `challenge.bin`, or all `.bin` members if there are none. */
export function findGameCandidates(members: readonly MemberFile[]): MemberFile[] {
  const binaries = members.filter((member) => getMemberName(member).endsWith('.bin'));
  const defaultNameMatches = binaries.filter((member) => getMemberName(member) === DEFAULT_GAME_FILE_NAME);
  return defaultNameMatches.length > 0 ? defaultNameMatches : binaries;
}

/** Detects duplicates, such as the copy of a game that a build tool puts in its output directory. */
export function hasSameContent(a: MemberFile, b: MemberFile): boolean {
  return a.path === b.path || (a.size === b.size && Buffer.compare(a.read(), b.read()) === 0);
}

/** Returns the lower-case base name, or an empty string for a hidden file such as a macOS `._` metadata file. */
export function getMemberName({ path }: MemberFile): string {
  const name = posix.basename(path).toLowerCase();
  return name.startsWith('.') ? '' : name;
}
