import type { Task } from '../../common/task.ts';
import { INVENTORY_LOCATION, type Item, NULL_LOCATION } from '../../world/records.ts';
import type { SearchNode } from '../../world/room-search.ts';
import type { WorldState } from '../../world/world-state.ts';
import { fetchItems, walkToNearest } from '../item-actions.ts';
import type { Plan } from '../plan.ts';
import { SolverError } from '../solver-error.ts';
import { type OrbGrid, readGrid } from './grid.ts';
import { findShortestPath, type OrbStep } from './path.ts';

export interface OrbFindings {
  readonly grid: OrbGrid;
  readonly path: readonly OrbStep[];
}

export const ORB = 'orb';

export const isOrb = ({ name }: Item): boolean => name === ORB;
export const getOrbLocation = ({ items }: WorldState): number => items.find(isOrb)?.location ?? NULL_LOCATION;

export function isOrbAccessible({ state }: Pick<SearchNode, 'state'>): boolean {
  return state.accessibleItems.some(isOrb);
}

export function* solveOrb(plan: Plan): Task<OrbFindings> {
  // The start room is the one to which the orb resets, so a forked plan finds it by triggering a reset.
  const probePlan = plan.fork();
  yield* resetOrb(probePlan);
  if (getOrbLocation(plan.state) !== getOrbLocation(probePlan.state)) yield* resetOrb(plan);
  if (!(yield* walkToNearest(plan, isOrbAccessible)))
    throw new SolverError('There is no way back to the orb.');

  const grid = readGrid(plan.state, plan.state.roomAddress);
  if (!grid) throw new SolverError("The orb's rooms do not show the numbers that synacor looks for.");
  const path = yield* findShortestPath(grid);
  if (!path)
    throw new SolverError(
      `No path through the grid brings the orb to the door weighing ${grid.targetWeight}.`,
    );
  plan.playCommands(`take ${ORB}`, ...path.map(({ exit }) => exit));
  if (getOrbLocation(plan.state) !== NULL_LOCATION) {
    throw new SolverError(
      `The door rejects even the shortest path that gives ${grid.targetWeight}, of ${path.length} steps.`,
    );
  }
  return { grid, path };
}

function* resetOrb(plan: Plan): Task<void> {
  const isCarried = getOrbLocation(plan.state) === INVENTORY_LOCATION || (yield* fetchItems(plan, isOrb));
  const isOrbReset = ({ state }: SearchNode): boolean =>
    ![INVENTORY_LOCATION, NULL_LOCATION].includes(getOrbLocation(state));
  if (!isCarried || !(yield* walkToNearest(plan, isOrbReset)))
    throw new SolverError('The orb cannot be brought back to its start.');
}
