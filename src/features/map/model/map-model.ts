// Combines the room graph, the layout and the current world state into a model for drawing.
import { AREA_STYLES } from '../../../common/text.ts';
import type { DiscoveredExit, DiscoveredRoom, RoomGraph } from '../../../world/room-graph.ts';
import type { WorldState } from '../../../world/world-state.ts';
import { MapLayout, type Placement } from '../layout/layout.ts';
import { getPointKey, SIDES, translatePoint } from './compass.ts';

/** A room in the map model. Rooms that share a title form an area. */
export interface MapNode extends Placement {
  readonly address: number;
  readonly title: string;
  /** Distinguishes the room within its area. Empty if the area has only one room. */
  readonly letter: string;
  /** The title and the letter. */
  readonly name: string;
  /** Colour of the room's area, as an index into `AREA_STYLES`. */
  readonly colorIndex: number;
  readonly sign?: string;
  readonly isCurrent: boolean;
  /** False for a room that was revealed but not visited. */
  readonly isVisited: boolean;
  /** Items that were seen in the room and are still located there. */
  readonly items: readonly string[];
  readonly notes: readonly string[];
  readonly edges: readonly MapEdge[];
  readonly jumps: readonly MapEdge[];
}

/** An exit or a jump in the map model. `blocked` is set only while the exit is still closed. */
export interface MapEdge extends Omit<DiscoveredExit, 'to'> {
  readonly to: readonly MapNode[];
  /** For an untried exit whose link the player traversed in reverse, the room at the other end of the link. */
  readonly inferredDestination?: MapNode;
}

/** All nodes that a map can show, in discovery order. */
export interface MapModel {
  readonly nodes: readonly MapNode[];
  /** The node that is highlighted and kept in view: the current room, unless the player has moved the highlight. */
  readonly focus?: MapNode;
}

/** A layout is determined by its room graph and game, so this cache only avoids recomputation. */
const layoutCache = new WeakMap<RoomGraph, MapLayout>();

/** If `roomGraph` is a revealed graph, `visitedGraph` is the player's own graph. */
export function buildMapModel(roomGraph: RoomGraph, state: WorldState, visitedGraph = roomGraph): MapModel {
  const layout = layoutCache.get(roomGraph) ?? new MapLayout();
  layoutCache.set(roomGraph, layout);

  const { rooms } = roomGraph;
  const letters = assignRoomLetters(rooms);
  const placements = rooms.map((room) => layout.ensurePlacement(room, state));
  const colorsByTitle = assignAreaColors(rooms, placements);
  const itemLocationKeys = new Set(state.items.map(({ name, location }) => `${location} ${name}`));
  const nodes = rooms.map((room, index) => ({
    address: room.address,
    title: room.title,
    letter: letters[index],
    name: `${room.title} ${letters[index]}`.trimEnd(),
    colorIndex: colorsByTitle.get(room.title) ?? 0,
    sign: room.sign,
    isCurrent: room.address === state.roomAddress,
    isVisited: visitedGraph.hasVisited(room.address),
    items: room.items.filter((name) => itemLocationKeys.has(`${room.address} ${name}`)),
    notes: room.notes,
    edges: [] as MapEdge[],
    jumps: [] as MapEdge[],
    ...placements[index],
  }));

  const nodesByAddress = new Map(nodes.map((node) => [node.address, node]));
  const findNodes = (addresses: number[]): MapNode[] =>
    addresses.flatMap((address) => nodesByAddress.get(address) ?? []);
  const nodesBySlot = new Map(nodes.map((node, index) => [node.slot, { node, exits: rooms[index].exits }]));
  const createEdge = ({ address, ends }: MapNode, { name, to, blocked, fatal }: DiscoveredExit): MapEdge => {
    const edge = { name, to: findNodes(to), fatal };
    if (to.length > 0 || fatal) return edge;
    if (blocked && !isExitOpen(state, address, name)) return { ...edge, blocked };
    const { remoteEnd, corridor } = ends.find(({ exit }) => exit === name) ?? {};
    const { node, exits } = (remoteEnd && corridor && nodesBySlot.get(remoteEnd.room)) || {};
    const wasTraversedInReverse = exits?.some(
      (exit) => exit.name === remoteEnd?.exit && exit.to.includes(address),
    );
    return wasTraversedInReverse ? { ...edge, inferredDestination: node } : edge;
  };
  rooms.forEach(({ exits, jumps }, index) => {
    nodes[index].edges = exits.map((exit) => createEdge(nodes[index], exit));
    nodes[index].jumps = jumps.map(({ command, to }) => ({ name: command, to: findNodes([to]) }));
  });
  return { nodes, focus: nodesByAddress.get(state.roomAddress) };
}

