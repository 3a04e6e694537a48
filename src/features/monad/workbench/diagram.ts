// Renders the workbench, showing only what the hints have revealed: at first the dials and decimal values, then extra
// rows for the early hints, and the stack diagram after the stack hint.

import {
  createLine,
  createSpan,
  formatCount,
  type Line,
  type Span,
  toPlainText,
} from '../../../common/text.ts';
import { REGISTERS, Z } from '../core/program.ts';
import { findConstraint } from '../core/solver/algebra.ts';
import { getBlockRole } from '../core/stack.ts';
import { formatArcRows } from '../describe/arcs.ts';
import { KIND_LETTERS } from '../describe/explanation-steps.ts';
import { abbreviateNumber, formatDigitName, formatEquation, formatInBase } from '../describe/notation.ts';
import { type BlockColumns, computeVisibleColumns, renderBlockRow } from '../dials/block-columns.ts';
import { renderStackRows } from '../dials/stack-diagram.ts';
import { describeBlockOperation } from '../dials/view-model.ts';
import type { Workbench } from './workbench.ts';

const LABEL_WIDTH = 6;
const MAX_COLUMN_WIDTH = 7;
const MAX_CONSTANTS = 3;
const STACK_HEIGHT = 7;
/** Minimum column widths for decimal values and for values in the stack's base. */
const [MIN_DECIMAL_COLUMN_WIDTH, MIN_BASE_COLUMN_WIDTH] = [18, 30];
const MAX_VALUE_COLUMN_WIDTH = 48;

export function isStackVisible(workbench: Workbench): boolean {
  // A program with a stack register but no recognised stack machine has no 'stack' hint, so the last hint enables the
  // diagram.
  return (
    workbench.isRevealed('stack') ||
    (workbench.structure.stack !== undefined && workbench.isRevealed('all pairs'))
  );
}

/** Returns the width required to show all dials. */
export function computeFullWidth(workbench: Workbench): number {
  return LABEL_WIDTH + computeMinColumnWidth(workbench) * workbench.structure.blocks.length;
}

export function renderWorkbenchDiagram(workbench: Workbench, width: number, height: number): Line[] {
  const { length } = workbench.structure.blocks;
  const availableWidth = width - LABEL_WIDTH;
  const columnWidth = Math.max(
    computeMinColumnWidth(workbench),
    Math.min(MAX_COLUMN_WIDTH, Math.floor(availableWidth / length)),
  );
  const columns = {
    ...computeVisibleColumns(workbench.dials.cursor, length, columnWidth, availableWidth),
    gap: 1,
  };
  const rows = renderBlockRows(workbench, columns);
  const verdict = renderVerdict(workbench);
  const legend = getLegend(workbench).map((text) => [createSpan('dim', text)]);
  const remainingRows = height - rows.length - verdict.length - legend.length;
  if (isStackVisible(workbench))
    return [...renderStackSection(workbench, columns, remainingRows), ...rows, ...verdict, ...legend];
  const values = renderValueTable(workbench, width, remainingRows - 1);
  const gap = values.length < remainingRows - 1 ? [[]] : [];
  return [...rows, [], ...values, ...gap, ...verdict, ...legend];
}

function computeMinColumnWidth(workbench: Workbench): number {
  const { blocks, stack } = workbench.structure;
  // A stack cell needs 3 extra columns (brackets and gap), and a block number needs 2 (✗ and gap).
  const stackCellWidth =
    stack && isStackVisible(workbench) ? Math.min(9, String(stack.base - 1n).length + 3) : 0;
  return Math.max(4, stackCellWidth, String(blocks.length).length + 2);
}

function prependLabel(label: string, row: Line): Line {
  return createLine(createSpan('dim', label.padEnd(LABEL_WIDTH)), row);
}

/** Renders the dials and, below them, the revealed properties of each block. */
function renderBlockRows(workbench: Workbench, columns: BlockColumns): Line[] {
  const { dials, judgement, structure } = workbench;
  const { machine } = structure;
  const renderRow = (label: string, renderCell: (block: number) => Span | string | undefined): Line =>
    prependLabel(label, renderBlockRow(columns, renderCell));
  const firstInvalidIndex = judgement?.kind === 'rejected' ? judgement.firstInvalidDigit : undefined;
  const rows = [
    renderRow('block', (block) =>
      block === firstInvalidIndex ? createSpan('bad', `✗${block + 1}`) : createSpan('dim', `${block + 1}`),
    ),
    renderRow('digit', (block) => {
      const value = dials.values[block];
      const dial =
        block === dials.cursor ? createSpan('selected', `▸${value}◂`) : createSpan('strong', ` ${value} `);
      return { ...dial, link: { kind: 'dial', index: block, rotation: 0 } };
    }),
  ];
  for (const { name, values } of workbench.isRevealed('blocks')
    ? workbench.constants.slice(0, MAX_CONSTANTS)
    : []) {
    rows.push(
      renderRow(name, (block) =>
        values[block] === undefined ? '?' : abbreviateNumber(values[block], columns.columnWidth - 1),
      ),
    );
  }
  if (machine && workbench.isRevealed('kinds')) {
    const roles = machine.blockParameters.map(getBlockRole);
    rows.push(
      renderRow('kind', (block) => (isStackVisible(workbench) ? roles[block] : KIND_LETTERS[roles[block]])),
    );
  }
  const constraints = workbench.revealedConstraints;
  if (workbench.isRevealed('matching') || constraints.length > 0) {
    const renderPairCell = (block: number): Span | undefined => {
      const constraint = findConstraint(constraints, block);
      if (constraint)
        return createSpan('exit', formatDigitName(constraint.earlierDigit + constraint.laterDigit - block));
      return workbench.isRevealed('matching')
        ? createSpan('dim', machine?.blockParameters[block].pops ? 'tied' : 'free')
        : undefined;
    };
    rows.push(renderRow('pair', renderPairCell));
  }
  return rows;
}

