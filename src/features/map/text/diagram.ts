// Drawing model shared by the text and SVG renderers: rooms on squares, the passages between them, and stubs.

import type { LinkEnd } from '../layout/link-graph.ts';
import {
  type Bounds,
  classifyExits,
  computeBounds,
  containsPoint,
  type ExitKind,
  type Point,
  type Side,
} from '../model/compass.ts';
import { getEdgeDestination, type MapEdge, type MapModel, type MapNode } from '../model/map-model.ts';

export interface Diagram {
  /** Each room to draw, and its square. */
  readonly rooms: ReadonlyMap<MapNode, Point>;
  readonly passages: readonly Passage[];
  readonly stubs: readonly Stub[];
}

/** The attachment point of a passage or a stub on a room. */
export interface Port {
  readonly node: MapNode;
  readonly square: Point;
  readonly side: Side;
  /** The outgoing edge at this port, if any. */
  readonly edge?: MapEdge;
}

/** The line for a link that has been traversed. */
export interface Passage {
  readonly kind: ExitKind;
  readonly from: Port;
  readonly to: Port;
  readonly corridor: readonly Point[];
  /** True if no exit at `to` leads back along this passage. */
  readonly isOneWay: boolean;
}

/** An exit that has no line to another room. */
export interface Stub extends Port {
  readonly kind: ExitKind;
  readonly edge: MapEdge;
  readonly exitState: ExitState;
}

/**
 * Exit states in ascending priority, which decides between two stubs that share a gap. An exit is `cropped` if its line
 * leaves the viewport.
 */
const EXIT_STATES = ['untried', 'cropped', 'blocked', 'loop', 'elsewhere', 'fatal'] as const;
export type ExitState = (typeof EXIT_STATES)[number];

export function getExitState(node: MapNode, { to, blocked, fatal }: MapEdge): ExitState {
  if (fatal) return 'fatal';
  if (to.length > 0) return to.at(-1) === node ? 'loop' : 'elsewhere';
  return blocked ? 'blocked' : 'untried';
}

/** Returns the letter of a stub's destination if it is in the same area. Letters are unique only within an area. */
export function getDestinationLetter({ node, edge }: Stub): string | undefined {
  const target = getEdgeDestination(edge);
  return target?.title === node.title ? target.letter : undefined;
}

/** Builds a diagram of `nodes`, each on the square that the layout assigned. */
export function buildDiagram(nodes: MapModel['nodes']): Diagram {
  const rooms = new Map(nodes.map((node) => [node, node.square]));
  const passages: Passage[] = [];
  const drawnEnds = new Set<LinkEnd>();
  const exits = nodes.flatMap((node) =>
    node.ends.flatMap((end) => {
      const edge = findEdgeAtEnd(node, end);
      return edge && end.side ? { end, port: { node, square: node.square, side: end.side, edge } } : [];
    }),
  );

  for (const { end, port } of exits) {
    const { remoteEnd, corridor } = end;
    const target = port.edge.to.find((node) => node.slot === remoteEnd?.room && rooms.has(node));
    if (!target || !corridor || !remoteEnd?.side || drawnEnds.has(end)) continue;
    const reverseEdge = findEdgeAtEnd(target, remoteEnd);
    const isBidirectional = reverseEdge?.inferredDestination || reverseEdge?.to.includes(port.node);
    const to = { node: target, square: target.square, side: remoteEnd.side, edge: reverseEdge };
    passages.push({
      kind: classifyExits(end.exit, remoteEnd.exit),
      from: port,
      to,
      corridor,
      isOneWay: !isBidirectional,
    });
    drawnEnds.add(end).add(remoteEnd);
  }
  const stubs = exits.filter(({ end }) => !drawnEnds.has(end)).map(({ port }) => createStub(port));
  return { rooms, passages, stubs };
}

export function findEdgeAtEnd(node: MapNode, end: LinkEnd | undefined): MapEdge | undefined {
  return node.edges.find(({ name }) => name === end?.exit);
}

export function createStub(port: Port & { edge: MapEdge }): Stub {
  const exitState = getExitState(port.node, port.edge);
  return { ...port, kind: classifyExits(port.edge.name), exitState };
}

export function sortStubsByPriority(stubs: readonly Stub[]): Stub[] {
  return stubs.toSorted((a, b) => EXIT_STATES.indexOf(a.exitState) - EXIT_STATES.indexOf(b.exitState));
}

/** Returns the bounding box of all room and corridor squares. */
export function computeDiagramBounds({ rooms, passages }: Diagram): Bounds {
  return computeBounds([...rooms.values(), ...passages.flatMap(({ corridor }) => corridor)]);
}

/** Crops a diagram to `bounds`. A passage that leaves `bounds` is replaced by a stub at each exit. */
export function cropDiagram({ rooms, passages, stubs }: Diagram, bounds: Bounds): Diagram {
  const isInside = (square: Point): boolean => containsPoint(bounds, square);
  const visiblePassages: Passage[] = [];
  const visibleStubs = stubs.filter(({ square }) => isInside(square));
  for (const passage of passages) {
    const { kind, from, to, corridor, isOneWay } = passage;
    if (isInside(from.square) && isInside(to.square) && corridor.every(isInside)) {
      visiblePassages.push(passage);
      continue;
    }
    for (const port of [from, to]) {
      if (!port.edge || !isInside(port.square)) continue;
      const stub = createStub({ ...port, edge: port.edge });
      const leavesBounds = !port.edge.fatal && (port === from || !isOneWay);
      visibleStubs.push(leavesBounds ? { ...stub, kind, exitState: 'cropped' } : stub);
    }
  }
  return {
    rooms: new Map([...rooms].filter(([, square]) => isInside(square))),
    passages: visiblePassages,
    stubs: visibleStubs,
  };
}

/** Returns the subdiagram that is connected to `startNode` by known exits within the diagram. */
export function extractConnectedDiagram(startNode: MapNode, { rooms, passages, stubs }: Diagram): Diagram {
  const neighborsByNode = new Map(Array.from(rooms.keys(), (node): [MapNode, MapNode[]] => [node, []]));
  for (const [node, neighbors] of neighborsByNode) {
    for (const target of node.edges.flatMap(({ to }) => to)) {
      neighbors.push(target);
      neighborsByNode.get(target)?.push(node);
    }
  }
  const connectedNodes = new Set([startNode]);
  for (const node of connectedNodes)
    for (const neighbor of neighborsByNode.get(node) ?? []) connectedNodes.add(neighbor);
  return {
    rooms: new Map([...rooms].filter(([node]) => connectedNodes.has(node))),
    passages: passages.filter(({ from }) => connectedNodes.has(from.node)),
    stubs: stubs.filter(({ node }) => connectedNodes.has(node)),
  };
}
