/** A square of the grid on which rooms are laid out, or a position in a drawing. North is up. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };

/** One of the eight unit offsets to an adjacent square. The instances are shared, so `===` compares them. */
export type Side = Point;

const SIDES_BY_DIRECTION = new Map<string, Side>([
  ['north', { x: 0, y: -1 }],
  ['west', { x: -1, y: 0 }],
  ['east', { x: 1, y: 0 }],
  ['south', { x: 0, y: 1 }],
  ['northwest', { x: -1, y: -1 }],
  ['northeast', { x: 1, y: -1 }],
  ['southwest', { x: -1, y: 1 }],
  ['southeast', { x: 1, y: 1 }],
]);

export const SIDES = [...SIDES_BY_DIRECTION.values()];
export const CARDINAL_SIDES = SIDES.slice(0, 4);
export const DIAGONAL_SIDES = SIDES.slice(4);

export type ExitKind = 'compass' | 'stairs' | 'named';

export function parseCompassSide(exit: string): Side | undefined {
  return SIDES_BY_DIRECTION.get(exit);
}

/** Returns the row direction of `exit`: -1 for up, 1 for down, otherwise 0. */
export function getVerticalDirection(exit: string | undefined): number {
  return exit === 'up' ? -1 : Number(exit === 'down');
}

/** Returns the line kind for a link that has `exits` at its ends. */
export function classifyExits(...exits: (string | undefined)[]): ExitKind {
  if (exits.some(getVerticalDirection)) return 'stairs';
  return exits.every((exit) => exit === undefined || SIDES_BY_DIRECTION.has(exit)) ? 'compass' : 'named';
}

export function getOppositeSide(side: Side): Side {
  const sides = isDiagonal(side) ? DIAGONAL_SIDES : CARDINAL_SIDES;
  return sides[sides.length - 1 - sides.indexOf(side)];
}

export function isDiagonal(side: Side): boolean {
  return side.x !== 0 && side.y !== 0;
}

export function translatePoint(from: Point, offset: Point, multiplier = 1): Point {
  return { x: from.x + offset.x * multiplier, y: from.y + offset.y * multiplier };
}

export function computeManhattanDistance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

export function getPointKey({ x, y }: Point): number {
  return x * 0x8000 + y;
}

/** A rectangle of squares or characters, with inclusive edges. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function computeBounds(squares: Iterable<Point>): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of squares) {
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return bounds;
}

export function containsPoint({ left, top, right, bottom }: Bounds, { x, y }: Point): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}
