// Lays out a lock, with its stack or code above its dials, at the largest size that fits.

import type { Size } from '../../../common/pane.ts';
import { createLine, createSpan, formatCount, type Line, toPlainText } from '../../../common/text.ts';
import { getBlockRole, type StackMachine } from '../core/stack.ts';
import { computeVisibleColumns, renderBlockRow } from '../dials/block-columns.ts';
import { computeExpectedDigit, type MonadViewModel } from '../dials/view-model.ts';
import { renderCaptions } from './captions.ts';
import { DIAL_ROWS, type DialSize, renderDialRows } from './dial-rows.ts';
import {
  type LabeledRow,
  renderCodeListings,
  renderParameterRows,
  renderZRows,
  sliceCodeRows,
} from './lock-rows.ts';
import { appendPadlock, PADLOCK_WIDTH, renderBolt } from './padlock.ts';
import type { Round } from './rules/round.ts';

export interface LockView {
  readonly round: Round;
  readonly viewModel: MonadViewModel;
  /** Top row, above the tagline: the star goals or the rush clock. */
  readonly heading: Line;
  /** Current frame of the unlock animation, or 0 if it is not running. */
  readonly animationFrame: number;
  readonly allowsLargeDigits: boolean;
}

const LABEL_WIDTH = 6;
const COLUMN_WIDTHS = [15, 13, 11, 9, 7];
const MIN_COLUMN_WIDTH = 5;
/** Minimum pane height for large dials. */
const LARGE_LAYOUT_MIN_HEIGHT = 22;

export function centerLine(row: Line, width: number): Line {
  return createLine(' '.repeat(Math.max(0, width - toPlainText(row).length) >> 1), row);
}

/** Renders the lock in `view`, centred in `width` and within `height` rows where possible. */
export function renderLock(view: LockView, { width, height }: Size): Line[] {
  const { round, viewModel, heading } = view;
  const { machine } = viewModel;
  const spacerRows: Line[] = height >= LARGE_LAYOUT_MIN_HEIGHT ? [[]] : [];
  const headerRows = [heading, [createSpan('dim', round.level.tagline)], ...spacerRows];
  const captionRows = renderCaptions(round, viewModel);
  const size = { width, height: height - headerRows.length - captionRows.length };
  const isLarge = view.allowsLargeDigits && height >= LARGE_LAYOUT_MIN_HEIGHT;
  const body =
    machine && round.level.displayMode !== 'code'
      ? renderStackBody(view, machine, size, isLarge)
      : renderCodeBody(view, size, isLarge);
  return [
    ...headerRows.map((row) => centerLine(row, width)),
    ...body,
    ...captionRows.map((row) => centerLine(row, width)),
  ];
}

function renderStackBody(
  view: LockView,
  machine: StackMachine,
  { width, height }: Size,
  isLarge: boolean,
): Line[] {
  const { round, viewModel, animationFrame } = view;
  const { blockParameters } = machine;
  const margin = round.level.displayMode ? LABEL_WIDTH : 0;
  const hasPadlock = margin + PADLOCK_WIDTH + blockParameters.length * MIN_COLUMN_WIDTH <= width;
  const availableWidth = width - margin - (hasPadlock ? PADLOCK_WIDTH : 0);
  const columnWidth =
    COLUMN_WIDTHS.find(
      (candidateWidth) =>
        candidateWidth * blockParameters.length <= availableWidth && (isLarge || candidateWidth <= 9),
    ) ?? MIN_COLUMN_WIDTH;
  const columns = computeVisibleColumns(
    viewModel.cursor,
    blockParameters.length,
    columnWidth,
    availableWidth,
  );
  const usedWidth = (columns.end - columns.first) * columnWidth;
  const dialSize: DialSize = isLarge && columnWidth >= 7 ? 'large' : 'boxed';

  const mismatchRow = renderBlockRow(columns, (block) => {
    if (!round.isZVisible || block !== viewModel.firstMismatch) return undefined;
    return createSpan(
      'bad',
      round.level.visibility === 'guided' ? `wants ${computeExpectedDigit(viewModel, machine, block)}` : '✗',
    );
  });
  const lowerRows: LabeledRow[] = [
    ['', renderBolt(usedWidth, animationFrame)],
    ...renderParameterRows(round, machine, columns),
    ...[...renderDialRows(round, viewModel.cursor, columns, dialSize), mismatchRow].map(
      (row): LabeledRow => ['', row],
    ),
  ];
  const maxStackDepth =
    blockParameters.filter((blockParams) => getBlockRole(blockParams) !== 'pop').length + 1;
  const stackHeight = Math.max(
    1,
    Math.min(Math.max(isLarge ? 4 : 2, maxStackDepth), height - lowerRows.length),
  );
  const rows = [...renderZRows(round, viewModel, columns, stackHeight), ...lowerRows].map(([label, row]) =>
    createLine(
      ' '.repeat(Math.max(0, availableWidth - usedWidth) >> 1),
      createSpan('dim', label.padEnd(margin)),
      row,
    ),
  );
  return hasPadlock ? appendPadlock(rows, round, viewModel.accepted, animationFrame) : rows;
}

function renderCodeBody(view: LockView, { width, height }: Size, isLarge: boolean): Line[] {
  const { round, viewModel, animationFrame } = view;
  const { length } = viewModel.digits;
  const listings = renderCodeListings(viewModel);
  const requiredRowCount = listings.flat().length + 1;
  const dialSize =
    (['large', 'boxed'] as const).find(
      (size) =>
        requiredRowCount + DIAL_ROWS[size] <= height && (size === 'boxed' || (isLarge && length * 9 < width)),
    ) ?? 'compact';
  const columns = computeVisibleColumns(viewModel.cursor, length, length * 9 < width ? 9 : 6, width);
  const codeRows = sliceCodeRows(listings, viewModel.cursor, Math.max(1, height - DIAL_ROWS[dialSize] - 1));
  const codeWidth = Math.max(...codeRows.map((row) => toPlainText(row).length));
  const indent = ' '.repeat(Math.max(0, width - codeWidth) >> 1);
  const hiddenRowCount = requiredRowCount - 1 - codeRows.length;
  const separator =
    hiddenRowCount > 0
      ? [
          createSpan(
            'dim',
            `${formatCount(hiddenRowCount, 'more row')}: the code follows the dial that you pick`,
          ),
        ]
      : renderBolt(codeWidth, animationFrame);
  return [
    ...codeRows.map((row) => createLine(indent, row)),
    ...[separator, ...renderDialRows(round, viewModel.cursor, columns, dialSize)].map((row) =>
      centerLine(row, width),
    ),
  ];
}
