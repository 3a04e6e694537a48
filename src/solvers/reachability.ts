// Determines what is reachable from a state by planning to the end of the game.

import type { Task } from '../common/task.ts';
import type { WorldState } from '../world/world-state.ts';
import { Plan, type ReferenceRun } from './plan.ts';
import { captureSolverFailure } from './solver-error.ts';
import { NO_ROUTE_MESSAGE, planToEnd } from './whole-game.ts';

export interface ReachabilityResult {
  readonly plan: Plan;
  /** Why `plan` does not reach the end, if it does not. */
  readonly failure?: string;
  /** True if `plan` fails earlier than the reference run. */
  readonly isUnwinnable: boolean;
}

/**
 * Plans from `startState` to the end, skipping optional items so that hints do not mention them. If that fails, a
 * skipped item was required, such as a lit lamp, and it retries with fewer items skipped. If `targetCode` is given, the
 * plan stops at that code.
 */
export function* analyzeReachability(
  startState: WorldState,
  knownCodes: readonly string[],
  referenceRun: ReferenceRun,
  targetCode?: string,
): Task<ReachabilityResult> {
  const requiredItems = listRequiredItems(knownCodes, referenceRun);
  const optionalItems = startState.items
    .map(({ name }) => name)
    .filter((name) => !requiredItems.includes(name));
  function* planWithoutItems(items: readonly string[]): Task<ReachabilityResult> {
    const plan = new Plan(startState, knownCodes, referenceRun);
    for (const name of items) plan.skippedItems.add(name);
    const failure = yield* captureSolverFailure(planToEnd(plan, targetCode));
    // If the reference run also failed, the program is the cause, unless only this plan failed with `NO_ROUTE_MESSAGE`.
    const isCausedByState =
      !referenceRun.failure || (failure === NO_ROUTE_MESSAGE && referenceRun.failure !== NO_ROUTE_MESSAGE);
    return { plan, failure, isUnwinnable: failure !== undefined && isCausedByState };
  }

  const minimalResult = yield* planWithoutItems(optionalItems);
  if (!minimalResult.isUnwinnable) return minimalResult;
  for (const items of [listDocumentItems(referenceRun), []]) {
    const reachability = yield* planWithoutItems(items);
    if (!reachability.isUnwinnable) return reachability;
  }
  return minimalResult;
}

/** Lists the items that `referenceRun` takes but never uses. */
export function listDocumentItems(referenceRun: ReferenceRun): string[] {
  const requiredItems = listRequiredItems([], referenceRun);
  return referenceRun.subgoals.flatMap((subgoal) =>
    subgoal.kind === 'take' && !requiredItems.includes(subgoal.item) ? subgoal.item : [],
  );
}

/** Lists the items that the reference run uses or consumes, except those used only to print one of `knownCodes`. */
function listRequiredItems(
  knownCodes: readonly string[],
  { actions, subgoals, codes }: ReferenceRun,
): string[] {
  const usedItems = actions.flatMap(
    (action) => (action.kind === 'command' && /^use (.+)/.exec(action.text)?.[1]) || [],
  );
  const isOnlyForKnownCode = (item: string): boolean =>
    usedItems.indexOf(item) === usedItems.lastIndexOf(item) &&
    codes.some(({ name, code, mirrored }) => name === item && !mirrored && knownCodes.includes(code));
  return [
    ...usedItems.filter((item) => !isOnlyForKnownCode(item)),
    ...subgoals.flatMap((subgoal) => (subgoal.kind === 'use' ? subgoal.consumedItems : [])),
  ];
}
