// Finds routes by breadth-first search over cloned VMs. A room's callback can move or kill the player, so the
// destination of an exit is known only by simulation.
//
// The nearest target is not always the best, because some exits are irreversible:
//
//     hut (key) ── field ── YOU ── ledge ──► pit (rope)
//
// The rope is as near as the key, but taking it first makes the key unreachable. So a route is marked one-way if the
// listed exits from its end do not lead back to the rooms adjacent to its start, and reversible routes take priority.
// If the start state has no reversible route, the search is repeated with each switchable item toggled, since a lit
// lamp makes dark rooms passable. One-way routes have the lowest priority.

import type { Task } from '../common/task.ts';
import { INVENTORY_LOCATION, type Item, readDestinations } from '../world/records.ts';
import { type SearchNode, traverseRooms } from '../world/room-search.ts';
import type { WorldState } from '../world/world-state.ts';
import type { Plan } from './plan.ts';
import { SOLVER_PROGRESS, SolverError } from './solver-error.ts';

/** Search limit. The original game has about 70 rooms, but an overwritten room word can make any address a room. */
const MAX_ROOMS = 2000;

/** Breadth-first search from `startState` that throws `SolverError` after `MAX_ROOMS` rooms. */
export function exploreRooms(
  startState: WorldState,
  shouldExpand: (state: WorldState) => boolean = () => true,
): Generator<SearchNode> {
  let roomCount = 1;
  return traverseRooms(startState, (state) => {
    if (!shouldExpand(state)) return false;
    if (++roomCount > MAX_ROOMS) throw new SolverError('This world is too large to search.');
    return true;
  });
}

export interface Route extends SearchNode {
  /** An item, such as a light, that must be toggled before the first move. */
  readonly switchedItem?: string;
  /** True if some room adjacent to the start is unreachable from the end. */
  readonly isOneWay: boolean;
}

/** Ranks `node` as a target. A `fallback` node is chosen only if no node is `best`. */
export type NodeRanker = (node: SearchNode) => 'best' | 'fallback' | false;

/**
 * Finds a route to the highest-ranked node. Among one-way routes, it prefers one from which the others remain
 * reachable.
 */
export function* findRoute(startState: WorldState, rankNode: NodeRanker): Task<Route | undefined> {
  const adjacentRooms = startState.room.exits.map(({ destination }) => destination);
  let oneWayCandidate: { route: Route; connectedRooms: ReadonlySet<number> } | undefined;
  for (const { state, switchedItem } of generateStartStates(startState)) {
    let fallbackRoute: Route | undefined;
    for (const node of exploreRooms(state)) {
      yield SOLVER_PROGRESS;
      const rank = rankNode(node);
      if (!rank) continue;
      const connectedRooms = findConnectedRooms(node.state);
      const route = {
        ...node,
        switchedItem,
        isOneWay: adjacentRooms.some((room) => !connectedRooms.has(room)),
      };
      if (!route.isOneWay && rank === 'best') return route;
      if (!route.isOneWay) fallbackRoute ??= route;
      else if (!oneWayCandidate || isBetterOneWayTarget(node, oneWayCandidate.connectedRooms, connectedRooms))
        oneWayCandidate = { route, connectedRooms };
    }
    if (fallbackRoute) return fallbackRoute;
  }
  return oneWayCandidate?.route;
}

/** Whether the node is unreachable from the nearer candidate, and has more connected rooms than that candidate. */
function isBetterOneWayTarget(
  { from }: SearchNode,
  roomsFromCandidate: ReadonlySet<number>,
  roomsFromNode: ReadonlySet<number>,
): boolean {
  return (
    from !== undefined &&
    !roomsFromCandidate.has(from.roomAddress) &&
    roomsFromNode.size > roomsFromCandidate.size
  );
}

export function followRoute(plan: Plan, { switchedItem, route }: Route): void {
  if (switchedItem) {
    plan.playCommands(`use ${switchedItem}`);
    plan.recordSubgoal({ kind: 'switch', item: switchedItem });
  }
  plan.playCommands(...route);
}

function* generateStartStates(
  startState: WorldState,
): Generator<{ state: WorldState; switchedItem?: string }> {
  yield { state: startState };
  const { inventory } = startState;
  for (const { name } of inventory) {
    const useResult = simulateItemUse(startState, name, inventory);
    if (useResult?.kind === 'switch') yield { state: useResult.state, switchedItem: name };
  }
}

export interface ItemUseResult {
  /** `switch` replaces the item reversibly; `change` produces a new item irreversibly. */
  readonly kind: 'switch' | 'change' | 'other';
  readonly state: WorldState;
  readonly output: string;
}

/**
 * Simulates `use` of the carried item `name`. Returns undefined if it has no callback, moves the player or does not
 * return to the prompt.
 */
export function simulateItemUse(
  startState: WorldState,
  name: string,
  inventory = startState.inventory,
): ItemUseResult | undefined {
  if (!inventory.find((item) => item.name === name)?.callback) return undefined;
  const { state, output, stop } = startState.simulateCommand(`use ${name}`);
  if (stop.kind !== 'input' || state.roomAddress !== startState.roomAddress) return undefined;

  const gainedItem = state.inventory.find(
    ({ address }) => !inventory.some((item) => item.address === address),
  );
  if (!gainedItem) return { kind: 'other', state, output };
  const isReversible = state.simulateCommand(`use ${gainedItem.name}`).state.hasItem(name);
  return { kind: isReversible ? 'switch' : 'change', state, output };
}

/** Lists the items that are carried or are in a connected room. */
export function listReachableItems(state: WorldState): Item[] {
  const locations = findConnectedRooms(state).add(INVENTORY_LOCATION);
  return state.items.filter(({ location }) => locations.has(location));
}

/** Returns the transitive closure of the listed exits from the current room, ignoring callbacks that block them. */
export function findConnectedRooms(state: WorldState): Set<number> {
  const rooms = new Set([state.roomAddress]);
  for (const room of rooms) {
    if (rooms.size > MAX_ROOMS) break;
    for (const destination of readDestinations(state.machine.memory, room)) rooms.add(destination);
  }
  return rooms;
}
