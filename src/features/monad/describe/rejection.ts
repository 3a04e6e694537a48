// Explains why no accepted number shares a prefix with a rejected one.

import type { Task } from '../../../common/task.ts';
import type { Line } from '../../../common/text.ts';
import { Alu } from '../core/alu.ts';
import { isConstraintViolated } from '../core/solver/algebra.ts';
import type { Solution } from '../core/solver/solve.ts';
import { deriveStackConstraints, type StackMachine } from '../core/stack.ts';
import type { ProgramStructure } from '../core/structure.ts';
import {
  formatAddend,
  formatDigitName,
  formatEquation,
  formatValueRanges,
  wrapParagraph,
} from './notation.ts';
import { formatHaltMessage } from './run.ts';

/**
 * Renders the hint for the rejected `digits`, whose first invalid digit has the index `invalidDigit`. `solve` is called
 * only if the program's structure does not give the cause.
 */
export function* renderRejectionHint(
  { program, blocks, machine }: ProgramStructure,
  digits: readonly number[],
  invalidDigit: number,
  solve: () => Task<Solution>,
): Task<Line[]> {
  const alu = new Alu(program, digits).run(blocks[invalidDigit].end);
  const cause =
    (alu.halt && formatHaltMessage(program, alu)) ??
    (machine && describeMismatch(machine, digits, invalidDigit)) ??
    describeViolation(yield* solve(), digits, invalidDigit);
  return wrapParagraph(
    `Why ${formatDigitName(invalidDigit)} can't be ${digits[invalidDigit]} here: ${cause}`,
  );
}

/** Describes the failed comparison in terms of the listing, since the player may not know that z is a stack. */
function describeMismatch(
  machine: StackMachine,
  digits: readonly number[],
  invalidDigit: number,
): string | undefined {
  const constraint = deriveStackConstraints(machine)?.find(
    ({ earlierDigit, laterDigit }) => earlierDigit === invalidDigit || laterDigit === invalidDigit,
  );
  if (!constraint) return undefined;
  const { earlierDigit, laterDigit } = constraint;
  const [earlierName, laterName] = [earlierDigit, laterDigit].map(formatDigitName);
  const { offset } = machine.blockParameters[earlierDigit];
  const { check } = machine.blockParameters[laterDigit];
  const storedValue = digits[earlierDigit] + offset;
  const derivation =
    `Block ${earlierDigit + 1} stores ${earlierName}${formatAddend(offset)} = ${storedValue} in z. ` +
    `Block ${laterDigit + 1} reads it back, and its \`eql x w\` compares ${laterName} with ` +
    `${check === 0 ? '' : `${storedValue}${formatAddend(check)} = `}${storedValue + check}`;
  const consequence = invalidDigit === earlierDigit ? ', which no digit equals' : '';
  return `${derivation}${consequence}. Unless the two are equal, z can't return to 0.`;
}

function describeViolation(solution: Solution, digits: readonly number[], invalidDigit: number): string {
  const name = formatDigitName(invalidDigit);
  if (solution.kind === 'solved') {
    const constraint = solution.constraints.find(
      (candidate) => candidate.laterDigit === invalidDigit && isConstraintViolated(candidate, digits),
    );
    if (constraint) return `In every accepted number, ${formatEquation(constraint)}.`;
    const values = solution.values[invalidDigit];
    if (!values.includes(digits[invalidDigit]))
      return `In every accepted number, ${name} is ${formatValueRanges(values)}.`;
    return `It is ${digits[invalidDigit]} in some accepted numbers, but never after ${digits.slice(0, invalidDigit).join('')}. Change ${name} or an earlier digit.`;
  }
  return `From the registers after block ${invalidDigit + 1}, no choice of the remaining digits leaves z at 0.`;
}
