// The suite accesses a VM only through a `Runner`: a child process for the user's VM, or a function in unit tests.
import { truncateText } from '../common/text.ts';
import { START_MARKER } from './program.ts';

export interface Job {
  /** The contents of the program file. */
  readonly bytes: Uint8Array;
  /** The complete standard input. Through a pipe it is given at once, because most VMs buffer output until they exit. */
  readonly input: string;
  readonly timeoutSeconds: number;
  /**
   * If set, the VM runs on a pseudo-terminal and `input` is typed line by line. Line N waits until the VM has printed
   * `terminalPrompts[N]`, if there is one.
   */
  readonly terminalPrompts?: readonly string[];
  /** After the output matches `pattern`, the VM has `graceMs` to exit before it is killed. */
  readonly stopCondition?: { readonly pattern: RegExp; readonly graceMs: number };
}

export type Termination =
  | { readonly kind: 'exit'; readonly status: number }
  | { readonly kind: 'signal'; readonly signal: string }
  /** The runner killed the VM: after the grace period, at the timeout, or at the output limit. */
  | { readonly kind: 'stopped'; readonly reason: 'grace-period' | 'time' | 'output' };

export interface RunResult {
  /** Both streams are decoded as Latin-1, with CRLF converted to LF and SGR sequences removed. */
  readonly stdout: string;
  readonly stderr: string;
  readonly termination: Termination;
  /** Time from the start until `stopCondition` matched or, if it never did, until termination. */
  readonly elapsedMs: number;
  /** A file to which the VM wrote the program's output. */
  readonly outputFile?: string;
  /** An executable or object file that the command wrote. */
  readonly compiledFile?: string;
}

/** Runs programs on the VM with one delivery method, such as an argument or a fixed path. */
export interface Runner {
  /** Completes the sentence "The VM was given each program", for example "as challenge.bin". */
  readonly description: string;
  /** Whether `run` supports `terminalPrompts`. Loads the pseudo-terminal library on the first call. */
  hasTerminal(): boolean;
  run(job: Job): Promise<RunResult>;
}

/** Returns the stream that contains the program's output. A few VMs write it to standard error. */
export function getProgramOutput({ stdout, stderr }: RunResult): string {
  return stderr.includes(START_MARKER) && !stdout.includes(START_MARKER) ? stderr : stdout;
}

export function isTimedOut({ termination }: RunResult): boolean {
  return termination.kind === 'stopped' && termination.reason === 'time';
}

/** Describes `termination` as the predicate of a sentence that starts with "It". */
export function describeTermination({ termination }: RunResult): string {
  if (termination.kind === 'exit')
    return termination.status === 0 ? 'stopped' : `exited with status ${termination.status}`;
  if (termination.kind === 'signal') return `crashed with ${termination.signal}`;
  return termination.reason === 'output' ? 'exceeded the output limit' : 'did not stop';
}

/** Returns a suggestion to build the VM first, if the run wrote `compiledFile` or printed compiler output. */
export function describeCompilation({ compiledFile, stdout, stderr }: RunResult): string | undefined {
  if (!compiledFile && !/^\s*Compiling /m.test(`${stdout}\n${stderr}`)) return undefined;
  const compiledFileClause = compiledFile ? ` (it wrote ${compiledFile})` : '';
  return `The command compiles the VM on every run${compiledFileClause}, and each test is a run. Build it first, and give the command that runs the result.`;
}

export const NO_TERMINAL_MESSAGE =
  'It may work only at a terminal, which could not be tested: the optional package @lydell/node-pty has no binary installed for this system. Reinstall synacor with its optional dependencies, or make the VM read from a pipe.';

const EXCERPT_LINE_COUNT = 3;
const EXCERPT_WIDTH = 160;

/**
 * Returns the last `EXCERPT_LINE_COUNT` lines of `stdout` and `stderr` without markers, where errors usually appear.
 */
export function extractOutputExcerpt({ stdout, stderr }: RunResult): string[] {
  return [stdout, stderr].flatMap((stream) => {
    const text = Buffer.from(stream.replace(/\{(start|end|wrong)\}/g, ''), 'latin1').toString();
    // Skip blank lines, and the caret lines with which Python underlines the failing expression.
    const lines = text.split('\n').filter((line) => /[^\s^~]/.test(line));
    // Node and Java print a stack trace after the error. Keep only its innermost frame.
    const firstFrameIndex = lines.findIndex((line) => /^\s+at \S/.test(line));
    const relevantLines = firstFrameIndex < 0 ? lines : lines.slice(0, firstFrameIndex + 1);
    return [...new Set(relevantLines.slice(-EXCERPT_LINE_COUNT))].map((line) =>
      truncateText(line, EXCERPT_WIDTH),
    );
  });
}
