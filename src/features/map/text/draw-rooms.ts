import type { Link } from '../../../common/link.ts';
import { AREA_STYLES, type Span, type Style } from '../../../common/text.ts';
import { type Bounds, type Point, translatePoint } from '../model/compass.ts';
import type { MapNode } from '../model/map-model.ts';
import type { Canvas } from './canvas.ts';
import { MARKERS } from './glyphs.ts';
import { MIN_LABEL_WIDTH } from './labels.ts';
import type { Scale } from './scale.ts';

export function getAreaStyle({ colorIndex: color, isVisited }: MapNode): Style {
  return isVisited ? AREA_STYLES[color] : 'dim';
}

/** Returns the bounds of `node`, relative to its centre. */
export function computeRoomBounds(node: MapNode, scale: Scale): Bounds {
  const width = computeInnerWidth(node, scale) + 2;
  const left = -Math.floor(width / 2);
  const halfHeight = Number(scale.isBoxed);
  return { left, top: -halfHeight, right: left + width - 1, bottom: halfHeight };
}

/** Draws `node` at `center`. Every cell of the room carries `link`. */
export function drawRoom(
  canvas: Canvas,
  node: MapNode,
  center: Point,
  scale: Scale,
  { isHighlighted, link }: { isHighlighted: boolean; link?: Link },
): void {
  const { left } = computeRoomBounds(node, scale);
  const style = getAreaStyle(node);
  const writeRow = (y: number, ...spans: Span[]): void =>
    canvas.write(translatePoint(center, { x: left, y }), ...spans.map((span) => ({ style, ...span, link })));

  const width = computeInnerWidth(node, scale);
  const padding = (width - computeContentWidth(node, scale)) / 2;
  const innerSpans = [
    { text: ' '.repeat(Math.floor(padding)) },
    ...renderRoomContent(node, scale),
    { text: ' '.repeat(Math.ceil(padding)) },
  ];
  const [leftBorder, rightBorder] = getSideBorders(node, scale);
  const styledSpans = isHighlighted
    ? innerSpans.map(({ text }): Span => ({ text, style: 'selected' }))
    : innerSpans;
  writeRow(0, { text: leftBorder }, ...styledSpans, { text: rightBorder });
  if (!scale.isBoxed) return;

  const horizontalBorder = (node.isVisited ? '─' : '┄').repeat(width);
  writeRow(-1, { text: `╭${horizontalBorder}╮` });
  writeRow(1, { text: `╰${horizontalBorder}╯` });
}

export function getSideBorders({ isVisited }: Pick<MapNode, 'isVisited'>, { isBoxed }: Scale): string {
  if (isBoxed) return isVisited ? '││' : '┆┆';
  return isVisited ? '[]' : '()';
}

function renderRoomContent(node: MapNode, scale: Scale): Span[] {
  const { isCurrent, sign = '', items, notes } = node;
  const { text } = scale.getLabel(node);
  return [
    ...(isCurrent ? [MARKERS.player] : []),
    { text: text.slice(0, text.length - sign.length) },
    { text: sign, style: 'strong' },
    ...(items.length > 0 ? [MARKERS.item] : []),
    ...(notes.length > 0 ? [MARKERS.note] : []),
  ];
}

/** Returns the width of `renderRoomContent` without rendering, because measuring is far more frequent than drawing. */
function computeContentWidth(node: MapNode, scale: Scale): number {
  const { isCurrent, items, notes } = node;
  return (
    scale.getLabel(node).text.length + Number(isCurrent) + Number(items.length > 0) + Number(notes.length > 0)
  );
}

function computeInnerWidth(node: MapNode, scale: Scale): number {
  return Math.max(MIN_LABEL_WIDTH, computeContentWidth(node, scale)) + (scale.isBoxed ? 2 : 0);
}
