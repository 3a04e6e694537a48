// Selects the user's files that a VM may need: its source and build, and the files that it imports or opens.
//
// The working directory and the directories of the command's programs are traversed breadth first. Their ancestors may
// hold any number of unrelated files, so an entry of an ancestor is included only if a source file mentions its name.
// Files that the VM probably does not need have a much lower size limit than the others.
import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { attempt, sortBy, uniq } from 'es-toolkit';
import { listDirectoryNames, MEGABYTE, tryStat } from '../../storage/files.ts';
import { DEFAULT_GAME_FILE_NAME } from '../../storage/members.ts';
import { isInsideDirectory, listAncestors, resolveLinks } from './paths.ts';
import { listCommandPaths, readSourceReferences } from './references.ts';
import type { Workspace } from './workspace.ts';

/** Limits on the copy, because `verify` may run in a home directory. */
export interface CopyLimits {
  readonly maxEntries: number;
  /** A separate limit for the contents of installed packages, which are not compared after each run. */
  readonly maxPackageEntries: number;
  readonly maxBytes: number;
  /** A separate limit for data files, and for the files outside the project that the command does not name. */
  readonly maxOptionalBytes: number;
}

export const COPY_LIMITS: CopyLimits = {
  maxEntries: 10_000,
  maxPackageEntries: 50_000,
  maxBytes: 1024 * MEGABYTE,
  maxOptionalBytes: 32 * MEGABYTE,
};

const MAX_SOURCE_FILES = 300;
const MAX_SOURCE_BYTES = MEGABYTE / 4;
/** A small limit for the entries outside the project, most of which may be unrelated. */
const MAX_EXTERNAL_ENTRIES = 2000;
/** The number of ancestor directories that are searched for a game or a build manifest. */
const MAX_PARENT_DEPTH = 3;
/** Names that toolchains look up in every ancestor directory of a program. */
const INHERITED_NAMES = [
  '.nvmrc',
  '.python-version',
  '.ruby-version',
  '.tool-versions',
  'rust-toolchain.toml',
];
/**
 * Names that Node looks up in every ancestor directory. Included only if a project file matches `NODE_FILE_PATTERN`.
 */
const INHERITED_NODE_NAMES = ['node_modules', 'package.json', 'tsconfig.json'];
const NODE_FILE_PATTERN = /\.[cm]?[jt]sx?$|package\.json$/;
/** Logs, documents, media and archives, which are neither source code nor build output. */
const DATA_FILE_PATTERN =
  /\.(7z|avi|bz2|csv|deb|dmg|flac|gif|gz|heic|img|iso|jpe?g|log|mkv|mov|mp[34]|msi|pdf|png|rar|tar|tgz|trace|txt|wav|webm|xz|zip|zst)$/i;
/** An ancestor directory with one of these files is built as a whole. */
const BUILD_MANIFEST_NAMES = ['Cargo.toml', 'go.mod', 'go.work'];
const VERSION_CONTROL_NAMES = ['.git', '.hg', '.svn'];

export type ProjectEntry =
  | { readonly kind: 'file'; readonly size: number }
  | { readonly kind: 'directory' }
  /** The link points to the copy of `target` or, if `isInstalled`, to the original. */
  | { readonly kind: 'link'; readonly target: string; readonly isInstalled: boolean };

/** All paths are absolute. */
export interface Project {
  readonly entries: ReadonlyMap<string, ProjectEntry>;
  /** The directories of the executables and scripts in the command. */
  readonly commandDirectories: readonly string[];
  /** The paths of the user's game files, followed by the `.bin` paths in the source files. */
  readonly programPaths: readonly string[];
  /** The files and directories that exceeded a limit. */
  readonly omittedPaths: readonly string[];
}

/** Whether `path` is inside an installed Node or Python package. Hidden directories such as `.cache` are not packages. */
export function isInPackage(path: string): boolean {
  return /[/\\](?:node_modules|site-packages)[/\\][^.][^/\\]*[/\\]/.test(path);
}

