// Finds the paths that a command and the VM's source files refer to.
import { tmpdir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { attempt, escapeRegExp, uniq } from 'es-toolkit';
import { readText, tryStat } from '../../storage/files.ts';
import { isInsideDirectory, resolveLinks } from './paths.ts';
import type { Workspace } from './workspace.ts';

/** Variables that list directories of modules. They are treated as arguments of the command. */
export const MODULE_PATH_VARIABLES = ['CLASSPATH', 'NODE_PATH', 'PYTHONPATH', 'RUBYLIB', 'VIRTUAL_ENV'];

/** Matches a source code reference to the parent directory that names no entry of that directory. */
const PARENT_REFERENCE_PATTERN = /[/\\'" ]\.\.\/?(?![\w./\\])|\.parents?\b|\bdirname\b|\bpardir\b/;
/** Matches a line that imports a module or runs a script. */
const IMPORT_PATTERN = /\b(?:import|require|exec|python3?|node|ruby)\b/;

/**
 * Replaces each absolute path to the user's own files in `argument` with `mapPath(path)`. A path may be the whole
 * argument, an option's value, an item of a class path, or a word of a shell command.
 */
export function replaceAbsolutePaths(
  argument: string,
  workspace: Workspace,
  mapPath: (path: string) => string,
): string {
  const { cwd, home, env } = workspace;
  const isSharedDirectory = (path: string): boolean =>
    [home, resolveLinks(tmpdir())].some((directory) => isInsideDirectory(path, directory));
  const replacePath = (text: string): string => {
    const path = resolveLinks(resolve(text));
    const isOwnPath =
      workspace.isInProject(path) ||
      // The executable of a virtual environment is a link to an installed interpreter.
      workspace.isInProject(text) ||
      (tryStat(path) && !isSharedDirectory(path) && !workspace.isInstalled(text));
    if (!isOwnPath) return text;
    return mapPath(workspace.isInProject(text) ? text : path) + (/[/\\]$/.exec(text)?.[0] ?? '');
  };
  // The shell's `$PWD` may reach the working directory through a symbolic link.
  const cwdAliases = uniq([cwd, env.PWD && resolveLinks(env.PWD) === cwd ? env.PWD : cwd]);
  // Matches the working directory, whose path may contain separators, or else any word that is an absolute path.
  const pathPattern = new RegExp(
    `(?<=^|[\\s=:;,'"]|^-\\w)(?:(?:${cwdAliases.map(escapeRegExp).join('|')})([/\\\\][^\\s:;'"]*)?|(/[^\\s:;'"]+))(?=$|[\\s:;'"])`,
    'g',
  );
  const [, optionPrefix = '', value] = /^(-[^=]*=)?(.*)$/s.exec(argument) as RegExpExecArray;
  if (isAbsolute(value) && tryStat(value) && !cwdAliases.some((alias) => isInsideDirectory(alias, value)))
    return optionPrefix + replacePath(value);
  return argument.replace(pathPattern, (_, suffix = '', otherPath?: string) => {
    if (otherPath) return replacePath(otherPath);
    return workspace.isInstalled(cwd + suffix) ? cwd + suffix : mapPath(cwd) + suffix;
  });
}

/** Lists the existing paths in `command` and `MODULE_PATH_VARIABLES`, except absolute paths that are not remapped. */
export function listCommandPaths(command: readonly string[], workspace: Workspace): string[] {
  const { cwd, env } = workspace;
  const paths = [...command, ...MODULE_PATH_VARIABLES.flatMap((name) => env[name] ?? [])].flatMap(
    (argument) => {
      const absolutePaths: string[] = [];
      const remainder = replaceAbsolutePaths(argument, workspace, (path) => {
        absolutePaths.push(path);
        return '.';
      });
      const relativePaths = [remainder, ...remainder.split(/[=:;\s'"]/)].filter((text) => !isAbsolute(text));
      return [...absolutePaths, ...relativePaths.map((text) => resolve(cwd, text))];
    },
  );
  return uniq(paths).filter(tryStat);
}

export interface SourceReferences {
  /** The start of each path that leaves its directory, up to its first name and without an extension: `../common`. */
  readonly parentPaths: readonly string[];
  /** Words that may name a module in the parent directory. Empty if the source never refers to a parent. */
  readonly siblingNames: readonly string[];
  /** Paths of `.bin` files in string literals, relative to the working directory or to `~`. */
  readonly programPaths: readonly string[];
}

/** Returns no references if `path` is binary or unreadable. */
export function readSourceReferences(path: string): SourceReferences {
  const content = attempt(() => readText(path))[1] ?? '';
  const text = content.includes('\0') ? '' : content;
  const lines = PARENT_REFERENCE_PATTERN.test(text) ? text.split('\n') : [];
  return {
    parentPaths: text.match(/(?:\.\.[/\\]+){1,8}[\w-]+/g) ?? [],
    siblingNames: lines
      .filter((line) => PARENT_REFERENCE_PATTERN.test(line) || IMPORT_PATTERN.test(line))
      .flatMap((line) => line.match(/[\w-]{2,}/g) ?? []),
    programPaths: text.match(/(?<=["'])(?:~\/|[\w.])[\w./-]*\.bin(?=["'])/g) ?? [],
  };
}
