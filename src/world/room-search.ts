import { readCallback } from './records.ts';
import type { SimulationResult, WorldState } from './world-state.ts';

/** A breadth-first search node: a state and the route to it. */
export interface SearchNode {
  readonly state: WorldState;
  readonly route: readonly string[];
  /** Output of the last step, or the room's description if the step was not simulated. */
  readonly output: string;
  /** The state before the last step. */
  readonly from?: WorldState;
}

/**
 * Yields `start` and then every non-fatal step, in breadth-first order. Each room is entered once, through the first
 * exit that lists it as the destination, and is expanded at most once.
 */
export function* traverseRooms(
  start: WorldState,
  shouldExpand: (state: WorldState) => boolean,
): Generator<SearchNode> {
  const queue: SearchNode[] = [{ state: start, route: [], output: '' }];
  const visitedRooms = new Set([start.roomAddress]);
  const enteredDestinations = new Set<number>();
  yield queue[0];
  for (const { state: from, route } of queue) {
    for (const { name, destination } of from.room.exits) {
      // Re-entering a visited room (the start, or a callback's target) can change the state only through a callback.
      const hasCallback = readCallback(from.machine.memory, destination) !== 0;
      if (enteredDestinations.has(destination) || (visitedRooms.has(destination) && !hasCallback)) continue;
      enteredDestinations.add(destination);
      const { state, output, stop } = hasCallback
        ? from.simulateCommand(name)
        : enterRoomWithoutCallback(from, destination);
      if (stop.kind !== 'input') continue;
      const searchNode = { state, route: [...route, name], output, from };
      yield searchNode;
      if (visitedRooms.has(state.roomAddress) || !shouldExpand(state)) continue;
      visitedRooms.add(state.roomAddress);
      queue.push(searchNode);
    }
  }
}

/** A room without a callback only prints its description, so the machine does not need to run. */
function enterRoomWithoutCallback(from: WorldState, room: number): SimulationResult {
  const state = from.withRoom(room);
  return { state, output: state.room.descriptions.join('\n'), stop: { kind: 'input' } };
}