export function scanProject(command: readonly string[], workspace: Workspace, limits: CopyLimits): Project {
  const { cwd, home } = workspace;
  const commandPaths = listCommandPaths(command, workspace);
  const commandFiles = uniq(commandPaths.flatMap((path) => [path, resolveLinks(path)])).filter(
    (path) => tryStat(path)?.isFile() && !workspace.isInstalled(path),
  );
  // A game file or walkthrough in `command` may be in an unrelated directory, so its directory is excluded.
  const commandDirectories = uniq(
    commandFiles.filter((path) => !/\.bin$/i.test(path) && !DATA_FILE_PATTERN.test(path)).map(dirname),
  );
  const roots = uniq([...commandDirectories, cwd]);
  const ancestors = uniq(roots.flatMap(listAncestors));
  const parentDirectories = uniq(roots.flatMap((root) => listAncestors(root).slice(0, MAX_PARENT_DEPTH)));
  const excludesHomeDirectory = (path: string): boolean => !isInsideDirectory(path, home);
  const listInheritedPaths = (names: readonly string[]): string[] =>
    [...roots, ...ancestors].flatMap((directory) => names.map((name) => join(directory, name)));
  const buildDirectories = [...roots, ...parentDirectories].filter((directory) =>
    BUILD_MANIFEST_NAMES.some((name) => existsSync(join(directory, name))),
  );

  const scanner = new ProjectScanner(workspace, limits);
  scanner.addTrees(
    [...commandFiles, ...roots.filter((root) => workspace.isInProject(root)), ...commandPaths].filter(
      excludesHomeDirectory,
    ),
  );
  scanner.addTrees([
    ...listInheritedPaths(INHERITED_NAMES),
    ...buildDirectories.filter(excludesHomeDirectory),
  ]);
  if ([...scanner.entries.keys(), ...listEntries(roots)].some((path) => NODE_FILE_PATTERN.test(path)))
    scanner.addTrees(listInheritedPaths(INHERITED_NODE_NAMES));
  const projectPaths = new Set(scanner.entries.keys());

  scanner.setEntryLimits(MAX_EXTERNAL_ENTRIES);
  for (const root of roots) scanner.addTrees([root]);
  const siblingPaths = listEntries(roots.map(dirname)).filter((path) => !ancestors.includes(path));
  const removeExtension = (path: string): string => join(dirname(path), parse(path).name);
  // An added sibling may mention further siblings.
  for (let entryCount = 0; entryCount < scanner.entries.size; ) {
    entryCount = scanner.entries.size;
    const { parentPaths, siblingNames } = scanner;
    const referencedPaths = listEntries([...parentPaths].map(dirname)).filter((path) =>
      parentPaths.has(removeExtension(path)),
    );
    scanner.addTrees(
      [...referencedPaths, ...siblingPaths.filter((path) => siblingNames.has(parse(path).name))].filter(
        (path) => !ancestors.includes(path) && !workspace.isInstalled(path),
      ),
    );
  }
  const isOptional = (path: string): boolean => !projectPaths.has(path) || DATA_FILE_PATTERN.test(path);
  scanner.omitLargestFiles(
    limits.maxOptionalBytes,
    (path) => !commandFiles.includes(path) && isOptional(path) && !isInPackage(path),
  );
  scanner.omitLargestFiles(limits.maxBytes, (path) => !commandFiles.includes(path));

  const parentGamePaths = parentDirectories
    .map((directory) => join(directory, DEFAULT_GAME_FILE_NAME))
    .filter(existsSync);
  const { entries, gamePaths, literalPaths, omittedPaths } = scanner;
  const programPaths = uniq([...gamePaths, ...parentGamePaths, ...literalPaths]);
  return { entries, commandDirectories, programPaths, omittedPaths };
}

function listEntries(directories: readonly string[]): string[] {
  return uniq(directories).flatMap((directory) =>
    listDirectoryNames(directory).map((name) => join(directory, name)),
  );
}

class ProjectScanner {
  readonly entries = new Map<string, ProjectEntry>();
  readonly omittedPaths: string[] = [];
  readonly gamePaths: string[] = [];
  readonly literalPaths: string[] = [];
  readonly parentPaths = new Set<string>();
  readonly siblingNames = new Set<string>();
  private readonly visitedPaths = new Set<string>();
  private remainingEntries: { project: number; packages: number };
  private sourceFileCount = 0;

  constructor(
    private readonly workspace: Workspace,
    limits: CopyLimits,
  ) {
    this.remainingEntries = { project: limits.maxEntries, packages: limits.maxPackageEntries };
  }

