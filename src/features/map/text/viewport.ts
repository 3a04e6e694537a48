// Selects the visible rooms and their scale. Rooms are never partially clipped.

import type { Size } from '../../../common/pane.ts';
import { type Bounds, computeBounds, type Point } from '../model/compass.ts';
import { groupByArea, listNeighbors, type MapNode } from '../model/map-model.ts';
import {
  buildDiagram,
  computeDiagramBounds,
  cropDiagram,
  type Diagram,
  extractConnectedDiagram,
} from './diagram.ts';
import { buildLocalDiagram } from './local-diagram.ts';
import type { Scale } from './scale.ts';
import { Spacing, STUB_LENGTH } from './spacing.ts';

export interface Viewport {
  readonly diagram: Diagram;
  readonly scale: Scale;
}

const EXPANSION_SIDES = [
  ['top', -1],
  ['left', -1],
  ['right', 1],
  ['bottom', 1],
] as const;

/**
 * The initial label width of a pane fits about five rooms per row. Zoom levels below `MIN_PANE_ZOOM` are a fallback.
 */
const PANE_WIDTHS_PER_LABEL = 8;
const MIN_PANE_ZOOM = 1;

/** Each attempt measures the entire drawing, so this limit bounds the time for a large map. */
const MAX_EXPANDED_AREAS = 40;

/** Minimum height at which a drawing shows more than the player's neighbourhood. */
export const LARGE_VIEWPORT_ROWS = 15;

/**
 * Returns the largest part of `diagram` around `focusNode` that fits `size`, or undefined if that node does not fit.
 */
export function computeViewport(
  diagram: Diagram,
  focusNode: MapNode,
  scale: Scale,
  size: Size,
): Viewport | undefined {
  // Fast path: expansion measures the diagram again for each row and column, which is slow for a large map.
  if (new Spacing(diagram, scale).canFit(size, 1)) return { diagram, scale };
  const builder = new ViewportBuilder(diagram, size);
  const viewport =
    builder.expand(listNeighborhoodSquares(diagram, focusNode), [scale], 1) ??
    builder.expand([diagram.rooms.get(focusNode) as Point], [scale], 0);
  // Prefer an additional room to the margin for stubs.
  const largerViewport = viewport && builder.expand([...viewport.diagram.rooms.values()], [scale], 0, 0);
  return viewport && largerViewport && largerViewport.diagram.rooms.size > viewport.diagram.rooms.size
    ? largerViewport
    : viewport;
}

/** Returns the largest of `scales` that shows as many rooms as the smallest. */
export function selectDefaultScale(
  diagram: Diagram,
  focusNode: MapNode,
  scales: readonly Scale[],
  size: Size,
): Scale {
  const viewport = computeViewport(diagram, focusNode, scales[0], size);
  return viewport ? maximizeScale(viewport, focusNode, scales, size).scale : scales[0];
}

/**
 * Returns a viewport around `focusNode` that includes every known neighbour, provided that three rooms fit on each
 * axis. It uses the global layout if possible, with shorter labels if necessary, and otherwise a local diagram.
 */
export function computeNeighborhoodViewport(
  nodes: readonly MapNode[],
  focusNode: MapNode,
  scales: readonly Scale[],
  size: Size,
): Viewport | undefined {
  const descendingScales = scales
    .filter(
      ({ zoom, labelWidth }) => zoom <= MIN_PANE_ZOOM || labelWidth * PANE_WIDTHS_PER_LABEL <= size.width,
    )
    .reverse();
  // In a small pane, prune unconnected rooms so that they do not displace reachable ones.
  const prune =
    size.height < LARGE_VIEWPORT_ROWS
      ? (subdiagram: Diagram): Diagram => extractConnectedDiagram(focusNode, subdiagram)
      : undefined;
  const fitDiagram = (
    diagram: Diagram,
    margin: number,
    extraSquares: readonly Point[] = [],
  ): Viewport | undefined =>
    new ViewportBuilder(diagram, size, prune).expand(
      [...listNeighborhoodSquares(diagram, focusNode), ...extraSquares],
      descendingScales,
      margin,
    );
  const fitLocalDiagram = (): Viewport | undefined => {
    const diagram = buildLocalDiagram(nodes, focusNode);
    return (
      fitDiagram(diagram, 1) ?? fitDiagram(diagram, 0) ?? computeViewport(diagram, focusNode, scales[0], size)
    );
  };

  const componentIds = new Set(
    [focusNode, ...listNeighbors(focusNode)].map(({ componentId }) => componentId),
  );
  const reachableNodes = nodes.filter(({ componentId }) => componentIds.has(componentId));
  const globalDiagram = buildDiagram(reachableNodes);
  // Rooms with signs form a puzzle, which requires all of them to be visible.
  const signSquares = reachableNodes.filter(({ sign }) => sign).map(({ square }) => square);
  const viewport =
    (focusNode.sign ? fitDiagram(globalDiagram, 0, signSquares) : undefined) ??
    fitDiagram(globalDiagram, 1) ??
    fitLocalDiagram();
  return viewport && maximizeScale(viewport, focusNode, scales, size);
}

