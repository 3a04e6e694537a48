// Finds the line at which a walkthrough assumes that its author's VM has patched the teleporter.
//
// Walkthroughs use the teleporter any number of times, and some VMs teleport with a command of their own, so the line
// cannot be identified by its text. Instead, the lines that follow are simulated twice, from the actual state and from
// the state in which the teleporter is solved, and the numbers of failed commands are compared.

import type { Task } from '../../common/task.ts';
import { Plan } from '../../solvers/plan.ts';
import { SolverError } from '../../solvers/solver-error.ts';
import { solveTeleporter, TELEPORTER, type TeleporterFindings } from '../../solvers/teleporter/solve.ts';
import type { WorldState } from '../../world/world-state.ts';
import { parseGameCommands } from '../adventure/line-analysis.ts';
import { isIneffectiveTurn } from './ineffective-turns.ts';
import type { ScriptLine } from './lines.ts';

const USE_COMMAND = `use ${TELEPORTER}`;
/** Number of lines that `requiresPatch` examines, starting at `index`. */
const LOOKAHEAD_LINES = 40;
/** Minimum number of failures that solving must prevent, if the examined line is not `USE_COMMAND`. */
const MIN_PREVENTED_FAILURES = 3;

export class TeleporterPatchDetector {
  /** The solver's error message, if it has failed. */
  solverFailure?: string;
  /** Cached so that the search for r7 runs once. */
  private findings?: TeleporterFindings;

  /** Whether `lines[index]`, played in `state`, requires the teleporter to be solved. */
  *requiresPatch(state: WorldState, lines: readonly ScriptLine[], index: number): Task<boolean> {
    if (!state.hasItem(TELEPORTER)) return false;
    const [line, ...nextLines] = lines.slice(index, index + LOOKAHEAD_LINES);
    const isUse = isTeleporterUse(line, state);
    if (!isUse && countFailures(state, [line]) === 0) return false;
    const nextUseIndex = nextLines.findIndex((nextLine) => isTeleporterUse(nextLine, state));
    const isLastUse = nextUseIndex < 0;
    const dependentLines = isLastUse ? nextLines : nextLines.slice(0, nextUseIndex);

    if (!isUse) {
      const preventedCount = isLastUse
        ? yield* this.countPreventedFailures(state, state, [line, ...nextLines])
        : 0;
      return preventedCount >= MIN_PREVENTED_FAILURES;
    }

    const teleportResult = state.simulateCommand(USE_COMMAND);
    // The script has set r7, but the check is unpatched and would not terminate.
    if (teleportResult.stop.kind !== 'input') return true;
    if (!teleportResult.state.hasItem(TELEPORTER)) return false;
    const isRepeatedUse = isLastUse && teleportResult.state.roomAddress === state.roomAddress;
    const preventedCount = yield* this.countPreventedFailures(state, teleportResult.state, dependentLines);
    return preventedCount >= (isRepeatedUse ? 0 : 1);
  }

  /** Returns how many fewer of `lines` fail after solving from `state` than in `unsolvedState`; -1 if solving fails. */
  private *countPreventedFailures(
    state: WorldState,
    unsolvedState: WorldState,
    lines: readonly ScriptLine[],
  ): Task<number> {
    const plan = new Plan(state);
    try {
      this.findings = yield* solveTeleporter(plan, this.findings);
    } catch (error) {
      if (!(error instanceof SolverError)) throw error;
      this.solverFailure = error.message;
      return -1;
    }
    yield { label: 'Checking the script' };
    const unsolvedFailureCount = countFailures(unsolvedState, lines);
    yield { label: 'Checking the script' };
    return unsolvedFailureCount - countFailures(plan.state, lines);
  }
}

/**
 * Splits `line` if it is a list of short commands that includes `USE_COMMAND`, so that the solver can run between two
 * commands.
 */
export function splitTeleporterList(line: ScriptLine): ScriptLine[] {
  if (line.command.includes('/') || !line.command.toLowerCase().includes(USE_COMMAND)) return [line];
  const commands = line.command.split(/[;,]/).flatMap((command) => command.trim() || []);
  const isList = commands.every((command) => command.split(/\s+/).length <= 4);
  return isList ? commands.map((command) => ({ ...line, command })) : [line];
}

export function isTeleporterUse({ command }: ScriptLine, state: WorldState): boolean {
  return /tele|\buse\b/i.test(command) && (parseGameCommands(command, state)?.includes(USE_COMMAND) ?? false);
}

/** Simulates `lines` from `startState`, and counts those that are not recognised or have no effect. */
function countFailures(startState: WorldState, lines: readonly ScriptLine[]): number {
  let currentState = startState;
  let failureCount = 0;
  for (const [index, line] of lines.entries()) {
    const commands = parseGameCommands(line.command, currentState);
    if (!commands) failureCount++;
    for (const command of commands ?? []) {
      const { state, output, stop } = currentState.simulateCommand(command);
      if (stop.kind !== 'input') return failureCount + lines.length - index;
      if (isIneffectiveTurn({ move: { from: currentState, command }, output, stop }, state)) failureCount++;
      currentState = state;
    }
  }
  return failureCount;
}