  /** Allows `maxCount` further entries of each kind. */
  setEntryLimits(maxCount: number): void {
    this.remainingEntries = { project: maxCount, packages: maxCount };
  }

  /** Adds `paths`, their descendants and the targets of their links, breadth first. */
  addTrees(paths: readonly string[]): void {
    const isInToolchain = (path: string): boolean =>
      this.workspace.toolchainPaths.some((toolchainPath) => isInsideDirectory(toolchainPath, path));
    const queue = paths
      .filter((path) => !isInToolchain(path))
      .flatMap((path) => {
        // If an ancestor of `path` is a symbolic link, the link and the resolved path are added instead of `path`.
        const realPath = join(resolveLinks(dirname(path)), basename(path));
        const link = listAncestors(path).findLast((ancestor) => resolveLinks(ancestor) !== ancestor);
        return link ? [realPath, link] : [realPath];
      });
    for (const path of queue) for (const nextPath of this.addEntry(path)) queue.push(nextPath);
  }

  /** Removes the largest files for which `canOmit` is true, until the rest of them fit in `maxBytes`. */
  omitLargestFiles(maxBytes: number, canOmit: (path: string) => boolean): void {
    const files = [...this.entries].flatMap(([path, entry]) =>
      entry.kind === 'file' && canOmit(path) ? { path, size: entry.size } : [],
    );
    let totalBytes = 0;
    for (const { path, size } of sortBy(files, ['size'])) {
      totalBytes += size;
      if (totalBytes <= maxBytes) continue;
      this.entries.delete(path);
      this.omittedPaths.push(path);
    }
  }

  /** Adds the entry for `path`, and returns its children or its link target. */
  private addEntry(path: string): string[] {
    const { workspace } = this;
    if (this.visitedPaths.has(path)) return [];
    this.visitedPaths.add(path);
    const [, stats] = attempt(() => lstatSync(path));
    if (!stats || workspace.toolchainPaths.includes(path)) return [];
    // The real game is excluded, so that a VM that ignores the test program fails at once and prints no spoilers.
    if (basename(path) === DEFAULT_GAME_FILE_NAME && !stats.isDirectory()) {
      this.gamePaths.push(path);
      return [];
    }
    if (stats.isSymbolicLink()) {
      const target = resolveLinks(resolve(dirname(path), readlinkSync(path)));
      const isInstalled = workspace.isInstalled(target);
      this.entries.set(path, { kind: 'link', target, isInstalled });
      return isInstalled ? [] : [target];
    }
    if (stats.isDirectory()) {
      this.entries.set(path, { kind: 'directory' });
      return this.listChildren(path);
    }
    if (!stats.isFile()) return [];
    this.entries.set(path, { kind: 'file', size: stats.size });
    if (stats.size <= MAX_SOURCE_BYTES && !isInPackage(path) && this.sourceFileCount++ < MAX_SOURCE_FILES) {
      const { parentPaths, siblingNames, programPaths } = readSourceReferences(path);
      // An import is relative to its file, and a path that is opened is relative to the working directory.
      for (const parentPath of parentPaths)
        this.parentPaths.add(resolve(dirname(path), parentPath)).add(resolve(workspace.cwd, parentPath));
      for (const name of siblingNames) this.siblingNames.add(name);
      this.literalPaths.push(
        ...programPaths.map((programPath) =>
          resolve(
            workspace.cwd,
            programPath.replace(/^~/, () => workspace.home),
          ),
        ),
      );
    }
    return [];
  }

  /**
   * Returns the children of `directory` within the entry limit. If any exceed it, adds `directory` to `omittedPaths`.
   */
  private listChildren(directory: string): string[] {
    // The hidden entries of the home directory are settings and saves, which the VM must start without.
    const isHome = directory === this.workspace.home;
    const children = listDirectoryNames(directory)
      .filter(
        (name) => !VERSION_CONTROL_NAMES.includes(name) && !(isHome && /^(\.|AppData$|Library$)/.test(name)),
      )
      .map((name) => join(directory, name));
    const kind = isInPackage(join(directory, 'child')) ? 'packages' : 'project';
    const includedChildren = children.slice(0, this.remainingEntries[kind]);
    this.remainingEntries[kind] -= includedChildren.length;
    if (includedChildren.length < children.length) this.omittedPaths.push(directory);
    return includedChildren;
  }
}
