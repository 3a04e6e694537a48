import type { Size } from '../../common/pane.ts';
import { type Line, toPlainText } from '../../common/text.ts';
import {
  getNodeLink,
  packEntries,
  renderAbbreviationKey,
  renderCompactExits,
  renderExitTable,
  renderItemsAndNotes,
} from './describe.ts';
import type { MapModel, MapNode } from './model/map-model.ts';
import { drawDiagram } from './text/draw.ts';
import { createScales, type Scale } from './text/scale.ts';
import { computeNeighborhoodViewport, LARGE_VIEWPORT_ROWS } from './text/viewport.ts';

/** Rows reserved for the exit list. They are independent of the exit count, so the drawing keeps its position. */
const COMPACT_DETAIL_ROWS = 2;
const FULL_DETAIL_ROWS = 6;

/** Minimum drawing heights: for a room and its neighbours, and for the orb's grid plus one adjacent room. */
const NEIGHBORHOOD_ROWS = 5;
const GRID_ROWS = 9;

/** Renders the rooms around the player, followed by the destination of each exit. */
export function renderMapPane({ nodes, focus }: MapModel, { width, height }: Size): Line[] {
  const focusNode = focus ?? nodes[0];
  const availableRows = Math.max(0, height - (focusNode.sign ? GRID_ROWS : NEIGHBORHOOD_ROWS));
  const detailRowCount =
    height >= LARGE_VIEWPORT_ROWS + FULL_DETAIL_ROWS
      ? FULL_DETAIL_ROWS
      : Math.min(COMPACT_DETAIL_ROWS, availableRows);
  const size = { width, height: height - detailRowCount };

  const scales = createScales(nodes).filter(({ isBoxed }) => !isBoxed || size.height >= LARGE_VIEWPORT_ROWS);
  const viewport = computeNeighborhoodViewport(nodes, focusNode, scales, size);
  if (!viewport) return [];
  const { diagram, scale } = viewport;
  const { lines, uncaptionedNodes } = drawDiagram(diagram, scale, size, {
    highlightedNode: focus,
    getNodeLink,
  });

  // The pane title already contains the title of the current area.
  const abbreviationKey = renderAbbreviationKey(
    uncaptionedNodes.filter(({ title }) => title !== focusNode.title),
    scale,
  );
  const detailLines = focus
    ? renderNodeDetails(focus, abbreviationKey, scale, { width, height: detailRowCount })
    : [];
  return [...lines, ...Array.from({ length: detailRowCount - detailLines.length }, () => []), ...detailLines];
}

function renderNodeDetails(
  node: MapNode,
  abbreviationKey: readonly Line[],
  scale: Scale,
  { width, height }: Size,
): Line[] {
  const fullDetails = [...renderExitTable(node, scale), ...renderItemsAndNotes(node)];
  const fitsFullDetails =
    height === FULL_DETAIL_ROWS &&
    fullDetails.length <= height &&
    fullDetails.every((row) => toPlainText(row).length <= width);
  const lines = fitsFullDetails
    ? [...fullDetails, ...packEntries(abbreviationKey, width)]
    : packEntries(
        [...renderCompactExits(node, scale), ...abbreviationKey, ...renderItemsAndNotes(node)],
        width,
      );
  return lines.slice(0, height);
}
