// A temporary copy of the user's project and home directory, which the VM may modify freely.
import * as fs from 'node:fs';
import { dirname, join, parse, sep } from 'node:path';
import { attempt } from 'es-toolkit';
import { listDirectoryNames, toFileError, wrapFileErrors } from '../../storage/files.ts';
import { isInPackage, type ProjectEntry } from './project.ts';

/**
 * Each entry is stored at its absolute path under `root`, so that relative paths with `..` resolve correctly. All I/O is
 * synchronous: Linux cannot execute a file while another thread has it open for writing.
 */
export class Sandbox {
  /** The size, mode and modification time of each file and link when it was created, by sandbox path. */
  private readonly fingerprints = new Map<string, string>();
  private readonly directories = new Set<string>();
  /** The entries that are compared after each run. Installed packages are too large to compare, and are copied once. */
  private readonly restoredEntries: readonly (readonly [string, string, ProjectEntry])[];

  constructor(
    readonly root: string,
    entries: ReadonlyMap<string, ProjectEntry>,
  ) {
    const rows = [...entries].map(([path, entry]) => [path, this.resolvePath(path), entry] as const);
    this.restoredEntries = rows.filter(([path]) => !isInPackage(path));
    for (const row of rows) this.createEntry(...row);
    // Build tools compare the modification times of directories too.
    for (const [path, sandboxPath, { kind }] of rows)
      if (kind === 'directory') attempt(() => copyModificationTime(path, sandboxPath));
  }

  /** Maps the user's absolute `path` to the corresponding path in the sandbox. */
  resolvePath(path: string): string {
    const { root } = parse(path);
    return join(this.root, root.replace(':', ''), path.slice(root.length));
  }

  /** Writes `data` to the sandbox copy of `path`, replacing any existing file, until the next `restore`. */
  write(path: string, data: Uint8Array | string): void {
    const sandboxPath = this.resolvePath(path);
    wrapFileErrors('put a program at', path, () => {
      fs.mkdirSync(dirname(sandboxPath), { recursive: true });
      fs.rmSync(sandboxPath, { force: true });
      fs.writeFileSync(sandboxPath, data);
    });
  }

  /**
   * Reverts all writes, because a VM may load its own saved state. Calls `onWrittenFile` with the sandbox path of each
   * new or modified file before it is removed.
   */
  restore(onWrittenFile: (sandboxPath: string, stats: fs.Stats) => void): void {
    const unchangedPaths = new Set<string>();
    const removeChanges = (directory: string): void => {
      for (const name of listDirectoryNames(directory)) {
        const path = directory + sep + name;
        const [, stats] = attempt(() => fs.lstatSync(path));
        if (!stats) continue;
        if (stats.isDirectory()) {
          if (isRestricted(stats)) fs.chmodSync(path, 0o700);
          if (!this.directories.has(path) || !isInPackage(path + sep)) removeChanges(path);
        }
        if (
          stats.isDirectory()
            ? this.directories.has(path)
            : this.fingerprints.get(path) === getFingerprint(stats)
        ) {
          unchangedPaths.add(path);
          continue;
        }
        if (stats.isFile()) onWrittenFile(path, stats);
        fs.rmSync(path, { recursive: true, force: true, maxRetries: 3 });
      }
    };
    removeChanges(this.root);
    for (const row of this.restoredEntries) if (!unchangedPaths.has(row[1])) this.createEntry(...row);
  }

  private createEntry(path: string, sandboxPath: string, entry: ProjectEntry): void {
    const directory = entry.kind === 'directory' ? sandboxPath : dirname(sandboxPath);
    for (let ancestor = directory; !this.directories.has(ancestor); ancestor = dirname(ancestor))
      this.directories.add(ancestor);
    try {
      fs.mkdirSync(directory, { recursive: true });
      if (entry.kind === 'directory') return;
      if (entry.kind === 'link') {
        const type = fs.statSync(entry.target, { throwIfNoEntry: false })?.isDirectory()
          ? 'junction'
          : 'file';
        fs.symlinkSync(entry.isInstalled ? entry.target : this.resolvePath(entry.target), sandboxPath, type);
      } else {
        fs.copyFileSync(path, sandboxPath, fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL);
        copyModificationTime(path, sandboxPath);
      }
      this.fingerprints.set(sandboxPath, getFingerprint(fs.lstatSync(sandboxPath)));
    } catch (error) {
      // Other errors mean that the original is unreadable or was deleted, so the VM could not have read it either.
      if ((error as NodeJS.ErrnoException).code === 'ENOSPC') throw toFileError('copy', path, error);
    }
  }
}

/** Removes `directory`, including read-only subdirectories, without following links. */
export function removeTree(directory: string): void {
  const grantAccess = (path: string): void => {
    fs.chmodSync(path, 0o700);
    for (const entry of fs.readdirSync(path, { withFileTypes: true }))
      if (entry.isDirectory()) grantAccess(join(path, entry.name));
  };
  grantAccess(directory);
  fs.rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
}

function isRestricted({ mode }: fs.Stats): boolean {
  return (mode & 0o700) !== 0o700;
}

/** Preserves sub-millisecond precision, which build tools use to order a source file and its output. */
function copyModificationTime(path: string, sandboxPath: string): void {
  const { atimeMs, mtimeMs } = fs.statSync(path);
  fs.utimesSync(sandboxPath, atimeMs / 1000, mtimeMs / 1000);
}

function getFingerprint({ size, mode, mtimeMs }: fs.Stats): string {
  return `${size} ${mode} ${mtimeMs}`;
}
