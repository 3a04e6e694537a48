import { decodeInstruction } from '../../vm/instruction.ts';
import { interpretInstructions } from '../../vm/interpreter.ts';
import { Machine } from '../../vm/machine.ts';
import { OPCODES } from '../../vm/opcodes.ts';
import { FIRST_REGISTER } from '../../vm/words.ts';
import { SolverError } from '../solver-error.ts';
import { evaluateRecurrence } from './recurrence.ts';

/** The call that validates r7. */
export interface TeleporterCheck {
  readonly routine: number;
  readonly callSite: number;
  readonly a: number;
  readonly b: number;
  readonly expectedResult: number;
}

/** Well above the instructions needed to reach the check, or to run it on `SAMPLES`. */
const INSTRUCTION_LIMIT = 200_000;

/** Creates the error for a patched teleporter, whose codes cannot be verified. */
export function createPatchedError(reason: string): SolverError {
  return new SolverError(
    `${reason}, so the codes from there on are unknown. With the wrong r7 they look plausible, and are wrong.`,
  );
}

/** Runs `command` with r7 = 1 and traces its calls until a routine calls itself. */
export function findCheck(initialMachine: Machine, command: string): TeleporterCheck {
  const machine = initialMachine.clone();
  machine.registers[7] = 1;
  machine.feed(`${command}\n`);
  const callStack: Omit<TeleporterCheck, 'expectedResult'>[] = [];

  for (let stepCount = 0; stepCount < INSTRUCTION_LIMIT; stepCount++) {
    const callSite = machine.pc;
    const flow = OPCODES[machine.memory[callSite]]?.flow;
    if (interpretInstructions(machine, 1).kind !== 'budget') break;
    if (flow === 'return') callStack.pop();
    if (flow !== 'call') continue;
    const caller = callStack.at(-1);
    if (caller?.routine === machine.pc) return verifyCheck(initialMachine, caller);
    const { pc, memory } = machine;
    callStack.push({ routine: pc, callSite, a: memory[FIRST_REGISTER], b: memory[FIRST_REGISTER + 1] });
  }
  throw createPatchedError("The teleporter's check has been removed or patched out");
}

function verifyCheck(machine: Machine, call: Omit<TeleporterCheck, 'expectedResult'>): TeleporterCheck {
  const nextInstruction = decodeInstruction(machine.memory, call.callSite + 2);
  const comparedOperands = nextInstruction?.opcode.name === 'eq' ? nextInstruction.operands.slice(1) : [];
  const expectedResult = comparedOperands.includes(FIRST_REGISTER)
    ? comparedOperands.find((word) => word < FIRST_REGISTER)
    : undefined;
  if (expectedResult === undefined || !matchesRecurrence(machine, call.routine)) {
    throw createPatchedError(`The teleporter's check, at ${call.routine}, is not one that synacor knows`);
  }
  return { ...call, expectedResult };
}

/** Each sample is [a, b, r7]. Together they cover every branch, and distinguish r7 from a constant. */
const SAMPLES = [
  [0, 0, 1],
  [0, 32767, 2],
  [1, 0, 9],
  [1, 6, 300],
  [2, 0, 4],
  [2, 3, 5],
  [3, 0, 2],
  [3, 1, 2],
  [3, 2, 1],
];

function matchesRecurrence({ memory }: Machine, routine: number): boolean {
  return SAMPLES.every(([a, b, k]) => {
    // The stack is empty, so the routine's outermost `ret` halts the VM.
    const machine = new Machine(memory);
    machine.registers.set([a, b]);
    machine.registers[7] = k;
    machine.pc = routine;
    return (
      machine.run(INSTRUCTION_LIMIT).kind === 'halt' && machine.registers[0] === evaluateRecurrence(a, b, k)
    );
  });
}
