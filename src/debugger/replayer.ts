import { runTaskSync, type Task } from '../common/task.ts';
import type { Instruction } from '../vm/instruction.ts';
import { interpretInstructions } from '../vm/interpreter.ts';
import type { Machine } from '../vm/machine.ts';
import { restoreSnapshot, type Snapshot } from '../vm/snapshot.ts';

const STEPS_PER_SLICE = 2_000_000;
/** Distance from the checkpoint to the target step. Replaying this many instructions takes about a millisecond. */
const CHECKPOINT_DISTANCE_STEPS = 100_000;

/**
 * Reconstructs the machine at any step of a run. It caches a checkpoint shortly before the last target, since users
 * usually step back repeatedly.
 */
export class Replayer {
  private checkpoint?: { readonly snapshot: Snapshot; readonly machine: Machine };

  /** Returns a new machine in the state `stepCount` instructions after `snapshot`, including its output. */
  *replayToStep(snapshot: Snapshot, stepCount: number): Task<Machine> {
    if (this.checkpoint?.snapshot !== snapshot || this.checkpoint.machine.steps > stepCount)
      this.checkpoint = { snapshot, machine: restoreSnapshot(snapshot) };
    const checkpointMachine = this.checkpoint.machine;
    yield* runToStep(checkpointMachine, stepCount - CHECKPOINT_DISTANCE_STEPS);

    const machine = checkpointMachine.clone();
    machine.output.append(checkpointMachine.output.getView());
    yield* runToStep(machine, stepCount);
    return machine;
  }
}

/** The `stepCount` instructions that follow `startSnapshot`. */
export interface RecordedRun {
  readonly startSnapshot: Snapshot;
  readonly stepCount: number;
}

/**
 * Returns the last instruction of a run whose address passes `isMatch`. Only the last `CHECKPOINT_DISTANCE_STEPS` are
 * searched.
 */
export function findLastInstruction(
  { startSnapshot, stepCount }: RecordedRun,
  isMatch: (address: number) => boolean,
): Instruction | undefined {
  const machine = restoreSnapshot(startSnapshot);
  runTaskSync(runToStep(machine, stepCount - CHECKPOINT_DISTANCE_STEPS));
  let lastMatch: Instruction | undefined;
  for (let step = machine.steps; step < stepCount; step++) {
    if (isMatch(machine.pc)) lastMatch = machine.instruction;
    interpretInstructions(machine, 1);
  }
  return lastMatch;
}

function* runToStep(machine: Machine, stepCount: number): Task<void> {
  while (
    machine.steps < stepCount &&
    machine.run(Math.min(STEPS_PER_SLICE, stepCount - machine.steps)).kind === 'budget'
  ) {
    if (machine.steps < stepCount) yield { label: 'Rewinding', fraction: machine.steps / stepCount };
  }
}
