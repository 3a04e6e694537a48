// Runs a VM on a pseudo-terminal, and types its input one line at a time.
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { attempt, findKey, once } from 'es-toolkit';
import type { Job, Termination } from '../runner.ts';
import { killProcessGroup } from './kill.ts';
import type { SpawnOptions, VmProcess } from './spawn.ts';

type PtyModule = typeof import('@lydell/node-pty');

const LIBRARY_NAME = '@lydell/node-pty';
/** Output idle time before the next line is written, so that the VM has set its terminal mode and is reading. */
const OUTPUT_IDLE_MS = 60;
const END_OF_FILE = '\x04';
const TERMINAL_SIZE = { cols: 1000, rows: 100 };

/** Returns undefined if the optional dependency, or its binary for this platform, is not installed. */
export const loadPtyModule = once((): PtyModule | undefined => {
  const [, ptyModule] = attempt((): PtyModule => {
    const requireFromLibrary = createRequire(createRequire(import.meta.url).resolve(LIBRARY_NAME));
    // On Windows the library loads its binary only in `spawn`, so the binary's package is checked here.
    requireFromLibrary.resolve(`${LIBRARY_NAME}-${process.platform}-${process.arch}/package.json`);
    return requireFromLibrary(LIBRARY_NAME);
  });
  return ptyModule ?? undefined;
});

export function startTerminalProcess(
  { command, cwd, env, onOutput }: SpawnOptions,
  { input, timeoutSeconds, terminalPrompts = [] }: Job,
): VmProcess {
  // Windows starts a batch file, such as npm's wrapper for tsx, only through its shell.
  const [file, ...args] = process.platform === 'win32' ? ['cmd.exe', '/d', '/c', ...command] : command;
  const terminal = (loadPtyModule() as PtyModule).spawn(file, args, { ...TERMINAL_SIZE, cwd, env });
  const lines = [...(input.match(/.*\n/g) ?? []).map((line) => line.replace('\n', '\r')), END_OF_FILE];
  let lineIndex = 0;
  let outputSinceLine = '';
  let timer: NodeJS.Timeout | undefined;
  const scheduleLine = (): void => {
    clearTimeout(timer);
    if (lineIndex === lines.length) return;
    const isReady = outputSinceLine.includes(terminalPrompts[lineIndex] ?? '');
    // The prompt may never appear, if the VM buffers its output even on a terminal.
    timer = setTimeout(writeNextLine, isReady ? OUTPUT_IDLE_MS : (timeoutSeconds * 1000) / 2);
  };
  const writeNextLine = (): void => {
    outputSinceLine = '';
    terminal.write(lines[lineIndex++]);
    scheduleLine();
  };
  scheduleLine();
  terminal.onData((text) => {
    outputSinceLine += text;
    onOutput('stdout', Buffer.from(text).toString('latin1'));
    scheduleLine();
  });

  // The direct signal covers a child that has not yet created its process group.
  const killProcess = (): void => {
    killProcessGroup(terminal.pid);
    terminal.kill();
  };
  const exit = new Promise<Termination>((resolve) => {
    terminal.onExit(({ exitCode, signal }) => {
      clearTimeout(timer);
      const signalName = findKey(constants.signals, (number) => number === signal);
      resolve(signalName ? { kind: 'signal', signal: signalName } : { kind: 'exit', status: exitCode });
    });
  });
  return { exit, kill: killProcess };
}
