// Converts the grid squares of a diagram to character coordinates, like a table layout.
//
// A column is as wide as its widest room. A column that contains only a bend is one character wide, and one that lines
// only cross is omitted, which shortens long corridors. The same rules apply to rows.
import type { Size } from '../../../common/pane.ts';
import type { Bounds, Point } from '../model/compass.ts';
import type { Geometry } from '../model/geometry.ts';
import type { MapNode } from '../model/map-model.ts';
import { computeDiagramBounds, type Diagram } from './diagram.ts';
import { computeRoomBounds } from './draw-rooms.ts';
import type { Scale } from './scale.ts';

/** Length of a full stub in characters. If only one character is available, only the tip is drawn. */
export const STUB_LENGTH = 2;

/** Space for a marker at each end of a line, and one line glyph between them. */
const GAP_BETWEEN_ROOMS = 3;

export class Spacing {
  private readonly columns: Axis;
  private readonly rows: Axis;

  constructor(
    diagram: Diagram,
    private readonly scale: Scale,
  ) {
    const extent = computeDiagramBounds(diagram);
    this.columns = new Axis(extent.left, extent.right, GAP_BETWEEN_ROOMS, STUB_LENGTH);
    this.rows = new Axis(extent.top, extent.bottom, 1, 1);
    const { columns, rows } = this;
    for (const [node, { x, y }] of diagram.rooms) {
      const { left, top, right, bottom } = computeRoomBounds(node, scale);
      columns.reserve(x, -left, right);
      rows.reserve(y, -top, bottom);
    }
    for (const { from, corridor, to } of diagram.passages) {
      const path = [from.square, ...corridor, to.square];
      corridor.forEach(({ x, y }, index) => {
        const [previousSquare, nextSquare] = [path[index], path[index + 2]];
        if (previousSquare.y !== y || nextSquare.y !== y) columns.reserve(x);
        if (previousSquare.x !== x || nextSquare.x !== x) rows.reserve(y);
      });
    }
    // Reserve the square in front of a stub, so that the stub does not appear to lead to the next room.
    for (const { square, side } of diagram.stubs) {
      columns.reserve(square.x + side.x);
      rows.reserve(square.y + side.y);
    }
  }

  /** Returns the size of the drawing, with `margin` characters for protruding stubs. */
  measure(margin: number): Size {
    return { width: this.columns.measure(margin), height: this.rows.measure(margin) };
  }

  canFit({ width, height }: Size, margin: number): boolean {
    return this.columns.measure(margin) <= width && this.rows.measure(margin) <= height;
  }

  /** Returns the geometry that centres the drawing on a canvas of `width` by `height`. */
  createCenteredGeometry({ width, height }: Size): Geometry {
    const { scale } = this;
    const [columnCenters, rowCenters] = [
      this.columns.computeCenters(width),
      this.rows.computeCenters(height),
    ];
    return {
      getSquareCenter: ({ x, y }: Point): Point => ({
        x: columnCenters.get(x) as number,
        y: rowCenters.get(y) as number,
      }),
      getRoomBounds: (node: MapNode): Bounds => computeRoomBounds(node, scale),
      gap: 1,
      inset: Number(scale.isBoxed),
    };
  }
}

/** The tracks of a drawing along one axis: its columns or its rows. */
class Axis {
  /** Extent of each reserved track before and after its centre. */
  private readonly tracks = new Map<number, { before: number; after: number }>();

  constructor(
    private readonly firstIndex: number,
    private readonly lastIndex: number,
    private readonly gapBetweenRooms: number,
    private readonly otherGap: number,
  ) {}

  reserve(index: number, before = 0, after = 0): void {
    const track = this.tracks.get(index);
    if (!track) this.tracks.set(index, { before, after });
    else
      Object.assign(track, { before: Math.max(before, track.before), after: Math.max(after, track.after) });
  }

  measure(margin: number): number {
    const overhangs = [this.firstIndex - 1, this.lastIndex + 1].filter((index) => this.tracks.has(index));
    return this.layOutTracks(0).end + overhangs.length * margin;
  }

  computeCenters(availableLength: number): Map<number, number> {
    const leadingMargin = this.tracks.has(this.firstIndex - 1) ? STUB_LENGTH : 0;
    const start = Math.floor((availableLength - this.measure(STUB_LENGTH)) / 2) + leadingMargin;
    return this.layOutTracks(Math.max(0, Math.min(start, availableLength - this.measure(0)))).centers;
  }

  private layOutTracks(start: number): { centers: Map<number, number>; end: number } {
    const centers = new Map<number, number>();
    let end = start;
    let wasRoom: boolean | undefined;
    for (let index = this.firstIndex; index <= this.lastIndex; index++) {
      const track = this.tracks.get(index);
      if (!track) {
        centers.set(index, end);
        continue;
      }
      const isRoom = track.before > 0;
      if (wasRoom !== undefined) end += wasRoom && isRoom ? this.gapBetweenRooms : this.otherGap;
      centers.set(index, end + track.before);
      end += track.before + 1 + track.after;
      wasRoom = isRoom;
    }
    return { centers, end };
  }
}
