import type { Task } from '../../common/task.ts';
import { createLine, createSpan, formatCount, type Line } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { RoutineCall } from '../../debugger/routine-call.ts';
import { formatFaultWithLocation } from '../../game/program-file.ts';
import type { Machine } from '../../vm/machine.ts';
import { parseRegister } from '../../vm/words.ts';
import { type Command, splitFirstWord, UsageError } from '../command.ts';
import { evaluateWord, listLabelNames, parseAddress } from './arguments.ts';
import { renderMemoryChanges } from './data-lines.ts';
import { MAX_LIST_ROWS } from './list-output.ts';
import type { DebugSession } from './session.ts';

/** Number of instructions between yields, which take about 2 ms. */
const SLICE_INSTRUCTIONS = 20_000;
/** Slowdown of a memoised instruction. The turn's instruction limit is divided by this factor. */
const MEMOIZATION_COST_FACTOR = 20;
const MAX_CALL_DEPTH = 1_000_000;
const MAX_OUTPUT_CHARACTERS = 100_000;

export function createCallCommand(session: DebugSession): Command {
  return {
    name: 'call',
    usage: 'ROUTINE [r0=2 r1=1 ...]',
    summary: 'Run a routine on a copy, and show what it did',
    details: [
      'The game is not changed. Registers that you leave out keep their current values.',
      'Calls without side effects are memoised, which speeds up an exponential recursion.',
    ],
    complete: () => listLabelNames(session),
    run: (argument) => callRoutine(session, ...splitFirstWord(argument)),
  };
}

function* callRoutine(session: DebugSession, routineText: string, assignmentsText: string): Task<Line[]> {
  const routine = parseAddress(session, routineText);
  const machine = session.game.history.machine.clone();
  for (const assignment of assignmentsText.split(/[\s,]+(?=\w+\s*=[^=])/).filter(Boolean)) {
    const [, name = '', valueText] = /^(\w+)\s*=(.*)$/.exec(assignment) ?? [];
    const register = parseRegister(name);
    if (register === undefined) throw new UsageError(`"${assignment}" does not assign one of r0 to r7.`);
    machine.memory[register] = evaluateWord(session, valueText);
  }
  const memoryBefore = machine.memory.slice();
  const initialStepCount = machine.steps;
  const listing = session.createListing('recent');
  const name = listing.getRoutineName(routine);
  const call = new RoutineCall(machine, routine);

  let stop = call.run(SLICE_INSTRUCTIONS);
  for (; stop.kind === 'budget'; stop = call.run(SLICE_INSTRUCTIONS)) {
    checkCallLimits(session, name, call, machine, machine.steps - initialStepCount);
    yield { label: `Calling ${name}: ${formatCount(machine.steps - initialStepCount, 'instruction')}` };
  }

  const { format } = session.radix;
  const outcome = {
    return: `returned r0 = ${format(machine.registers[0])}`,
    halt: `halted at ${format(machine.pc)}`,
    input: `stopped to wait for input at ${format(machine.pc)}`,
    fault: 'did not return',
  }[stop.kind];
  const cacheNote = call.cacheHitCount > 0 ? ` and ${formatCount(call.cacheHitCount, 'memoised call')}` : '';
  return [
    createLine(
      createSpan('strong', `${name} ${outcome}`),
      ` after ${formatCount(machine.steps - initialStepCount, 'instruction')}${cacheNote}.`,
    ),
    ...(stop.kind === 'fault'
      ? [createLine(formatFaultWithLocation(session.game.file, stop, undefined, format))]
      : []),
    ...(listing.analysis.startsInstruction(routine)
      ? []
      : [createLine(`No instruction is known to start at ${format(routine)}.`)]),
    ...renderOutput(machine.takeOutput().toString()),
    ...renderMemoryChanges(session, memoryBefore, machine.memory),
  ];
}

function checkCallLimits(
  { game }: DebugSession,
  name: string,
  { callDepth }: RoutineCall,
  { output }: Machine,
  stepCount: number,
): void {
  const instructionLimit = game.options.turnInstructionLimit / MEMOIZATION_COST_FACTOR;
  const violation =
    (callDepth > MAX_CALL_DEPTH && `nested more than ${formatCount(MAX_CALL_DEPTH, 'call')}`) ||
    (output.length > MAX_OUTPUT_CHARACTERS &&
      `wrote more than ${formatCount(MAX_OUTPUT_CHARACTERS, 'character')}`) ||
    (stepCount > instructionLimit && `ran for more than ${formatCount(instructionLimit, 'instruction')}`);
  if (violation) throw new UserError(`Stopped: ${name} ${violation} without returning.`);
}

function renderOutput(output: string): Line[] {
  if (output === '') return [];
  const lines = output.replace(/\n$/, '').split('\n');
  const suffix = lines.length > MAX_LIST_ROWS ? `; the first ${MAX_LIST_ROWS} lines` : '';
  return [
    createLine(createSpan('strong', `${formatCount(output.length, 'character')} printed${suffix}`)),
    ...lines.slice(0, MAX_LIST_ROWS).map((text) => createLine('  ', createSpan('item', text))),
  ];
}
