import type { Task } from '../../../common/task.ts';
import { isPlausibleRoom } from '../../../world/records.ts';
import type { RoomGraph } from '../../../world/room-graph.ts';
import { traverseRooms } from '../../../world/room-search.ts';
import type { WorldState } from '../../../world/world-state.ts';

export interface Route {
  readonly exits: readonly string[];
  readonly destination: number;
}

/**
 * Finds the shortest route from `start` to one of `targetAddresses` through visited rooms. Steps are simulated, so
 * exits that are currently blocked or fatal are excluded.
 */
export function* findRoute(
  roomGraph: RoomGraph,
  start: WorldState,
  targetAddresses: ReadonlySet<number>,
): Task<Route | undefined> {
  if (!targetAddresses.has(start.roomAddress) && !isPlausibleRoom(start.room)) return undefined;
  const isVisitedRoom = ({ room }: WorldState): boolean =>
    roomGraph.hasVisited(room.address) && isPlausibleRoom(room);
  for (const { state, route } of traverseRooms(start, isVisitedRoom)) {
    if (targetAddresses.has(state.roomAddress)) return { exits: route, destination: state.roomAddress };
    yield { label: 'Finding a route' };
  }
  return undefined;
}
