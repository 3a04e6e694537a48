// Finds an adventure's room and item records by their structure. The map follows exits from the current room, but a
// listing also needs unreachable rooms, and must work in the middle of a turn.
import { INVENTORY_LOCATION, NULL_LOCATION } from '../../world/records.ts';
import type { MemoryLayout } from './layout.ts';
import { measureTextRuns, readList } from './strings.ts';

/** Field names of each record type, in memory order. */
export const RECORD_FIELDS = {
  room: ['title', 'description', 'exits', 'destinations', 'callback'],
  item: ['name', 'description', 'location', 'callback'],
} as const;

/** Upper bound on the exits of a room and the items of a game. It keeps the search linear. */
const MAX_LIST_LENGTH = 256;

/** Claims every record, with its strings and lists, in `layout`. Returns the callback addresses. */
export function findRecords(memory: Uint16Array, layout: MemoryLayout): number[] {
  const textRunLengths = measureTextRuns(memory);
  const isString = (address: number): boolean => memory[address] <= textRunLengths[address + 1];
  const isName = (address: number): boolean => memory[address] > 0 && isString(address);
  const isListOf = (isEntry: (word: number) => boolean, address: number): boolean =>
    memory[address] <= MAX_LIST_LENGTH &&
    address + memory[address] < memory.length &&
    readList(memory, address).every(isEntry);
  // A room that can be dark has a pair of descriptions.
  const isDescriptionPair = (address: number): boolean => memory[address] === 2 && isListOf(isName, address);

  const claimLengthPrefixed = (kind: 'string' | 'list', address: number): void => {
    layout.claim(kind, address, address + 1 + memory[address]);
  };
  const claimStrings = (listAddress: number): void => {
    claimLengthPrefixed('list', listAddress);
    for (const address of readList(memory, listAddress)) claimLengthPrefixed('string', address);
  };
  const callbacks: number[] = [];

  for (let room = 0; room + RECORD_FIELDS.room.length <= memory.length; room++) {
    if (!isName(memory[room])) continue;
    const [title, description, exits, destinations, callback] = memory.subarray(room);
    const isRoom =
      new Set([title, description, exits, destinations]).size === 4 &&
      memory[exits] === memory[destinations] &&
      (isString(description) || isDescriptionPair(description)) &&
      isListOf(isName, exits) &&
      isListOf((destination) => isName(memory[destination]), destinations);
    if (!isRoom || !layout.claim('room', room, room + RECORD_FIELDS.room.length)) continue;
    claimLengthPrefixed('string', title);
    if (isDescriptionPair(description)) claimStrings(description);
    else claimLengthPrefixed('string', description);
    claimStrings(exits);
    claimLengthPrefixed('list', destinations);
    callbacks.push(callback);
  }
  if (callbacks.length === 0) return [];

  const isLocation = (word: number): boolean =>
    word === INVENTORY_LOCATION || word === NULL_LOCATION || layout.hasBlock('room', word);
  const isItem = (item: number): boolean =>
    isName(memory[item]) && isName(memory[item + 1]) && isLocation(memory[item + 2]);
  for (let tableAddress = 0; tableAddress < memory.length; tableAddress++) {
    if (
      !layout.isFree(tableAddress) ||
      memory[tableAddress] === 0 ||
      !isItem(memory[tableAddress + 1]) ||
      !isListOf(isItem, tableAddress)
    )
      continue;
    claimLengthPrefixed('list', tableAddress);
    for (const item of readList(memory, tableAddress)) {
      if (!layout.claim('item', item, item + RECORD_FIELDS.item.length)) continue;
      const [name, description, , callback] = memory.subarray(item);
      claimLengthPrefixed('string', name);
      claimLengthPrefixed('string', description);
      callbacks.push(callback);
    }
  }
  return callbacks.filter((callback) => callback !== 0);
}

/** Claims the remaining lists of two or more entries that all point to strings, or all to routines. */
export function findTables(
  memory: Uint16Array,
  layout: MemoryLayout,
  isRoutine: (word: number) => boolean,
): void {
  const predicates = [(word: number) => layout.hasBlock('string', word), isRoutine];
  for (let address = 0; address < memory.length; address++) {
    const length = memory[address];
    if (length < 2 || length > MAX_LIST_LENGTH || !layout.isFree(address)) continue;
    const entries = readList(memory, address);
    if (entries.includes(0) || !predicates.some((predicate) => entries.every(predicate))) continue;
    layout.claim('list', address, address + 1 + length);
  }
}
