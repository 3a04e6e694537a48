// Memoises subroutine calls. Nothing is assumed about a routine: a call is cached only after it has been observed to
// return through its own return address without writing memory or performing I/O. Its result then depends only on the
// registers that it read before writing them, and on memory, so any `wmem` clears the cache.
import { WordBuffer } from '../vm/buffer.ts';
import { REGISTER_COUNT } from '../vm/words.ts';

/** A record holds the registers at the call, the registers at the return, and the call's `outputMask`. */
const RECORD_SIZE = 2 * REGISTER_COUNT + 1;
/** Bounds the cache to about 100 MB. A full cache is cleared. */
const MAX_RECORDS = 1_000_000;

/** Register sets are bitmasks, with bit N for rN. */
export interface CallFrame {
  readonly routine: number;
  /** Stack length including the return address. The frame ends once the stack is shorter. */
  readonly stackLength: number;
  /** The number of side effects before the call. */
  readonly sideEffectCount: number;
  /** Registers read before being written, including by callees. */
  inputMask: number;
  outputMask: number;
}

interface RoutineResults {
  /** The union of `inputMask` over the routine's pure calls. Only these registers identify a call. */
  readonly inputMask: number;
  /** Offset of each record, by the hash of its inputs. A record replaces an earlier one with the same hash. */
  readonly offsets: Map<number, number>;
}

/** Registers are stored in flat arrays, since an object or a string for each call doubles the run time. */
export class CallCache {
  private readonly routines = new Map<number, RoutineResults>();
  private readonly records = new WordBuffer();
  /** The registers at the start of each active call, outermost first. */
  private readonly activeCalls = new WordBuffer();

  /** `registers` is a live view of the machine's registers. */
  constructor(private readonly registers: Uint16Array) {}

  clear(): void {
    if (this.records.length === 0) return;
    this.routines.clear();
    this.records.length = 0;
  }

  /**
   * If the result of `frame` is cached, writes it to the registers, sets the masks of `frame` and returns true.
   * Otherwise the call becomes active until `endCall`.
   */
  beginCall(frame: CallFrame): boolean {
    const { registers, records } = this;
    const results = this.routines.get(frame.routine);
    const offset = results && this.findRecord(results);
    if (!results || offset === undefined) {
      copyRegisters(registers, 0, this.activeCalls);
      return false;
    }
    frame.inputMask = results.inputMask;
    frame.outputMask = records.words[offset + 2 * REGISTER_COUNT];
    for (let index = 0; frame.outputMask >> index; index++)
      if (frame.outputMask & (1 << index)) registers[index] = records.words[offset + REGISTER_COUNT + index];
    return true;
  }

  /** Ends the innermost active call. If it `isPure`, the current registers are cached as its result. */
  endCall({ routine, inputMask, outputMask }: CallFrame, isPure: boolean): void {
    const { activeCalls, records } = this;
    activeCalls.length -= REGISTER_COUNT;
    if (!isPure) return;
    if (records.length >= MAX_RECORDS * RECORD_SIZE) this.clear();
    let results = this.routines.get(routine);
    // A new input register changes the hashes. This discards a routine's results at most `REGISTER_COUNT` times.
    if (!results || inputMask & ~results.inputMask) {
      results = { inputMask: inputMask | (results?.inputMask ?? 0), offsets: new Map() };
      this.routines.set(routine, results);
    }
    results.offsets.set(
      hashRegisters(activeCalls.words, activeCalls.length, results.inputMask),
      records.length,
    );
    copyRegisters(activeCalls.words, activeCalls.length, records);
    copyRegisters(this.registers, 0, records);
    records.push(outputMask);
  }

  private findRecord({ inputMask, offsets }: RoutineResults): number | undefined {
    const { registers, records } = this;
    const offset = offsets.get(hashRegisters(registers, 0, inputMask));
    for (let index = 0; offset !== undefined && inputMask >> index; index++)
      if (inputMask & (1 << index) && records.words[offset + index] !== registers[index]) return undefined;
    return offset;
  }
}

function copyRegisters(source: Uint16Array, offset: number, destination: WordBuffer): void {
  for (let index = 0; index < REGISTER_COUNT; index++) destination.push(source[offset + index]);
}

/** Returns a 30-bit multiplicative hash, which V8 stores without allocating. */
function hashRegisters(words: Uint16Array, offset: number, mask: number): number {
  let hash = 0;
  for (let index = 0; mask >> index; index++)
    if (mask & (1 << index)) hash = Math.imul(hash + words[offset + index], 0x9e3779b1);
  return hash >>> 2;
}
