import type { Span, Style } from '../../../common/text.ts';
import type { ExitKind, Point } from '../model/compass.ts';
import type { ExitState } from './diagram.ts';

interface LineGlyphs {
  readonly horizontal: string;
  readonly vertical: string;
  /** Corner glyphs: top left, top right, bottom left and bottom right. */
  readonly corners: string;
  /** Glyphs that join a line to the top, left, right and bottom of a box. */
  readonly junctions: string;
  readonly style?: Style;
}

export const LINE_GLYPHS: Record<ExitKind, LineGlyphs> = {
  compass: { horizontal: '─', vertical: '│', corners: '╭╮╰╯', junctions: '┴┤├┬' },
  named: { horizontal: '═', vertical: '║', corners: '╔╗╚╝', junctions: '╨╡╞╥', style: 'exit' },
  stairs: { horizontal: '┄', vertical: '┆', corners: '╭╮╰╯', junctions: '┴┤├┬', style: 'exit' },
};

export const MARKERS = {
  player: { text: '@', style: 'selected' },
  item: { text: '•', style: 'item' },
  note: { text: '¶', style: 'good' },
  up: { text: '▲', style: 'exit' },
  down: { text: '▼', style: 'exit' },
} satisfies Record<string, Span>;

export const EXIT_STATE_GLYPHS: Record<ExitState, Span> = {
  untried: { text: '?', style: 'dim' },
  cropped: { text: '…', style: 'dim' },
  blocked: { text: '#', style: 'bad' },
  loop: { text: '↺' },
  elsewhere: { text: '…' },
  fatal: { text: '†', style: 'bad' },
};

/** Maps north, west, east and south to the indices 0 to 3. */
function getDirectionIndex({ x, y }: Point): number {
  return y === 0 ? 1 + Number(x > 0) : 3 * Number(y > 0);
}

export function getArrowGlyph(direction: Point): string {
  return '↑←→↓'[getDirectionIndex(direction)];
}

export function getJunctionGlyph(glyphs: LineGlyphs, direction: Point): string {
  return glyphs.junctions[getDirectionIndex(direction)];
}

/** Returns the line glyph that connects directions `a` and `b`. */
export function getLineGlyph(glyphs: LineGlyphs, a: Point, b: Point): string {
  if (a.y === 0 && b.y === 0) return glyphs.horizontal;
  if (a.x === 0 && b.x === 0) return glyphs.vertical;
  return glyphs.corners[Number(a.x + b.x < 0) + 2 * Number(a.y + b.y < 0)];
}
