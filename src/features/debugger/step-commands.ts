// Commands that step through a turn. They amend its undo step, so `/undo` reverts the whole turn.

import type { Task } from '../../common/task.ts';
import { formatCount, parseInlineMarkup } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { DebugRunner, isPause, type Pause } from '../../debugger/debug-runner.ts';
import {
  createAddressCondition,
  createFrameBoundCondition,
  createStepCountCondition,
  createStepOverCondition,
  type StopCondition,
} from '../../debugger/stop-conditions.ts';
import type { Game } from '../../game/game.ts';
import type { ReplayCheckpoint } from '../../game/history-entry.ts';
import { WATCHED_SLICE_INSTRUCTIONS } from '../../game/running.ts';
import { requireWaitingForInput, resumeTurn } from '../../game/turns.ts';
import { restoreSnapshot } from '../../vm/snapshot.ts';
import { type Command, type CommandOutput, parseCount, resolveCommandResult } from '../command.ts';
import { listLabelNames, parseAddress } from './arguments.ts';
import type { DebugSession } from './session.ts';

const REWIND_LIMIT_HELP =
  'It goes as far as the start of the turn, or the last `/set`, `/poke` or `/patch`. `/undo` goes further.';

export function createStepCommands(session: DebugSession): Command[] {
  const runUntil = (stopCondition?: StopCondition): Task<CommandOutput> =>
    resumeExecution(session, stopCondition);
  const commands: Command[] = [
    {
      name: 'step',
      usage: '[N]',
      summary: 'Run one instruction, or N',
      run: (argument) => runUntil(createStepCountCondition(parseCount(argument))),
    },
    {
      name: 'next',
      usage: '[N]',
      summary: 'Like /step, but step over calls',
      run: (argument) => runUntil(createStepOverCondition(parseCount(argument))),
    },
    {
      name: 'finish',
      summary: 'Run until this routine returns',
      run: () => runUntil(createFrameBoundCondition()),
    },
    {
      name: 'until',
      usage: 'ADDRESS',
      summary: 'Run until an address is reached',
      details: ['A breakpoint, a watchpoint or the end of the turn stops it sooner.'],
      complete: () => listLabelNames(session),
      run: (argument) => runUntil(createAddressCondition(parseAddress(session, argument))),
    },
    { name: 'continue', summary: 'Run until the next stop', run: () => runUntil() },
    {
      name: 'back',
      usage: '[N]',
      summary: 'Go back one instruction, or N',
      details: [REWIND_LIMIT_HELP],
      run: (argument) => stepBack(session, parseCount(argument)),
    },
    {
      name: 'reverse',
      summary: 'Run back to the previous breakpoint or watchpoint',
      details: [REWIND_LIMIT_HELP],
      run: () => reverseContinue(session),
    },
  ];
  return commands.map((command) => ({
    ...command,
    *run(argument) {
      const output = yield* resolveCommandResult(command.run(argument));
      if (session.isMidTurn) session.lastStep = { name: command.name, argument };
      return output;
    },
  }));
}

/** Returns a task that runs `lastStep` again, or undefined if `lastStep` is not set. */
export function repeatLastStep({ context, lastStep }: DebugSession): Task<void> | undefined {
  return lastStep && context.runCommand(lastStep.name, lastStep.argument);
}

export function* resumeExecution(
  { game, isMidTurn }: DebugSession,
  stopCondition?: StopCondition,
): Task<CommandOutput> {
  if (!isMidTurn) {
    requireWaitingForInput(game);
    throw new UserError(
      'The game is waiting for a command. `/break` or `/watch` stops the next turn; `/back` goes into the last.',
    );
  }
  yield* resumeTurn(game, stopCondition);
}

function* stepBack(session: DebugSession, requestedSteps: number): Task<CommandOutput> {
  const replay = requireReplay(session.game);
  yield* rewindToStep(session, replay, Math.max(0, replay.stepCount - requestedSteps), { kind: 'step' });
  if (requestedSteps > replay.stepCount)
    return [
      parseInlineMarkup(
        `Went back ${formatCount(replay.stepCount, 'instruction')}, the limit of reverse stepping.`,
      ),
    ];
}

/** No execution log is recorded, so this replays the turn to find the last pause before the current step. */
function* reverseContinue(session: DebugSession): Task<CommandOutput> {
  const { game } = session;
  const replay = requireReplay(game);
  const machine = restoreSnapshot(replay.startSnapshot);
  const debugRunner = new DebugRunner(machine, game.debugMetadata, replay.priorOutput);
  let lastPause: { pause: Pause; steps: number } | undefined;
  for (
    let sliceEnd = WATCHED_SLICE_INSTRUCTIONS;
    game.debugMetadata.hasBreakpointsOrWatchpoints && machine.steps < replay.stepCount - 1;
  ) {
    const result = debugRunner.run(Math.min(sliceEnd, replay.stepCount - 1) - machine.steps);
    if (isPause(result)) lastPause = { pause: result, steps: machine.steps };
    else if (result.kind !== 'budget') break;
    if (machine.steps < sliceEnd) continue;
    sliceEnd += WATCHED_SLICE_INSTRUCTIONS;
    yield { label: 'Searching backwards', fraction: machine.steps / replay.stepCount };
  }
  yield* rewindToStep(session, replay, lastPause?.steps ?? 0, lastPause?.pause ?? { kind: 'step' });
  if (!lastPause)
    return [
      parseInlineMarkup(
        `No breakpoint or watchpoint was hit. Went back ${formatCount(replay.stepCount, 'instruction')}, the limit of reverse stepping.`,
      ),
    ];
}

function requireReplay({ history }: Game): ReplayCheckpoint {
  const { replay } = history.currentEntry;
  if (!replay?.stepCount)
    throw new UserError('Already at the limit of reverse stepping. `/undo` goes further.');
  return replay;
}

/** Sets the current state to `stepCount` instructions after the start of `replay`, and emits `pause`. */
function* rewindToStep(
  { game, replayer }: DebugSession,
  replay: ReplayCheckpoint,
  stepCount: number,
  pause: Pause,
): Task<void> {
  const machine = yield* replayer.replayToStep(replay.startSnapshot, stepCount);
  game.history.rewindCurrentEntry(machine, {
    replay: { ...replay, stepCount },
    unfinished: replay.priorOutput + machine.takeOutput(),
  });
  game.emit('pause', pause);
}
