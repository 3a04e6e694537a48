// Plan steps outside puzzles: taking items and using them.

import type { Task } from '../common/task.ts';
import type { Item } from '../world/records.ts';
import type { SearchNode } from '../world/room-search.ts';
import type { WorldState } from '../world/world-state.ts';
import type { Plan } from './plan.ts';
import { findRoute, followRoute, type Route, simulateItemUse } from './routes.ts';

/**
 * Uses the first carried item that produces a new item or code in the plan's current room. Returns whether there was
 * one.
 */
export function tryUseAnyItem(plan: Plan): boolean {
  const item = findUsefulItem(plan, plan.state);
  if (item) useItem(plan, item);
  return item !== undefined;
}

export function useItem(plan: Plan, item: string): void {
  const listInventoryNames = (): string[] => plan.state.inventory.map(({ name }) => name);
  const before = listInventoryNames();
  plan.playCommands(`use ${item}`);
  const after = listInventoryNames();
  plan.recordSubgoal({ kind: 'use', item, consumedItems: before.filter((name) => !after.includes(name)) });
}

export function findUsefulItem(plan: Plan, state: WorldState): string | undefined {
  const { inventory } = state;
  return inventory.find(({ name }) => {
    const useResult = simulateItemUse(state, name, inventory);
    return useResult && (useResult.kind === 'change' || plan.hasNewCode(useResult.output));
  })?.name;
}

export function hasItemToTake(plan: Plan, { state }: SearchNode): boolean {
  return findItemToTake(plan, state) !== undefined;
}

export function takeItemAfterRoute(plan: Plan, route: Route): void {
  followRoute(plan, route);
  const item = findItemToTake(plan, plan.state)?.name;
  if (!item) return;
  plan.skippedItems.add(item);
  plan.playCommands(`take ${item}`);
  plan.recordSubgoal({ kind: 'take', item });
}

function findItemToTake(plan: Plan, state: WorldState): Item | undefined {
  return state.roomItems.find(({ name }) => !plan.skippedItems.has(name));
}

/**
 * Finds a reversible route to the nearest node that satisfies `isTarget`. Until one exists, it extends `plan` by taking
 * and using items, because a required item such as the light may have been dropped.
 */
function* findOrUnlockRoute(plan: Plan, isTarget: (node: SearchNode) => boolean): Task<Route | undefined> {
  for (;;) {
    const route = yield* findRoute(plan.state, (node) => isTarget(node) && 'best');
    if (route && !route.isOneWay) return route;
    if (tryUseAnyItem(plan)) continue;
    const itemRoute = yield* findRoute(plan.state, (node) => hasItemToTake(plan, node) && 'best');
    if (!itemRoute || itemRoute.isOneWay) return undefined;
    takeItemAfterRoute(plan, itemRoute);
  }
}

/** Extends `plan` to the nearest node that satisfies `isTarget`. Returns false if there is none. */
export function* walkToNearest(plan: Plan, isTarget: (node: SearchNode) => boolean): Task<boolean> {
  const route = yield* findOrUnlockRoute(plan, isTarget);
  if (route) followRoute(plan, route);
  return route !== undefined;
}

/** Takes the items that satisfy `isRequested` from the nearest room that has any. Returns whether any was gained. */
export function* fetchItems(plan: Plan, isRequested: (item: Item) => boolean): Task<boolean> {
  const initialCount = plan.state.inventory.filter(isRequested).length;
  const hasGained = (state: WorldState): boolean => state.inventory.filter(isRequested).length > initialCount;
  const startRoom = plan.state.roomAddress;
  if (!(yield* walkToNearest(plan, ({ state }) => hasGained(state) || state.roomItems.some(isRequested))))
    return false;
  for (const { name } of plan.state.roomItems.filter(isRequested)) {
    plan.playCommands(`take ${name}`);
    // Taking an item in `startRoom` is part of the puzzle, not a separate subgoal.
    if (plan.state.roomAddress !== startRoom) plan.recordSubgoal({ kind: 'take', item: name });
  }
  return hasGained(plan.state);
}
