import type { Link } from '../../../common/link.ts';
import type { Size } from '../../../common/pane.ts';
import type { Line } from '../../../common/text.ts';
import { type Bounds, getPointKey, translatePoint } from '../model/compass.ts';
import type { MapNode } from '../model/map-model.ts';
import { Canvas } from './canvas.ts';
import { drawCaptions } from './captions.ts';
import { type Diagram, type Stub, sortStubsByPriority } from './diagram.ts';
import { type AdjacentContent, drawExitName, drawJunction, drawPassage, drawStub } from './draw-exits.ts';
import { drawRoom, getAreaStyle } from './draw-rooms.ts';
import type { Scale } from './scale.ts';
import { Spacing } from './spacing.ts';

interface DrawingOptions {
  readonly highlightedNode?: MapNode;
  /** Returns the link for a click on `node`. */
  readonly getNodeLink?: (node: MapNode) => Link | undefined;
}

interface Drawing {
  readonly lines: Line[];
  /** One node of each area whose title does not appear in the drawing. */
  readonly uncaptionedNodes: MapNode[];
}

/** With narrower labels, exit names could be mistaken for area captions. */
const MIN_LABEL_WIDTH_FOR_EXIT_NAMES = 15;

/** Draws `diagram` centred on a canvas of `size`. The diagram must fit. */
export function drawDiagram(
  diagram: Diagram,
  scale: Scale,
  size: Size,
  { highlightedNode, getNodeLink }: DrawingOptions = {},
): Drawing {
  const { rooms, passages, stubs } = diagram;
  const canvas = new Canvas(size);
  const geometry = new Spacing(diagram, scale).createCenteredGeometry(size);

  const boxes = new Map<MapNode, Bounds>();
  for (const [node, square] of rooms) {
    const center = geometry.getSquareCenter(square);
    const { left, top, right, bottom } = geometry.getRoomBounds(node);
    drawRoom(canvas, node, center, scale, {
      isHighlighted: node === highlightedNode,
      link: getNodeLink?.(node),
    });
    boxes.set(node, {
      left: center.x + left,
      top: center.y + top,
      right: center.x + right,
      bottom: center.y + bottom,
    });
  }
  for (const passage of passages) drawPassage(canvas, passage, geometry);
  const contentBySquare = classifySquares(diagram);
  for (const stub of sortStubsByPriority(stubs))
    drawStub(canvas, stub, geometry, contentBySquare.get(getAdjacentSquareKey(stub)) ?? 'nothing');

  const exitPorts = [
    ...passages.flatMap(({ kind, from, to, isOneWay }) =>
      (isOneWay ? [from] : [from, to]).map((port) => ({ ...port, kind })),
    ),
    ...stubs,
  ];
  for (const exitPort of scale.isBoxed ? exitPorts : []) {
    const { node, kind } = exitPort;
    if (node.isVisited)
      drawJunction(canvas, exitPort, kind, geometry, {
        style: getAreaStyle(node),
        link: getNodeLink?.(node),
      });
  }

  const abbreviatedNodes = [...rooms.keys()].filter((node) => !scale.getLabel(node).hasFullTitle);
  const uncaptionedNodes = drawCaptions(canvas, boxes, abbreviatedNodes);
  if (scale.labelWidth >= MIN_LABEL_WIDTH_FOR_EXIT_NAMES)
    for (const exitPort of exitPorts) drawExitName(canvas, exitPort, geometry);
  return { lines: canvas.toLines(), uncaptionedNodes };
}

function classifySquares({ rooms, passages, stubs }: Diagram): Map<number, AdjacentContent> {
  const contentBySquare = new Map<number, AdjacentContent>();
  for (const key of stubs.filter(({ side }) => side.x === 0).map(getAdjacentSquareKey)) {
    contentBySquare.set(key, contentBySquare.has(key) ? 'lines' : 'nothing');
  }
  for (const square of passages.flatMap(({ corridor }) => corridor))
    contentBySquare.set(getPointKey(square), 'lines');
  for (const square of rooms.values()) contentBySquare.set(getPointKey(square), 'room');
  return contentBySquare;
}

function getAdjacentSquareKey({ square, side }: Stub): number {
  return getPointKey(translatePoint(square, side));
}
