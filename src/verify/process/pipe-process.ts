import { closeSync, openSync } from 'node:fs';
import spawn from 'cross-spawn';
import type { Termination } from '../runner.ts';
import { killProcessGroup } from './kill.ts';
import type { SpawnOptions, VmProcess } from './spawn.ts';

/** Timeout for the remaining output after exit, in case a surviving process keeps the pipes open. */
const DRAIN_TIMEOUT_MS = 500;

/**
 * Starts a VM whose output goes to pipes. Standard input is the file at `inputPath`, because a VM may open /dev/stdin,
 * which fails on the sockets that Node uses as pipes.
 */
export function startPipeProcess(
  { command, cwd, env, onOutput }: SpawnOptions,
  inputPath: string,
): VmProcess {
  const isWindows = process.platform === 'win32';
  const inputDescriptor = openSync(inputPath, 'r');
  // A separate process group lets one signal kill the VM and its descendants.
  const child = spawn(command[0], command.slice(1), {
    cwd,
    env,
    stdio: [inputDescriptor, 'pipe', 'pipe'],
    detached: !isWindows,
  });
  closeSync(inputDescriptor);
  for (const streamName of ['stdout', 'stderr'] as const)
    child[streamName]?.setEncoding('latin1').on('data', (chunk: string) => onOutput(streamName, chunk));

  const killProcess = (): void => {
    // Windows may already have reused the process id of a child that has exited.
    if (child.pid !== undefined && !(isWindows && child.exitCode !== null)) killProcessGroup(child.pid);
  };
  let drainTimer: NodeJS.Timeout | undefined;
  const exit = new Promise<Termination>((resolve, reject) => {
    child.on('error', reject).on('exit', (status, signal) => {
      const resolveExit = (): void =>
        resolve(status === null ? { kind: 'signal', signal: String(signal) } : { kind: 'exit', status });
      killProcess();
      child.on('close', resolveExit);
      drainTimer = setTimeout(resolveExit, DRAIN_TIMEOUT_MS);
    });
  }).finally(() => {
    clearTimeout(drainTimer);
    child.stdout?.destroy();
    child.stderr?.destroy();
  });
  return { exit, kill: killProcess };
}
