// The view model of a program evaluated on the dial values, and text descriptions of its blocks.

import type { Evaluation } from '../core/evaluation.ts';
import { getBlockRole, type StackMachine } from '../core/stack.ts';
import type { ProgramStructure } from '../core/structure.ts';
import { formatAddend, formatDigitName } from '../describe/notation.ts';

/** Input of the renderers: the program structure, its evaluation on the dial values, and the selected dial. */
export interface MonadViewModel extends ProgramStructure, Evaluation {
  readonly cursor: number;
}

/** Returns the digit that matches the top stack element on entry to `block`. It may be outside the range 1 to 9. */
export function computeExpectedDigit(
  { stackTops }: Evaluation,
  { blockParameters }: StackMachine,
  block: number,
): number {
  return stackTops[block] + blockParameters[block].check;
}

/** Returns, for the stack after each block before `end`, the index of the block that pushed each element. */
export function computePushOrigins(evaluation: Evaluation, machine: StackMachine, end: number): number[][] {
  let stack: number[] = [];
  return machine.blockParameters.slice(0, end).map(({ pops }, block) => {
    if (pops) stack = stack.slice(0, -1);
    if (computeExpectedDigit(evaluation, machine, block) !== evaluation.digits[block])
      stack = [...stack, block];
    return stack;
  });
}

/** Describes the push, pop or peek that `block` performs, including its arithmetic. */
export function describeBlockOperation(evaluation: Evaluation, machine: StackMachine, block: number): string {
  const { digits, stackTops } = evaluation;
  const { base, blockParameters } = machine;
  const blockParams = blockParameters[block];
  const computePushedValue = (originBlock: number): number =>
    digits[originBlock] + blockParameters[originBlock].offset;
  if (getBlockRole(blockParams) === 'push') {
    const [carryValue, element] = [
      Math.floor(computePushedValue(block) / base),
      computePushedValue(block) % base,
    ];
    const carry = carryValue > 0 ? `: the plate is ${element}, and ${carryValue} carries` : '';
    return `${formatDigitName(block)} pushes ${formatSum(digits[block], blockParams.offset)}${carry}.`;
  }

  const top = stackTops[block];
  const originBlock = computePushOrigins(evaluation, machine, block).at(-1)?.at(-1);
  const carry =
    originBlock !== undefined && computePushedValue(originBlock) !== top ? ' (after a carry)' : '';
  const verb = blockParams.pops ? 'pops' : 'peeks at';
  const expectation = `${formatDigitName(block)} ${verb} ${top}${carry}, wants ${formatSum(top, blockParams.check)}`;
  const expectedDigit = computeExpectedDigit(evaluation, machine, block);
  if (expectedDigit === digits[block]) return `${expectation}, and gets it.`;
  if (expectedDigit >= 1 && expectedDigit <= 9) return `${expectation}, not ${digits[block]}.`;
  return `${expectation}: no digit.${originBlock === undefined ? '' : ` Change ${formatDigitName(originBlock)}.`}`;
}

function formatSum(start: number, addend: number): string {
  return addend ? `${start}${formatAddend(addend)} = ${start + addend}` : `${start}`;
}
