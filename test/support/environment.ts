import { fileURLToPath } from 'node:url';

export const CLI_PATH = fileURLToPath(new URL('../../dist/synacor.js', import.meta.url));

/** Tests of signals, shells, file modes and symbolic links run only where this is true. */
export const isUnix = process.platform !== 'win32';

/** Returns environment variables that make the program store its settings and saves under `home`. */
export const createEnvironment = (home: string) => ({
  ...process.env,
  HOME: home,
  USERPROFILE: home,
  APPDATA: home,
  LOCALAPPDATA: home,
  XDG_CONFIG_HOME: home,
  XDG_DATA_HOME: home,
  LC_ALL: 'C.UTF-8',
  NO_COLOR: '',
  SYNACOR_DEBUG: '',
  TERM: 'xterm-256color',
});
