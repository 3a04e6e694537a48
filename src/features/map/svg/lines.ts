import { truncateText } from '../../../common/text.ts';
import {
  classifyExits,
  computeManhattanDistance,
  type ExitKind,
  type Point,
  translatePoint,
} from '../model/compass.ts';
import { computePolyline, computePortPoint, getOutwardDirection } from '../model/geometry.ts';
import { getDestinationLetter, type Passage, type Port, type Stub } from '../text/diagram.ts';
import { EXIT_STATE_GLYPHS } from '../text/glyphs.ts';
import { GRID_PITCH, ROOM_BOUNDS, SVG_GEOMETRY } from './geometry.ts';
import { DISC_RADIUS, renderDisc, renderElement, renderText } from './markup.ts';

const BEND_RADIUS = 14;
const ARROW_LENGTH = 11;

export function renderPassageSvg(passage: Passage): string {
  const { kind, from, to, isOneWay } = passage;
  const fatalPorts = [from, to].filter(({ edge }) => edge?.fatal);
  return [
    renderLineSvg(computePolyline(passage, SVG_GEOMETRY), kind, isOneWay),
    renderExitNameSvg(from),
    renderExitNameSvg(to),
    ...fatalPorts.map((port) =>
      renderDisc(
        translatePoint(computePortPoint(port, SVG_GEOMETRY), getOutwardDirection(port.side), ARROW_LENGTH),
        'fatal',
        EXIT_STATE_GLYPHS.fatal.text,
      ),
    ),
  ].join('');
}

export function renderStubSvg(stub: Stub): string {
  const { kind, side, exitState } = stub;
  const portPoint = computePortPoint(stub, SVG_GEOMETRY);
  // The tip is halfway to the next square, so two opposing stubs share one tip.
  const tip = translatePoint(portPoint, {
    x: side.x * (GRID_PITCH.x / 2 - ROOM_BOUNDS.right),
    y: side.y * (GRID_PITCH.y / 2 - ROOM_BOUNDS.bottom),
  });
  const line = renderLineSvg(
    [portPoint, movePointTowards(tip, portPoint, DISC_RADIUS)],
    kind,
    exitState === 'elsewhere',
  );
  const symbol =
    (exitState === 'elsewhere' && getDestinationLetter(stub)) || EXIT_STATE_GLYPHS[exitState].text;
  return (
    renderElement('g', { class: exitState }, line, renderDisc(tip, exitState, symbol)) +
    renderExitNameSvg(stub, 12)
  );
}

export function renderLineSvg(polyline: readonly Point[], kind: ExitKind, hasArrow: boolean): string {
  const points = polyline.filter(
    (point, index) => index === 0 || computeManhattanDistance(point, polyline[index - 1]) > 0,
  );
  const [previousPoint, end] = points.slice(-2);
  const arrowBase = hasArrow ? movePointTowards(end, previousPoint, ARROW_LENGTH) : end;
  const bendSegments = points.slice(1, -1).map((corner, index) => {
    const [entry, exit] = [points[index], points[index + 2]].map((next) =>
      movePointTowards(corner, next, BEND_RADIUS),
    );
    return `L${formatPoint(entry)}Q${formatPoint(corner)} ${formatPoint(exit)}`;
  });
  const d = `M${formatPoint(points[0])}${bendSegments.join('')}L${formatPoint(arrowBase)}`;

  const perpendicular = { x: (end.y - arrowBase.y) / 2, y: (arrowBase.x - end.x) / 2 };
  const arrowheadPoints = [
    end,
    translatePoint(arrowBase, perpendicular),
    translatePoint(arrowBase, perpendicular, -1),
  ]
    .map(formatPoint)
    .join(' ');
  return [
    renderElement('path', { d, class: `line ${kind}` }),
    kind === 'named' ? renderElement('path', { d, class: 'line core' }) : '',
    hasArrow ? renderElement('polygon', { points: arrowheadPoints, class: `head ${kind}` }) : '',
  ].join('');
}

/** Renders the exit name to the left of its outward direction, so the names at the two ends never overlap. */
function renderExitNameSvg(port: Port, clearance = 7): string {
  const { edge, side } = port;
  if (!edge || classifyExits(edge.name) === 'compass') return '';
  const direction = getOutwardDirection(side);
  const isHorizontal = direction.y === 0;
  const offset = isHorizontal
    ? { x: direction.x * 4, y: 3 - direction.x * (clearance + 4) }
    : { x: (side.x ? -side.x : direction.y) * clearance, y: 3 + direction.y * 11 };
  const style = `text-anchor:${offset.x > 0 ? 'start' : 'end'}`;
  return renderText(
    translatePoint(computePortPoint(port, SVG_GEOMETRY), offset),
    'exit',
    truncateText(edge.name, isHorizontal ? 10 : 14),
    { style },
  );
}

function movePointTowards(from: Point, to: Point, length: number): Point {
  const totalLength = Math.hypot(to.x - from.x, to.y - from.y);
  return translatePoint(from, translatePoint(to, from, -1), Math.min(1, length / totalLength));
}

function formatPoint({ x, y }: Point): string {
  return `${+x.toFixed(1)},${+y.toFixed(1)}`;
}
