// Runs one test on a VM, and classifies the result as a pass, a failure or inconclusive.
import type { Connection } from './connect.ts';
import { buildProgram, type Marker, parseMarkers, START_MARKER, type TestProgram } from './program.ts';
import { getProgramOutput, isTimedOut, type RunResult } from './runner.ts';
import { HALT_CHECK } from './suite/control.ts';
import type { Assertion, Suspect, Test } from './suite/test.ts';

/** A test program whose run did not match its expected behaviour. */
export interface Mismatch {
  readonly test: Test;
  /** The failing check. Undefined if the checks fail in combination but each passes in isolation. */
  readonly check?: Assertion;
  /** The entry of `check.suspects` that was confirmed. */
  readonly suspect?: Suspect;
  readonly program: TestProgram;
  readonly run: RunResult;
  /** False if the VM may only have been slow. */
  readonly isConclusive: boolean;
  /** Whether input failed through a pipe, and no pseudo-terminal was available for a second attempt. */
  readonly lacksTerminal?: boolean;
}

/** A timeout counts as a failure only if `timeoutSeconds` is at least this multiple of the VM's start-up time. */
const STARTUP_TIME_MULTIPLIER = 4;
/** A short timeout for unspecified behaviour, on which many VMs loop forever. */
const UNSPECIFIED_TIMEOUT_SECONDS = 1;
/** Time to collect output from a VM that never exits, after the start marker of a program that must stop. */
const OUTPUT_GRACE_MS = 100;
const LAST_MARKER_PATTERN = /\{(end|wrong)\}/;

export class TestExecutor {
  /**
   * Set when an input test passes more checks on a pseudo-terminal than through a pipe. Later input uses the
   * pseudo-terminal.
   */
  needsTerminalInput = false;

  constructor(
    readonly connection: Connection,
    private readonly timeoutSeconds: number,
  ) {}

  /** Whether the VM process must be killed even after `halt`. */
  get hangsAfterHalt(): boolean {
    return this.connection.baseline.termination.kind === 'stopped';
  }

  /** Whether execution continues after `halt`, so that only a program's first result marker is meaningful. */
  get ignoresHalt(): boolean {
    return parseMarkers(getProgramOutput(this.connection.baseline)).includes('end');
  }

  get isTypingInput(): boolean {
    return this.needsTerminalInput || this.connection.isOnTerminal;
  }

  private get minConclusiveSeconds(): number {
    return (STARTUP_TIME_MULTIPLIER * this.connection.baseline.elapsedMs) / 1000;
  }

  private get unspecifiedTimeoutSeconds(): number {
    return Math.min(this.timeoutSeconds, UNSPECIFIED_TIMEOUT_SECONDS + this.minConclusiveSeconds);
  }

  /** Returns undefined if `test` passes. A required test whose input fails through a pipe is repeated on a terminal. */
  async runTest(test: Test): Promise<Mismatch | undefined> {
    const { isTypingInput } = this;
    const mismatch = await this.findMismatch(test, isTypingInput);
    const hasInput = test.checks.some(({ input }) => input);
    if (!mismatch || !hasInput || isTypingInput || test.severity === 'note') return mismatch;
    if (!this.connection.runner.hasTerminal()) return { ...mismatch, lacksTerminal: true };
    const terminalMismatch = await this.findMismatch(test, true);
    const countPassedChecks = (result?: Mismatch): number =>
      result ? (result.check ? test.checks.indexOf(result.check) : test.checks.length) : Infinity;
    if (countPassedChecks(terminalMismatch) <= countPassedChecks(mismatch)) return mismatch;
    this.needsTerminalInput = true;
    return terminalMismatch;
  }

  /** Runs a program that may make the VM loop forever, with a short timeout. */
  runUnspecified(program: TestProgram): Promise<RunResult> {
    return this.runProgram(program, { timeoutSeconds: this.unspecifiedTimeoutSeconds });
  }

  runProgram(
    program: TestProgram,
    {
      timeoutSeconds = this.timeoutSeconds,
      pattern = LAST_MARKER_PATTERN,
      isTypingInput = this.isTypingInput,
    } = {},
  ): Promise<RunResult> {
    const { runner, isOnTerminal } = this.connection;
    return runner.run({
      ...program,
      timeoutSeconds,
      stopCondition:
        this.hangsAfterHalt || this.ignoresHalt
          ? { pattern, graceMs: pattern === LAST_MARKER_PATTERN ? 0 : OUTPUT_GRACE_MS }
          : undefined,
      terminalPrompts: isOnTerminal || (isTypingInput && program.input) ? [START_MARKER] : undefined,
    });
  }

