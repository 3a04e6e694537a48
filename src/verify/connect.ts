// Detects how a VM accepts its program, and records its baseline behaviour on a trivial program.
import {
  type Attempt,
  diagnoseMissingStartMarker,
  diagnoseRun,
  diagnoseStartupFailure,
} from './diagnose-startup.ts';
import type { Finding } from './finding.ts';
import { buildProgram, START_MARKER } from './program.ts';
import { getProgramOutput, type Runner } from './runner.ts';
import { HALT_CHECK } from './suite/control.ts';

/** A VM that has printed `START_MARKER`. Other terminations are compared with that of `baseline`. */
export interface Connection extends Attempt {
  /** Whether the VM runs programs only on a pseudo-terminal. */
  readonly isOnTerminal: boolean;
}

/** A VM that is still running this long after printing `START_MARKER` does not exit at `halt`. */
const EXIT_GRACE_MS = 3000;
/** Maximum timeout of the diagnostic programs that run after `START_MARKER` failed to appear. */
const DIAGNOSIS_TIMEOUT_SECONDS = 2;

/** Tries each of `runners` in order, and returns the first whose VM prints `START_MARKER`, or else a finding. */
export async function connectToVm(
  runners: readonly Runner[],
  timeoutSeconds: number,
): Promise<Connection | Finding> {
  const program = buildProgram([HALT_CHECK]);
  const job = { ...program, timeoutSeconds, stopCondition: { pattern: /\{start\}/, graceMs: EXIT_GRACE_MS } };
  const hasStarted = ({ baseline }: Attempt): boolean => getProgramOutput(baseline).includes(START_MARKER);
  const attempts: Attempt[] = [];
  for (const runner of runners) {
    const attempt = { runner, baseline: await runner.run(job) };
    if (hasStarted(attempt)) return { ...attempt, isOnTerminal: false };
    const finding = diagnoseRun(attempt.baseline, program);
    if (finding) return finding;
    attempts.push(attempt);
  }
  // A VM may set the terminal mode at start-up, or flush its output only to a terminal.
  const terminalAttempts = runners
    .filter((runner) => runner.hasTerminal())
    .map(async (runner) => ({
      runner,
      baseline: await runner.run({ ...job, terminalPrompts: [START_MARKER] }),
    }));
  const terminalAttempt = (await Promise.all(terminalAttempts)).find(hasStarted);
  if (terminalAttempt) return { ...terminalAttempt, isOnTerminal: true };

  const causes = attempts.map((attempt) =>
    diagnoseStartupFailure(attempt, program, Math.min(timeoutSeconds, DIAGNOSIS_TIMEOUT_SECONDS)),
  );
  return (
    (await Promise.all(causes)).find(Boolean) ?? diagnoseMissingStartMarker(attempts, program, timeoutSeconds)
  );
}
