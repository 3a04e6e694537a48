import { interpretInstructions } from '../vm/interpreter.ts';
import type { Machine } from '../vm/machine.ts';
import type { OpcodeOf } from '../vm/opcodes.ts';
import { INVENTORY_HEADING, parseRoomTitle } from './format.ts';
import { LOCATION_OFFSET, readItems, readName } from './records.ts';

/** The two addresses from which the rest of a world can be read. */
export interface WorldAddresses {
  /** Address of the current-room word. The next word holds the room last entered. */
  readonly currentRoom: number;
  readonly itemTable: number;
}

/** Instruction limit for one traced command. `look` and `inv` execute far fewer. */
const TRACE_INSTRUCTION_LIMIT = 100_000;

/**
 * Finds the addresses by tracing the memory reads of `look` and `inv` on clones. `machine` must be waiting for input.
 */
export function findWorldAddresses(machine: Machine): WorldAddresses | undefined {
  const { memory } = machine;

  const lookTrace = traceMemoryReads(machine, 'look');
  const title = parseRoomTitle(lookTrace.output);
  const currentRoom = [...lookTrace.readAddresses].find(
    (address) => readName(memory, memory[memory[address]]) === title,
  );
  if (currentRoom === undefined) return undefined;

  const inventoryTrace = traceMemoryReads(machine, 'inv');
  if (!inventoryTrace.output.includes(INVENTORY_HEADING)) return undefined;
  const itemTable = [...inventoryTrace.readAddresses].find((address) =>
    isItemTable(memory, address, inventoryTrace.readAddresses),
  );
  return itemTable === undefined ? undefined : { currentRoom, itemTable };
}

/** To list the inventory, a game must read every entry of the item table and every item's location. */
function isItemTable(memory: Uint16Array, tableAddress: number, readAddresses: ReadonlySet<number>): boolean {
  if (memory[tableAddress] === 0 || !readAddresses.has(tableAddress + memory[tableAddress])) return false;
  return readItems(memory, tableAddress).every(
    ({ address, name }, index) =>
      readAddresses.has(tableAddress + 1 + index) &&
      readAddresses.has(address + LOCATION_OFFSET) &&
      /^[a-z][ -~]*$/i.test(name),
  );
}

function traceMemoryReads(machine: Machine, command: string): { readAddresses: Set<number>; output: string } {
  const clone = machine.clone();
  const readAddresses = new Set<number>();
  clone.feed(`${command}\n`);
  for (let instructionCount = 0; instructionCount < TRACE_INSTRUCTION_LIMIT; instructionCount++) {
    const { memory, pc } = clone;
    if (memory[pc] === (15 satisfies OpcodeOf<'rmem'>)) readAddresses.add(clone.evaluate(memory[pc + 2]));
    if (interpretInstructions(clone, 1).kind !== 'budget') break;
  }
  return { readAddresses, output: clone.takeOutput().toString() };
}
