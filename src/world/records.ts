// Memory layout of an adventure's room and item records. See docs/architecture.md.
import { MEMORY_SIZE } from '../vm/words.ts';

export interface Exit {
  readonly name: string;
  /** The listed destination. A callback may redirect the player, so only a simulation gives the actual one. */
  readonly destination: number;
}

/** A room is identified by `address`, because many rooms print the same text. */
export interface Room {
  readonly address: number;
  readonly title: string;
  /** One text, or two: unlit and lit. */
  readonly descriptions: readonly string[];
  readonly exits: readonly Exit[];
}

export interface Item {
  readonly address: number;
  readonly name: string;
  /** `INVENTORY_LOCATION`, `NULL_LOCATION` or the address of a room. */
  readonly location: number;
  /** The routine that `use` runs, or 0. */
  readonly callback: number;
}

export const INVENTORY_LOCATION = 0;
export const NULL_LOCATION = 32767;

/** Offset of the location field in an item record. */
export const LOCATION_OFFSET = 2;

/** A debugger write can corrupt any record. These limits bound the cost of reading a corrupt record. */
const MAX_ENTRIES = 256;
const MAX_NAME_LENGTH = 80;

function readList(memory: Uint16Array, address: number, maxLength: number): Uint16Array {
  const length = Math.min(memory[address] ?? 0, maxLength);
  return memory.subarray(address + 1, Math.min(address + 1 + length, MEMORY_SIZE));
}

function readText(memory: Uint16Array, address: number, maxLength: number = MEMORY_SIZE): string {
  return Reflect.apply(String.fromCharCode, undefined, readList(memory, address, maxLength));
}

export function readName(memory: Uint16Array, address: number): string {
  return readText(memory, address, MAX_NAME_LENGTH);
}

export function readRoom(memory: Uint16Array, address: number): Room {
  const [title, description, exitNamesAddress, destinationsAddress] = memory.subarray(address, address + 4);
  const descriptionAddresses =
    memory[description] === 2 ? [...readList(memory, description, 2)] : [description];
  const exits = Array.from(readList(memory, exitNamesAddress, MAX_ENTRIES), (name, index) => ({
    name: readName(memory, name),
    destination: memory[destinationsAddress + 1 + index],
  }));
  return {
    address,
    title: readName(memory, title),
    descriptions: descriptionAddresses.map((text) => readText(memory, text)),
    exits,
  };
}

/** The routine that runs on entering a room, or 0. */
export function readCallback(memory: Uint16Array, room: number): number {
  return memory[room + 4];
}

/** Reads the listed destinations of `room`. This is much cheaper than `readRoom`. */
export function readDestinations(memory: Uint16Array, room: number): Uint16Array {
  return readList(memory, memory[room + 3], MAX_ENTRIES);
}

/** Any five words can be decoded as a room. A valid one has a printable ASCII title and exit names. */
export function isPlausibleRoom({ title, exits }: Room): boolean {
  return [title, ...exits.map(({ name }) => name)].every((name) => /^[ -~]+$/.test(name));
}

/** Reads all items, or only those whose location is `locationFilter`. */
export function readItems(memory: Uint16Array, tableAddress: number, locationFilter?: number): Item[] {
  const items: Item[] = [];
  for (const address of readList(memory, tableAddress, MAX_ENTRIES)) {
    const location = memory[address + LOCATION_OFFSET];
    if (locationFilter !== undefined && location !== locationFilter) continue;
    items.push({ address, name: readName(memory, memory[address]), location, callback: memory[address + 3] });
  }
  return items;
}

/** Reads the text that `look` prints for an item. */
export function readDescription(memory: Uint16Array, { address }: Item): string {
  return readText(memory, memory[address + 1]);
}
