// Plans a `/solve` request. The solution of a puzzle or an obstacle is a prefix of a plan that wins the game, so it
// collects the codes on its route and leaves the game winnable.

import type { Task } from '../../common/task.ts';
import { UserError } from '../../common/user-error.ts';
import type { Game } from '../../game/game.ts';
import { type Action, type FoundCode, findSolveSubgoal, Plan, type Subgoal } from '../../solvers/plan.ts';
import type { Puzzle } from '../../solvers/puzzle.ts';
import { analyzeReachability } from '../../solvers/reachability.ts';
import { captureSolverFailure } from '../../solvers/solver-error.ts';
import { planToEnd } from '../../solvers/whole-game.ts';
import type { InputCheckpoint } from './checkpoints.ts';
import { buildPlayerKnowledge } from './knowledge.ts';
import { findObstacle } from './obstacle.ts';
import type { SolutionCache } from './solution-cache.ts';

export type SolveTarget = Puzzle | 'next' | 'all';

export interface Solution {
  readonly target: SolveTarget;
  readonly actions: readonly Action[];
  readonly subgoals: readonly Subgoal[];
  readonly codes: readonly FoundCode[];
}

export function getTargetName(target: SolveTarget): string {
  return typeof target === 'string' ? target : target.name;
}

/** Returns undefined if the game is unwinnable from `checkpoint`. Throws `UserError` if a solver fails otherwise. */
export function* planSolution(
  game: Game,
  solutions: SolutionCache,
  checkpoint: InputCheckpoint,
  target: SolveTarget,
): Task<Solution | undefined> {
  const { state } = checkpoint;
  const referenceRun = yield* solutions.getOrComputeRun();
  // A request by name also replays the codes that were seen only on another branch.
  const branchCodes = game.history.entries[checkpoint.index].milestones.codes;

  if (target === 'all') {
    const plan = new Plan(state, branchCodes, referenceRun);
    const failure = yield* captureSolverFailure(planToEnd(plan));
    if (!failure) return { target, actions: plan.actions, subgoals: plan.subgoals, codes: plan.codes };
    if ((yield* solutions.computeReachability(checkpoint)).isUnwinnable) return undefined;
    throw createFailureError(failure);
  }

  const { plan, failure, isUnwinnable } = yield* target === 'next'
    ? solutions.computeReachability(checkpoint)
    : analyzeReachability(state, branchCodes, referenceRun);
  if (isUnwinnable) return undefined;
  const lastSubgoal =
    target === 'next'
      ? findObstacle(plan, buildPlayerKnowledge(game, state), referenceRun)?.lastSubgoal
      : findSolveSubgoal(target.name, plan);
  if (!lastSubgoal) throw createFailureError(failure ?? 'That puzzle cannot be reached from here.');
  return {
    target,
    actions: plan.actions.slice(0, lastSubgoal.actionCount),
    subgoals: plan.subgoals.filter(({ actionCount }) => actionCount <= lastSubgoal.actionCount),
    codes: plan.codes.slice(0, lastSubgoal.codeCount),
  };
}

function createFailureError(failure: string): UserError {
  return new UserError(`${failure} Nothing was changed. \`/hint\` helps with what is next.`);
}
