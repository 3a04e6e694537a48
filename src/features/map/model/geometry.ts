import type { Passage, Port } from '../text/diagram.ts';
import { type Bounds, isDiagonal, type Point, type Side, translatePoint } from './compass.ts';

/** Maps the squares and rooms of a diagram to drawing coordinates, in characters or SVG units. */
export interface Geometry {
  getSquareCenter(square: Point): Point;
  /** Returns the bounds of `node`, relative to its centre. */
  getRoomBounds(node: Port['node']): Bounds;
  /** Distance from a room's top or bottom edge to the middle of the gap between rows. */
  readonly gap: number;
  /** Horizontal offset of a diagonal exit from the room's corner. */
  readonly inset: number;
}

/** The point on a room's edge at which a line meets it. */
export function computePortPoint({ node, square, side }: Port, geometry: Geometry): Point {
  const { left, top, right, bottom } = geometry.getRoomBounds(node);
  const x = [left, 0, right][side.x + 1] - (isDiagonal(side) ? side.x * geometry.inset : 0);
  return translatePoint(geometry.getSquareCenter(square), { x, y: [top, 0, bottom][side.y + 1] });
}

/** Returns the direction in which a line leaves a port on `side`. */
export function getOutwardDirection(side: Side): Point {
  return isDiagonal(side) ? { x: 0, y: side.y } : side;
}

/** Returns a passage as a polyline of horizontal and vertical segments, from port to port. */
export function computePolyline({ from, to, corridor }: Passage, geometry: Geometry): Point[] {
  const centers = corridor.map((square) => geometry.getSquareCenter(square));
  const computeEndSegment = (port: Port, next: Point | undefined): Point[] => {
    const portPoint = computePortPoint(port, geometry);
    if (!isDiagonal(port.side)) return [portPoint];
    const bendPoint = translatePoint(portPoint, getOutwardDirection(port.side), geometry.gap);
    return next ? [portPoint, bendPoint, { x: next.x, y: bendPoint.y }] : [portPoint, bendPoint];
  };
  return [
    ...computeEndSegment(from, centers[0]),
    ...centers,
    ...computeEndSegment(to, centers.at(-1)).reverse(),
  ];
}
