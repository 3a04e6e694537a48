import { takeWhile } from 'es-toolkit';
import { createLine, createSpan, formatInteger, type Line, type Span } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import type { Extremes, Solution, SolvedResult } from '../core/solver/solve.ts';
import { formatArcRows } from './arcs.ts';

const ROW_LABELS = ['Largest', 'Smallest', 'Count'];
const ROW_LABEL_WIDTH = 10;

/** Maximum number of digits that fit in 80 columns. */
const DIGITS_PER_ROW = 16;
const DIGIT_WIDTH = 4;
const LABEL_WIDTH = 8;

export function formatUnknownAnswer(reason: string): string {
  return `The answer is unknown: ${reason}.`;
}

/** Throws a `UserError` if a limit kept the solver from finding either extreme. */
export function assertExtremesKnown(solution: Solution): void {
  if (solution.kind === 'unknown') throw new UserError(formatUnknownAnswer(solution.reason));
  if (solution.kind !== 'partial') return;
  const missingName = (['largest', 'smallest'] as const).find((name) => solution[name] === undefined);
  if (missingName) throw new UserError(`The ${missingName} number is unknown: ${solution.reason}.`);
}

export function renderAnswer(solution: Solution): Line[] {
  return new IncrementalAnswer().renderRemainder(solution);
}

/** Renders an answer as it becomes known. No row is rendered twice, and the rows keep their order. */
export class IncrementalAnswer {
  private renderedRowCount = 0;

  constructor(private readonly includesCount = true) {}

  get hasRenderedRows(): boolean {
    return this.renderedRowCount > 0;
  }

  /** Renders the rows of `extremes` that no unknown row precedes. */
  renderExtremes({ largest, smallest }: Extremes): Line[] {
    const knownExtremes = takeWhile([largest, smallest], (extreme) => extreme !== undefined);
    return this.renderNewRows(knownExtremes.map((extreme = '') => createSpan('good', extreme)));
  }

  renderRemainder(solution: Solution): Line[] {
    if (solution.kind === 'unknown')
      return [createLine(createSpan('bad', formatUnknownAnswer(solution.reason)))];
    if (solution.kind === 'none') return [createLine('No model number is accepted.')];
    if (solution.largest === '') return [createLine('The program reads no digits, and leaves z at 0.')];
    const unknownSpan = createSpan('bad', solution.kind === 'partial' ? `unknown: ${solution.reason}` : '');
    const extremes = [solution.largest, solution.smallest].map((extreme) =>
      extreme === undefined ? unknownSpan : createSpan('good', extreme),
    );
    const count =
      solution.kind === 'solved' ? createSpan('strong', formatInteger(solution.count)) : unknownSpan;
    return this.renderNewRows(this.includesCount ? [...extremes, count] : extremes);
  }

  private renderNewRows(values: readonly Span[]): Line[] {
    const rows = values.map((value, row) => createLine(ROW_LABELS[row].padEnd(ROW_LABEL_WIDTH), value));
    const newRows = rows.slice(this.renderedRowCount);
    this.renderedRowCount += newRows.length;
    return newRows;
  }
}

/** Renders the digits of `largest` and `smallest` under arcs that connect each constrained pair. */
export function renderPairingDiagram({ constraints, largest, smallest }: SolvedResult): Line[] {
  const lines: Line[] = [];
  for (
    let firstDigit = 0;
    firstDigit < largest.length && constraints.length > 0;
    firstDigit += DIGITS_PER_ROW
  ) {
    const end = Math.min(largest.length, firstDigit + DIGITS_PER_ROW);
    const formatRow = (label: string, formatCell: (digit: number) => string): string =>
      label.padEnd(LABEL_WIDTH) +
      Array.from({ length: end - firstDigit }, (_, offset) =>
        formatCell(firstDigit + offset).padStart(DIGIT_WIDTH),
      ).join('');
    const arcs = formatArcRows(constraints, firstDigit, end, DIGIT_WIDTH, DIGIT_WIDTH - 1);
    lines.push(
      ...arcs.map((text) => createLine(' '.repeat(LABEL_WIDTH), createSpan('exit', text))),
      createLine(formatRow('largest', (digit) => largest[digit])),
      createLine(formatRow('smallest', (digit) => smallest[digit])),
      createLine(
        createSpan(
          'dim',
          formatRow('digit', (digit) => String(digit + 1)),
        ),
      ),
      [],
    );
  }
  return lines;
}
