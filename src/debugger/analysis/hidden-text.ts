// A program may store a message encrypted, and decode it only as it prints it:
//
//     set r0 20000        ; the encrypted words
//     set r1 1300         ; a routine that decodes and prints one of them
//     add r2 12345 3      ; the key
//     call 1200
//
// This pass assumes no cipher and no calling convention. Each call whose arguments include the address of
// unclaimed data is executed on a copy of the machine, from the instructions that set up its arguments. If it
// reads that data sequentially and prints text, the output is taken as the plaintext.
import { isTextCharacter } from '../../asm/quoting.ts';
import type { Instruction } from '../../vm/instruction.ts';
import { interpretInstructions } from '../../vm/interpreter.ts';
import { Machine } from '../../vm/machine.ts';
import type { Mnemonic, OpcodeOf } from '../../vm/opcodes.ts';
import { isRegister } from '../../vm/words.ts';
import type { MemoryLayout } from './layout.ts';
import { decodeText } from './strings.ts';

export interface HiddenText {
  /** Start address of the encrypted words. */
  readonly address: number;
  readonly endAddress: number;
  readonly text: string;
  /** Address of the `call` instruction that prints `text`. */
  readonly callAddress: number;
}

const SETUP_MNEMONICS = new Set<Mnemonic>(['set', 'push', 'add', 'mult', 'and', 'or', 'not', 'noop']);
const MAX_SETUP_INSTRUCTIONS = 12;
/** A call is aborted after this many consecutive instructions without output. */
const MAX_STEPS_WITHOUT_OUTPUT = 1000;
/** Instruction limit for all calls combined. A real game needs about 100,000. */
const MAX_STEPS = 3_000_000;
/** Minimum length of decoded text. Shorter output can be printable by coincidence. */
const MIN_TEXT_LENGTH = 3;

export function findHiddenText(
  memory: Uint16Array,
  layout: MemoryLayout,
  instructions: readonly Instruction[],
): HiddenText[] {
  const hiddenTexts: HiddenText[] = [];
  let totalSteps = 0;
  for (let index = 0; index < instructions.length && totalSteps < MAX_STEPS; index++) {
    const call = instructions[index];
    if (call.opcode.flow !== 'call') continue;
    const setupInstructions = findSetupInstructions(instructions, index);
    const candidates = setupInstructions
      .flatMap(({ operands }) => operands)
      .filter((word) => !isRegister(word) && layout.isFree(word));
    if (candidates.length === 0) continue;

    const machine = new Machine(memory);
    machine.pc = setupInstructions[0].address;
    const readAddresses = runCall(machine, call, MAX_STEPS - totalSteps);
    totalSteps += machine.steps;
    const output = machine.output.getView();
    if (!readAddresses || output.length < MIN_TEXT_LENGTH || !output.every(isTextCharacter)) continue;
    const text = decodeText(output);
    for (const address of candidates) {
      let endAddress = address;
      while (readAddresses.has(endAddress) && layout.isFree(endAddress)) endAddress++;
      if (
        endAddress - address < text.length ||
        decodeText(memory.subarray(address, endAddress)).includes(text)
      )
        continue;
      hiddenTexts.push({ address, endAddress, text, callAddress: call.address });
      break;
    }
  }
  return hiddenTexts;
}

/** Returns the instructions directly before `callIndex` that only compute the call's arguments. */
function findSetupInstructions(instructions: readonly Instruction[], callIndex: number): Instruction[] {
  let firstIndex = callIndex;
  for (; firstIndex > 0 && callIndex - firstIndex < MAX_SETUP_INSTRUCTIONS; firstIndex--) {
    const { opcode, next: nextAddress } = instructions[firstIndex - 1];
    if (nextAddress !== instructions[firstIndex].address || !SETUP_MNEMONICS.has(opcode.name)) break;
  }
  return instructions.slice(firstIndex, callIndex);
}

/**
 * Runs `machine` until `call` returns. Returns the addresses read, or undefined if it stops or exceeds a limit first.
 */
function runCall(machine: Machine, call: Instruction, maxSteps: number): Set<number> | undefined {
  const { memory } = machine;
  const readAddresses = new Set<number>();
  for (let lastOutputStep = 0; machine.pc !== call.next; ) {
    const code = memory[machine.pc];
    if (code === (15 satisfies OpcodeOf<'rmem'>)) readAddresses.add(machine.evaluate(memory[machine.pc + 2]));
    if (code === (19 satisfies OpcodeOf<'out'>)) lastOutputStep = machine.steps;
    const isOverLimit = machine.steps > maxSteps || machine.steps - lastOutputStep > MAX_STEPS_WITHOUT_OUTPUT;
    if (isOverLimit || interpretInstructions(machine, 1).kind !== 'budget') return undefined;
  }
  return readAddresses;
}
