// Renders a text description of a lock for a screen reader, with the same information as the drawing in lock-layout.ts.
import { createLine, createSpan, type Line, toPlainText } from '../../../common/text.ts';
import { decodeStack, type StackMachine } from '../core/stack.ts';
import { formatDigitName } from '../describe/notation.ts';
import { computeExpectedDigit } from '../dials/view-model.ts';
import { renderCaptions } from './captions.ts';
import type { LockView } from './lock-layout.ts';
import { renderCodeListings, renderParameterRows } from './lock-rows.ts';

export function describeLock(view: LockView): Line[] {
  const { round, viewModel, heading } = view;
  const machine = round.level.displayMode === 'code' ? undefined : viewModel.machine;
  const dialLines = round.state.dials.map((digit, dial) => {
    const stuckNote = round.lock.stuckDials.includes(dial) ? ', stuck' : '';
    const details = machine ? `: ${listBlockDetails(view, machine, dial).join('; ')}` : '';
    return createLine(`${formatDigitName(dial)} is ${digit}${stuckNote}${details}.`);
  });
  return [
    heading,
    [createSpan('dim', round.level.tagline)],
    ...(machine ? [] : renderCodeListings(viewModel).flat()),
    ...dialLines,
    ...(machine && round.isZVisible && viewModel.accepted ? [createLine('A pull would open the lock.')] : []),
    // The other captions are a legend for the drawing.
    ...renderCaptions(round, viewModel).slice(0, 1),
  ];
}

function listBlockDetails({ round, viewModel }: LockView, machine: StackMachine, block: number): string[] {
  const parameters = renderParameterRows(round, machine, { first: block, end: block + 1, columnWidth: 0 })
    .map(([label, row]) => `${label} ${toPlainText(row)}`.trim())
    .join(round.level.displayMode === 'constants' ? ', ' : ' ');
  if (!round.isZVisible) return [parameters];
  const value = viewModel.valuesAfterBlock[block];
  const result =
    round.level.displayMode === 'number'
      ? `z becomes ${value}`
      : `the stack becomes ${decodeStack(value, BigInt(machine.base)).join(', ') || 'empty'}`;
  if (block !== viewModel.firstMismatch) return [parameters, result];
  const mismatchText =
    round.level.visibility === 'guided'
      ? `wants ${computeExpectedDigit(viewModel, machine, block)}`
      : 'no match';
  return [parameters, mismatchText, result];
}
