import type { Progress, Task } from '../common/task.ts';
import { UserError } from '../common/user-error.ts';

/** A solver found no solution. The message gives the cause and must contain no spoilers. */
export class SolverError extends UserError {}

/** The label is generic because solvers plan ahead of the player, and a specific one would be a spoiler. */
export const SOLVER_PROGRESS: Progress = { label: 'Thinking' };

/** Runs `solver`, and returns the message of its `SolverError`, or undefined on success. */
export function* captureSolverFailure(solver: Task<void>): Task<string | undefined> {
  try {
    yield* solver;
    return undefined;
  } catch (error) {
    if (error instanceof SolverError) return error.message;
    throw error;
  }
}