  /** Returns the markers in the output of `run`. If the baseline run repeats its output, repetitions are ignored. */
  extractMarkers(run: RunResult): Marker[] {
    const markers = parseMarkers(getProgramOutput(run));
    if (this.ignoresHalt) return markers.slice(0, 2);
    const repeatsOutput = parseMarkers(getProgramOutput(this.connection.baseline)).lastIndexOf('start') > 0;
    const secondStartIndex = markers.indexOf('start', 1);
    return repeatsOutput && secondStartIndex > 0 ? markers.slice(0, secondStartIndex) : markers;
  }

  /**
   * Runs all checks of `test` as one program, because VM start-up dominates the run time. On failure, reruns each check
   * in isolation: a VM that crashes may lose all its output, so the combined run cannot identify the check.
   */
  private async findMismatch(test: Test, isTypingInput: boolean): Promise<Mismatch | undefined> {
    const runChecks = (...checks: Assertion[]): Promise<Mismatch | undefined> =>
      this.runChecks(test, checks, isTypingInput);
    const combinedMismatch = await runChecks(...test.checks);
    if (!combinedMismatch) return undefined;
    let hasPassedAlternative = false;
    for (const check of test.checks) {
      const mismatch = test.checks.length === 1 ? combinedMismatch : await runChecks(check);
      if (!mismatch) continue;
      if (check.alternative && !(await runChecks(check.alternative))) {
        hasPassedAlternative = true;
        continue;
      }
      for (const suspect of check.suspects ?? []) {
        const { control, reproduction } = suspect;
        if (!(await runChecks(control)) && (!reproduction || (await runChecks(reproduction))))
          return { ...mismatch, check, suspect };
      }
      return { ...mismatch, check };
    }
    return hasPassedAlternative ? undefined : { ...combinedMismatch, isConclusive: false };
  }

  private async runChecks(
    test: Test,
    checks: readonly Assertion[],
    isTypingInput: boolean,
  ): Promise<Mismatch | undefined> {
    const [{ expectedStop }] = checks;
    const program = buildProgram(checks);
    const timeoutSeconds =
      test.severity === 'note' && expectedStop ? this.unspecifiedTimeoutSeconds : undefined;
    // The baseline run has the longest grace period, so it also detects a `halt` that only pauses.
    const run =
      checks[0] === HALT_CHECK
        ? this.connection.baseline
        : await this.runProgram(program, {
            timeoutSeconds,
            pattern: expectedStop && /\{start\}/,
            isTypingInput,
          });
    if (expectedStop ? this.hasStopped(run, expectedStop) : this.hasFinished(run, checks)) return undefined;
    const isConclusive =
      !isTimedOut(run) || (!test.isLongRunning && this.timeoutSeconds >= this.minConclusiveSeconds);
    return { test, program, run, isConclusive };
  }

  private hasFinished(run: RunResult, checks: readonly Assertion[]): boolean {
    const hasPrinted = checks.every(({ expectedOutput = '' }) =>
      getProgramOutput(run).includes(expectedOutput),
    );
    return hasPrinted && this.extractMarkers(run).join() === 'start,end';
  }

  private hasStopped(run: RunResult, expectedStop: Assertion['expectedStop']): boolean {
    // A VM that aborts loses its unflushed output, so even the `start` marker may be missing.
    if (this.extractMarkers(run).length > 1) return false;
    const isCleanExit = run.termination.kind === 'exit' && run.termination.status === 0;
    return (
      expectedStop === 'any' ||
      isCleanExit ||
      getTerminationSignature(run) === getTerminationSignature(this.connection.baseline)
    );
  }
}

/** Includes the exception name, because some VMs terminate with an exception even at `halt`. */
function getTerminationSignature({ termination, stdout, stderr }: RunResult): string {
  if (termination.kind === 'stopped') return 'still running';
  return JSON.stringify([
    termination,
    (stderr || stdout).match(/\w+Error\b|\w*Exception\b|panicked/g)?.at(-1),
  ]);
}
