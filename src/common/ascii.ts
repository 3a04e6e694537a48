import { type Line, toPlainText } from './text.ts';

/** Maps each ASCII character to the single-cell Unicode glyphs that it replaces. */
const GLYPHS_BY_ASCII: Record<string, string> = {
  '-': '─━╴╶–—−',
  '|': '│┃╵╷▏▕▌',
  '+': '┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝┏┓┗┛╨╡╞╥',
  '=': '═',
  ':': '┊┆╎',
  '"': '║',
  '.': '┈┄╌·…░',
  '^': '↑▴△',
  v: '↓▾▽',
  u: '▲',
  d: '▼',
  '<': '←◀◂‹≤',
  '>': '→▶▸›≥',
  '*': '●★◆×',
  o: '•○◇',
  '&': '↺↻',
  '!': '¶',
  '#': '█▀▄▓▒■≠',
  x: '✗✕†',
  y: '✓',
  '/': '╱',
  '\\': '╲',
};

const ASCII_BY_GLYPH = new Map(
  Object.entries(GLYPHS_BY_ASCII).flatMap(([ascii, glyphs]) => [...glyphs].map((glyph) => [glyph, ascii])),
);

export function toAscii(row: string): string {
  return row.replace(/[\u00a0-\uffff]/g, (glyph) => ASCII_BY_GLYPH.get(glyph) ?? glyph);
}

/** True unless the locale or TERM indicates otherwise. Windows and containers set neither. */
export function supportsUnicode(): boolean {
  const { LC_ALL, LC_CTYPE, LANG, TERM = '' } = process.env;
  const locale = LC_ALL || LC_CTYPE || LANG || '';
  return !/^(C|POSIX)$|\.(?!utf-?8)/i.test(locale) && !/^(vt\d|ansi)/.test(TERM);
}

/** Replaces box-drawing and block characters with spaces, and omits the lines that contain nothing else. */
export function removeBoxDrawing(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => {
    const spans = line.map((span) => ({ ...span, text: span.text.replace(/[\u2500-\u259f]/g, ' ') }));
    return toPlainText(spans).trim() === '' && toPlainText(line).trim() !== '' ? [] : [spans];
  });
}