/** Renders z after each block in as many columns as needed, paged so that the cursor's block is visible. */
function renderValueTable(workbench: Workbench, width: number, height: number): Line[] {
  const { structure, dials } = workbench;
  const { valuesAfterBlock: zAfterBlocks } = workbench.viewModel;
  const base = workbench.isRevealed('base') ? structure.stack?.base : undefined;
  const { length } = structure.blocks;
  const maxRows = Math.max(1, height - 1);
  const columns = Math.max(
    1,
    Math.min(
      Math.ceil(length / maxRows),
      Math.floor(width / (base ? MIN_BASE_COLUMN_WIDTH : MIN_DECIMAL_COLUMN_WIDTH)),
    ),
  );
  const rows = Math.min(maxRows, Math.ceil(length / columns));
  const first = Math.floor(dials.cursor / (rows * columns)) * rows * columns;
  const columnWidth = Math.min(MAX_VALUE_COLUMN_WIDTH, Math.floor(width / columns));
  const gutterWidth = String(length).length;
  const availableWidth = columnWidth - gutterWidth - 3;
  const renderEntry = (block: number): Line => {
    if (block >= length) return [];
    const blockNumber = createSpan(
      block === dials.cursor ? 'selected' : 'dim',
      String(block + 1).padStart(gutterWidth),
    );
    return createLine(
      blockNumber,
      '  ',
      (block in zAfterBlocks ? formatBlockValue(zAfterBlocks[block], base, availableWidth) : '').padEnd(
        availableWidth + 1,
      ),
    );
  };
  const heading = `${REGISTERS[structure.stack?.register ?? Z]} after each block${base ? `, in base ${base}` : ''}`;
  return [
    [createSpan('dim', heading)],
    ...Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) => renderEntry(first + column * rows + row)).flat(),
    ),
  ];
}

function formatBlockValue(value: bigint, base: bigint | undefined, availableWidth: number): string {
  const decimalText = abbreviateNumber(value, availableWidth);
  if (!base || value < 0n || decimalText.includes('e')) return decimalText;
  const baseText = formatInBase(value, base);
  const combinedText = `${decimalText.padEnd(11)} ${baseText}`;
  // The format depends on `availableWidth`, not on `value`, so that all rows use the same one.
  const candidates = availableWidth >= MAX_VALUE_COLUMN_WIDTH - 8 ? [combinedText, baseText] : [baseText];
  return candidates.find((text) => text.length <= availableWidth) ?? decimalText;
}

function renderStackSection(workbench: Workbench, columns: BlockColumns, height: number): Line[] {
  const { structure } = workbench;
  const allArcs = formatArcRows(
    workbench.revealedConstraints,
    columns.first,
    columns.end,
    columns.columnWidth,
    columns.columnWidth >> 1,
  );
  // The arcs duplicate the pair row, so they are omitted if the stack needs their rows.
  const arcs = height - 1 - allArcs.length >= STACK_HEIGHT ? allArcs : [];
  const rows = renderStackRows(
    workbench.viewModel,
    columns,
    Math.max(1, Math.min(STACK_HEIGHT, height - 1 - arcs.length)),
  );
  const [left, right] = [columns.first > 0 ? '◂' : '━', columns.end < structure.blocks.length ? '▸' : '━'];
  const baseline = left + '━'.repeat(Math.max(0, toPlainText(rows[0]).length - 2)) + right;
  const name = REGISTERS[structure.stack?.register ?? Z];
  return [
    ...rows.map((row, index) => prependLabel(index === rows.length - 1 ? name : '', row)),
    prependLabel('', [createSpan('dim', baseline)]),
    ...arcs.map((row) => prependLabel('', [createSpan('exit', row)])),
  ];
}

function renderVerdict(workbench: Workbench): Line[] {
  const { viewModel, dials } = workbench;
  const { machine, accepted, halt, z } = viewModel;
  const resultText = halt ? `${halt.cause}.` : `z ends at ${abbreviateNumber(z, 24)}.`;
  let verdict = accepted
    ? createLine(createSpan('good', '✓ Accepted: '), resultText)
    : createLine(createSpan('bad', halt?.kind === 'limit' ? '✗ Stopped: ' : '✗ Rejected: '), resultText);
  if (dials.partialDigitCount)
    verdict = createLine(`Typed ${dials.partialDigitCount} of ${formatCount(dials.values.length, 'digit')}.`);
  if (!machine || !workbench.isRevealed('stack')) return [verdict];
  const constraint = findConstraint(workbench.revealedConstraints, dials.cursor);
  const equationSpan = constraint ? createSpan('exit', `  (${formatEquation(constraint)})`) : '';
  return [verdict, createLine('  ', describeBlockOperation(viewModel, machine, dials.cursor), equationSpan)];
}

function getLegend(workbench: Workbench): string[] {
  const errorLegend = '✗ where it goes wrong';
  if (!isStackVisible(workbench)) return [`▸ ◂ the selected dial   ${errorLegend}, after Enter`];
  if (!workbench.structure.machine)
    return [`[7] a digit in base ${workbench.structure.stack?.base}   ${errorLegend}`];
  return [`[7] a plate  {7} pushed by a miss  ✓ a match  ${errorLegend}`];
}
