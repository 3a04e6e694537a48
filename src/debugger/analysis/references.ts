import type { Instruction } from '../../vm/instruction.ts';
import type { Mnemonic, OperandRole } from '../../vm/opcodes.ts';
import { isRegister, MAX_VALUE } from '../../vm/words.ts';
import type { MemoryLayout } from './layout.ts';

/** `mention` is a literal value operand of an instruction. `pointer` is a record field or a list entry. */
export type ReferenceKind = 'call' | 'jump' | 'read' | 'write' | 'mention' | 'pointer';

export interface Reference {
  readonly kind: ReferenceKind;
  /** Address of the referring instruction or pointer word. */
  readonly from: number;
  /** The address or register that is referred to. */
  readonly to: number;
  /** False for a `mention` that is probably a plain number. */
  readonly isAddress: boolean;
}

/** Minimum literal that is treated as an address. A smaller value is usually a count or a character. */
export const MIN_LIKELY_ADDRESS = 128;

const REFERENCE_KIND_BY_ROLE: Record<OperandRole, ReferenceKind> = {
  target: 'write',
  value: 'mention',
  source: 'read',
  sink: 'write',
  destination: 'jump',
};

const COPY_MNEMONICS = new Set<Mnemonic>(['set', 'push', 'wmem']);
const OFFSET_OR_COMPARE_MNEMONICS = new Set<Mnemonic>(['add', 'eq', 'gt']);

/** Whether the operand at `index` is a literal that is used as an address, or plausibly could be one. */
export function canBeAddress({ opcode, operands }: Instruction, index: number): boolean {
  const word = operands[index];
  if (isRegister(word)) return false;
  if (opcode.roles[index] !== 'value') return true;
  if (COPY_MNEMONICS.has(opcode.name)) return word > 1 && word < MAX_VALUE;
  // An instruction with two large operands, such as `add r2 12345 300`, only obfuscates a constant.
  const isInAddressRange = (operand: number): boolean => operand >= MIN_LIKELY_ADDRESS && operand < MAX_VALUE;
  return (
    OFFSET_OR_COMPARE_MNEMONICS.has(opcode.name) &&
    isInAddressRange(word) &&
    operands.filter(isInAddressRange).length === 1
  );
}

/** Calls `onReference` for every reference in `instructions` and in the records and lists of `layout`. */
export function visitReferences(
  memory: Uint16Array,
  layout: MemoryLayout,
  instructions: readonly Instruction[],
  onReference: (reference: Reference) => void,
): void {
  for (const instruction of instructions) {
    const { opcode, operands, address: from } = instruction;
    operands.forEach((to, index) => {
      const role = opcode.roles[index];
      if (isRegister(to))
        onReference({ kind: role === 'target' ? 'write' : 'read', from, to, isAddress: false });
      else if (opcode.flow === 'call') onReference({ kind: 'call', from, to, isAddress: true });
      else if (opcode.name !== 'out')
        onReference({
          kind: REFERENCE_KIND_BY_ROLE[role],
          from,
          to,
          isAddress: canBeAddress(instruction, index),
        });
    });
  }
  for (let from = 0; from < memory.length; from++) {
    const kind = layout.getKind(from);
    const isPointer =
      kind === 'room' || kind === 'item' || (kind === 'list' && !layout.hasBlock('list', from));
    const to = memory[from];
    if (isPointer && to > 0 && to < MAX_VALUE) onReference({ kind: 'pointer', from, to, isAddress: true });
  }
}
