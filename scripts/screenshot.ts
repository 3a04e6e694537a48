// Runs the built client in a terminal emulator and renders its cells to docs/screen.svg for the README.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { IBufferCell } from '@xterm/headless';
import { buildAdventure } from '../challenge/build.ts';
import { CLI_PATH, createEnvironment } from '../test/support/environment.ts';
import { PseudoTerminal } from '../test/support/pseudo-terminal.ts';

const [COLUMNS, ROWS] = [148, 38];
const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8.4, 16, 14];
const [BACKGROUND, FOREGROUND] = ['#1b1e26', '#d7dae0'];
/** The 8 ANSI colours. Bright colours map to their normal variants. */
const PALETTE = [BACKGROUND, '#ef7a82', '#9ccc7c', '#e5c07b', '#61afef', '#cf8be8', '#5fc3cf', FOREGROUND];

function drawCell(cell: IBufferCell, column: number, row: number): string {
  const [x, y] = [(MARGIN + column * CELL_WIDTH).toFixed(1), MARGIN + row * CELL_HEIGHT];
  const color = cell.isFgDefault() ? FOREGROUND : PALETTE[cell.getFgColor() % PALETTE.length];
  const backgroundRect = cell.isInverse()
    ? `<rect x="${x}" y="${y}" width="${CELL_WIDTH + 0.5}" height="${CELL_HEIGHT}" fill="${color}"/>`
    : '';
  const character = cell.getChars().trim();
  if (character === '') return backgroundRect;
  const fill = cell.isInverse() ? BACKGROUND : color;
  const styleAttributes =
    (fill === FOREGROUND ? '' : ` fill="${fill}"`) +
    (cell.isBold() ? ' class="b"' : cell.isDim() ? ' class="d"' : '');
  return `${backgroundRect}<text x="${x}" y="${y + 12}"${styleAttributes}>&#${character.codePointAt(0)};</text>`;
}

const tempHome = mkdtempSync(join(tmpdir(), 'synacor-'));
const terminal = new PseudoTerminal(process.execPath, [CLI_PATH, '--bundled'], {
  columns: COLUMNS,
  rows: ROWS,
  env: createEnvironment(tempHome),
});
const { beforeTuning } = buildAdventure().walkthrough;
const commandsToEquation = beforeTuning.slice(
  0,
  beforeTuning.findIndex((line) => /^use .* coin/.test(line)),
);
await terminal.waitForText('codes 2/7');
terminal.sendKeys(`${commandsToEquation.join('\r')}\r/note five slots, five coins\rlook wet co`);
await terminal.waitForText(/Noted.*look wet co/s);

const cells: string[] = [];
for (let row = 0; row < ROWS; row++) {
  for (let column = 0; column < COLUMNS; column++) {
    const cell = terminal.emulator.buffer.active.getLine(row)?.getCell(column);
    if (cell) cells.push(drawCell(cell, column, row));
  }
  cells.push('\n');
}
await terminal.kill();
rmSync(tempHome, { recursive: true });

const sizeAttributes = `width="${Math.ceil(COLUMNS * CELL_WIDTH + 2 * MARGIN)}" height="${ROWS * CELL_HEIGHT + 2 * MARGIN}"`;
writeFileSync(
  new URL('../docs/screen.svg', import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" ${sizeAttributes} fill="${FOREGROUND}" font-size="14" font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace">
<style>.b{font-weight:bold}.d{opacity:.55}</style>
<rect ${sizeAttributes} rx="8" fill="${BACKGROUND}"/>
${cells.join('')}</svg>
`,
);
