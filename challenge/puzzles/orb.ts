import { MAX_VALUE } from '../../src/vm/words.ts';
import type { Random } from '../random.ts';

export const GRID_SIZE = 4;

export type Tile = number | '+' | '-' | '*';

/** Tile coordinates: `x` increases east and `y` north from the cradle. */
export interface GridPoint {
  readonly x: number;
  readonly y: number;
}

export interface Step {
  readonly exit: string;
  readonly to: GridPoint;
}

export interface OrbPuzzle {
  /** Rows from south to north. The first tile is the starting weight, and the last is at the door. */
  readonly tiles: readonly (readonly Tile[])[];
  readonly targetWeight: number;
  /** The unique shortest path. The door rejects longer paths. */
  readonly path: readonly Step[];
}

export function listSteps({ x, y }: GridPoint): Step[] {
  return [
    { exit: 'north', to: { x, y: y + 1 } },
    { exit: 'south', to: { x, y: y - 1 } },
    { exit: 'east', to: { x: x + 1, y } },
    { exit: 'west', to: { x: x - 1, y } },
  ].filter(({ to }) => Math.min(to.x, to.y) >= 0 && Math.max(to.x, to.y) < GRID_SIZE);
}

export function generateOrbPuzzle(random: Random): OrbPuzzle {
  for (;;) {
    const operators = random.shuffle(['+', '+', '+', '-', '-', '-', '*', '*'] as const);
    const numbers = [random.generateInt(11, 21), ...random.shuffle([2, 3, 4, 5, 6, 7, 8, 9, 12, 13])];
    const tiles = Array.from({ length: GRID_SIZE }, (_, y) =>
      Array.from(
        { length: GRID_SIZE },
        (_, x) => ((x + y) % 2 ? operators : numbers)[(y * GRID_SIZE + x) >> 1],
      ),
    );
    const pathLength = random.pickElement([8, 10]);
    const candidates = [...findPathsByWeight(tiles, pathLength)].filter(
      ([weight, paths]) =>
        weight > 30 && weight < 100 && paths.length === 1 && paths[0].length === pathLength,
    );
    if (candidates.length === 0) continue;
    const [targetWeight, [path]] = random.pickElement(candidates);
    return { tiles, targetWeight, path };
  }
}

/** Returns every path to the door of at most `maxSteps` steps, grouped by final weight. */
function findPathsByWeight(tiles: OrbPuzzle['tiles'], maxSteps: number): Map<number, Step[][]> {
  const pathsByWeight = new Map<number, Step[][]>();
  const visitTile = (from: GridPoint, weight: number, path: Step[]): void => {
    const stepsToDoor = 2 * (GRID_SIZE - 1) - from.x - from.y;
    if (weight < 0 || weight > MAX_VALUE || path.length + stepsToDoor > maxSteps) return;
    if (stepsToDoor === 0) {
      pathsByWeight.set(weight, [...(pathsByWeight.get(weight) ?? []), path]);
      return;
    }
    for (const step of listSteps(from)) {
      const { x, y } = step.to;
      if (x + y > 0)
        visitTile(step.to, applyTile(weight, tiles[from.y][from.x], tiles[y][x]), [...path, step]);
    }
  };
  visitTile({ x: 0, y: 0 }, Number(tiles[0][0]), []);
  return pathsByWeight;
}

function applyTile(weight: number, previousTile: Tile, enteredTile: Tile): number {
  if (typeof enteredTile !== 'number') return weight;
  return previousTile === '+'
    ? weight + enteredTile
    : previousTile === '-'
      ? weight - enteredTile
      : weight * enteredTile;
}
