// Kills the processes that a VM started. All functions are synchronous, so that an exit handler can call them.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { attempt } from 'es-toolkit';
import { listDirectoryNames } from '../../storage/files.ts';
import { SANDBOX_VARIABLE } from './environment.ts';

/** A process may fork between being listed and being killed, so the search is repeated up to this many times. */
const MAX_SEARCH_COUNT = 5;

/** Kills the process group of `pid` or, on Windows, its process tree. */
export function killProcessGroup(pid: number): void {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
  else attempt(() => process.kill(-pid, 'SIGKILL'));
}

/** Kills the processes started in a sandbox under `directory`, including those that `timeout` or `setsid` regrouped. */
export function killSandboxProcesses(directory: string): void {
  if (process.platform === 'win32') return;
  for (let searchCount = 0; searchCount < MAX_SEARCH_COUNT; searchCount++) {
    const pids = findProcessesByEnvironment(`${SANDBOX_VARIABLE}=${directory}`);
    if (pids.length === 0) return;
    for (const pid of pids) attempt(() => process.kill(pid, 'SIGKILL'));
  }
}

function findProcessesByEnvironment(text: string): number[] {
  if (process.platform === 'linux')
    return listDirectoryNames('/proc')
      .map(Number)
      .filter((pid) => pid > 0 && attempt(() => readFileSync(`/proc/${pid}/environ`))[1]?.includes(text));
  const { stdout } = spawnSync('ps', ['-A', '-E', '-ww', '-o', 'pid=,command='], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return (stdout ?? '')
    .split('\n')
    .filter((line) => line.includes(text))
    .map((line) => Number.parseInt(line, 10));
}
