import { createLine, createSpan, formatInteger, type Line } from '../../../common/text.ts';
import type { DigitConstraint } from '../core/solver/algebra.ts';
import type { Solution, SolvedResult } from '../core/solver/solve.ts';
import { deriveStackConstraints, type StackMachine } from '../core/stack.ts';
import { renderPairingDiagram } from './answer.ts';
import { formatDigitName, formatEquation, formatTableWithHeadings, formatValueRanges } from './notation.ts';

/** Renders the digit constraints of `solution`, and the ranges, extremes and count that they imply. */
export function renderEquations(solution: Solution, machine: StackMachine | undefined): Line[] {
  if (solution.kind === 'unknown' || solution.kind === 'partial')
    return [createLine('No equations are known, because the search did not finish.')];
  if (solution.kind === 'none') return [createLine(describeNoSolution(machine))];

  const { values, constraints } = solution;
  const constrainedDigits = new Set(
    constraints.flatMap(({ earlierDigit, laterDigit }) => [earlierDigit, laterDigit]),
  );
  const unconstrainedDigits = [...values.keys()].filter((digit) => !constrainedDigits.has(digit));
  const choiceCounts = [...constraints.map(({ earlierDigit }) => earlierDigit), ...unconstrainedDigits].map(
    (digit) => values[digit].length,
  );
  const areConstraintsComplete =
    choiceCounts.reduce((product, choiceCount) => product * BigInt(choiceCount), 1n) === solution.count;

  const introduction =
    constraints.length > 0
      ? 'Every accepted number obeys these.'
      : 'The search found no equation that always relates two digits.';
  const conclusion = areConstraintsComplete
    ? [
        'Nothing else connects the digits. So the largest number takes the top of',
        'every range, and the smallest the bottom.',
        `The count is the product of the choices: ${choiceCounts.join(' × ')} = ${formatInteger(solution.count)}.`,
      ]
    : [
        'The digits also depend on each other in ways that no such equation states,',
        'so the extremes and the count come from the search.',
      ];
  return [
    createLine(introduction),
    ...(constraints.length > 0 ? [[], ...renderConstraintTable(constraints, solution)] : []),
    ...renderDigitDomains(unconstrainedDigits, solution),
    [],
    ...renderPairingDiagram(solution),
    ...conclusion.map((text) => createLine(text)),
  ];
}

function renderConstraintTable(
  constraints: readonly DigitConstraint[],
  { values, largest, smallest }: SolvedResult,
): Line[] {
  const rows = constraints.map((constraint) => {
    const pair = [constraint.earlierDigit, constraint.laterDigit];
    return [
      createSpan('strong', formatEquation(constraint)),
      ...pair.map((digit) => `${formatDigitName(digit)}: ${formatValueRanges(values[digit])}`),
      ...[largest, smallest].map((extreme) => pair.map((digit) => extreme[digit]).join(' ')),
    ];
  });
  return formatTableWithHeadings(['equation', 'ranges', '', 'largest', 'smallest'], rows);
}

/** Renders the possible values of each of `unconstrainedDigits`. Digits with identical domains share a row. */
export function renderDigitDomains(unconstrainedDigits: readonly number[], { values }: SolvedResult): Line[] {
  const rows = new Map<string, string>();
  for (const digit of unconstrainedDigits) {
    const domainText = formatValueRanges(values[digit]);
    rows.set(domainText, `${rows.get(domainText) ?? ''}${formatDigitName(digit)} `);
  }
  if (rows.size === 0) return [];
  return [
    [],
    ...formatTableWithHeadings(
      ['can be', 'digits'],
      [...rows].map(([domainText, digits]) => [domainText, digits.trimEnd()]),
    ),
  ];
}

export function describeNoSolution(machine: StackMachine | undefined): string {
  const unsatisfiableConstraint =
    machine && deriveStackConstraints(machine)?.find(({ difference }) => Math.abs(difference) > 8);
  if (unsatisfiableConstraint)
    return `The stack empties only if ${formatEquation(unsatisfiableConstraint)}, and no two digits are that far apart.`;
  return 'Every choice of digits ends in a crash, or with z other than 0.';
}
