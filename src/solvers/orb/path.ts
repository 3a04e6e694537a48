import type { Task } from '../../common/task.ts';
import { MAX_VALUE } from '../../vm/words.ts';
import { SOLVER_PROGRESS } from '../solver-error.ts';
import type { OrbGrid, Tile } from './grid.ts';

export interface OrbStep {
  readonly exit: string;
  readonly tile: Tile;
  /** The orb's weight after entering `tile`. */
  readonly weight: number;
}

interface PathNode extends OrbStep {
  readonly previous?: PathNode;
}

interface Move {
  readonly exit: string;
  readonly tile: Tile;
  /** Contains 1 at each weight with which `tile` has been entered. */
  readonly visitedWeights?: Uint8Array;
}

const STEPS_BETWEEN_YIELDS = 4096;

/** Breadth-first search over (tile, weight) pairs, so the first path found is the shortest. */
export function* findShortestPath({
  tiles,
  start,
  door,
  targetWeight,
}: OrbGrid): Task<OrbStep[] | undefined> {
  const movesByTile = listMovesByTile(tiles);
  const queue: PathNode[] = [{ exit: '', tile: start, weight: Number(start.symbol) }];

  for (let index = 0; index < queue.length; index++) {
    const previous = queue[index];
    for (const { exit, tile, visitedWeights } of movesByTile.get(previous.tile) ?? []) {
      const weight = computeWeight(previous.weight, previous.tile.symbol, tile.symbol);
      if (tile === door && weight === targetWeight) return buildPath({ exit, tile, weight, previous });
      // The orb resets at the start tile, at the door with a wrong weight, and at a weight outside 0 to `MAX_VALUE`,
      // for which the lookup is undefined.
      if (tile === door || tile === start || visitedWeights?.[weight] !== 0) continue;
      visitedWeights[weight] = 1;
      queue.push({ exit, tile, weight, previous });
    }
    if (index % STEPS_BETWEEN_YIELDS === 0) yield SOLVER_PROGRESS;
  }
  return undefined;
}

/** The search ends before V8 optimises it, and unoptimised code iterates over an array much faster than over a map. */
function listMovesByTile(tiles: readonly Tile[]): Map<Tile, Move[]> {
  const visitedWeightsByTile = new Map(tiles.map((tile) => [tile, new Uint8Array(MAX_VALUE + 1)]));
  const listMoves = ({ exits }: Tile): Move[] =>
    Array.from(exits, ([exit, tile]) => ({ exit, tile, visitedWeights: visitedWeightsByTile.get(tile) }));
  return new Map(tiles.map((tile) => [tile, listMoves(tile)]));
}

/**
 * Applies the operator `previousSymbol` to `weight` and `enteredSymbol`. Returns `weight` if `previousSymbol` is a
 * number.
 */
export function computeWeight(weight: number, previousSymbol: string, enteredSymbol: string): number {
  if (previousSymbol === '+') return weight + Number(enteredSymbol);
  if (previousSymbol === '-') return weight - Number(enteredSymbol);
  return previousSymbol === '*' ? weight * Number(enteredSymbol) : weight;
}

function buildPath({ previous, ...step }: PathNode): OrbStep[] {
  return previous ? [...buildPath(previous), step] : [];
}
