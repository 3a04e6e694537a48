import type { WordBuffer } from '../buffer.ts';
import type { MachineState } from '../interpreter.ts';
import { FIRST_REGISTER, MEMORY_SIZE, REGISTER_COUNT } from '../words.ts';
import {
  allocateMemory,
  type CompiledFunction,
  emitBinaryOp,
  emitConstant,
  emitLoadWord,
  emitLocalGet,
  emitLocalSet,
  emitStoreWord,
  type Wasm,
} from './wasm.ts';

/** Maximum instructions per call of translated code. Each appends at most one word to the stack or the output. */
export const MAX_BATCH_SIZE = 2 ** 21;

/**
 * Number of words at the top of the stack and of the input that translated code can access. It bails out below them.
 */
const WINDOW_SIZE = 2 ** 15;

/** Stored below the stack. It is not a valid address, so `ret` needs no check for an empty stack. */
const STACK_SENTINEL = 0xffff;

// Byte offsets in WebAssembly memory. The tables at READ_ONLY_OFFSET and ENTRIES_OFFSET can be indexed by any 16-bit
// word, so an address needs no range check before a lookup.
const PAGE_SIZE = 2 ** 16;
export const MEMORY_OFFSET = 0;
export const READ_ONLY_OFFSET = MEMORY_OFFSET + 2 * PAGE_SIZE;
const ENTRIES_OFFSET = READ_ONLY_OFFSET + PAGE_SIZE;
export const INPUT_OFFSET = ENTRIES_OFFSET + 2 * PAGE_SIZE;
export const STACK_OFFSET = INPUT_OFFSET + 2 * PAGE_SIZE;
export const OUTPUT_OFFSET = STACK_OFFSET + 2 * PAGE_SIZE + 2 * MAX_BATCH_SIZE;
const TOTAL_BYTES = OUTPUT_OFFSET + 2 * MAX_BATCH_SIZE;

/**
 * Indices of the locals of translated code. The first five are its parameters and results. Each `*Top` local is a byte
 * offset. The eight registers start at `r0`, and the cached stack words at `cached0`.
 */
export const Local = { pc: 0, fuel: 1, stackTop: 2, inputTop: 3, outputTop: 4, entry: 5, r0: 6, cached0: 14 };
export const PARAMETER_COUNT = 5;
/** Maximum number of words at the top of the stack that are cached in locals. */
export const MAX_CACHED_WORDS = 6;

const REGISTERS = Array.from({ length: REGISTER_COUNT }, (_, index) => FIRST_REGISTER + index);

export const getRegisterLocal = (register: number): number => Local.r0 + register - FIRST_REGISTER;
export const emitByteOffset = (index: Wasm): Wasm => emitBinaryOp(index, '<<', 1);
export const emitMemoryRead = (address: number): Wasm =>
  emitLoadWord(MEMORY_OFFSET, emitConstant(2 * address));
export const emitEntryLookup = (address: Wasm): Wasm =>
  emitLocalSet(Local.entry, emitLoadWord(ENTRIES_OFFSET, emitByteOffset(address)));
export const emitLoadRegisters = (): Wasm =>
  REGISTERS.map((word) => emitLocalSet(getRegisterLocal(word), emitMemoryRead(word)));
export const emitStoreRegisters = (): Wasm =>
  REGISTERS.map((word) =>
    emitStoreWord(MEMORY_OFFSET, emitConstant(2 * word), emitLocalGet(getRegisterLocal(word))),
  );

/** The linear memory of translated code. It retains no machine state between batches. */
export class Workspace {
  readonly memory = allocateMemory(TOTAL_BYTES);
  /** Contains 1 for each address that translated code must not write: compiled words and out-of-range addresses. */
  readonly readOnlyFlags = new Uint8Array(this.memory.buffer, READ_ONLY_OFFSET, PAGE_SIZE).fill(
    1,
    MEMORY_SIZE,
  );
  /** Contains the entry number for each address, or 0 if the address has no entry. */
  readonly entries = new Uint16Array(this.memory.buffer, ENTRIES_OFFSET, PAGE_SIZE);
  private readonly words = new Uint16Array(this.memory.buffer);

  /** Copies `state` in, runs `code`, and copies `state` out. Returns the remaining fuel, negative if exhausted. */
  runBatch(code: CompiledFunction, state: MachineState, fuel: number): number {
    const { memory, stack, input, output } = state;
    this.words.set(memory, MEMORY_OFFSET / 2);
    this.words[STACK_OFFSET / 2 - 1] = STACK_SENTINEL;
    const [pc, remainingFuel, stackTop, inputTop, outputTop] = code(
      state.pc,
      fuel,
      this.moveWindowIn(stack, STACK_OFFSET),
      this.moveWindowIn(input, INPUT_OFFSET),
      0,
    );
    memory.set(this.words.subarray(MEMORY_OFFSET / 2, MEMORY_OFFSET / 2 + memory.length));
    this.moveWindowOut(stack, STACK_OFFSET, stackTop);
    this.moveWindowOut(input, INPUT_OFFSET, inputTop);
    this.moveWindowOut(output, OUTPUT_OFFSET, outputTop);
    state.pc = pc;
    state.steps += fuel - remainingFuel;
    return remainingFuel;
  }

  /** Moves up to `WINDOW_SIZE` words from the top of `buffer` to offset `base`, and returns their size in bytes. */
  private moveWindowIn(buffer: WordBuffer, base: number): number {
    const topWords = buffer.getView().subarray(-WINDOW_SIZE);
    this.words.set(topWords, base / 2);
    buffer.length -= topWords.length;
    return topWords.byteLength;
  }

  private moveWindowOut(buffer: WordBuffer, base: number, topOffset: number): void {
    buffer.append(this.words.subarray(base / 2, (base + topOffset) / 2));
  }
}
