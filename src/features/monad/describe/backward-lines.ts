import type { Task } from '../../../common/task.ts';
import { formatCount, formatInteger, type Line } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import { analyzeBackward, type BackwardStopReason } from '../core/explain/backward.ts';
import { MAX_BACKWARD_SECONDS } from '../core/limits.ts';
import { type Program, splitBlocks } from '../core/program.ts';
import { formatTableWithHeadings, wrapParagraph } from './notation.ts';

const LIMIT_DESCRIPTIONS: Record<BackwardStopReason, string> = {
  'count limit': 'there are too many to try',
  'value limit': 'they are too large to try',
  'time limit': `it would take longer than the limit of ${MAX_BACKWARD_SECONDS} seconds`,
  'other registers': 'other registers carry values in as well',
};

const SCOPE_DESCRIPTIONS = { 'every z': 'values of z', 'in range': 'values in the range of z' };

const EXTRA_VALUES_NOTE =
  'From the end you might expect 9, 81, 729: nine times as many for each pop, one for each digit. ' +
  '"No miss" counts those, where every later pop matches. The rest are stacks shorter than any real run has ' +
  'there, which leaves room for a pop to miss and for a later one to clear up. No digits lead to them.';

/** Renders, for each block, the number of entry values of z from which z can end at 0. */
export function* renderBackwardAnalysis(program: Program): Task<Line[]> {
  const { scope, viableSets: blockSummaries, stopReason } = yield* analyzeBackward(program);
  const skippedBlockCount = splitBlocks(program).length - blockSummaries.length;
  const hasMismatches = blockSummaries.some(({ count, allMatchCount = count }) => allMatchCount < count);
  const rows = blockSummaries.map(({ count: valueCount, min, max, allMatchCount = 0 }, index) => [
    String(skippedBlockCount + index + 1),
    formatInteger(valueCount),
    ...(hasMismatches ? [formatInteger(allMatchCount)] : []),
    valueCount === 0 ? '' : valueCount === 1 ? `${min}` : `${min}..${max}`,
  ]);
  const headings = ['block', 'values', ...(hasMismatches ? ['no miss'] : []), 'within'];
  const skippedBlocksText = skippedBlockCount === 1 ? 'block 1' : `blocks 1 to ${skippedBlockCount}`;
  return [
    ...wrapParagraph(`On entry to each block, how many ${SCOPE_DESCRIPTIONS[scope]} can end at 0.`),
    ...(stopReason
      ? wrapParagraph(`Not counted for ${skippedBlocksText}: ${LIMIT_DESCRIPTIONS[stopReason]}.`)
      : []),
    ...(rows.length > 0 ? [[], ...formatTableWithHeadings(headings, rows)] : []),
    ...(hasMismatches ? [[], ...wrapParagraph(EXTRA_VALUES_NOTE)] : []),
  ];
}

/** Renders the entry values of z for `block` that can end at 0, as at most `maxRanges` ranges such as "6..14, 32". */
export function* renderViableValues(program: Program, block: number, maxRanges = Infinity): Task<Line[]> {
  const { scope, values, stopReason = 'count limit' } = yield* analyzeBackward(program, block);
  if (!values)
    throw new UserError(`The values for block ${block + 1} are unknown: ${LIMIT_DESCRIPTIONS[stopReason]}.`);
  const ranges: string[] = [];
  let firstIndex = 0;
  for (let lastIndex = 0; lastIndex < values.length && ranges.length < maxRanges; lastIndex++) {
    if (values[lastIndex + 1] === values[lastIndex] + 1) continue;
    ranges.push(
      firstIndex === lastIndex ? `${values[firstIndex]}` : `${values[firstIndex]}..${values[lastIndex]}`,
    );
    firstIndex = lastIndex + 1;
  }
  const overflowText =
    firstIndex < values.length ? `, and ${formatCount(values.length - firstIndex, 'larger value')}` : '';
  const countText = `${formatInteger(values.length)} of the ${SCOPE_DESCRIPTIONS[scope]}`;
  return [
    ...wrapParagraph(`On entry to block ${block + 1}, ${countText} can end at 0.`),
    ...wrapParagraph(ranges.join(', ') + overflowText),
  ];
}
