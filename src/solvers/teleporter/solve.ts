import type { Task } from '../../common/task.ts';
import { decodeInstruction, type Instruction } from '../../vm/instruction.ts';
import type { OpcodeOf } from '../../vm/opcodes.ts';
import { FIRST_REGISTER, MAX_VALUE, LAST_REGISTER as R7 } from '../../vm/words.ts';
import { findCodes } from '../../world/format.ts';
import { executeCommand, type SimulationResult, type WorldState } from '../../world/world-state.ts';
import { fetchItems, useItem } from '../item-actions.ts';
import type { Plan } from '../plan.ts';
import { SolverError } from '../solver-error.ts';
import { createPatchedError, findCheck, type TeleporterCheck } from './check.ts';
import { searchR7 } from './recurrence.ts';

export const TELEPORTER = 'teleporter';
const USE_COMMAND = `use ${TELEPORTER}`;

export interface TeleporterFindings {
  readonly check: TeleporterCheck;
  /** True if the player had already patched the check, so `check` comes from the reference run. */
  readonly wasPatched: boolean;
  /** Every r7 that passes the check. The solver uses the first. */
  readonly validR7Values: readonly number[];
  /** The first instructions of the check routine, before and after the patch that makes it return immediately. */
  readonly originalInstructions: readonly Instruction[];
  readonly patchedInstructions: readonly Instruction[];
}

/** Teleports with r7 = 0 if that code has not been seen, because passing the check makes it unreachable. */
export function playFirstTeleport(plan: Plan): boolean {
  const result = simulateTeleport(plan.state, 0);
  if (!isFirstTeleport(result) || !plan.hasNewCode(result.output)) return false;
  if (plan.state.machine.memory[R7] !== 0) plan.writeMemory(R7, 0);
  useItem(plan, TELEPORTER);
  return true;
}

/** After the first teleport, r7 is 0 and the teleporter is still carried. A patched program may skip to the second. */
function isFirstTeleport({ state, stop }: SimulationResult): boolean {
  return stop.kind === 'input' && state.machine.memory[R7] === 0 && state.hasItem(TELEPORTER);
}

export function* solveTeleporter(
  plan: Plan,
  referenceFindings?: TeleporterFindings,
): Task<TeleporterFindings> {
  if (!plan.state.hasItem(TELEPORTER)) yield* fetchItems(plan, ({ name }) => name === TELEPORTER);
  playFirstTeleport(plan);

  const { check, wasPatched } = readCheck(plan.state, referenceFindings);
  const { routine, a, b, expectedResult } = check;
  const matchesReference =
    referenceFindings?.check.a === a &&
    referenceFindings.check.b === b &&
    referenceFindings.check.expectedResult === expectedResult;
  const validR7Values = matchesReference
    ? referenceFindings.validR7Values
    : yield* searchR7(a, b, expectedResult);
  if (validR7Values.length === 0)
    throw new SolverError(`No value of r7 makes the check, f(${a}, ${b}), equal ${expectedResult}.`);

  const patch = [1 satisfies OpcodeOf<'set'>, FIRST_REGISTER, expectedResult, 18 satisfies OpcodeOf<'ret'>];
  const originalInstructions =
    wasPatched && referenceFindings
      ? referenceFindings.originalInstructions
      : decodeInstructions(plan.state, routine, patch.length);
  if (!referenceFindings) {
    const probePlan = plan.fork();
    probePlan.writeMemory(routine, ...patch);
    requireUnpatched(probePlan.state, validR7Values[0]);
  }

  plan.writeMemory(R7, validR7Values[0]);
  plan.writeMemory(routine, ...patch);
  const previousCodeCount = plan.codes.length;
  plan.playCommands(USE_COMMAND);
  if (plan.state.hasItem(TELEPORTER))
    throw new SolverError('The teleporter still fails, even with its check passed.');
  const hasCorrectCodes = plan.codes
    .slice(previousCodeCount)
    .every(({ code }) => plan.referenceRun?.codes.some((referenceCode) => referenceCode.code === code));
  if (wasPatched && !hasCorrectCodes)
    throw new SolverError('The teleporter has been patched in a way that makes its code wrong.');
  return {
    check,
    wasPatched,
    validR7Values,
    originalInstructions,
    patchedInstructions: decodeInstructions(plan.state, routine, patch.length),
  };
}

function readCheck(
  state: WorldState,
  referenceFindings?: TeleporterFindings,
): { check: TeleporterCheck; wasPatched: boolean } {
  try {
    return { check: findCheck(state.machine, USE_COMMAND), wasPatched: false };
  } catch (error) {
    if (!referenceFindings || !(error instanceof SolverError)) throw error;
    return { check: referenceFindings.check, wasPatched: true };
  }
}

/** With its check skipped, an unpatched teleporter has two destinations, and derives the second code from r7. */
function requireUnpatched(state: WorldState, validR7: number): void {
  const [zeroResult, validResult, invalidResult] = [0, validR7, (validR7 % MAX_VALUE) + 1].map((r7) =>
    simulateTeleport(state, r7),
  );
  if (zeroResult.state.machine.memory[R7] !== 0 || validResult.state.machine.memory[R7] !== validR7)
    throw createPatchedError('The teleporter has been patched to set r7 itself');
  const [code] = findCodes(validResult.output);
  if (!isFirstTeleport(zeroResult) || (code !== undefined && invalidResult.output.includes(code)))
    throw createPatchedError('The teleporter has been patched to ignore r7');
}

function simulateTeleport(state: WorldState, r7: number): SimulationResult {
  const clonedState = state.clone();
  clonedState.machine.memory[R7] = r7;
  return executeCommand(clonedState, USE_COMMAND);
}

/** Decodes the instructions that start within `wordCount` words of `startAddress`. */
function decodeInstructions({ machine }: WorldState, startAddress: number, wordCount: number): Instruction[] {
  const instructions: Instruction[] = [];
  for (
    let instruction = decodeInstruction(machine.memory, startAddress);
    instruction && instruction.address < startAddress + wordCount;
    instruction = decodeInstruction(machine.memory, instruction.next)
  ) {
    instructions.push(instruction);
  }
  return instructions;
}
