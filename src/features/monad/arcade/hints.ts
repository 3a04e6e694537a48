import { createLine, type Line, parseInlineMarkup } from '../../../common/text.ts';
import type { DigitConstraint } from '../core/solver/algebra.ts';
import { detectStackMachine } from '../core/stack.ts';
import { formatAddend, formatDigitName, formatEquation } from '../describe/notation.ts';
import type { LockHint } from './rules/hints.ts';
import type { StarGoal } from './rules/levels.ts';
import type { Round } from './rules/round.ts';

export function renderLockHint(hint: LockHint, goal: StarGoal, round: Round): Line {
  switch (hint.kind) {
    case 'clue':
      return parseInlineMarkup(hint.text);
    case 'ready':
      return createLine('The dials are right as they stand: pull.');
    case 'pair':
      return createLine(
        `${formatDigitName(hint.constraint.laterDigit)} is matched against the plate that ${formatDigitName(hint.constraint.earlierDigit)} pushed.`,
      );
    case 'equation':
      return createLine(formatEquationHint(hint.constraint, goal, round));
    case 'flaw':
      return parseInlineMarkup(
        `${describeUnsatisfiableConstraint(hint.constraint)} \`/fake ${formatDigitName(hint.constraint.laterDigit)}\` calls it out.`,
      );
    case 'start': {
      const prefix = round.state.dials.slice(0, hint.dials.length).join('');
      return createLine(`${formatAnswerLabel(goal)} starts ${prefix}, as the dials now do.`);
    }
    case 'set':
      return createLine(
        `${hint.dials.map((dial) => `${formatDigitName(dial)} is now ${round.state.dials[dial]}`).join(', and ')}.`,
      );
  }
}

export function formatAnswerLabel(goal: StarGoal): string {
  return goal === 'largest' || goal === 'smallest' ? `The ${goal}` : 'One answer';
}

export function describeUnsatisfiableConstraint(constraint: DigitConstraint): string {
  return `No two digits are far enough apart for ${formatEquation(constraint)}.`;
}

function formatEquationHint(constraint: DigitConstraint, goal: StarGoal, { lock }: Round): string {
  const [earlierName, laterName] = [
    formatDigitName(constraint.earlierDigit),
    formatDigitName(constraint.laterDigit),
  ];
  if (goal === 'total')
    return `${formatEquation(constraint)}, so the dials tied to ${earlierName} change the total together.`;
  if (goal === 'open') {
    const offset = detectStackMachine(lock.program)?.blockParameters[constraint.earlierDigit].offset;
    return `${offset ? `${laterName} = ${earlierName}${formatAddend(offset)}${formatAddend(constraint.difference - offset)}, so ` : ''}${formatEquation(constraint)}.`;
  }
  if (
    lock.constraints.some(
      (otherConstraint) =>
        otherConstraint.earlierDigit === constraint.earlierDigit &&
        lock.stuckDials.includes(otherConstraint.laterDigit),
    )
  )
    return `${formatEquation(constraint)}. A stuck dial leaves the digits tied to ${earlierName} no choice.`;
  const [direction, limit] = goal === 'largest' ? ['up', 9] : ['down', 1];
  return `${formatEquation(constraint)}. Turn the digits tied to ${earlierName} ${direction} together until one is ${limit}.`;
}
