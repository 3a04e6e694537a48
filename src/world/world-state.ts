import type { Machine } from '../vm/machine.ts';
import type { StopReason } from '../vm/stop.ts';
import { type Exit, INVENTORY_LOCATION, type Item, type Room, readItems, readRoom } from './records.ts';
import type { WorldAddresses } from './world-addresses.ts';

/** Result of simulating a command on a cloned machine. */
export interface SimulationResult {
  readonly state: WorldState;
  readonly output: string;
  /** `input` if the game is ready for another command. */
  readonly stop: StopReason;
}

/** Instruction limit for one simulated command. A normal command executes a few thousand. */
const SIMULATION_INSTRUCTION_LIMIT = 300_000;

/** Read-only view of a machine as rooms, items and an inventory. */
export class WorldState {
  constructor(
    readonly machine: Machine,
    readonly addresses: WorldAddresses,
    /** Overrides the current-room address in the machine's memory. See `withRoom`. */
    private readonly roomOverride?: number,
  ) {}

  get roomAddress(): number {
    return this.roomOverride ?? this.machine.memory[this.addresses.currentRoom];
  }

  get room(): Room {
    return this.readRoomAt(this.roomAddress);
  }

  readRoomAt(address: number): Room {
    return readRoom(this.machine.memory, address);
  }

  get items(): Item[] {
    return readItems(this.machine.memory, this.addresses.itemTable);
  }

  get inventory(): Item[] {
    return readItems(this.machine.memory, this.addresses.itemTable, INVENTORY_LOCATION);
  }

  hasItem(item: string): boolean {
    return this.inventory.some(({ name }) => name === item);
  }

  /** Returns the exit for which `command` is `NAME` or `go NAME`. */
  findExitByCommand(command: string): Exit | undefined {
    return this.room.exits.find(({ name }) => command === name || command === `go ${name}`);
  }

  get roomItems(): Item[] {
    return readItems(this.machine.memory, this.addresses.itemTable, this.roomAddress);
  }

  /** The items in the inventory and in the current room. */
  get accessibleItems(): Item[] {
    return [...this.inventory, ...this.roomItems];
  }

  /**
   * Returns a state in which the player has already entered `room`. It shares this state's machine, so no memory is
   * copied until it is cloned.
   */
  withRoom(room: number): WorldState {
    return new WorldState(this.machine, this.addresses, room);
  }

  clone(): WorldState {
    const { addresses, roomOverride } = this;
    const machine = this.machine.clone();
    if (roomOverride !== undefined) machine.memory.set([roomOverride, roomOverride], addresses.currentRoom);
    return new WorldState(machine, addresses);
  }

  /** Runs `command` on a cloned machine. */
  simulateCommand(command: string): SimulationResult {
    return executeCommand(this.clone(), command);
  }
}

/** Runs `command` on the machine of `state` itself, which must be a clone that only the caller refers to. */
export function executeCommand(state: WorldState, command: string): SimulationResult {
  state.machine.feed(`${command}\n`);
  const stop = state.machine.run(SIMULATION_INSTRUCTION_LIMIT);
  return { state, output: state.machine.takeOutput().toString(), stop };
}
