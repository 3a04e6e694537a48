// Identifies the instruction that caused a difference between two traces.
//
// A line shows the state before its instruction executes. So a wrong register or address is caused by the
// previous line or, if that line only loaded the value, by the instruction that stored it:
//
//   1201 wmem 900 r2 | ...        stores 32770 incorrectly, which no line shows
//     ...
//   1730 rmem r0 900 | ...
//   1733 out r0 | 32770 ...       the first difference
import { uniqBy } from 'es-toolkit';
import { formatCount, formatInteger } from '../../common/text.ts';
import { formatTraceInstruction } from '../../debugger/trace-lines.ts';
import { describeDecodeError, type Instruction } from '../../vm/instruction.ts';
import type { Machine } from '../../vm/machine.ts';
import type { StopReason } from '../../vm/stop.ts';
import { formatRegister, isRegister, MAX_VALUE } from '../../vm/words.ts';
import type { ExecutedInstruction, TracedInstruction, Write } from './writes.ts';

/** A wrong value in a register or, without `registerIndex`, a wrong address. */
interface Mismatch {
  readonly registerIndex?: number;
  readonly actual: string;
  readonly expected: number;
}

export function formatTracedInstruction({ line, instruction }: ExecutedInstruction): string {
  return `\`${formatTraceInstruction(instruction)}\` at address ${instruction.address} (line ${formatInteger(line)})`;
}

/** Explains a wrong register or address, given `previousInstruction`. */
export function diagnoseStateMismatch(
  { registerIndex, actual, expected }: Mismatch,
  previousInstruction: TracedInstruction | undefined,
): string[] {
  const isWrongAddress = registerIndex === undefined;
  if (!previousInstruction) {
    const initialState = isWrongAddress ? `at address ${actual}` : `with ${actual} in r${registerIndex}`;
    return [`Your VM starts ${initialState}. A program starts at address 0, with 0 in every register.`];
  }

  const symptom = isWrongAddress
    ? `continued at address ${actual}, and should have gone to ${expected}`
    : `left ${actual} in r${registerIndex}, and should have left ${expected}`;
  const { opcode, operands } = previousInstruction.instruction;
  const isLoadedValue = isWrongAddress
    ? opcode.name === 'ret'
    : ['pop', 'rmem'].includes(opcode.name) && formatRegister(operands[0]) === `r${registerIndex}`;
  if (isLoadedValue) return diagnoseLoadedValue(previousInstruction, symptom, Number(actual));
  return [
    `At fault: ${formatTracedInstruction(previousInstruction)}.`,
    `It ${symptom}.`,
    isWrongAddress && opcode.flow === 'next'
      ? `It is ${formatCount(1 + operands.length, 'word')} long.`
      : inferLikelyCause(previousInstruction.instruction, Number(actual), expected),
  ];
}

/** The `actual` value came from memory or the stack, so either the store or the `load` is faulty. */
function diagnoseLoadedValue(load: TracedInstruction, symptom: string, actual: number): string[] {
  const { source, instruction } = load;
  if (!source) {
    return [
      `At fault: ${formatTracedInstruction(load)}.`,
      `It ${symptom}. That word has not changed since the program was loaded. If \`rmem\` is right, the word was loaded wrongly, or a \`wmem\` went to the wrong address.`,
    ];
  }
  const { name } = source.instruction.opcode;
  const operand = source.instruction.operands.at(-1) ?? 0;
  const detectionMessage = `It shows only when ${formatTracedInstruction(load)} reads the word back: that ${symptom}.`;
  const formatStoreDiagnosis = (likelyCause: string): string[] => [
    `At fault: ${formatTracedInstruction(source)}.`,
    likelyCause,
    detectionMessage,
  ];
  if (name !== 'call' && isRegister(operand) && actual === operand)
    return formatStoreDiagnosis(
      `It stored the operand ${operand} itself, and not the value of ${formatRegister(operand)}.`,
    );
  if (actual === source.previousValue)
    return formatStoreDiagnosis('It left the word at that address as it was.');
  if (name === 'call' && [0, 1].includes(actual - source.instruction.address))
    return formatStoreDiagnosis('It pushed an address within itself, and not that of the next instruction.');
  return [
    `At fault: ${formatTracedInstruction(load)}, or ${formatTracedInstruction(source)}, which stored the word that it reads.`,
    `The \`${instruction.opcode.name}\` ${symptom}.`,
  ];
}

function inferLikelyCause({ opcode, operands }: Instruction, actual: number, expected: number): string {
  if (opcode.name === 'in')
    return 'Likely cause: it drops or changes characters. Check too that you piped in just what your VM read.';
  if (isRegister(actual) && operands.includes(actual))
    return `Likely cause: it uses the operand ${actual} itself, and not the value of ${formatRegister(actual)}.`;
  if (Number.isInteger(actual) && (actual & MAX_VALUE) === expected)
    return 'Likely cause: it does not reduce the result to 15 bits (modulo 32768).';
  return `\`${[opcode.name, ...'abc'.slice(0, operands.length)].join(' ')}\` means: ${opcode.effect}.`;
}

/** Explains a wrong `jump` in a trace without registers, where any producer of its operands may be at fault. */
export function diagnoseControlFlow(jump: TracedInstruction, actual: number, expected: number): string[] {
  const producers = uniqBy(jump.producers, ({ instruction }) => instruction.address).sort(
    (a, b) => b.line - a.line,
  );
  return [
    `${formatTracedInstruction(jump)} continued at address ${actual}, and should have gone to ${expected}.`,
    'At fault: that instruction, or one of these, which produced its operands:',
    ...producers.map((producer) => `  ${formatTracedInstruction(producer)}`),
    'Log the eight registers too, to find which one.',
  ];
}

/** Explains a trace that continues after `machine` has halted or faulted. */
export function diagnoseMissedStop(
  machine: Machine,
  stop: StopReason,
  previousInstruction?: TracedInstruction,
): string[] {
  if (!previousInstruction || stop.kind === 'budget') {
    const decodeError = describeDecodeError(machine.memory, machine.pc);
    return [`Your VM continues at address ${machine.pc}, where ours faults: ${decodeError}.`];
  }
  const emptyStackClause =
    previousInstruction.instruction.opcode.name === 'ret' ? ', because the stack is empty' : '';
  const expectedBehavior =
    stop.kind === 'fault' ? `Ours faults there (${stop.cause})` : `It should halt${emptyStackClause}`;
  return [
    `At fault: ${formatTracedInstruction(previousInstruction)}.`,
    `${expectedBehavior}, and your VM continues.`,
  ];
}

/**
 * Explains why the traces have different instructions at `address`. `write` is the latest write to that instruction.
 */
export function diagnoseInstructionMismatch(
  address: number,
  actual: string,
  expected: string,
  write: Write | undefined,
): string[] {
  const difference = `Your VM finds \`${actual}\` at address ${address}, where there should be \`${expected}\`.`;
  if (write)
    return [`At fault: ${formatTracedInstruction(write)}, which rewrote this instruction.`, difference];
  return [
    difference,
    'Nothing should have written there, so check how the program is loaded, and where `wmem` writes. Check too that the trace uses the mnemonics of the specification, and shows operands as they are stored.',
  ];
}
