// Lists the ways in which a VM may expect its program: as an argument, or at a fixed path.
import { isAbsolute, join, relative, resolve } from 'node:path';
import { uniq } from 'es-toolkit';
import { UserError } from '../../common/user-error.ts';
import { isDirectory } from '../../storage/files.ts';
import { DEFAULT_GAME_FILE_NAME } from '../../storage/members.ts';
import { isInsideDirectory, listAncestors, resolveLinks } from './paths.ts';
import type { Project } from './project.ts';
import type { Workspace } from './workspace.ts';

export interface Delivery {
  readonly command: readonly string[];
  /** The absolute path whose sandbox copy receives each program. */
  readonly programPath: string;
  readonly description: string;
}

const PLACEHOLDER = '{}';
const TEST_PROGRAM_NAME = 'synacor-test.bin';
/** Each wrong candidate for the VM's fixed program path may cost one timeout. */
const MAX_CANDIDATE_PATHS = 6;

/**
 * Returns the deliveries to try, most likely first. They are tried separately, because some VMs reject an argument.
 * `fixedPath` is the value of `--at`.
 */
export function listDeliveries(
  command: readonly string[],
  workspace: Workspace,
  project: Project,
  fixedPath?: string,
): Delivery[] {
  const { cwd } = workspace;
  const createDelivery = (args: readonly string[], programPath: string, description: string): Delivery => ({
    command: args.map((argument) => argument.replaceAll(PLACEHOLDER, () => relative(cwd, programPath))),
    programPath,
    description,
  });
  const deliverAsArgument = (args: readonly string[], description: string): Delivery =>
    createDelivery(args, join(cwd, TEST_PROGRAM_NAME), description);
  const deliverAtPath = (path: string): Delivery =>
    createDelivery(command, path, `as ${relative(cwd, path)}`);
  // The sandbox links to installed software, so a write there would reach the original.
  const isWritable = (path: string): boolean =>
    listAncestors(path).every((ancestor) => {
      const target = resolveLinks(ancestor);
      return (
        !workspace.toolchainPaths.includes(ancestor) &&
        (target === ancestor || !workspace.isInstalled(target))
      );
    });

  if (fixedPath !== undefined) {
    const path = resolve(cwd, fixedPath);
    const isMapped =
      !isAbsolute(fixedPath) || [cwd, workspace.home].some((root) => isInsideDirectory(root, path));
    if (!isMapped || !isWritable(path))
      throw new UserError(
        `--at ${fixedPath} is outside the temporary copy in which the VM runs, and your own files are never written to. Make the VM read a relative path, or take an argument.`,
      );
    if (isDirectory(path))
      throw new UserError(`--at takes the path of a file, and ${fixedPath} is a directory.`);
    return [deliverAtPath(path)];
  }
  if (command.some((argument) => argument.includes(PLACEHOLDER)))
    return [deliverAsArgument(command, 'in place of {}')];

  // Users often pass their usual command, which includes the path of their game.
  const gameArgumentIndex = command.findLastIndex((argument) => /^[^=]+\.bin$/i.test(argument));
  const argumentDelivery =
    gameArgumentIndex > 0
      ? deliverAsArgument(
          command.with(gameArgumentIndex, PLACEHOLDER),
          `in place of ${command[gameArgumentIndex]}`,
        )
      : deliverAsArgument([...command, PLACEHOLDER], 'as an argument');
  const candidatePaths = uniq([
    join(cwd, DEFAULT_GAME_FILE_NAME),
    ...project.programPaths,
    ...project.commandDirectories.map((directory) => join(directory, DEFAULT_GAME_FILE_NAME)),
  ]);
  return [
    argumentDelivery,
    ...candidatePaths
      .filter((path) => isWritable(path) && !isDirectory(path))
      .slice(0, MAX_CANDIDATE_PATHS)
      .map(deliverAtPath),
  ];
}
