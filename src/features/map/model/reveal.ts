import type { Task } from '../../../common/task.ts';
import {
  INVENTORY_LOCATION,
  isPlausibleRoom,
  LOCATION_OFFSET,
  NULL_LOCATION,
} from '../../../world/records.ts';
import { RoomGraph } from '../../../world/room-graph.ts';
import type { WorldState } from '../../../world/world-state.ts';

/**
 * Returns a copy of `discoveredGraph` with all other rooms added, by simulating every exit.
 *
 * Puzzles are bypassed. Each exit is simulated with an empty inventory and with every item, which provides light. A
 * blocked exit is followed to its listed destination, and rooms that only a teleport reaches are found through item
 * locations.
 */
export function* revealRoomGraph(discoveredGraph: RoomGraph, state: WorldState): Task<RoomGraph> {
  const roomGraph = new RoomGraph(discoveredGraph.toJSON());
  const itemRooms = state.items
    .map(({ location }) => location)
    .filter((room) => room !== INVENTORY_LOCATION && room !== NULL_LOCATION);
  const exploredRooms = new Set<number>();

  for (const startAddress of [...discoveredGraph.rooms.map(({ address }) => address), ...itemRooms]) {
    const rooms = new Set([startAddress]);
    for (const room of rooms) {
      if (exploredRooms.has(room) || !isPlausibleRoom(state.readRoomAt(room))) continue;
      exploredRooms.add(room);
      const from = state.withRoom(room).clone();
      const inventoryVariants = [
        cloneWithItemLocation(from, NULL_LOCATION),
        cloneWithItemLocation(from, INVENTORY_LOCATION),
      ];
      roomGraph.recordRoom(from);
      for (const { name, destination } of from.room.exits) {
        for (const variant of inventoryVariants) {
          const { state: resultState, stop } = variant.simulateCommand(`go ${name}`);
          if (stop.kind !== 'input' && stop.kind !== 'halt') continue;
          const fatal = stop.kind === 'halt';
          const to = state
            .withRoom(resultState.roomAddress === room ? destination : resultState.roomAddress)
            .clone();
          roomGraph.recordMove({ from, command: name, to, fatal });
          if (!fatal) rooms.add(to.roomAddress);
        }
        yield { label: 'Exploring' };
      }
    }
  }
  return roomGraph;
}

function cloneWithItemLocation(state: WorldState, location: number): WorldState {
  const clone = state.clone();
  for (const { address } of clone.items) clone.machine.memory[address + LOCATION_OFFSET] = location;
  return clone;
}
