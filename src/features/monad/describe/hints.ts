import type { Task } from '../../../common/task.ts';
import { createLine, createSpan, formatCount, type Line } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import type { DigitConstraint } from '../core/solver/algebra.ts';
import type { Solution } from '../core/solver/solve.ts';
import { deriveStackConstraints, type StackMachine } from '../core/stack.ts';
import type { ProgramStructure } from '../core/structure.ts';
import { formatUnknownAnswer } from './answer.ts';
import { describeNoSolution, renderDigitDomains } from './equations.ts';
import { type HintTopic, listExplanationSteps } from './explanation-steps.ts';
import {
  formatAddend,
  formatDigitName,
  formatEquation,
  formatTableWithHeadings,
  formatValueRanges,
  wrapParagraph,
} from './notation.ts';

/** The hints for one program, ordered from least to most revealing. None contains the answer. */
export class Hints {
  readonly topics: readonly HintTopic[];
  private readonly steps;

  /** `solve` is called only for the last two hints, and only if the program is not a standard MONAD. */
  constructor(
    private readonly structure: ProgramStructure,
    private readonly solve: () => Task<Solution>,
  ) {
    this.steps = listExplanationSteps(structure);
    const finalTopics: HintTopic[] = structure.blocks.length > 0 ? ['one pair', 'all pairs'] : [];
    this.topics = [...this.steps.map(({ topic }) => topic), ...finalTopics];
  }

  /** Parses a 1-based hint number. Throws a `UserError` if it is out of range. */
  parseNumber(text: string): number {
    const { length } = this.topics;
    if (/^\d+$/.test(text) && +text >= 1 && +text <= length) return +text;
    throw new UserError(`This program has ${formatCount(length, 'hint')}, and "${text}" is not one of them.`);
  }

  *renderHint(hintNumber: number): Task<Line[]> {
    const step = this.steps.at(hintNumber - 1);
    const [title, lines] = step
      ? [step.title, step.renderLines()]
      : yield* this.renderDigitHint(hintNumber === this.topics.length);
    return [
      createLine(createSpan('title', `Hint ${hintNumber} of ${this.topics.length}: ${title}`)),
      ...lines,
    ];
  }

  private *renderDigitHint(includesAllPairs: boolean): Task<[title: string, lines: Line[]]> {
    const { machine } = this.structure;
    const pairs = machine && deriveStackConstraints(machine);
    if (pairs)
      return includesAllPairs
        ? ['All the pairs', renderAllPairs(pairs)]
        : ['One pair', renderPairDerivation(pairs[0], machine)];

    const solution = yield* this.solve();
    const title = includesAllPairs ? 'All the digits' : 'A start on the digits';
    if (solution.kind === 'unknown') return [title, wrapParagraph(formatUnknownAnswer(solution.reason))];
    if (solution.kind === 'partial')
      return [title, wrapParagraph(`The values that each digit can have are unknown: ${solution.reason}.`)];
    if (solution.kind === 'none') return [title, wrapParagraph(describeNoSolution(machine))];
    const { values, constraints } = solution;
    if (!includesAllPairs) {
      const mostConstrainedDigit = values.reduce(
        (bestDigit, { length }, digit) => (length < values[bestDigit].length ? digit : bestDigit),
        0,
      );
      if (constraints.length > 0)
        return [title, wrapParagraph(`In every accepted number, ${formatEquation(constraints[0])}.`)];
      if (values[mostConstrainedDigit].length === 9)
        return [title, wrapParagraph('No digit is ruled out alone: they count only together.')];
      return [
        title,
        wrapParagraph(
          `${formatDigitName(mostConstrainedDigit)} can only be ${formatValueRanges(values[mostConstrainedDigit])}.`,
        ),
      ];
    }
    const equations = constraints.map((constraint) =>
      createLine(createSpan('strong', formatEquation(constraint))),
    );
    const introduction =
      'This holds of every accepted number, though the digits may be connected in other ways too.';
    return [
      title,
      [...wrapParagraph(introduction), ...equations, ...renderDigitDomains([...values.keys()], solution)],
    ];
  }
}

function renderPairDerivation(constraint: DigitConstraint, { blockParameters }: StackMachine): Line[] {
  const { earlierDigit, laterDigit } = constraint;
  const pushedExpression = `${formatDigitName(earlierDigit)}${formatAddend(blockParameters[earlierDigit].offset)}`;
  return [
    ...wrapParagraph(
      `Block ${earlierDigit + 1} pushes ${pushedExpression}, and block ${laterDigit + 1} pops it. To match,`,
    ),
    createLine(
      `  ${formatDigitName(laterDigit)} = (${pushedExpression})${formatAddend(blockParameters[laterDigit].check)}, so `,
      createSpan('strong', formatEquation(constraint)),
      '.',
    ),
    ...wrapParagraph('Every other pop is paired with the push whose plate it takes, in the same way.'),
  ];
}

function renderAllPairs(pairs: readonly DigitConstraint[]): Line[] {
  const rows = pairs.map((constraint) => [
    `${constraint.earlierDigit + 1}`,
    `${constraint.laterDigit + 1}`,
    createSpan('strong', formatEquation(constraint)),
  ]);
  const conclusionText = pairs.some(({ difference }) => Math.abs(difference) > 8)
    ? 'No two digits are more than 8 apart, so nothing is accepted.'
    : 'Each digit must stay within 1 to 9. For the largest number turn each pair up until one of the two is 9, ' +
      'and for the smallest turn it down until one is 1.';
  return [...formatTableWithHeadings(['push', 'pop', 'equation'], rows), ...wrapParagraph(conclusionText)];
}
