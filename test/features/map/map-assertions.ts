// Parses a drawn map character by character, and checks its lines against the recorded moves.
import { expect } from 'vitest';
import { listNeighbors, type MapModel } from '../../../src/features/map/model/map-model.ts';
import { buildDiagram } from '../../../src/features/map/text/diagram.ts';
import { drawDiagram } from '../../../src/features/map/text/draw.ts';
import { createScales } from '../../../src/features/map/text/scale.ts';
import { computeNeighborhoodViewport } from '../../../src/features/map/text/viewport.ts';
import type { WorldState } from '../../../src/world/world-state.ts';
import { computeCanvasSize, toTextRows } from './worlds.ts';

const DIRECTIONS = [
  { x: 0, y: -1, connectingGlyphs: '│║┆╰╯╚╝↑↓', oppositeIndex: 1 },
  { x: 0, y: 1, connectingGlyphs: '│║┆╭╮╔╗↑↓', oppositeIndex: 0 },
  { x: -1, y: 0, connectingGlyphs: '─═┄╮╯╗╝←→', oppositeIndex: 3 },
  { x: 1, y: 0, connectingGlyphs: '─═┄╭╰╔╚←→', oppositeIndex: 2 },
];
/** Markers that can appear on a line without ending it. */
const INLINE_MARKERS = '▲▼†?';

/** Returns each pair of rooms that a drawn line connects, with the glyphs along the line. */
function traceConnections(diagram, scale, size) {
  const { lines } = drawDiagram(diagram, scale, size, {
    getNodeLink: ({ address }) => ({ kind: 'address', address }),
  });
  const rows = toTextRows(lines);
  const getGlyph = (x: number, y: number) => rows[y]?.[x] ?? ' ';

  const nodesByCell = new Map();
  const startPoints = [];
  const centerColumns = new Set();
  for (const node of diagram.rooms.keys()) {
    const isNodeSpan = ({ link }) => link?.address === node.address;
    const y = lines.findIndex((spans) => spans.some(isNodeSpan));
    const [precedingText, roomText] = toTextRows([
      lines[y].slice(0, lines[y].findIndex(isNodeSpan)),
      lines[y].filter(isNodeSpan),
    ]);
    if (!/^\[[^[\]]+]$/.test(roomText) || !roomText.includes(scale.getLabel(node).text)) {
      expect.fail(`${node.name} is clipped:\n${rows.join('\n')}`);
    }
    const [left, centerColumn] = [
      precedingText.length,
      precedingText.length + Math.floor(roomText.length / 2),
    ];
    for (let x = left; x < left + roomText.length; x++) nodesByCell.set(`${x},${y}`, node);
    startPoints.push(...[left, centerColumn, left + roomText.length - 1].map((x) => ({ node, x, y })));
    centerColumns.add(centerColumn);
  }

  const traceLine = (x: number, y: number, direction, tracedGlyphs: string) => {
    const [nextX, nextY] = [x + direction.x, y + direction.y];
    const room = nodesByCell.get(`${nextX},${nextY}`);
    if (room) return { room, tracedGlyphs };
    const glyph = getGlyph(nextX, nextY);
    // A marker or an arrow beside a vertical line is a label, not part of a line.
    if (INLINE_MARKERS.includes(glyph) && (direction.y === 0 || centerColumns.has(nextX)))
      return traceLine(nextX, nextY, direction, tracedGlyphs + glyph);
    const oppositeDirection = DIRECTIONS[direction.oppositeIndex];
    const nextDirection = DIRECTIONS.find(
      (candidateDirection) =>
        candidateDirection !== oppositeDirection && candidateDirection.connectingGlyphs.includes(glyph),
    );
    const isLabel = '↑↓'.includes(glyph) && !centerColumns.has(nextX);
    return oppositeDirection.connectingGlyphs.includes(glyph) && !isLabel
      ? traceLine(nextX, nextY, nextDirection, tracedGlyphs + glyph)
      : undefined;
  };
  return startPoints.flatMap(({ node, x, y }) =>
    DIRECTIONS.map((direction) => traceLine(x, y, direction, ''))
      .filter((end) => end?.tracedGlyphs)
      .map(({ room, tracedGlyphs }) => ({
        from: node,
        to: room,
        tracedGlyphs,
        drawing: rows.join('\n'),
      })),
  );
}

/** Asserts that no room is clipped and every line is a valid connection, on the full map and in a small pane. */
export function expectAccurateMap({ nodes, focus }: MapModel, state: WorldState) {
  const scales = createScales(nodes).filter(({ isBoxed }) => !isBoxed);
  const fullDiagram = buildDiagram(nodes);
  const paneSize = { width: 30, height: 8 };
  const pane = computeNeighborhoodViewport(nodes, focus, scales, paneSize);
  expect(
    listNeighbors(focus)
      .filter((node) => !pane.diagram.rooms.has(node))
      .map(({ name }) => name),
  ).toEqual([]);

  const hasTraversedEdge = (from, to) => from.edges.some((edge) => edge.to.includes(to));
  const hasListedExit = (from, to) =>
    state.readRoomAt(from.address).exits.some((exit) => exit.destination === to.slot);
  const lines = [
    ...traceConnections(fullDiagram, scales[0], computeCanvasSize(fullDiagram, scales[0])),
    ...traceConnections(pane.diagram, pane.scale, paneSize),
  ];
  for (const { from, to, tracedGlyphs, drawing } of lines) {
    // An untried or fatal exit points at its listed destination.
    const isStub = /[?†]/.test(tracedGlyphs);
    const isValidConnection =
      hasTraversedEdge(from, to) ||
      hasTraversedEdge(to, from) ||
      (isStub && (hasListedExit(from, to) || hasListedExit(to, from)));
    if (!isValidConnection)
      expect.fail(`Nothing joins ${from.name} and ${to.name}, but ${tracedGlyphs} does:\n${drawing}`);
  }
}
