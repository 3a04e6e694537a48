import type { Span } from '../../../common/text.ts';
import {
  classifyExits,
  computeManhattanDistance,
  type ExitKind,
  getVerticalDirection,
  isDiagonal,
  type Point,
  translatePoint,
} from '../model/compass.ts';
import { computePolyline, computePortPoint, type Geometry, getOutwardDirection } from '../model/geometry.ts';
import type { Canvas } from './canvas.ts';
import { getDestinationLetter, type Passage, type Port, type Stub } from './diagram.ts';
import {
  EXIT_STATE_GLYPHS,
  getArrowGlyph,
  getJunctionGlyph,
  getLineGlyph,
  LINE_GLYPHS,
  MARKERS,
} from './glyphs.ts';
import { toPrintableAscii } from './title-format.ts';

export function drawPassage(canvas: Canvas, passage: Passage, geometry: Geometry): void {
  const { kind, from, to, isOneWay } = passage;
  const glyphs = LINE_GLYPHS[kind];
  const points = rasterizePolyline(computePolyline(passage, geometry));
  for (let index = 1; index < points.length - 1; index++) {
    const [previousPoint, point, nextPoint] = points.slice(index - 1, index + 2);
    canvas.write(point, {
      text: getLineGlyph(
        glyphs,
        translatePoint(previousPoint, point, -1),
        translatePoint(nextPoint, point, -1),
      ),
      style: glyphs.style,
    });
  }
  for (const port of [from, to]) {
    const marker = port.edge?.fatal ? EXIT_STATE_GLYPHS.fatal : getStairsMarker(port);
    if (marker) canvas.write(computeMarkerPoint(port, geometry), marker);
  }
  if (!isOneWay) return;

  // The arrow must not overwrite a bend, a fatal marker, or the only glyph that shows the exit kind.
  const [segmentStart, segmentEnd] = points.slice(isDiagonal(to.side) ? -3 : -2);
  const arrowPoint =
    points.length === 3 && kind !== 'compass' ? computeMarkerPoint(to, geometry) : segmentStart;
  if (to.edge?.fatal && computeManhattanDistance(arrowPoint, computeMarkerPoint(to, geometry)) === 0) return;
  canvas.write(arrowPoint, {
    text: getArrowGlyph(translatePoint(segmentEnd, segmentStart, -1)),
    style: glyphs.style,
  });
}

/** The content of the square that a stub points at. */
export type AdjacentContent = 'nothing' | 'lines' | 'room';

/**
 * Draws `stub` as a line glyph and a tip. A vertical stub extends into the adjacent square if that is empty. If only
 * one character fits, the more informative glyph is drawn.
 */
export function drawStub(
  canvas: Canvas,
  stub: Stub,
  geometry: Geometry,
  adjacentContent: AdjacentContent,
): void {
  const { kind, side, exitState } = stub;
  const glyphs = LINE_GLYPHS[kind];
  const letter = exitState === 'elsewhere' && getDestinationLetter(stub);
  const tip: Span =
    letter && letter.length === 1 ? { text: letter, style: 'strong' } : EXIT_STATE_GLYPHS[exitState];
  const style = exitState === 'untried' ? (glyphs.style ?? 'dim') : glyphs.style;
  const direction = isDiagonal(side) ? { x: side.x, y: 0 } : side;
  const text =
    exitState === 'elsewhere'
      ? getArrowGlyph(direction)
      : (getStairsMarker(stub)?.text ?? getLineGlyph(glyphs, direction, direction));

  let point = translatePoint(computePortPoint(stub, geometry), getOutwardDirection(side));
  if (isDiagonal(side)) {
    canvas.write(point, { text: getLineGlyph(glyphs, { x: 0, y: -side.y }, direction), style });
    point = translatePoint(point, direction);
  }

  const isVertical = side.x === 0;
  const isAtEdge = !canvas.containsPoint(translatePoint(point, direction));
  const lacksSpace = isAtEdge || (isVertical && adjacentContent !== 'nothing');
  const isPlainCompassStub = kind === 'compass' && exitState !== 'elsewhere';
  const isAmbiguous = adjacentContent === 'room' && (lacksSpace || exitState === 'elsewhere');
  if (isAtEdge && exitState === 'cropped') canvas.write(point, { text, style });
  else if (isAmbiguous || (lacksSpace && (isPlainCompassStub || !isVertical))) canvas.write(point, tip);
  else {
    canvas.write(point, { text, style });
    canvas.write(lacksSpace ? computeMarkerPoint(stub, geometry) : translatePoint(point, direction), tip);
  }
}

/** Draws a junction glyph on the room border at `port`. */
export function drawJunction(
  canvas: Canvas,
  port: Port,
  kind: ExitKind,
  geometry: Geometry,
  borderStyle: Omit<Span, 'text'>,
): void {
  canvas.write(computePortPoint(port, geometry), {
    ...borderStyle,
    text: getJunctionGlyph(LINE_GLYPHS[kind], getOutwardDirection(port.side)),
  });
}

/** Draws the name of a named exit beside its vertical line, if it fits. */
export function drawExitName(canvas: Canvas, port: Port, geometry: Geometry): void {
  const { edge, side } = port;
  if (!edge || classifyExits(edge.name) !== 'named' || side.x !== 0) return;
  const text = toPrintableAscii(edge.name);
  // Both ends of a short line share a row, so each name goes on the side of its own marker.
  const start = translatePoint(computeMarkerPoint(port, geometry), {
    x: side.y > 0 ? 1 : -text.length,
    y: 0,
  });
  if (canvas.hasSpace(start, text.length)) canvas.write(start, { text, style: 'dim' });
}

function getStairsMarker({ edge }: Port): Span | undefined {
  return [MARKERS.up, undefined, MARKERS.down][getVerticalDirection(edge?.name) + 1];
}

/** Returns the marker position for `port`: on a horizontal line, or beside a vertical one. */
function computeMarkerPoint(port: Port, geometry: Geometry): Point {
  const { side } = port;
  const firstPoint = translatePoint(computePortPoint(port, geometry), getOutwardDirection(side));
  return side.y === 0 ? firstPoint : translatePoint(firstPoint, { x: side.x || side.y, y: 0 });
}

function rasterizePolyline(polyline: readonly Point[]): Point[] {
  const points = [polyline[0]];
  for (const vertex of polyline) {
    for (
      let point = points[points.length - 1];
      point.x !== vertex.x || point.y !== vertex.y;
      points.push(point)
    ) {
      point = translatePoint(point, { x: Math.sign(vertex.x - point.x), y: Math.sign(vertex.y - point.y) });
    }
  }
  return points;
}
