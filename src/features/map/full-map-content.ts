// Content of the full-screen map: the part of the drawing that fits, and the room details and legend below it.
import type { Size } from '../../common/pane.ts';
import { type Line, toPlainText } from '../../common/text.ts';
import {
  getNodeLink,
  packEntries,
  renderAbbreviationKey,
  renderCompactExits,
  renderFullExits,
  renderItemsAndNotes,
} from './describe.ts';
import { renderLegend } from './legend.ts';
import { type Point, translatePoint } from './model/compass.ts';
import type { MapModel, MapNode } from './model/map-model.ts';
import { buildDiagram, type Diagram } from './text/diagram.ts';
import { drawDiagram } from './text/draw.ts';
import { createScales, type Scale } from './text/scale.ts';
import { computeViewport, selectDefaultScale } from './text/viewport.ts';

export interface FullMapContent {
  readonly drawing: readonly Line[];
  /** The first `computeDetailRowCount` lines are displayed below a separator, which occupies one row. */
  readonly details: readonly Line[];
  readonly visibleRoomCount: number;
  readonly zoom: number;
}

/** The detail rows are reduced so that the drawing keeps at least this many rows. */
const MIN_DRAWING_ROWS = 8;

/** Minimum height for four detail rows. A smaller height has three. */
const MIN_HEIGHT_FOR_EXTRA_DETAIL_ROW = 28;

export function computeDetailRowCount({ height }: Size): number {
  const preferredRowCount = height >= MIN_HEIGHT_FOR_EXTRA_DETAIL_ROW ? 4 : 3;
  return Math.max(0, Math.min(preferredRowCount, height - 1 - MIN_DRAWING_ROWS));
}

/**
 * Returns a function that renders `nodes` around `focusNode`. If `zoom` is undefined, it uses the scale that shows the
 * most rooms around the player. `scales` and `diagram` are computed once, and reused for panning and zooming.
 */
export function createFullMapRenderer(
  nodes: readonly MapNode[],
  { width, height }: Size,
): (focusNode: MapNode, zoom?: number) => FullMapContent {
  const scales = createScales(nodes);
  const diagram = buildDiagram(nodes);
  const detailRowCount = computeDetailRowCount({ width, height });
  const size = { width, height: height - 1 - detailRowCount };
  const playerNode = nodes.find(({ isCurrent }) => isCurrent) ?? nodes[0];
  const defaultScale = selectDefaultScale(diagram, playerNode, scales, size);
  return (focusNode, zoom) =>
    renderFullMap(diagram, focusNode, zoom === undefined ? defaultScale : scales[zoom], size, detailRowCount);
}

function renderFullMap(
  fullDiagram: Diagram,
  focusNode: MapNode,
  scale: Scale,
  size: Size,
  detailRowCount: number,
): FullMapContent {
  const { width } = size;
  const diagram = computeViewport(fullDiagram, focusNode, scale, size)?.diagram;
  if (!diagram) return { drawing: [], details: [], visibleRoomCount: 0, zoom: scale.zoom };

  const { lines, uncaptionedNodes } = drawDiagram(diagram, scale, size, {
    highlightedNode: focusNode,
    getNodeLink,
  });
  const legend = packEntries(
    [...renderAbbreviationKey(uncaptionedNodes, scale), ...renderLegend(diagram, scale)],
    width,
  );
  const renderDetails = (exitEntries: Line[]): Line[] => [
    ...packEntries([...exitEntries, ...renderItemsAndNotes(focusNode)], width),
    ...legend,
  ];
  const fullDetails = renderDetails(renderFullExits(focusNode, scale));
  const fitsFullDetails =
    fullDetails.length <= detailRowCount && fullDetails.every((row) => toPlainText(row).length <= width);
  const details = fitsFullDetails ? fullDetails : renderDetails(renderCompactExits(focusNode, scale));
  return { drawing: lines, details, visibleRoomCount: diagram.rooms.size, zoom: scale.zoom };
}

/** Returns the nearest node to `from` in `direction`, for the arrow keys. Lateral distance counts double. */
export function findNodeInDirection(
  { nodes }: MapModel,
  from: MapNode,
  direction: Point,
): MapNode | undefined {
  const candidates = nodes.flatMap((node) => {
    const { x, y } = translatePoint(node.square, from.square, -1);
    const forwardDistance = x * direction.x + y * direction.y;
    return forwardDistance > 0
      ? { node, cost: forwardDistance + 2 * Math.abs(x * direction.y + y * direction.x) }
      : [];
  });
  return candidates.sort((a, b) => a.cost - b.cost)[0]?.node;
}
