import { truncateText } from '../../../common/text.ts';
import { wrapText } from '../../../common/wrap.ts';
import type { MapModel, MapNode } from '../model/map-model.ts';
import { buildDiagram, computeDiagramBounds, sortStubsByPriority } from '../text/diagram.ts';
import { EXIT_STATE_GLYPHS, MARKERS } from '../text/glyphs.ts';
import { wrapTitle } from '../text/title-format.ts';
import { GRID_PITCH, ROOM_BOUNDS, SVG_GEOMETRY } from './geometry.ts';
import { renderLineSvg, renderPassageSvg, renderStubSvg } from './lines.ts';
import { renderDisc, renderElement, renderGroup, renderText, STYLE_SHEET } from './markup.ts';

const PAGE_MARGIN = 48;
const HEADER_HEIGHT = 96;
const ROW_HEIGHT = 24;
const LEGEND_COLUMN_WIDTH = 150;
const LEGEND_COLUMN_COUNT = 5;
/** Upper estimate of the width of most characters at the caption font size. */
const CHARACTER_WIDTH = 7.5;

/** Pairs of fill and stroke colours. Each area uses one pair, and consecutive pairs contrast. */
const AREA_COLORS = [
  ['#dcebc8', '#6f9444'],
  ['#dfdcec', '#7a70a8'],
  ['#f6e3bd', '#b58a34'],
  ['#cfe6ea', '#4b8f9b'],
  ['#f3d8d0', '#b56e5a'],
  ['#cfe9d9', '#4f9870'],
  ['#ecd8e6', '#a5668f'],
  ['#d6e0f3', '#607fb8'],
  ['#e6e0d2', '#8d8264'],
];

/** Renders `mapModel` as an SVG document. */
export function renderMapSvg(mapModel: MapModel, heading: string, caption: string): string {
  const { nodes } = mapModel;
  const diagram = buildDiagram(nodes);
  const titleIndices = new Map(
    [...new Set(nodes.map(({ title }) => title))].map((title, index) => [title, index]),
  );
  const diagramBounds = computeDiagramBounds(diagram);
  const { x: left, y: top } = SVG_GEOMETRY.getSquareCenter({ x: diagramBounds.left, y: diagramBounds.top });
  const { x: right, y: bottom } = SVG_GEOMETRY.getSquareCenter({
    x: diagramBounds.right,
    y: diagramBounds.bottom,
  });
  const size = { x: right - left + GRID_PITCH.x, y: bottom - top + GRID_PITCH.y + ROW_HEIGHT };
  const width = Math.max(size.x, LEGEND_COLUMN_WIDTH * LEGEND_COLUMN_COUNT) + 2 * PAGE_MARGIN;

  const legend = renderLegendSvg();
  const legendTop = HEADER_HEIGHT + size.y + PAGE_MARGIN;
  const footerTop = legendTop + (Math.ceil(legend.length / LEGEND_COLUMN_COUNT) + 0.5) * ROW_HEIGHT;
  const footnotes = nodes
    .flatMap(listFootnotes)
    .flatMap((note) => wrapText(note, Math.floor((width - 2 * PAGE_MARGIN) / CHARACTER_WIDTH)));
  const height = footerTop + footnotes.length * ROW_HEIGHT + ROW_HEIGHT / 2;

  const origin = { x: (width - left - right) / 2, y: HEADER_HEIGHT + (size.y - top - bottom) / 2 };
  const svgElements = [
    renderElement('style', {}, STYLE_SHEET),
    renderElement('rect', { width, height, class: 'paper' }),
    renderText({ x: PAGE_MARGIN, y: PAGE_MARGIN + 6 }, 'heading', heading),
    renderText({ x: PAGE_MARGIN, y: PAGE_MARGIN + 6 + ROW_HEIGHT }, 'caption', caption),
    renderGroup(
      origin,
      ...diagram.passages.map(renderPassageSvg),
      ...sortStubsByPriority(diagram.stubs).map(renderStubSvg),
      ...nodes.map((node) =>
        renderRoomSvg(node, AREA_COLORS[(titleIndices.get(node.title) ?? 0) % AREA_COLORS.length]),
      ),
    ),
    ...legend.map((entry, index) => {
      const [row, column] = [Math.floor(index / LEGEND_COLUMN_COUNT), index % LEGEND_COLUMN_COUNT];
      return renderGroup(
        { x: PAGE_MARGIN + column * LEGEND_COLUMN_WIDTH, y: legendTop + row * ROW_HEIGHT },
        entry,
      );
    }),
    ...footnotes.map((note, index) =>
      renderText({ x: PAGE_MARGIN, y: footerTop + index * ROW_HEIGHT }, 'caption', note),
    ),
  ];
  const rootAttributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  return `${renderElement('svg', rootAttributes, `\n${svgElements.join('\n')}\n`)}\n`;
}

