// Runs the VM once as a child process, with a timeout and an output limit.
import type { Job, RunResult, Termination } from '../runner.ts';

/** Maximum bytes captured per stream. A complete game prints about 30,000. */
const MAX_OUTPUT_BYTES = 2 ** 20;
/** Number of characters of earlier output that are searched again, because a marker may span two chunks. */
const SEARCH_OVERLAP_LENGTH = 256;

const PENDING_EXIT_MS = 50;

export interface SpawnOptions {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Receives the output, decoded as Latin-1. */
  readonly onOutput: (streamName: 'stdout' | 'stderr', chunk: string) => void;
}

/** A running VM, connected to pipes or to a pseudo-terminal. */
export interface VmProcess {
  /** Resolves after the last output. Rejects if the command could not be started. */
  readonly exit: Promise<Termination>;
  kill(): void;
}

/** Collects the output of the process that `startProcess` returns, and kills it at the limits of `job` or on `signal`. */
export async function superviseProcess(
  startProcess: (onOutput: SpawnOptions['onOutput']) => VmProcess,
  { timeoutSeconds, stopCondition }: Job,
  signal: AbortSignal,
): Promise<RunResult> {
  const startTime = performance.now();
  const output = { stdout: '', stderr: '' };
  const timers: NodeJS.Timeout[] = [];
  let elapsedMs: number | undefined;
  let forcedTermination: Termination | undefined;
  const stopProcess = (reason: 'grace-period' | 'time' | 'output'): void => {
    if (forcedTermination) return;
    forcedTermination = { kind: 'stopped', reason };
    child.kill();
  };
  const child = startProcess((streamName, chunk) => {
    const searchStart = Math.max(0, output[streamName].length - SEARCH_OVERLAP_LENGTH);
    // A VM may log every instruction to stderr, so stderr beyond `MAX_OUTPUT_BYTES` is discarded without stopping the
    // VM.
    if (output[streamName].length < MAX_OUTPUT_BYTES) output[streamName] += chunk;
    else if (streamName === 'stdout') stopProcess('output');
    if (
      elapsedMs !== undefined ||
      !stopCondition?.pattern.test(normalizeOutput(output[streamName].slice(searchStart)))
    )
      return;
    elapsedMs = performance.now() - startTime;
    timers.push(setTimeout(stopProcess, stopCondition.graceMs, 'grace-period'));
  });
  // Copying a large project blocks the event loop, so a second timer lets a pending exit be handled first.
  timers.push(
    setTimeout(() => timers.push(setTimeout(stopProcess, PENDING_EXIT_MS, 'time')), timeoutSeconds * 1000),
  );
  signal.addEventListener('abort', child.kill);
  try {
    const termination = await child.exit;
    return {
      stdout: normalizeOutput(output.stdout),
      stderr: normalizeOutput(output.stderr),
      termination: forcedTermination ?? termination,
      elapsedMs: elapsedMs ?? performance.now() - startTime,
    };
  } finally {
    timers.forEach(clearTimeout);
    signal.removeEventListener('abort', child.kill);
  }
}

/**
 * Converts CRLF to LF and strips SGR sequences, because some VMs colour each character, which would split the markers.
 * Also strips the line that Java prints in response to `createVmEnvironment`.
 */
function normalizeOutput(output: string): string {
  return (
    output
      // biome-ignore lint/suspicious/noControlCharactersInRegex: matches escape sequences
      .replace(/\x1b\[[\d;]*m/g, '')
      .replaceAll('\r\n', '\n')
      .replace(/^Picked up JAVA_TOOL_OPTIONS.*\n/gm, '')
  );
}
