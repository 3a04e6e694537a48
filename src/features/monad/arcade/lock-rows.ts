// Renders the rows above a lock's dials: the stack, z as a number, the block constants, or the code.
import { createLine, createSpan, type Line, type Span } from '../../../common/text.ts';
import { formatInstruction } from '../core/program.ts';
import { type BlockParameters, getBlockRole, type StackMachine } from '../core/stack.ts';
import { formatDigitName } from '../describe/notation.ts';
import { type BlockColumns, renderBlockRow } from '../dials/block-columns.ts';
import { renderStackRows } from '../dials/stack-diagram.ts';
import type { MonadViewModel } from '../dials/view-model.ts';
import type { Round } from './rules/round.ts';

/** A row with a `label` for its left margin. */
export type LabeledRow = readonly [label: string, row: Line];

const ROLE_ARROWS = { push: '↑ ', pop: '↓ ', peek: '◆ ' };
const INSTRUCTIONS_PER_ROW = 6;
const INSTRUCTION_WIDTH = 11;

/** Renders each block's parameters: its role and operand, or its three raw constants if `level.displayMode` is 'constants'. */
export function renderParameterRows(
  { level }: Round,
  { base, blockParameters }: StackMachine,
  columns: BlockColumns,
): LabeledRow[] {
  const renderRow = (formatCell: (blockParams: BlockParameters) => Span | string): Line =>
    renderBlockRow(columns, (block) => formatCell(blockParameters[block]));
  if (level.displayMode === 'constants') {
    return [
      ['div z', renderRow(({ pops }) => String(pops ? base : 1))],
      ['add x', renderRow(({ check }) => String(check))],
      ['add y', renderRow(({ offset }) => String(offset))],
    ];
  }
  const formatSigned = (amount: number): string => `${amount < 0 ? '' : '+'}${amount}`;
  const formatOperand = (blockParams: BlockParameters): string =>
    getBlockRole(blockParams) !== 'push'
      ? formatSigned(blockParams.check)
      : level.displayMode === 'number'
        ? '+?'
        : formatSigned(blockParams.offset);
  const formatRole = (blockParams: BlockParameters): string =>
    (columns.columnWidth > 5 ? ROLE_ARROWS[getBlockRole(blockParams)] : '') + getBlockRole(blockParams);
  const roleRow: LabeledRow = [
    '',
    renderRow((blockParams) =>
      createSpan(getBlockRole(blockParams) === 'push' ? 'exit' : 'changed', formatRole(blockParams)),
    ),
  ];
  return level.maxOffset === 0 ? [roleRow] : [roleRow, ['', renderRow(formatOperand)]];
}

/** Renders z after each block as a stack or as a number, or masks it unless `round.isZVisible`. */
export function renderZRows(
  { isZVisible, level }: Round,
  viewModel: MonadViewModel,
  columns: BlockColumns,
  height: number,
): LabeledRow[] {
  const addEmptyLabels = (rows: Line[]): LabeledRow[] => rows.map((row) => ['', row]);
  const isNumber = level.displayMode === 'number';
  if (!isZVisible)
    return addEmptyLabels(
      Array(isNumber ? 1 : height).fill(
        renderBlockRow(columns, () => createSpan('dim', '░'.repeat(columns.columnWidth))),
      ),
    );
  if (!isNumber) return addEmptyLabels(renderStackRows(viewModel, columns, height));
  // The trailing digits are the top of the stack, so leading digits are truncated, in whole two-digit elements.
  const visibleDigitCount = 2 * Math.floor((columns.columnWidth - 2) / 2);
  const truncateValue = (text: string): string =>
    text.length < columns.columnWidth ? text : `…${text.slice(-visibleDigitCount)}`;
  return [
    [
      'z',
      renderBlockRow(columns, (block) =>
        createSpan('exit', truncateValue(String(viewModel.valuesAfterBlock[block]))),
      ),
    ],
  ];
}

/** Renders the instructions of each block in row-major order. */
export function renderCodeListings({ program, blocks, cursor }: MonadViewModel): Line[][] {
  return blocks.map(({ start, end }, block) => {
    const instructionTexts = program
      .slice(start, end)
      .map((instruction) => formatInstruction(instruction).padEnd(INSTRUCTION_WIDTH - 1));
    return Array.from({ length: Math.ceil(instructionTexts.length / INSTRUCTIONS_PER_ROW) }, (_, row) =>
      createLine(
        createSpan(block === cursor ? 'command' : 'dim', (row === 0 ? formatDigitName(block) : '').padEnd(5)),
        createSpan(
          block % 2 ? 'exit' : 'item',
          instructionTexts.slice(row * INSTRUCTIONS_PER_ROW, (row + 1) * INSTRUCTIONS_PER_ROW).join(' '),
        ),
      ),
    );
  });
}

/** Returns up to `height` rows of `listings`, scrolled to the block at `cursor`. */
export function sliceCodeRows(listings: readonly Line[][], cursor: number, height: number): Line[] {
  const rows = listings.flat();
  const firstRow = Math.max(0, Math.min(listings.slice(0, cursor).flat().length, rows.length - height));
  return rows.slice(firstRow, firstRow + height);
}