/** Returns the squares of `focusNode`, its neighbours, and the corridors to them. */
function listNeighborhoodSquares({ rooms, passages }: Diagram, focusNode: MapNode): Point[] {
  const incidentPassages = passages.filter(
    ({ from, to }) => from.node === focusNode || to.node === focusNode,
  );
  return [
    ...[focusNode, ...listNeighbors(focusNode)].flatMap((node) => rooms.get(node) ?? []),
    ...incidentPassages.flatMap(({ from, corridor, to }) => [from.square, ...corridor, to.square]),
  ];
}

/** Finds the part of `diagram` that fits `size`. `prune` filters each candidate subdiagram. */
class ViewportBuilder {
  constructor(
    private readonly diagram: Diagram,
    private readonly size: Size,
    private readonly prune: (subdiagram: Diagram) => Diagram = (subdiagram) => subdiagram,
  ) {}

  /**
   * Selects the first of `scales` at which `squares` fit with `margin` characters for stubs. Then adds one row or
   * column on each side in turn, while the drawing fits with `finalMargin`.
   */
  expand(
    squares: readonly Point[],
    scales: readonly Scale[],
    margin: number,
    finalMargin = 1,
  ): Viewport | undefined {
    let bounds: Bounds = computeBounds(squares);
    let diagram = this.cropAndPrune(bounds);
    const scale = scales.find((candidate) => new Spacing(diagram, candidate).canFit(this.size, margin));
    if (!scale) return undefined;

    // Fast path: the loop below measures the diagram again for each row and column.
    const wholeDiagram = this.prune(this.diagram);
    if (new Spacing(wholeDiagram, scale).canFit(this.size, finalMargin))
      return { diagram: wholeDiagram, scale };

    const diagramBounds = computeDiagramBounds(this.diagram);
    const expandableSides = new Set(EXPANSION_SIDES);
    while (expandableSides.size > 0) {
      for (const side of expandableSides) {
        const [edge, delta] = side;
        const expandedBounds = { ...bounds, [edge]: bounds[edge] + delta };
        const expandedDiagram = bounds[edge] !== diagramBounds[edge] && this.cropAndPrune(expandedBounds);
        if (expandedDiagram && new Spacing(expandedDiagram, scale).canFit(this.size, finalMargin))
          [bounds, diagram] = [expandedBounds, expandedDiagram];
        else expandableSides.delete(side);
      }
    }
    return { diagram, scale };
  }

  private cropAndPrune(bounds: Bounds): Diagram {
    return this.prune(cropDiagram(this.diagram, bounds));
  }
}

/**
 * Selects the largest scale at which the same rooms and their stubs fit. Any remaining width is used to show full area
 * titles: first that of `focusNode`, then the others in ascending title length.
 */
function maximizeScale(
  { diagram, scale: minScale }: Viewport,
  focusNode: MapNode,
  scales: readonly Scale[],
  size: Size,
): Viewport {
  const canFitScale = (scale: Scale): boolean => {
    const spacing = new Spacing(diagram, scale);
    // Only a boxed scale increases the height.
    return spacing.measure(STUB_LENGTH).width <= size.width && (!scale.isBoxed || spacing.canFit(size, 1));
  };
  let scale =
    scales.findLast((candidate) => candidate.zoom > minScale.zoom && canFitScale(candidate)) ?? minScale;

  const abbreviatedNodes = [...diagram.rooms.keys()].filter((node) => !scale.getLabel(node).hasFullTitle);
  const getTitleRank = (title: string): number => (title === focusNode.title ? 0 : title.length);
  const titles = [...groupByArea(abbreviatedNodes).keys()].sort((a, b) => getTitleRank(a) - getTitleRank(b));
  for (const title of titles.slice(0, MAX_EXPANDED_AREAS)) {
    const expandedScale = scale.withExpandedTitle(title);
    if (canFitScale(expandedScale)) scale = expandedScale;
  }
  return { diagram, scale };
}
