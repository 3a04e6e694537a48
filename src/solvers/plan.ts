import { readCodes } from '../world/format.ts';
import type { Item } from '../world/records.ts';
import { executeCommand, type WorldState } from '../world/world-state.ts';
import { SolverError } from './solver-error.ts';

export type Action =
  /** `room` is the address of the room in which the command is entered. */
  | { readonly kind: 'command'; readonly text: string; readonly room: number }
  | { readonly kind: 'write'; readonly address: number; readonly values: readonly number[] };

/** What a sequence of actions accomplishes. */
export type SubgoalDescriptor =
  | { readonly kind: 'take'; readonly item: string }
  /** `consumedItems` names the items that leave the inventory, such as a lamp's oil. */
  | { readonly kind: 'use'; readonly item: string; readonly consumedItems: readonly string[] }
  /** Toggles an item, such as a light, to make a route safe. */
  | { readonly kind: 'switch'; readonly item: string }
  | { readonly kind: 'approach'; readonly puzzleName: string }
  /** The type of `findings` is specific to the puzzle. */
  | { readonly kind: 'solve'; readonly puzzleName: string; readonly findings: unknown };

/** A subgoal that was completed in `state`, after the plan's first `actionCount` actions and `codeCount` codes. */
export type Subgoal = SubgoalDescriptor & {
  readonly actionCount: number;
  readonly codeCount: number;
  readonly state: WorldState;
};

type SolveSubgoal = Extract<Subgoal, { kind: 'solve' }>;

export interface FoundCode {
  readonly name: string;
  /** The submittable form, already decoded if `mirrored`. */
  readonly code: string;
  readonly mirrored: boolean;
  /** Title of the player's room after the command that printed the code. */
  readonly roomTitle?: string;
}

/** Result of solving a program from its first instruction, with no modifications by the player. */
export interface ReferenceRun {
  /** The codes verified as correct, in discovery order. */
  readonly codes: readonly FoundCode[];
  /** Names of the start-up codes that the program does not print. */
  readonly missingCodeNames: readonly string[];
  readonly actions: readonly Action[];
  readonly subgoals: readonly Subgoal[];
  /** Why the run did not reach the end, if it did not. Any later codes are then unknown. */
  readonly failure?: string;
  /** Why a code that is not in `codes` may still be correct: `failure`, a missing code, or a puzzle with several solutions. */
  readonly uncertaintyReason?: string;
}

export function findSolveSubgoal(
  puzzleName: string,
  { subgoals }: Pick<ReferenceRun, 'subgoals'>,
): SolveSubgoal | undefined {
  return subgoals.find(
    (subgoal): subgoal is SolveSubgoal => subgoal.kind === 'solve' && subgoal.puzzleName === puzzleName,
  );
}

/** Returns the findings for `puzzleName` in `run`, or undefined if the run did not solve that puzzle. */
export function getPuzzleFindings(puzzleName: string, run?: ReferenceRun): unknown {
  return run && findSolveSubgoal(puzzleName, run)?.findings;
}

/**
 * A sequence of actions from a start state. Each action is executed on a clone as it is added, which verifies the plan.
 */
export class Plan {
  readonly actions: Action[] = [];
  readonly subgoals: Subgoal[] = [];
  readonly codes: FoundCode[] = [];
  /** Names of items that the planner does not take: those already taken once, and those not required. */
  readonly skippedItems = new Set<string>();
  state: WorldState;

  constructor(
    startState: WorldState,
    /** Codes that the plan does not need to obtain. */
    private readonly knownCodes: readonly string[] = [],
    readonly referenceRun?: ReferenceRun,
  ) {
    this.state = startState.clone();
  }

  /** The final code is the mirrored one. */
  get hasWon(): boolean {
    return this.codes.some(({ mirrored }) => mirrored);
  }

  /** Returns an empty plan that starts at this plan's `state`, for speculative actions. */
  fork(): Plan {
    const forkedPlan = new Plan(
      this.state,
      [...this.knownCodes, ...this.codes.map(({ code }) => code)],
      this.referenceRun,
    );
    for (const name of this.skippedItems) forkedPlan.skippedItems.add(name);
    return forkedPlan;
  }

  findItem(name: string): Item | undefined {
    return this.state.items.find((item) => item.name === name);
  }

  /** Whether `code` is in `knownCodes` or has been found by this plan. */
  hasCode(code: string): boolean {
    return this.knownCodes.includes(code) || this.codes.some((foundCode) => foundCode.code === code);
  }

  /** A mirrored code always counts as new, because printing it wins the game. */
  hasNewCode(output: string): boolean {
    return readCodes(output).some(({ code, mirrored }) => mirrored || !this.hasCode(code));
  }

  /** Records that the actions so far complete `descriptor`. */
  recordSubgoal(descriptor: SubgoalDescriptor): void {
    const { actions, codes, state } = this;
    this.subgoals.push({
      ...descriptor,
      actionCount: actions.length,
      codeCount: codes.length,
      state,
    });
  }

  /** Throws `SolverError` if a command does not return to the prompt, and `state` is then unusable. */
  playCommands(...commands: string[]): void {
    // Subgoals refer to earlier states, so those must not be modified.
    const state = this.state.clone();
    this.state = state;
    for (const text of commands) {
      const room = state.roomAddress;
      const { output, stop } = executeCommand(state, text);
      if (stop.kind !== 'input')
        throw new SolverError(`The game does not return to its prompt after "${text}".`);
      if (this.hasNewCode(output)) {
        const name = deriveCodeName(text, state);
        for (const foundCode of readCodes(output))
          this.codes.push({ name, roomTitle: state.room.title, ...foundCode });
      }
      this.actions.push({ kind: 'command', text, room });
    }
  }

  writeMemory(address: number, ...values: number[]): void {
    this.state = this.state.clone();
    this.state.machine.memory.set(values, address);
    this.actions.push({ kind: 'write', address, values });
  }
}

/** Names a code after the item that produced it or, for the teleporter's second code, after the destination room. */
function deriveCodeName(command: string, after: WorldState): string {
  const item = /^use (.+)/.exec(command)?.[1];
  if (!item) return 'maze';
  const isSecondTrip = after.machine.registers[7] !== 0 && !after.hasItem(item);
  return isSecondTrip ? after.room.title.toLowerCase() : item;
}
