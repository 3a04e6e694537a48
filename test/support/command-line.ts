import { spawnSync } from 'node:child_process';
import { CLI_PATH, createEnvironment } from './environment.ts';
import { createTempDirectory } from './temp-files.ts';

/** Runs the built CLI with `args` until it exits, with `home` as its working and home directory. */
export function runCli(
  args: string[],
  { input = '' as string | Uint8Array, home = createTempDirectory(), env = {} } = {},
) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], {
    input,
    cwd: home,
    env: { ...createEnvironment(home), ...env },
    maxBuffer: 2 ** 28,
    timeout: 55_000,
  });
  return { status, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
}
