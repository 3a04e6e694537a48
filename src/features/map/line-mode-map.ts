import { createLine, type Line, sliceLine, toPlainText } from '../../common/text.ts';
import {
  formatNodeStatus,
  packEntries,
  renderAbbreviationKey,
  renderExitTable,
  renderItemsAndNotes,
  renderNodeName,
} from './describe.ts';
import { renderLegend } from './legend.ts';
import { groupByComponent, type MapModel, type MapNode } from './model/map-model.ts';
import { buildDiagram, computeDiagramBounds, cropDiagram, type Diagram } from './text/diagram.ts';
import { drawDiagram } from './text/draw.ts';
import { createScales, MAX_ZOOM, type Scale } from './text/scale.ts';
import { Spacing, STUB_LENGTH } from './text/spacing.ts';

const TEXT_WIDTH = 77;

/** Renders the map for line mode: the room list, then the drawing in strips of at most `columns`. */
export function renderLineModeMap(mapModel: MapModel, columns: number): Line[] {
  const components = groupByComponent(mapModel).map(buildDiagram);
  const scales = createScales(mapModel.nodes).filter(({ isBoxed }) => !isBoxed);
  const scale =
    scales.findLast((candidate) =>
      components.every((component) => measureDiagramWidth(component, candidate) <= columns),
    ) ?? scales[0];

  const drawings = components.flatMap((component) =>
    splitIntoStrips(component, scale, columns).flatMap((strip, index) => [
      ...(index > 0 ? [createLine('Further east, from the last column of rooms above:'), []] : []),
      ...renderDiagramWithKey(strip, scale),
      [],
    ]),
  );
  return [
    ...renderRoomList(mapModel, scale),
    [],
    ...drawings,
    ...packEntries(renderLegend(buildDiagram(mapModel.nodes), scale), TEXT_WIDTH),
  ];
}

/** Lists each room with its exits, items and notes. The default `scale` has full names, so no label is added. */
export function renderRoomList({ nodes }: MapModel, scale = createScales(nodes)[MAX_ZOOM]): Line[] {
  return nodes.flatMap((node) => [
    renderNodeHeading(node, scale),
    ...[...renderExitTable(node, scale), ...renderItemsAndNotes(node)].map((detail) =>
      createLine('  ', detail),
    ),
  ]);
}

function renderNodeHeading(node: MapNode, scale: Scale): Line {
  const status = formatNodeStatus(node);
  return createLine(renderNodeName(node, scale), status && ` (${status})`);
}

function measureDiagramWidth(diagram: Diagram, scale: Scale): number {
  return new Spacing(diagram, scale).measure(STUB_LENGTH).width;
}

/** Splits a `component` wider than `columns` into strips. Consecutive strips overlap by one column of rooms. */
function splitIntoStrips(component: Diagram, scale: Scale, columns: number): Diagram[] {
  const diagramBounds = computeDiagramBounds(component);
  const roomColumns = [...new Set(Array.from(component.rooms.values(), ({ x }) => x))].sort((a, b) => a - b);
  const cropColumns = (left: number, right: number): Diagram =>
    cropDiagram(component, { ...diagramBounds, left, right });
  const strips: Diagram[] = [];
  let left = diagramBounds.left;
  for (const [index, x] of roomColumns.entries()) {
    const nextColumn = index + 2 === roomColumns.length ? diagramBounds.right : roomColumns[index + 1];
    if (
      nextColumn === undefined ||
      x === left ||
      measureDiagramWidth(cropColumns(left, nextColumn), scale) <= columns
    )
      continue;
    strips.push(cropColumns(left, x));
    left = x;
  }
  return [...strips, cropColumns(left, diagramBounds.right)];
}

/** Draws `diagram` with padding for captions, then trims the unused padding. */
function renderDiagramWithKey(diagram: Diagram, scale: Scale): Line[] {
  const { width, height } = new Spacing(diagram, scale).measure(STUB_LENGTH);
  const { lines, uncaptionedNodes } = drawDiagram(diagram, scale, {
    width: Math.max(width, TEXT_WIDTH),
    height: height + 2,
  });
  const trimmedLines = lines.slice(
    lines.findIndex(({ length }) => length > 0),
    lines.findLastIndex(({ length }) => length > 0) + 1,
  );
  const indent = Math.min(
    ...trimmedLines.filter(({ length }) => length > 0).map((row) => toPlainText(row).search(/\S/)),
  );
  return [
    ...trimmedLines.map((row) => sliceLine(row, indent)),
    ...packEntries(renderAbbreviationKey(uncaptionedNodes, scale), TEXT_WIDTH),
  ];
}
