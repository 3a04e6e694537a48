import {
  createLine,
  createSpan,
  formatCount,
  formatTable,
  type Line,
  type LinePart,
} from '../../common/text.ts';
import type { OrbFindings } from './solve.ts';

export function explainOrb({ grid, path }: OrbFindings): Line[] {
  const { tiles, start, door, targetWeight } = grid;
  const [left, top] = [Math.min(...tiles.map(({ x }) => x)), Math.min(...tiles.map(({ y }) => y))];
  const rows: LinePart[][] = [];
  for (const tile of tiles) {
    const text = tile === start ? `(${tile.symbol})` : tile === door ? `[${tile.symbol}]` : `${tile.symbol} `;
    const isOnPath = tile === start || path.some((step) => step.tile === tile);
    rows[tile.y - top] ??= [];
    rows[tile.y - top][tile.x - left] = createSpan(isOnPath ? 'good' : 'dim', text.padStart(6));
  }

  const moveRows = path.flatMap((operatorStep, index) => {
    const operandStep = path[index + 1];
    if (index % 2 === 1 || !operandStep) return [];
    const previousWeight = path[index - 1]?.weight ?? start.symbol;
    return [
      [
        createSpan('exit', `${operatorStep.exit}, ${operandStep.exit}`),
        createLine(
          `${previousWeight} ${operatorStep.tile.symbol} ${operandStep.tile.symbol} = `,
          createSpan('strong', String(operandStep.weight)),
        ),
      ],
    ];
  });
  return [
    createLine(
      createSpan('strong', 'Orb'),
      `  from (${start.symbol}) to the [door], weighing ${targetWeight}`,
    ),
    ...rows.map((row) => createLine(...Array.from(row, (tile) => tile ?? ' '.repeat(6)))),
    createLine(`The shortest way takes ${formatCount(path.length, 'step')}:`),
    ...formatTable(moveRows),
  ];
}
