// Draws the title of each area in adjacent blank space, if its room labels are abbreviated.

import type { Bounds, Point } from '../model/compass.ts';
import { groupByArea, type MapNode } from '../model/map-model.ts';
import type { Canvas } from './canvas.ts';
import { getAreaStyle } from './draw-rooms.ts';
import { toPrintableAscii } from './title-format.ts';

/** Approximate height of a row, in column widths. */
const CELL_ASPECT_RATIO = 2;

/** `boxes` holds the character bounds of each room. Returns one node of each area whose caption did not fit. */
export function drawCaptions(
  canvas: Canvas,
  boxes: ReadonlyMap<MapNode, Bounds>,
  abbreviatedNodes: readonly MapNode[],
): MapNode[] {
  const uncaptionedNodes: MapNode[] = [];
  const captions: Bounds[] = [];
  for (const [title, areaNodes] of groupByArea(abbreviatedNodes)) {
    const text = toPrintableAscii(title);
    const otherAreaBoxes = [...boxes].filter(([node]) => node.title !== title).map(([, box]) => box);
    let bestCandidate: { caption: Bounds; cost: number } | undefined;
    for (const box of areaNodes.map((node) => boxes.get(node) as Bounds)) {
      for (const start of generateCaptionPositions(box, text.length)) {
        const caption = { left: start.x, top: start.y, right: start.x + text.length - 1, bottom: start.y };
        const cost = computeVisualDistance(caption, box);
        if ((bestCandidate && cost >= bestCandidate.cost) || !canvas.hasSpace(start, text.length)) continue;
        // Captions separated by a single space would look like one caption.
        if (
          captions.some(
            (otherCaption) =>
              otherCaption.top === caption.top && computeVisualDistance(caption, otherCaption) <= 2,
          )
        )
          continue;
        // A caption must be nearer to its own room than to any room of another area.
        if (otherAreaBoxes.every((otherBox) => computeVisualDistance(caption, otherBox) > cost))
          bestCandidate = { caption, cost };
      }
    }
    if (!bestCandidate) {
      uncaptionedNodes.push(areaNodes[0]);
      continue;
    }
    captions.push(bestCandidate.caption);
    canvas.write(
      { x: bestCandidate.caption.left, y: bestCandidate.caption.top },
      { text, style: getAreaStyle(areaNodes[0]) },
    );
  }
  return uncaptionedNodes;
}

/**
 * Yields start positions for a caption of `length`, in preference order. The outer positions leave space for a stub.
 */
function* generateCaptionPositions({ left, top, right, bottom }: Bounds, length: number): Generator<Point> {
  const boxCenter = { x: Math.ceil((left + right) / 2), y: (top + bottom) / 2 };
  const centeredX = boxCenter.x - Math.floor(length / 2);
  for (const padding of [0, 2]) {
    yield { x: right + 2 + padding, y: boxCenter.y };
    yield { x: left - 1 - padding - length, y: boxCenter.y };
  }
  for (const y of [top - 1, bottom + 1, top - 2, bottom + 2]) {
    for (const x of [centeredX, left, right + 1 - length, boxCenter.x + 2, boxCenter.x - 1 - length])
      yield { x, y };
  }
}

/** Returns the visual distance between `a` and `b`. A small misalignment term is the tie-breaker. */
function computeVisualDistance(a: Bounds, b: Bounds): number {
  const horizontalGap = Math.max(0, a.left - b.right, b.left - a.right);
  const verticalGap = Math.max(0, a.top - b.bottom, b.top - a.bottom);
  const misalignment = verticalGap > 0 ? Math.abs(a.left + a.right - b.left - b.right) / 20 : 0;
  return horizontalGap + verticalGap * CELL_ASPECT_RATIO + misalignment;
}
