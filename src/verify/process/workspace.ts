// Distinguishes the user's files, which are copied, from installed software, which is not relocatable.
import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isInsideDirectory, resolveLinks } from './paths.ts';

/** Variables that name a per-user directory, with their defaults relative to the home directory. */
export const USER_DIRECTORIES = {
  XDG_CACHE_HOME: '.cache',
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  APPDATA: 'AppData/Roaming',
  LOCALAPPDATA: 'AppData/Local',
} as const;

type UserDirectoryVariable = keyof typeof USER_DIRECTORIES;

/** Toolchains, version managers and package caches, by the directory that contains them. */
const TOOLCHAIN_NAMES: Partial<Record<UserDirectoryVariable | 'HOME', string>> = {
  HOME: `.asdf .bun .cabal .cargo .choosenim .conda .deno .dotnet .ghcup .gem .gradle .hex .ivy2 .jdks .jenv .julia
    .juliaup .lein .local/bin .local/lib .luarocks .m2 .mix .nimble .nix-profile .nodenv .npm .nuget .nvm .opam .pub-cache
    .pyenv .rbenv .rustup .rvm .sbt .sdkman .stack .volta anaconda3 miniconda3 miniforge3 go/bin go/pkg perl5 quicklisp scoop
    Library/Caches/deno Library/Caches/go-build Library/Java Library/Python`,
  XDG_CACHE_HOME: 'common-lisp coursier deno go-build nim node pypoetry uv zig',
  XDG_CONFIG_HOME: 'go mise nvm',
  XDG_DATA_HOME: 'fnm gem mise pipx pnpm uv virtualenvs',
  XDG_STATE_HOME: 'cabal fnm_multishells mise',
  APPDATA: 'cabal fnm go npm nvm Python stack uv',
  LOCALAPPDATA: 'deno go-build Microsoft/WindowsApps pnpm Programs Python Volta zig',
};

const SYSTEM_DIRECTORIES =
  '/Applications /bin /dev /etc /lib /lib64 /Library /nix /opt /proc /sbin /snap /sys /System /usr';

/** The VM's working directory, home directory and environment variables. */
export class Workspace {
  readonly cwd: string;
  readonly home: string;
  /** The existing toolchain directories, which the VM's temporary home directory links to. */
  readonly toolchainPaths: readonly string[];

  constructor(
    cwd: string,
    home: string,
    readonly env: NodeJS.ProcessEnv,
  ) {
    this.cwd = resolveLinks(cwd);
    this.home = resolveLinks(home);
    this.toolchainPaths = Object.entries(TOOLCHAIN_NAMES)
      .flatMap(([variable, names]) => {
        const parent =
          variable === 'HOME' ? this.home : this.getUserDirectory(variable as UserDirectoryVariable);
        return names.split(/\s+/).map((name) => join(parent, name));
      })
      .filter((path) => existsSync(path) && !isInsideDirectory(path, this.cwd));
  }

  getUserDirectory(variable: UserDirectoryVariable): string {
    const value = this.env[variable];
    return value && isAbsolute(value) ? value : join(this.home, USER_DIRECTORIES[variable]);
  }

  /** Whether `path` is in the working directory. The home directory and its ancestors do not count as a project. */
  isInProject(path: string): boolean {
    return isInsideDirectory(this.cwd, path) && !isInsideDirectory(this.cwd, this.home);
  }

  /** Whether the absolute `path` belongs to a toolchain or to the operating system. */
  isInstalled(path: string): boolean {
    if (this.isInProject(path)) return false;
    const { SystemRoot, ProgramFiles, PATH = this.env.Path ?? '' } = this.env;
    const containsPath = (directory?: string): boolean =>
      Boolean(directory && isInsideDirectory(directory, path) && !isInsideDirectory(directory, this.cwd));
    if (
      [...this.toolchainPaths, ...SYSTEM_DIRECTORIES.split(' '), SystemRoot, ProgramFiles].some(containsPath)
    )
      return true;
    const directory = dirname(path);
    if (directory === this.cwd) return false;
    // A toolchain has `bin` and `lib` directories. So may a project, which contains the working directory or a repository.
    const prefix = dirname(directory);
    const isToolchainBin =
      basename(directory) === 'bin' &&
      existsSync(join(prefix, 'lib')) &&
      !existsSync(join(prefix, '.git')) &&
      !isInsideDirectory(prefix, this.cwd);
    return isToolchainBin || PATH.split(delimiter).includes(directory);
  }
}
