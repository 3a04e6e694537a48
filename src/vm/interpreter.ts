import type { WordBuffer } from './buffer.ts';
import { decodeInstruction, describeDecodeError } from './instruction.ts';
import { OPCODES, type OpcodeOf } from './opcodes.ts';
import type { StopReason } from './stop.ts';
import { FIRST_REGISTER, isRegister, LAST_REGISTER, MAX_VALUE, MEMORY_SIZE } from './words.ts';

/** Maximum stack size in words. The specification sets no limit, but unbounded pushing must end in a fault. */
export const STACK_LIMIT = 2 ** 25;

/** All state that an instruction can read or write. */
export interface MachineState {
  /** The 32,768 words, followed by the eight registers. */
  readonly memory: Uint16Array;
  readonly stack: WordBuffer;
  readonly output: WordBuffer;
  /** The unread input bytes in reverse order, so that `in` pops the next one. */
  readonly input: WordBuffer;
  pc: number;
  /** The number of instructions completed so far. */
  steps: number;
}

const INSTRUCTION_SIZES = Uint8Array.from(OPCODES, ({ roles }) => 1 + roles.length);
const WRITES_REGISTER = Uint8Array.from(OPCODES, ({ roles }) => Number(roles[0] === 'target'));

/** Instructions per call of `executeBatch`. V8 can switch to optimised code between two calls. */
const BATCH_SIZE = 256;

/** Executes at most `budget` instructions. A faulting instruction leaves `state` unchanged. */
export function interpretInstructions(state: MachineState, budget: number): StopReason {
  for (let remainingBudget = budget; remainingBudget > 0; remainingBudget -= BATCH_SIZE) {
    const batchSize = Math.min(remainingBudget, BATCH_SIZE);
    // An instruction appends at most one word to `stack` or `output`. Growing them in `executeBatch` would deoptimise
    // it.
    state.stack.reserve(Math.min(state.stack.length + batchSize, STACK_LIMIT));
    state.output.reserve(state.output.length + batchSize);
    const stepCount = executeBatch(state, batchSize);
    state.steps += stepCount;
    if (stepCount < batchSize) return getStopReason(state);
  }
  return { kind: 'budget' };
}

/**
 * Executes until `budget` is exhausted or an instruction cannot complete, and returns the number completed. Each
 * instruction is decoded on every execution, so self-modifying code needs no invalidation, and is validated before it
 * changes `state`.
 *
 * A game boots while V8 is still optimising this function, so it is kept small: operands are fetched before the
 * `switch`, the result is stored after it, and `getStopReason` classifies the stop.
 */
function executeBatch(state: MachineState, budget: number): number {
  const { memory, stack, input, output } = state;
  // Under the test runner each access to an import is a getter call, which would make this loop several times slower.
  const memorySize = MEMORY_SIZE;
  const firstRegister = FIRST_REGISTER;
  const lastRegister = LAST_REGISTER;
  const maxValue = MAX_VALUE;
  let pc = state.pc;
  let stepCount = 0;
  running: for (; stepCount < budget; stepCount++) {
    const code = memory[pc];
    if (code >= INSTRUCTION_SIZES.length) break;
    const size = INSTRUCTION_SIZES[code];
    let nextPc = pc + size;
    if (nextPc > memorySize) break;
    const target = memory[pc + 1];
    const writesRegister = WRITES_REGISTER[code] === 1;
    let a = size > 1 ? target : 0;
    let b = 0;
    let c = 0;
    if (a > lastRegister) break;
    if (a >= firstRegister) a = memory[a];
    else if (writesRegister) break;
    if (size > 2) {
      b = memory[pc + 2];
      c = size > 3 ? memory[pc + 3] : 0;
      if (b > lastRegister || c > lastRegister) break;
      if (b >= firstRegister) b = memory[b];
      if (c >= firstRegister) c = memory[c];
    }

    // biome-ignore format: a table
    switch (code) {
      case  0 satisfies OpcodeOf<'halt'>: break running;
      case  1 satisfies OpcodeOf<'set'>:  a = b; break;
      case  4 satisfies OpcodeOf<'eq'>:   a = b === c ? 1 : 0; break;
      case  5 satisfies OpcodeOf<'gt'>:   a = b > c ? 1 : 0; break;
      case  9 satisfies OpcodeOf<'add'>:  a = (b + c) & maxValue; break;
      case 10 satisfies OpcodeOf<'mult'>: a = Math.imul(b, c) & maxValue; break;
      case 12 satisfies OpcodeOf<'and'>:  a = b & c; break;
      case 13 satisfies OpcodeOf<'or'>:   a = b | c; break;
      case 14 satisfies OpcodeOf<'not'>:  a = ~b & maxValue; break;
      case 19 satisfies OpcodeOf<'out'>:  output.words[output.length++] = a; break;
      case 11 satisfies OpcodeOf<'mod'>:
        if (c === 0) break running;
        a = b % c;
        break;
      case 15 satisfies OpcodeOf<'rmem'>:
        if (b >= memorySize) break running;
        a = memory[b];
        break;
      case 16 satisfies OpcodeOf<'wmem'>:
        if (a >= memorySize) break running;
        memory[a] = b;
        break;
      case  6 satisfies OpcodeOf<'jmp'>:
        if (a >= memorySize) break running;
        nextPc = a;
        break;
      case  7 satisfies OpcodeOf<'jt'>:
      case  8 satisfies OpcodeOf<'jf'>:
        if ((a === 0) === (code === (7 satisfies OpcodeOf<'jt'>))) break;
        if (b >= memorySize) break running;
        nextPc = b;
        break;
      case 17 satisfies OpcodeOf<'call'>:
        if (a >= memorySize || stack.length >= STACK_LIMIT) break running;
        stack.words[stack.length++] = nextPc;
        nextPc = a;
        break;
      case  2 satisfies OpcodeOf<'push'>:
        if (stack.length >= STACK_LIMIT) break running;
        stack.words[stack.length++] = a;
        break;
      case 18 satisfies OpcodeOf<'ret'>:
        if (stack.length === 0) break running;
        nextPc = stack.words[stack.length - 1];
        if (nextPc >= memorySize) break running;
        stack.length--;
        break;
      case  3 satisfies OpcodeOf<'pop'>:
      case 20 satisfies OpcodeOf<'in'>: {
        const source = code === (3 satisfies OpcodeOf<'pop'>) ? stack : input;
        if (source.length === 0) break running;
        a = source.words[--source.length];
      }
    }
    if (writesRegister) memory[target] = a;
    pc = nextPc;
  }
  state.pc = pc;
  return stepCount;
}

/** Determines why the instruction at `pc` could not execute. */
function getStopReason({ memory, stack, pc }: MachineState): StopReason {
  const createFault = (cause: string): StopReason => ({ kind: 'fault', address: pc, cause });
  const instruction = decodeInstruction(memory, pc);
  if (!instruction) return createFault(describeDecodeError(memory, pc));
  const { name, roles } = instruction.opcode;
  if (name === 'halt' || (name === 'ret' && stack.length === 0)) return { kind: 'halt' };
  if (name === 'in') return { kind: 'input' };
  if (name === 'pop') return createFault('pop from an empty stack');
  if (name === 'mod') return createFault('mod by zero');
  const operand = instruction.operands[roles.findIndex((role) => role !== 'target' && role !== 'value')];
  const address = name === 'ret' ? stack.words[stack.length - 1] : isRegister(operand) ? memory[operand] : 0;
  if (address >= MEMORY_SIZE) return createFault(`address ${address} is outside memory`);
  return createFault(`the stack is full (${STACK_LIMIT} words)`);
}
