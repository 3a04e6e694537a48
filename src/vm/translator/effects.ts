import type { Instruction } from '../instruction.ts';
import { FIRST_REGISTER, isRegister, MAX_VALUE } from '../words.ts';
import {
  emitBinaryOp,
  emitConstant,
  emitLoadByte,
  emitLoadWord,
  emitLocalGet,
  emitLocalSet,
  emitStoreWord,
  type Wasm,
} from './wasm.ts';
import {
  emitByteOffset,
  emitMemoryRead,
  getRegisterLocal,
  INPUT_OFFSET,
  Local,
  MEMORY_OFFSET,
  OUTPUT_OFFSET,
  READ_ONLY_OFFSET,
  STACK_OFFSET,
} from './workspace.ts';

/** The translation of one instruction. The fields apply in declaration order. */
export interface Effect {
  /** If `condition` is false at run time, the instruction has no effect. */
  readonly condition?: Wasm;
  /** If `bailoutCondition` is true at run time, the interpreter executes the instruction instead. */
  readonly bailoutCondition?: Wasm;
  /** The jump target address, which is checked before `action` changes any state. */
  readonly destination?: Wasm;
  readonly action?: Wasm;
}

export const emitIsZero = (value: Wasm): Wasm => emitBinaryOp(value, '==', 0);

const emitMask15Bits = (value: Wasm): Wasm => emitBinaryOp(value, '&', MAX_VALUE);
const emitMoveTop = (topLocal: number, operator: '+' | '-', wordCount = 1): Wasm =>
  emitLocalSet(topLocal, emitBinaryOp(emitLocalGet(topLocal), operator, 2 * wordCount));
const emitPeek = (base: number, topLocal: number): Wasm => emitLoadWord(base - 2, emitLocalGet(topLocal));

/**
 * The top `cachedCount` words of the stack are in locals. A literal marked in `volatile` is loaded from memory on each
 * execution. A jump target needs no range check here, because an invalid address has no dispatcher entry.
 */
export function translateInstruction(
  instruction: Instruction,
  volatile: Uint8Array,
  cachedCount: number,
): Effect {
  const { address, opcode, operands, next } = instruction;
  const [a, b, c] = operands.map((word, index) => {
    if (isRegister(word)) return emitLocalGet(getRegisterLocal(word));
    return volatile[address + 1 + index] ? emitMemoryRead(address + 1 + index) : emitConstant(word);
  });
  const emitAssignment = (value: Wasm): Wasm => emitLocalSet(getRegisterLocal(operands[0]), value);
  const emitPush = (word: Wasm): Wasm => emitLocalSet(Local.cached0 + cachedCount, word);
  const cachedTop = cachedCount > 0 ? emitLocalGet(Local.cached0 + cachedCount - 1) : undefined;
  const translatePop = (base: number, topLocal: number): Effect => ({
    bailoutCondition: emitIsZero(emitLocalGet(topLocal)),
    action: [emitAssignment(emitPeek(base, topLocal)), emitMoveTop(topLocal, '-')],
  });

  // biome-ignore format: a table
  switch (opcode.name) {
    case 'halt': return { bailoutCondition: emitConstant(1) };
    case 'set':  return { action: emitAssignment(b) };
    case 'push': return { action: emitPush(a) };
    case 'pop':  return cachedTop ? { action: emitAssignment(cachedTop) } : translatePop(STACK_OFFSET, Local.stackTop);
    case 'eq':   return { action: emitAssignment(emitBinaryOp(b, '==', c)) };
    case 'gt':   return { action: emitAssignment(emitBinaryOp(b, '>', c)) };
    case 'jmp':  return { destination: a };
    case 'jt':   return { condition: a, destination: b };
    case 'jf':   return { condition: emitIsZero(a), destination: b };
    case 'add':  return { action: emitAssignment(emitMask15Bits(emitBinaryOp(b, '+', c))) };
    case 'mult': return { action: emitAssignment(emitMask15Bits(emitBinaryOp(b, '*', c))) };
    case 'mod':  return { bailoutCondition: emitIsZero(c), action: emitAssignment(emitBinaryOp(b, '%', c)) };
    case 'and':  return { action: emitAssignment(emitBinaryOp(b, '&', c)) };
    case 'or':   return { action: emitAssignment(emitBinaryOp(b, '|', c)) };
    case 'not':  return { action: emitAssignment(emitMask15Bits(emitBinaryOp(b, '^', MAX_VALUE))) };
    case 'rmem': return { bailoutCondition: emitBinaryOp(b, '>', MAX_VALUE), action: emitAssignment(emitLoadWord(MEMORY_OFFSET, emitByteOffset(b))) };
    case 'wmem': return { bailoutCondition: emitLoadByte(READ_ONLY_OFFSET, a), action: emitStoreWord(MEMORY_OFFSET, emitByteOffset(a), b) };
    case 'call': return { destination: a, action: emitPush(emitConstant(next)) };
    case 'ret':  return cachedTop
      ? { destination: cachedTop }
      : { destination: emitPeek(STACK_OFFSET, Local.stackTop), action: emitMoveTop(Local.stackTop, '-') };
    case 'out':  return { action: [emitStoreWord(OUTPUT_OFFSET, emitLocalGet(Local.outputTop), a), emitMoveTop(Local.outputTop, '+')] };
    case 'in':   return translatePop(INPUT_OFFSET, Local.inputTop);
    case 'noop': return {};
  }
}

/** Returns the number of stack words cached in locals after the instruction executes. */
export function computeCachedCountAfter({ opcode: { name } }: Instruction, cachedCount: number): number {
  if (name === 'push' || name === 'call') return cachedCount + 1;
  return name === 'pop' || name === 'ret' ? Math.max(0, cachedCount - 1) : cachedCount;
}

/** Emits code that spills `cachedCount` words from locals to the stack in memory. */
export function emitStackSpill(cachedCount: number): Wasm {
  if (cachedCount === 0) return [];
  const emitStore = (index: number): Wasm =>
    emitStoreWord(
      STACK_OFFSET + 2 * index,
      emitLocalGet(Local.stackTop),
      emitLocalGet(Local.cached0 + index),
    );
  return [
    Array.from({ length: cachedCount }, (_, index) => emitStore(index)),
    emitMoveTop(Local.stackTop, '+', cachedCount),
  ];
}

/** Emits a check that the `volatile` words still encode this instruction, ignoring the values of literals. */
export function emitInstructionGuard({ address, opcode, operands }: Instruction, volatile: Uint8Array): Wasm {
  return [opcode.code, ...operands].reduce((guard: Wasm, word, offset) => {
    if (!volatile[address + offset]) return guard;
    const currentWord = emitMemoryRead(address + offset);
    return emitBinaryOp(
      guard,
      '&',
      offset === 0 || isRegister(word)
        ? emitBinaryOp(currentWord, '==', word)
        : emitBinaryOp(currentWord, '<', FIRST_REGISTER),
    );
  }, emitConstant(1));
}
