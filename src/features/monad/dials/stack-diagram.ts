// Renders the stack after each block in adjacent columns. An element that stays on the stack forms a bar from the block
// that pushed it to the check mark of the block that popped it, which shows how the digits are paired.

import { createSpan, type Line, type Span, type Style } from '../../../common/text.ts';
import { decodeStack, getBlockRole } from '../core/stack.ts';
import { abbreviateNumber } from '../describe/notation.ts';
import { type BlockColumns, renderBlockRow } from './block-columns.ts';
import { computePushOrigins, type MonadViewModel } from './view-model.ts';

const LAYER_STYLES: readonly Style[] = ['exit', 'item', 'title'];
/** Larger values are too slow to decompose into stack elements on every frame. */
const MAX_STACK_VALUE = 2n ** 2048n;

/** Renders `height` rows, top row first. A deeper stack is scrolled to the top element of the cursor's block. */
export function renderStackRows(viewModel: MonadViewModel, columns: BlockColumns, height: number): Line[] {
  const { first, end, columnWidth, gap = 0 } = columns;
  const pushOrigins = viewModel.machine ? computePushOrigins(viewModel, viewModel.machine, end) : [];
  const stacks = Array.from({ length: end - first }, (_, offset) =>
    renderStackCells(viewModel, first + offset, pushOrigins, columnWidth - gap),
  );
  const cursorDepth = stacks[viewModel.cursor - first]?.length ?? 0;
  const lowestLayer = cursorDepth > height ? cursorDepth - height + 1 : 0;
  const highestLayer = lowestLayer + height - 1;
  return Array.from({ length: height }, (_, row) =>
    renderBlockRow(columns, (block) => {
      const cells = stacks[block - first];
      const layer = highestLayer - row;
      if (layer === highestLayer && cells.length > highestLayer + 1)
        return createSpan('dim', `↑${cells.length - highestLayer}`);
      if (layer === lowestLayer && lowestLayer > 0)
        return createSpan('dim', `↓${Math.min(cells.length, lowestLayer + 1)}`);
      return cells[layer];
    }),
  );
}

function renderStackCells(
  viewModel: MonadViewModel,
  block: number,
  pushOrigins: number[][],
  width: number,
): Span[] {
  const { machine, stack, valuesAfterBlock: zAfterBlocks, cursor, firstMismatch = Infinity } = viewModel;
  const value = zAfterBlocks[block];
  if (value === undefined) return [];
  if (!stack || value < 0n || value > MAX_STACK_VALUE)
    return [createSpan('exit', abbreviateNumber(value, width - 1))];

  const isPush = (blockIndex: number): boolean =>
    !machine || getBlockRole(machine.blockParameters[blockIndex]) === 'push';
  const selectedOrigin = isPush(cursor) ? cursor : pushOrigins[cursor - 1]?.at(-1);
  const cells = decodeStack(value, stack.base).map((element, layer) => {
    const originBlock = pushOrigins[block]?.[layer];
    const digits =
      stack.base === 16n ? element.toString(16).toUpperCase() : abbreviateNumber(element, width - 2);
    const paddedDigits = digits.padStart((width - 1 + digits.length) >> 1).padEnd(width - 2);
    const isFromMismatch = originBlock >= firstMismatch && !isPush(originBlock);
    if (isFromMismatch) return createSpan(originBlock === firstMismatch ? 'bad' : 'dim', `{${paddedDigits}}`);
    // Blocks after `firstMismatch` are dimmed, so the coloured region grows as the player corrects digits.
    if (block > firstMismatch) return createSpan('dim', `[${paddedDigits}]`);
    const isSelected = originBlock !== undefined && originBlock === selectedOrigin;
    return createSpan(
      isSelected ? 'selected' : LAYER_STYLES[layer % LAYER_STYLES.length],
      `[${paddedDigits}]`,
    );
  });
  const isSatisfied = machine && block < firstMismatch && pushOrigins[block].at(-1) !== block;
  return isSatisfied ? [...cells, createSpan('good', '✓')] : cells;
}
