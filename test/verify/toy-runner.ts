// Runs the toy VM in-process, and simulates the output and termination of a process with the given quirks.
import type { Job, Runner, RunResult, Termination } from '../../src/verify/runner.ts';
import { type VerifyOptions, verifyVm } from '../../src/verify/verify.ts';
import { InfiniteLoopError, runToyVm } from './toy-vm.js';

const BUFFER_SIZE = 4096;

function runJob({ bytes, input, stopCondition }: Job, quirks: string[], toyOptions: object): RunResult {
  const hasQuirk = (quirk: string) => quirks.includes(quirk);
  let stdout = hasQuirk('verbose') ? 'Loaded {8192} words. Type ! for the debugger.\n' : '';
  let stderr = '';
  let termination: Termination = { kind: 'exit', status: 0 };
  const writeOutput = (text: string) => {
    stdout += text;
  };
  try {
    const trace = hasQuirk('traces to standard output')
      ? (line: string) => writeOutput(`${line}\n`)
      : undefined;
    runToyVm(bytes, input, quirks, { ...toyOptions, write: writeOutput, trace });
    if (hasQuirk('verbose')) writeOutput('\nHalted. Registers: {0, 0, 0, 0, 0, 0, 0, 0}\n');
    if (hasQuirk('repeats its output')) writeOutput(`Transcript:\n${stdout}`);
    if (hasQuirk('spins after halt')) throw new InfiniteLoopError();
    if (hasQuirk('halt throws')) throw new EvalError('halted');
  } catch (error) {
    const isInfiniteLoop = error instanceof InfiniteLoopError;
    if (hasQuirk('buffers') && (isInfiniteLoop || hasQuirk('aborts')))
      stdout = stdout.slice(0, stdout.length - (stdout.length % BUFFER_SIZE));
    if (isInfiniteLoop)
      termination = {
        kind: 'stopped',
        reason: stopCondition?.pattern.test(stdout) ? 'grace-period' : 'time',
      };
    else if (hasQuirk('aborts')) termination = { kind: 'signal', signal: 'SIGABRT' };
    else [termination, stderr] = [{ kind: 'exit', status: 1 }, `${error}\n`];
  }
  if (hasQuirk('writes to standard error')) [stdout, stderr] = ['', stdout + stderr];
  return { stdout, stderr, termination, elapsedMs: 20 };
}

export function verifyToyVm(
  quirks: string[],
  options: Partial<VerifyOptions> & {
    maxSteps?: number;
    mutation?: object;
    patch?: unknown;
    describeUnknownOpcode?: (opcode: number) => string;
  } = {},
) {
  const runner: Runner = {
    description: 'directly',
    hasTerminal: () => true,
    run: async (job) => runJob(job, quirks, options),
  };
  return verifyVm([runner], { timeoutSeconds: 5, ...options });
}
