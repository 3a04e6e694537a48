// The only module that executes instructions on the live machine.

import type { Task } from '../common/task.ts';
import { formatCount } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { DebugRunner, isPause, type Pause, testBreakpoint } from '../debugger/debug-runner.ts';
import type { StopCondition } from '../debugger/stop-conditions.ts';
import type { Machine } from '../vm/machine.ts';
import { takeSnapshot } from '../vm/snapshot.ts';
import type { StopReason } from '../vm/stop.ts';
import type { Game } from './game.ts';
import { TurnOutput } from './turn-output.ts';

/** Instructions executed between yields, which allow rendering and key handling. */
const SLICE_INSTRUCTIONS = 1_000_000;
export const WATCHED_SLICE_INSTRUCTIONS = 100_000;
/** Minimum slowdown of a watched instruction. The turn's instruction limit is divided by this factor. */
const WATCHED_COST_FACTOR = 10;
/** Instruction count above which `slow` is emitted. No normal turn reaches it. */
const SLOW_TURN_INSTRUCTIONS = 3_000_000;
const MAX_TURN_CHARACTERS = 4_000_000;
/** Stack limit, which bounds the size of saves and history entries. */
const MAX_STACK_WORDS = 8_000_000;
/** Instructions between replay checkpoints. Stepping back replays from a checkpoint, so this bounds its cost. */
const CHECKPOINT_INTERVAL = 20_000_000;

/** Thrown when a turn exceeds the output, stack or instruction limit. */
export class TurnLimitError extends UserError {}

export interface RunResult {
  /** Has kind `budget` if the turn is unfinished. */
  readonly stop: StopReason;
  readonly pause?: Pause;
  /** The turn's entire output so far, including earlier runs. */
  readonly output: string;
}

/** Runs until the machine stops or the debugger pauses it, streaming output to the transcript. */
export function* runMachine(game: Game, stopCondition?: StopCondition): Task<RunResult> {
  const { history, debugMetadata } = game;
  const { machine, currentEntry } = history;
  const output = new TurnOutput(game, currentEntry.unfinished);
  const initialStepCount = machine.steps;
  const {
    startSnapshot = currentEntry.snapshot,
    priorOutput = currentEntry.unfinished,
    stepCount = 0,
  } = currentEntry.replay ?? {};
  let replayStart = { startSnapshot, priorOutput, startStep: initialStepCount - stepCount };
  let checkpoint = replayStart;
  let stop: StopReason = { kind: 'budget' };
  // A watched run executes at least one instruction, which would skip a breakpoint on a new program's first
  // instruction.
  const entryPause =
    currentEntry.turn === 0 &&
    machine.pc === 0 &&
    !currentEntry.replay &&
    !stopCondition &&
    testBreakpoint(machine, debugMetadata);
  const debugRunner =
    stopCondition || debugMetadata.hasBreakpointsOrWatchpoints
      ? new DebugRunner(machine, debugMetadata, currentEntry.unfinished, stopCondition)
      : undefined;
  const instructionLimit = game.options.turnInstructionLimit / (debugRunner ? WATCHED_COST_FACTOR : 1);
  const runSlice = (): StopReason | Pause =>
    debugRunner ? debugRunner.run(WATCHED_SLICE_INSTRUCTIONS) : machine.run(SLICE_INSTRUCTIONS);
  let hasWarned = false;

  try {
    for (;;) {
      const sliceResult = entryPause || runSlice();
      const pause = isPause(sliceResult) ? sliceResult : undefined;
      // A pause may coincide with the end of the turn.
      stop = isPause(sliceResult) ? history.status : sliceResult;
      output.add(machine.takeOutput(), stop.kind !== 'budget');
      const executedCount = machine.steps - initialStepCount;
      checkLimits(machine, executedCount, instructionLimit, output.text.length);
      if (pause || stop.kind !== 'budget') return { stop, pause, output: output.text };

      if (executedCount > SLOW_TURN_INSTRUCTIONS && !hasWarned) {
        hasWarned = true;
        game.emit('slow');
      }
      if (machine.steps - checkpoint.startStep > CHECKPOINT_INTERVAL) {
        replayStart = checkpoint;
        checkpoint = {
          startSnapshot: takeSnapshot(machine, replayStart.startSnapshot),
          priorOutput: output.text,
          startStep: machine.steps,
        };
      }
      yield { label: `Running: ${formatCount(executedCount, 'instruction')}` };
    }
  } finally {
    const replay = {
      startSnapshot: replayStart.startSnapshot,
      priorOutput: replayStart.priorOutput,
      stepCount: machine.steps - replayStart.startStep,
    };
    history.updateCurrentEntry({
      replay,
      ...(stop.kind === 'budget' ? { unfinished: output.text } : { unfinished: '', move: undefined }),
    });
  }
}

function checkLimits(
  machine: Machine,
  stepCount: number,
  instructionLimit: number,
  outputLength: number,
): void {
  const violation =
    (outputLength > MAX_TURN_CHARACTERS &&
      `wrote more than ${formatCount(MAX_TURN_CHARACTERS, 'character')}`) ||
    (machine.stack.length > MAX_STACK_WORDS &&
      `pushed more than ${formatCount(MAX_STACK_WORDS, 'word')} on the stack`) ||
    (stepCount > instructionLimit && `ran for more than ${formatCount(instructionLimit, 'instruction')}`);
  if (violation) throw new TurnLimitError(`Stopped: the program ${violation} in one turn.`);
}
