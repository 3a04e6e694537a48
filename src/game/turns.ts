// Player operations on the live machine: playing a command, editing its state and resuming execution.

import type { Task } from '../common/task.ts';
import { createLine, type Line, parseInlineMarkup } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import type { StopCondition } from '../debugger/stop-conditions.ts';
import { parseRoomTitle } from '../world/format.ts';
import { isPlausibleRoom } from '../world/records.ts';
import { findWorldAddresses } from '../world/world-addresses.ts';
import type { WorldState } from '../world/world-state.ts';
import type { Game } from './game.ts';
import { updateMilestones } from './milestones.ts';
import { formatFaultWithLocation } from './program-file.ts';
import { runMachine } from './running.ts';
import { createErrorEntry, type TranscriptEntry } from './transcript.ts';

export const TRUNCATED_FILE_HINT = 'If this is a downloaded game, the file may be truncated or damaged.';

/** Plays `commands` as one undo step. Returns false, skipping the rest, if a turn ends without waiting for input. */
export function* playCommands(game: Game, label: string, commands: readonly string[]): Task<boolean> {
  requireWaitingForInput(game);
  return yield* game.history.runStep(label, playTurns(game, commands));
}

function* playTurns(game: Game, commands: readonly string[]): Task<boolean> {
  for (const [index, command] of commands.entries()) {
    if (index > 0) yield { label: 'Playing', fraction: index / commands.length };
    if (!(yield* playTurn(game, command))) return false;
  }
  return true;
}

/** Plays `command` within the current undo step. Returns whether the machine then waits for input. */
export function* playTurn(game: Game, command: string): Task<boolean> {
  const { history } = game;
  const { turn, commands } = history.currentEntry;
  const from = history.worldState?.clone();
  game.appendEntry({ source: 'player', text: command });
  history.machine.feed(`${command}\n`);
  const scriptLine = command.startsWith('/') ? `/${command}` : command;
  history.updateCurrentEntry({
    turn: turn + 1,
    commands: [...commands, scriptLine],
    replay: undefined,
    move: from && { from, command },
  });
  return yield* resumeTurn(game);
}

/** Runs the machine, then updates the room graph, codes and milestones. Returns whether the machine waits for input. */
export function* resumeTurn(game: Game, stopCondition?: StopCondition): Task<boolean> {
  const { history } = game;
  const { move } = history.currentEntry;
  const { stop, pause, output } = yield* runMachine(game, stopCondition);
  const { playerRecord, machine } = history;

  if (stop.kind === 'input' && !playerRecord.addresses && parseRoomTitle(output))
    playerRecord.addresses = findWorldAddresses(machine);
  const { worldState } = history;
  if (worldState && move && (stop.kind === 'input' || stop.kind === 'halt')) {
    playerRecord.roomGraph.recordMove({ ...move, to: worldState, fatal: stop.kind === 'halt' });
  } else recordCurrentRoom(game);

  const { turn } = history.currentEntry;
  const command =
    move?.command ?? history.entries.findLast((entry) => !entry.label.startsWith('/'))?.label ?? '';
  playerRecord.recordCodes(output, {
    place: parseRoomTitle(output) ?? worldState?.room.title ?? '',
    command,
    turn,
    r7: machine.registers[7],
  });

  const milestones = updateMilestones(history.currentEntry.milestones, output, worldState);
  if (milestones !== history.currentEntry.milestones) history.updateCurrentEntry({ milestones });

  if (pause) game.emit('pause', pause);
  if (stop.kind === 'halt') {
    const advice =
      (worldState && game.describeRecovery && (yield* game.describeRecovery())) ?? formatRecoveryHint(game);
    game.printLines([
      parseInlineMarkup(`The ${worldState ? 'game is over' : 'program has halted'}. ${advice}`),
    ]);
  } else if (stop.kind === 'fault')
    game.appendEntry(
      createErrorEntry(
        `${formatFaultWithLocation(game.file, stop, history.currentEntry.replay, game.formatNumber)} ${turn === 0 && !game.file.source ? TRUNCATED_FILE_HINT : formatRecoveryHint(game)}`,
      ),
    );
  if (stop.kind !== 'budget') game.emit('turn', { move, output, stop });
  return stop.kind === 'input';
}

/** Calls `applyChange` within the current undo step. `command` is the input line that reproduces the change. */
export function applyMachineEdit(game: Game, command: string, applyChange: () => void): void {
  const { history } = game;
  applyChange();
  history.updateCurrentEntry({
    commands: [...history.currentEntry.commands, command],
    replay: undefined,
    move: undefined,
  });
  recordCurrentRoom(game);
}

/** Adds the current room to the room graph, unless a turn is in progress or the room record is invalid. */
function recordCurrentRoom({ history }: Game): void {
  const { worldState, status, playerRecord } = history;
  if (worldState && status.kind === 'input' && isPlausibleRoom(worldState.room))
    playerRecord.roomGraph.recordRoom(worldState);
}

function formatRecoveryHint({ history }: Game): string {
  const undoHint = history.entries.length > 1 ? '`/undo` undoes the last turn, and ' : '';
  return `${undoHint}\`/restart\` begins again.`;
}

export function requireWaitingForInput(game: Game): void {
  const { status, machine, worldState } = game.history;
  switch (status.kind) {
    case 'input':
      return;
    case 'budget':
      throw new UserError(
        `The game is stopped in the middle of a turn, at ${game.formatNumber(machine.pc)}. \`/continue\` finishes it. ${formatRecoveryHint(game)}`,
      );
    case 'halt':
      throw new UserError(
        `The machine has halted. ${worldState ? '`/hint` says how far to `/undo`, and `/restart` begins again.' : formatRecoveryHint(game)}`,
      );
    case 'fault':
      throw new UserError(
        `${formatFaultWithLocation(game.file, status, game.history.currentEntry.replay, game.formatNumber)} ${formatRecoveryHint(game)}`,
      );
  }
}

/** Returns the live world state. Throws unless the program is an adventure and is waiting for input. */
export function requireWorldState(game: Game): WorldState {
  const { worldState } = game.history;
  if (!worldState) throw new UserError('This program is not an adventure: it has no rooms or items.');
  requireWaitingForInput(game);
  return worldState;
}

/** Renders `prefix` followed by the current room, turn and machine status, for use after an undo or load. */
export function renderLocationSummary(game: Game, prefix: string): Line[] {
  const { worldState, status, currentEntry } = game.history;
  const roomPrefix = worldState ? `${worldState.room.title}, ` : '';
  const statusSuffix = {
    input: '',
    budget: ', in the middle of the turn',
    halt: ', halted',
    fault: ', at a fault',
  }[status.kind];
  return [createLine(`${prefix} Now: ${roomPrefix}turn ${currentEntry.turn}${statusSuffix}.`)];
}

/** Returns the output of a simulated `look`, or undefined unless an adventure is waiting for input. */
export function createRoomEntry(game: Game): TranscriptEntry | undefined {
  const { worldState, status } = game.history;
  return worldState && status.kind === 'input'
    ? { source: 'game', text: worldState.simulateCommand('look').output }
    : undefined;
}
