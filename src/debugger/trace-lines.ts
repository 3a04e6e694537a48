// The trace that `synacor run` writes and reads. docs/traces.md gives its format.
import type { Instruction } from '../vm/instruction.ts';
import type { Machine } from '../vm/machine.ts';
import type { StopReason } from '../vm/stop.ts';
import { FIRST_REGISTER, formatOperand, LAST_REGISTER } from '../vm/words.ts';

/** Formats an instruction in trace syntax, such as `add r0 r1 1`. */
export function formatTraceInstruction({ opcode, operands }: Instruction): string {
  let text: string = opcode.name;
  for (const word of operands) text += ` ${formatOperand(word)}`;
  return text;
}

/** Formats the trace line for `instruction`, with the register values before it executes. */
export function formatTraceLine({ memory }: Machine, instruction: Instruction): string {
  let line = `${instruction.address} ${formatTraceInstruction(instruction)} |`;
  for (let register = FIRST_REGISTER; register <= LAST_REGISTER; register++) line += ` ${memory[register]}`;
  return line;
}

/** Like `Machine.run`, but also returns one trace line per instruction. */
export function runTraced(machine: Machine, maxSteps: number): { stop: StopReason; trace: string } {
  let stop: StopReason = { kind: 'budget' };
  let trace = '';
  for (let steps = 0; steps < maxSteps && stop.kind === 'budget'; steps++) {
    const { instruction } = machine;
    const line = instruction && formatTraceLine(machine, instruction);
    stop = machine.run(1);
    // An `in` that blocks is retried, and is traced only when it succeeds.
    if (line && stop.kind !== 'input') trace += `${line}\n`;
  }
  return { stop, trace };
}
