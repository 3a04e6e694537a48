// Builds a diagram in which every corridor has length zero.
//
// In a maze, the global layout puts some neighbours of a room too far away for a small pane. This breadth-first layout
// starts at `centerNode` and places each neighbour on the square adjacent to its exit, if that square is free. For a
// regular world, the result has the same shape as the global layout.

import { getGapKey } from '../layout/grid.ts';
import {
  classifyExits,
  getOppositeSide,
  getPointKey,
  ORIGIN,
  type Point,
  SIDES,
  type Side,
  translatePoint,
} from '../model/compass.ts';
import { getEdgeDestination, type MapEdge, type MapNode } from '../model/map-model.ts';
import { createStub, type Diagram, findEdgeAtEnd, type Passage, type Stub } from './diagram.ts';

/** An exit, and the side of its room on which it is drawn. */
interface SidedExit {
  readonly side: Side;
  readonly edge: MapEdge;
  readonly target?: MapNode;
}

export function buildLocalDiagram(nodes: readonly MapNode[], centerNode: MapNode): Diagram {
  const exitsByNode = new Map(nodes.map((node) => [node, assignExitSides(node)]));
  const getExits = (node: MapNode): SidedExit[] => exitsByNode.get(node) ?? [];
  const rooms = new Map([[centerNode, ORIGIN]]);
  const occupants = new Map([[getPointKey(ORIGIN), centerNode]]);
  const getAdjacentNode = (square: Point, side: Side): MapNode | undefined =>
    occupants.get(getPointKey(translatePoint(square, side)));

  /**
   * Whether every exit between `square` and an occupied adjacent square leads to the node on the square that the exit
   * points at.
   */
  const canPlaceNode = (node: MapNode, square: Point): boolean =>
    SIDES.every((side) => {
      const adjacentNode = getAdjacentNode(square, side);
      const isConsistent = (from: MapNode, exitSide: Side, to: MapNode): boolean =>
        getExits(from).every((sidedExit) => sidedExit.side !== exitSide || sidedExit.target === to);
      return (
        !adjacentNode ||
        (isConsistent(node, side, adjacentNode) && isConsistent(adjacentNode, getOppositeSide(side), node))
      );
    });
  const tryPlaceNode = (node: MapNode, square: Point, isForced: boolean): void => {
    if (!exitsByNode.has(node) || rooms.has(node) || occupants.has(getPointKey(square))) return;
    if (!isForced && !canPlaceNode(node, square)) return;
    rooms.set(node, square);
    occupants.set(getPointKey(square), node);
  };

  for (const [node, square] of rooms) {
    for (const { side, target } of getExits(node))
      if (target) tryPlaceNode(target, translatePoint(square, side), node === centerNode);
    if (node !== centerNode) continue;
    // Also place the origins of one-way exits into `centerNode`, because the player may have arrived through one.
    for (const [origin, exits] of exitsByNode) {
      for (const { side, target } of exits)
        if (target === centerNode) tryPlaceNode(origin, getOppositeSide(side), false);
    }
  }

  const passages: Passage[] = [];
  const usedGaps = new Set<number>();
  const drawnEdges = new Set<MapEdge | undefined>();
  const ports = [...rooms].flatMap(([node, square]) =>
    getExits(node).map((sidedExit) => ({ node, square, ...sidedExit })),
  );
  for (const from of ports) {
    const { node, square, side, edge, target } = from;
    if (!target || target !== getAdjacentNode(square, side) || usedGaps.has(getGapKey(square, side)))
      continue;
    const pairedEdge = findEdgeAtEnd(target, node.ends.find(({ exit }) => exit === edge.name)?.remoteEnd);
    const reverseEdge = getExits(target).find(
      (sidedExit) =>
        sidedExit.target === node &&
        (sidedExit.side === getOppositeSide(side) || sidedExit.edge === pairedEdge),
    )?.edge;
    const to = {
      node: target,
      square: translatePoint(square, side),
      side: getOppositeSide(side),
      edge: reverseEdge,
    };
    passages.push({
      kind: classifyExits(edge.name, reverseEdge?.name),
      from,
      to,
      corridor: [],
      isOneWay: !reverseEdge,
    });
    usedGaps.add(getGapKey(square, side));
    drawnEdges.add(edge).add(reverseEdge);
  }

  // If two ports need the same gap, the port nearer to `centerNode` takes precedence, because `ports` is in
  // breadth-first order.
  const stubs: Stub[] = [];
  for (const port of ports) {
    const { square, side, edge, target } = port;
    if (drawnEdges.has(edge) || getAdjacentNode(square, side) || usedGaps.has(getGapKey(square, side)))
      continue;
    const leavesDiagram = target && !rooms.has(target) && !edge.fatal;
    stubs.push({ ...createStub(port), ...(leavesDiagram && { exitState: 'cropped' }) });
    usedGaps.add(getGapKey(square, side));
  }
  return { rooms, passages, stubs };
}

/** An exit without a side in the layout gets the first free side, if its destination is known. */
function assignExitSides(node: MapNode): SidedExit[] {
  const freeSides = SIDES.filter(
    (side) => !node.ends.some((end) => end.side === side && end.exit !== undefined),
  );
  return node.edges.flatMap((edge) => {
    const target = getEdgeDestination(edge);
    const side = node.ends.find(({ exit }) => exit === edge.name)?.side ?? (target && freeSides.shift());
    return side ? { side, edge, target } : [];
  });
}