/** Returns the most recently observed destination of an edge, or else the inferred one. */
export function getEdgeDestination({ to, inferredDestination }: MapEdge): MapNode | undefined {
  return to.at(-1) ?? inferredDestination;
}

/** Returns the distinct known destinations of the edges of `node`, excluding `node` itself. */
export function listNeighbors(node: MapNode): MapNode[] {
  return [...new Set(node.edges.flatMap((edge) => getEdgeDestination(edge) ?? []))].filter(
    (neighbor) => neighbor !== node,
  );
}

/** Groups the nodes by connected component. */
export function groupByComponent({ nodes }: MapModel): MapNode[][] {
  return [...groupBy(nodes, ({ componentId }) => componentId).values()];
}

/** Groups `nodes` by title. */
export function groupByArea(nodes: readonly MapNode[]): Map<string, MapNode[]> {
  return groupBy(nodes, ({ title }) => title);
}

function groupBy<Key>(nodes: readonly MapNode[], getKey: (node: MapNode) => Key): Map<Key, MapNode[]> {
  const groups = new Map<Key, MapNode[]>(nodes.map((node) => [getKey(node), []]));
  for (const node of nodes) groups.get(getKey(node))?.push(node);
  return groups;
}

/** Simulates a previously blocked `exit` of `room`, and returns whether it now moves the player. */
function isExitOpen(state: WorldState, room: number, exit: string): boolean {
  const simulation = state.withRoom(room).simulateCommand(exit);
  return simulation.stop.kind === 'input' && simulation.state.roomAddress !== room;
}

/** Assigns letters in discovery order to rooms that share a title, so that letters are stable. */
function assignRoomLetters(rooms: readonly DiscoveredRoom[]): string[] {
  const roomCountsByTitle = new Map<string, number>();
  const ranks = rooms.map(({ title }) => {
    const rank = roomCountsByTitle.get(title) ?? 0;
    roomCountsByTitle.set(title, rank + 1);
    return rank;
  });
  return rooms.map(({ title }, index) =>
    roomCountsByTitle.get(title) === 1 ? '' : formatRankAsLetters(ranks[index]),
  );
}

/** Converts a zero-based `rank` to A to Z, then AA and so on. */
function formatRankAsLetters(rank: number): string {
  return rank < 0
    ? ''
    : formatRankAsLetters(Math.floor(rank / 26) - 1) + String.fromCharCode(65 + (rank % 26));
}

/**
 * Areas outnumber colours. A new area gets the least recently used colour that no room adjacent to its first room has.
 * Only previously discovered rooms are considered, so colours are stable.
 */
function assignAreaColors(
  rooms: readonly DiscoveredRoom[],
  placements: readonly Placement[],
): Map<string, number> {
  const colorsByTitle = new Map<string, number>();
  const colorsBySquare = new Map<number, number>();
  const colorQueue = [...AREA_STYLES.keys()];
  rooms.forEach(({ title }, index) => {
    const { square } = placements[index];
    const isUsedByNeighbor = (color: number): boolean =>
      SIDES.some((side) => colorsBySquare.get(getPointKey(translatePoint(square, side))) === color);
    const color =
      colorsByTitle.get(title) ??
      colorQueue.find((candidate) => !isUsedByNeighbor(candidate)) ??
      colorQueue[0];
    colorQueue.push(...colorQueue.splice(colorQueue.indexOf(color), 1));
    colorsByTitle.set(title, color);
    colorsBySquare.set(getPointKey(square), color);
  });
  return colorsByTitle;
}
