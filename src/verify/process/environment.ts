// The environment variables and home directory of a VM in a sandbox.
import { delimiter, join, parse } from 'node:path';
import type { ProjectEntry } from './project.ts';
import { MODULE_PATH_VARIABLES, replaceAbsolutePaths } from './references.ts';
import type { Sandbox } from './sandbox.ts';
import { USER_DIRECTORIES, type Workspace } from './workspace.ts';

/** Inherited by every descendant of a VM, which identifies them even after they leave its process group. */
export const SANDBOX_VARIABLE = 'SYNACOR_VERIFY_SANDBOX';

/** Cargo and Go include these paths in their build fingerprints, so a link at another path would cause a rebuild. */
const PINNED_TOOLCHAIN_PATHS = { CARGO_HOME: '.cargo', RUSTUP_HOME: '.rustup', GOMODCACHE: 'go/pkg/mod' };

const USER_DIRECTORY_VARIABLES = Object.keys(USER_DIRECTORIES) as (keyof typeof USER_DIRECTORIES)[];

/** Lists the contents of the temporary home directory: links to toolchains, and otherwise empty directories. */
export function listHomeEntries(workspace: Workspace): [string, ProjectEntry][] {
  const directories = [
    workspace.home,
    ...USER_DIRECTORY_VARIABLES.map((name) => workspace.getUserDirectory(name)),
  ];
  return [
    ...directories.map((path): [string, ProjectEntry] => [path, { kind: 'directory' }]),
    ...workspace.toolchainPaths.map((target): [string, ProjectEntry] => [
      target,
      { kind: 'link', target, isInstalled: true },
    ]),
  ];
}

export function createVmEnvironment(workspace: Workspace, sandbox: Sandbox): NodeJS.ProcessEnv {
  const mapPath = (path: string): string => sandbox.resolvePath(path);
  const home = mapPath(workspace.home);
  const homeDrive = parse(home).root.slice(0, -1);
  const env: NodeJS.ProcessEnv = {
    ...workspace.env,
    [SANDBOX_VARIABLE]: sandbox.root,
    HOME: home,
    USERPROFILE: home,
    HOMEDRIVE: homeDrive,
    HOMEPATH: home.slice(homeDrive.length),
    PWD: mapPath(workspace.cwd),
    // Java reads its home directory from the user database, and ignores HOME.
    JAVA_TOOL_OPTIONS: `${workspace.env.JAVA_TOOL_OPTIONS ?? ''} "-Duser.home=${home}"`.trim(),
    // With unbuffered output, a Python VM that loops forever after `halt` can still be tested.
    PYTHONUNBUFFERED: '1',
  };
  for (const name of USER_DIRECTORY_VARIABLES) env[name] = mapPath(workspace.getUserDirectory(name));
  for (const [name, path] of Object.entries(PINNED_TOOLCHAIN_PATHS)) {
    const originalPath = join(workspace.home, path);
    if (workspace.isInstalled(originalPath) && !(name === 'GOMODCACHE' && env.GOPATH))
      env[name] ??= originalPath;
  }
  for (const name of ['PATH', 'Path', ...MODULE_PATH_VARIABLES].filter((variable) => env[variable])) {
    const mapItem = (item: string): string =>
      MODULE_PATH_VARIABLES.includes(name) || workspace.isInProject(item)
        ? replaceAbsolutePaths(item, workspace, mapPath)
        : item;
    env[name] = env[name]?.split(delimiter).map(mapItem).join(delimiter);
  }
  return env;
}
