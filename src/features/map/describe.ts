// Text descriptions of map nodes and edges. They use the same room labels as the drawing.

import { createCommandLink, type Link } from '../../common/link.ts';
import {
  createLine,
  createSpan,
  formatTable,
  type Line,
  measureWidth,
  type Span,
} from '../../common/text.ts';
import { parseCompassSide } from './model/compass.ts';
import { getEdgeDestination, type MapEdge, type MapNode } from './model/map-model.ts';
import { getExitState } from './text/diagram.ts';
import { getAreaStyle } from './text/draw-rooms.ts';
import { EXIT_STATE_GLYPHS, MARKERS } from './text/glyphs.ts';
import type { Scale } from './text/scale.ts';
import { toPrintableAscii } from './text/title-format.ts';

/** Returns the `/go` command for a click on a node. The current room and unvisited rooms have no link. */
export function getNodeLink({ name, isVisited, isCurrent }: MapNode): Link | undefined {
  return isVisited && !isCurrent ? createCommandLink(`/go ${name}`) : undefined;
}

/** Formats a node's sign, and whether it is the current room or unvisited. */
export function formatNodeStatus({ sign, isCurrent, isVisited }: MapNode): string {
  return [sign && `marked ${sign}`, isCurrent && 'you are here', !isVisited && 'not visited']
    .filter(Boolean)
    .join(', ');
}

/** Renders the name of `node`, followed by its label if the label is abbreviated. */
export function renderNodeName(node: MapNode, scale: Scale): Line {
  const name = { text: toPrintableAscii(node.name), style: getAreaStyle(node), link: getNodeLink(node) };
  const { text, hasFullTitle } = scale.getLabel(node);
  return hasFullTitle ? [name] : [name, { ...name, text: ` [${text}]` }];
}

/** Renders one table row for each exit or jump of `node`, with its destination. */
export function renderExitTable(node: MapNode, scale: Scale): Line[] {
  return formatTable(listExitRows(node, scale));
}

/** Renders each exit or jump of `node` as an inline entry, such as `north: Hall`. */
export function renderFullExits(node: MapNode, scale: Scale): Line[] {
  return listExitRows(node, scale).map(([name, destination]) => createLine(name, ': ', destination));
}

function listExitRows(node: MapNode, scale: Scale): [name: Span, destination: Line][] {
  return [...node.edges, ...node.jumps].map((edge) => [
    createSpan('exit', toPrintableAscii(edge.name)),
    formatExitDestination(node, edge, scale),
  ]);
}

function formatExitDestination(
  node: MapNode,
  { to, inferredDestination, blocked, fatal }: MapEdge,
  scale: Scale,
): Line {
  if (inferredDestination)
    return createLine(renderNodeName(inferredDestination, scale), createSpan('dim', ' (untried)'));
  const destinations = to
    .toReversed()
    .map((target) => (target === node ? createLine('loops back') : renderNodeName(target, scale)));
  if (fatal) destinations.push([createSpan('bad', 'fatal')]);
  if (destinations.length === 0)
    return [blocked ? createSpan('bad', 'blocked') : createSpan('dim', 'untried')];
  return destinations.flatMap((destinationLine, index) =>
    index > 0 ? createLine(', or ', destinationLine) : destinationLine,
  );
}

/**
 * Renders each exit of `node` in abbreviated form, such as `n→Twi B`. Named exits come first so that they survive
 * truncation, because the drawing does not show their names.
 */
export function renderCompactExits(node: MapNode, scale: Scale): Line[] {
  const getCompassRank = ({ name }: MapEdge): number => Number(parseCompassSide(name) !== undefined);
  return node.edges
    .toSorted((a, b) => getCompassRank(a) - getCompassRank(b))
    .map((edge) => renderCompactExit(node, edge, scale));
}

function renderCompactExit(node: MapNode, edge: MapEdge, scale: Scale): Line {
  const text = parseCompassSide(edge.name)
    ? edge.name.replace(/orth|ast|outh|est/g, '')
    : toPrintableAscii(edge.name);
  const name = createSpan('exit', text);
  const target = getEdgeDestination(edge);
  if (!target || target === node || edge.fatal)
    return createLine(name, ' ', EXIT_STATE_GLYPHS[getExitState(node, edge)]);
  const label: Span = {
    text: scale.getLabel(target).text,
    style: getAreaStyle(target),
    link: getNodeLink(target),
  };
  return createLine(
    name,
    createSpan('dim', '→'),
    label,
    edge.inferredDestination ? EXIT_STATE_GLYPHS.untried : [],
  );
}

/** Renders one line for the items of a node and one for each note. */
export function renderItemsAndNotes({ items, notes }: MapNode): Line[] {
  const itemLines =
    items.length > 0
      ? [createLine(MARKERS.item, ' ', createSpan('item', toPrintableAscii(items.join(', '))))]
      : [];
  return [...itemLines, ...notes.map((note) => createLine(MARKERS.note, ' ', note))];
}

/** Renders a legend entry, such as `[Dp] Dark passage`, for the area of each of `uncaptionedNodes`. */
export function renderAbbreviationKey(uncaptionedNodes: readonly MapNode[], scale: Scale): Line[] {
  return uncaptionedNodes.map((node) => {
    const { prefix, text } = scale.getLabel(node);
    return [createSpan(getAreaStyle(node), `[${prefix || text}] ${toPrintableAscii(node.title)}`)];
  });
}

/** Packs `entries` into lines of `maxWidth` columns, breaking only between entries. */
export function packEntries(entries: readonly Line[], maxWidth: number): Line[] {
  const lines: Line[] = [];
  for (const entry of entries) {
    const extendedLine = lines.length > 0 && createLine(lines[lines.length - 1], '  ', entry);
    if (extendedLine && measureWidth(extendedLine) <= maxWidth) lines[lines.length - 1] = extendedLine;
    else lines.push(entry);
  }
  return lines;
}
