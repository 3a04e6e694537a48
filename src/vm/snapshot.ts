import { Machine } from './machine.ts';

/**
 * A machine's state between runs, compact enough to store for every turn: memory is delta-encoded against a `base` that
 * many snapshots share.
 */
export interface Snapshot {
  readonly base: Uint16Array;
  /** The words that differ from `base`, as flattened pairs of address and value. */
  readonly changes: Uint16Array;
  readonly stack: Uint16Array;
  readonly input: Uint16Array;
  readonly pc: number;
}

/** Maximum number of changed words per snapshot. Above it, a new base uses less memory over later snapshots. */
const MAX_CHANGES = 512;

/** Number of words per `Buffer.compare` call. Memory is compared in blocks, because few blocks contain a change. */
const BLOCK_SIZE = 512;

/** Reuses the base of `previousSnapshot` if at most `MAX_CHANGES` words differ from it. */
export function takeSnapshot(machine: Machine, previousSnapshot?: Snapshot): Snapshot {
  const { memory, pc } = machine;
  const otherState = { stack: machine.stack.getView().slice(), input: machine.input.getView().slice(), pc };
  const changedAddresses = previousSnapshot
    ? listChangedAddresses(previousSnapshot.base, memory, MAX_CHANGES + 1)
    : [];
  if (!previousSnapshot || changedAddresses.length > MAX_CHANGES) {
    return { base: memory.slice(), changes: new Uint16Array(), ...otherState };
  }
  const changes = Uint16Array.from(changedAddresses.flatMap((address) => [address, memory[address]]));
  return { base: previousSnapshot.base, changes, ...otherState };
}

export function restoreSnapshot({ base, changes, stack, input, pc }: Snapshot): Machine {
  const machine = new Machine(base, stack, input);
  for (let index = 0; index < changes.length; index += 2) machine.memory[changes[index]] = changes[index + 1];
  machine.pc = pc;
  return machine;
}

/** Lists the first `maxCount` addresses at which `memoryBefore` and `memoryAfter` differ, including registers. */
export function listChangedAddresses(
  memoryBefore: Uint16Array,
  memoryAfter: Uint16Array,
  maxCount = memoryAfter.length,
): number[] {
  const addresses: number[] = [];
  const [beforeBytes, afterBytes] = [memoryBefore, memoryAfter].map((words) =>
    Buffer.from(words.buffer, words.byteOffset, words.byteLength),
  );
  for (let start = 0; start < memoryAfter.length && addresses.length < maxCount; start += BLOCK_SIZE) {
    const end = Math.min(start + BLOCK_SIZE, memoryAfter.length);
    if (
      end <= memoryBefore.length &&
      beforeBytes.compare(afterBytes, 2 * start, 2 * end, 2 * start, 2 * end) === 0
    )
      continue;
    for (let address = start; address < end; address++) {
      if (memoryBefore[address] !== memoryAfter[address]) addresses.push(address);
    }
  }
  return addresses.slice(0, maxCount);
}
