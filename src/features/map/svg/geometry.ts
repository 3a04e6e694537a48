import type { Bounds, Point } from '../model/compass.ts';
import type { Geometry } from '../model/geometry.ts';

/** Bounds of a room, relative to its centre. */
export const ROOM_BOUNDS: Bounds = { left: -62, top: -28, right: 62, bottom: 28 };

/** The distance from one square to the next. */
export const GRID_PITCH: Point = { x: 184, y: 96 };

export const SVG_GEOMETRY: Geometry = {
  getSquareCenter: ({ x, y }) => ({ x: x * GRID_PITCH.x, y: y * GRID_PITCH.y }),
  getRoomBounds: () => ROOM_BOUNDS,
  gap: 20,
  inset: 16,
};
