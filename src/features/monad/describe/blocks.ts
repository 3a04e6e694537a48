// Parses block ranges, and renders block comparisons and annotated blocks.

import { createSpan, formatTable, type Line, truncateText } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import { annotateBlock } from '../core/explain/annotate.ts';
import type { BlockTemplate } from '../core/explain/block-template.ts';
import { type Block, formatInstruction, type Program } from '../core/program.ts';
import { abbreviateNumber, formatDigitName } from './notation.ts';

/** Width available for the block columns, beside the instructions, in an 80-column terminal. */
const SIDE_BY_SIDE_WIDTH = 64;
const MAX_NUMBER_WIDTH = 9;
/** Maximum number of instructions shown for one block in a hint. */
const MAX_BLOCK_LINES = 60;

/** Parses a 1-based block number or range, such as "3" or "3-5", into inclusive 0-based indexes. */
export function parseBlockRange(text: string, blockCount: number): [first: number, last: number] {
  const [, first, last = first] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(text) ?? [];
  if (+first >= 1 && +first <= +last && +last <= blockCount) return [+first - 1, +last - 1];
  throw new UserError(
    `"${text}" is not a block from 1 to ${blockCount}, or a range of them such as \`1-${blockCount}\`.`,
  );
}

/** Renders one column per block, with the operand where the blocks differ and a dot where they are identical. */
export function renderBlockComparison({ lines, blockMatches }: BlockTemplate): Line[] {
  const visibleLines = lines.slice(0, MAX_BLOCK_LINES);
  const entries = visibleLines.map(({ varies, values }) =>
    values.map((value, block) => {
      if (!blockMatches[block]) return '?';
      return varies && value !== undefined ? abbreviateNumber(value, MAX_NUMBER_WIDTH) : '·';
    }),
  );
  const width =
    1 +
    entries
      .flat()
      .reduce((maxLength, { length }) => Math.max(maxLength, length), `${blockMatches.length}`.length);
  const blocksPerTable = Math.floor(SIDE_BY_SIDE_WIDTH / width);
  const tableLines: Line[] = [];
  for (let first = 0; first < blockMatches.length; first += blocksPerTable) {
    const formatCells = (texts: readonly string[]): string =>
      texts
        .slice(first, first + blocksPerTable)
        .map((text) => text.padStart(width))
        .join('');
    const rows = visibleLines.map(({ name, varies }, row) => [
      varies ? createSpan('changed', `▸ ${name}`) : `  ${truncateText(name, 20)}`,
      createSpan(varies ? 'changed' : 'dim', formatCells(entries[row])),
    ]);
    const blockNumbers = formatCells(blockMatches.map((_, block) => `${block + 1}`));
    tableLines.push(
      [],
      ...formatTable([[createSpan('dim', '  block'), createSpan('strong', blockNumbers)], ...rows]),
    );
  }
  return tableLines.slice(1);
}

export function renderAnnotatedBlock(program: Program, { start, end }: Block, digit: number): Line[] {
  const code = program.slice(start, Math.min(end, start + MAX_BLOCK_LINES));
  const annotations = annotateBlock(code, formatDigitName(digit));
  const rows = code.map((instruction, row) => [
    `  ${formatInstruction(instruction)}`,
    createSpan('exit', annotations[row]),
  ]);
  return formatTable(end - start > code.length ? [...rows, ['  …']] : rows);
}