function renderRoomSvg(node: MapNode, [fill, stroke]: string[]): string {
  const { left, top, right, bottom } = ROOM_BOUNDS;
  const computeRectAttributes = (margin: number): Record<string, number> => ({
    x: left - margin,
    y: top - margin,
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
    rx: 9 + margin,
  });
  const rows = [
    ...wrapTitle(node.name, [18, 18]).map((content) => ({ content, style: 'name', height: 14 })),
    { content: node.sign?.replace('*', '×').replace('-', '−'), style: 'sign', height: 22 },
    { content: truncateText(node.items.join(', '), 22), style: 'items', height: 12 },
  ].filter(({ content }) => content);
  let y = -rows.reduce((sum, { height }) => sum + height, 0) / 2 - 3;

  return renderGroup(
    SVG_GEOMETRY.getSquareCenter(node.square),
    renderElement('rect', { ...computeRectAttributes(0), class: 'room', fill, stroke }),
    ...rows.map(({ content = '', style, height }) => {
      y += height;
      return renderText({ x: 0, y }, style, content);
    }),
    node.isCurrent
      ? renderElement('rect', { ...computeRectAttributes(1), class: 'here' }) +
          renderDisc({ x: left, y: top }, 'you', MARKERS.player.text)
      : '',
    node.notes.length > 0 ? renderDisc({ x: right, y: top }, 'note', MARKERS.note.text) : '',
  );
}

function listFootnotes({ name, notes, jumps, items }: MapNode): string[] {
  return [
    ...notes.map((note) => `${MARKERS.note.text} ${name}: ${note}`),
    ...(items.length > 1 ? [`${MARKERS.item.text} ${name}: ${items.join(', ')}`] : []),
    ...jumps.flatMap((jump) => jump.to.map((target) => `${name}: ${jump.name} → ${target.name}`)),
  ];
}

function renderLegendSvg(): string[] {
  const sampleLine = [0, 30].map((x) => ({ x, y: 0 }));
  const sampleMidpoint = { x: 15, y: 0 };
  return Object.entries({
    you: renderDisc(sampleMidpoint, 'you', MARKERS.player.text),
    'compass exit': renderLineSvg(sampleLine, 'compass', false),
    'named exit': renderLineSvg(sampleLine, 'named', false),
    'up or down': renderLineSvg(sampleLine, 'stairs', false),
    'one way': renderLineSvg(sampleLine, 'compass', true),
    'leads to B': renderDisc(sampleMidpoint, 'elsewhere', 'B'),
    untried: renderDisc(sampleMidpoint, 'untried', EXIT_STATE_GLYPHS.untried.text),
    loop: renderDisc(sampleMidpoint, 'loop', EXIT_STATE_GLYPHS.loop.text),
    blocked: renderDisc(sampleMidpoint, 'blocked', EXIT_STATE_GLYPHS.blocked.text),
    fatal: renderDisc(sampleMidpoint, 'fatal', EXIT_STATE_GLYPHS.fatal.text),
  }).map(([description, symbol]) => symbol + renderText({ x: 40, y: 4 }, 'caption', description));
}
