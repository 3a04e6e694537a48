// The games do not store the orb's path, so it is reconstructed from the player's recent turns.

import { formatCount } from '../../../common/text.ts';
import { type OrbGrid, readGrid } from '../../../solvers/orb/grid.ts';
import { computeWeight } from '../../../solvers/orb/path.ts';
import { getOrbLocation, ORB } from '../../../solvers/orb/solve.ts';
import { MAX_VALUE } from '../../../vm/words.ts';
import { parseRoomTitle } from '../../../world/format.ts';
import { INVENTORY_LOCATION } from '../../../world/records.ts';
import type { WorldState } from '../../../world/world-state.ts';
import type { PlayedTurn } from '../checkpoints.ts';
import type { PlayerKnowledge } from '../knowledge.ts';
import { replayTraversal } from './orb-replay.ts';

/** State of one traversal of the grid with the orb, from the start tile. */
interface OrbTraversal {
  /** The arithmetic expression so far, such as `(22 + 4) * 8`. */
  readonly expression: string;
  readonly weight: number;
  readonly stepCount: number;
  /** The last operator crossed. */
  readonly operator: string;
}

/** Reads the grid that starts at the room in which the player first saw the orb. */
export function findGrid({ state, rooms }: PlayerKnowledge): OrbGrid | undefined {
  const startRoom = [...rooms].find(([, { items }]) => items.includes(ORB))?.[0];
  return startRoom === undefined ? undefined : readGrid(state, startRoom);
}

interface TraversalResult {
  /** The current traversal, or undefined if it cannot be reconstructed. */
  readonly traversal?: OrbTraversal;
  /** Why the previous traversal ended. */
  readonly lastResetReason?: string;
}

export function rebuildTraversal(grid: OrbGrid, knowledge: PlayerKnowledge): TraversalResult {
  const result = computeTraversal(grid, knowledge.getRecentTurns(), knowledge.state);
  return result.traversal
    ? result
    : computeTraversal(grid, replayTraversal(grid, knowledge), knowledge.state);
}

/** Computes the orb's weight over `recentTurns`, which lead to `state` and are ordered newest first. */
function computeTraversal(
  grid: OrbGrid,
  recentTurns: Iterable<PlayedTurn>,
  state: WorldState,
): TraversalResult {
  const { start } = grid;
  const initialTraversal: OrbTraversal = {
    expression: start.symbol,
    weight: Number(start.symbol),
    stepCount: 0,
    operator: '',
  };
  const isResetTurn = ({ before, command, after }: PlayedTurn): boolean =>
    getOrbLocation(before) !== start.room &&
    getOrbLocation(after) === start.room &&
    !command.startsWith('drop ');

  // Collect turns back to the start of the last failed traversal.
  const turns: PlayedTurn[] = [];
  let hasReset = false;
  for (const turn of recentTurns) {
    turns.unshift(turn);
    hasReset ||= isResetTurn(turn);
    const isOutside = !grid.tiles.some(({ room }) => room === turn.before.roomAddress);
    if (getOrbLocation(turn.before) === start.room && (hasReset || isOutside)) break;
  }

  let traversal: OrbTraversal | undefined;
  let lastResetReason: string | undefined;
  for (const turn of turns) {
    if (turn.before.roomAddress === start.room) traversal = initialTraversal;
    if (traversal && isOrbStep(turn)) traversal = advanceTraversal(traversal, turn.after.roomAddress, grid);
    if (isResetTurn(turn))
      [traversal, lastResetReason] = [
        initialTraversal,
        traversal && explainReset(traversal, turn.after.roomAddress, grid),
      ];
  }
  const isAtStart = state.roomAddress === start.room || getOrbLocation(state) === start.room;
  return { traversal: isAtStart ? initialTraversal : traversal, lastResetReason };
}

/** A `use` command that reprints the room description, as the lamp does, counts as re-entering the room. */
function isOrbStep({ before, command, output, after }: PlayedTurn): boolean {
  const hasEntered =
    after.roomAddress !== before.roomAddress || (command.startsWith('use ') && !!parseRoomTitle(output));
  return hasEntered && getOrbLocation(before) === INVENTORY_LOCATION;
}

function advanceTraversal(traversal: OrbTraversal, room: number, { tiles, start }: OrbGrid): OrbTraversal {
  const { expression, weight, operator } = traversal;
  const symbol = tiles.find((tile) => tile.room === room && tile !== start)?.symbol;
  const stepCount = traversal.stepCount + 1;
  if (symbol === undefined) return traversal;
  if (!/\d/.test(symbol)) return { ...traversal, stepCount, operator: symbol };
  return {
    expression: `${appendOperator(expression, operator)} ${symbol}`,
    weight: computeWeight(weight, operator, symbol),
    stepCount,
    operator,
  };
}

/**
 * The orb evaluates left to right, so `expression` is parenthesised if it ends in an addition or subtraction and
 * `operator` is `*`.
 */
export function appendOperator(expression: string, operator: string): string {
  return operator === '*' && /[-+] \d+$/.test(expression) ? `(${expression}) *` : `${expression} ${operator}`;
}

function explainReset(
  { expression, weight, stepCount }: OrbTraversal,
  room: number,
  { start, door, targetWeight }: OrbGrid,
): string {
  if (weight < 0) return `${expression} is negative`;
  if (weight > MAX_VALUE) return `${expression} is more than ${MAX_VALUE}`;
  if (room === start.room) return 'you went back to where it starts';
  if (room !== door.room) return 'you carried it away from the grid';
  return weight === targetWeight
    ? `it came to the door with the right weight, but ${formatCount(stepCount, 'step')} were too many`
    : `it came to the door weighing ${weight}, not ${targetWeight}`;
}
