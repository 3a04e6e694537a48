import { formatCount } from '../../../common/text.ts';
import { formatInstruction, type Program } from '../core/program.ts';
import {
  diffAgainstTemplate,
  type MissingBlock,
  TEMPLATE_BASE,
  TEMPLATE_BLOCK_COUNT,
  type TemplateDifference,
} from '../core/template-diff.ts';
import { formatValueRanges } from '../describe/notation.ts';

/** Maximum number of candidate indices of a missing block that the warning lists. */
const MAX_LISTED_POSITIONS = 5;

/** Returns a warning if `program` looks like a corrupted puzzle input. */
export function getTemplateWarning(program: Program): string | undefined {
  const differences = diffAgainstTemplate(program).map((difference) =>
    describeDifference(difference, program),
  );
  if (differences.length === 0) return undefined;
  return `This looks like a MONAD, but it ${differences.join('; and it ')}. Check that it was copied completely.`;
}

function describeDifference(difference: TemplateDifference, program: Program): string {
  if (difference.kind === 'blocks') {
    const { blockCount, duplicateBlock, missingBlock } = difference;
    if (blockCount < TEMPLATE_BLOCK_COUNT)
      return `holds ${blockCount} of a MONAD's ${TEMPLATE_BLOCK_COUNT} blocks${missingBlock ? describeMissingBlock(missingBlock) : ''}`;
    const location =
      duplicateBlock === undefined ? '' : `, and block ${duplicateBlock + 1} repeats block ${duplicateBlock}`;
    return `${describeLengthDifference(blockCount - TEMPLATE_BLOCK_COUNT, 'block')}: it has ${blockCount}, not ${TEMPLATE_BLOCK_COUNT}${location}`;
  }
  const { block, instructionIndex, missingCount, extraCount } = difference;
  const instruction =
    instructionIndex < program.length &&
    `instruction ${instructionIndex + 1}, ${formatInstruction(program[instructionIndex])}`;
  const location = instruction ? `${extraCount === 0 ? 'before' : 'at'} ${instruction}` : 'at the end';
  const summary =
    missingCount === extraCount
      ? 'departs from the usual shape'
      : describeLengthDifference(extraCount - missingCount, 'line');
  return `${summary}, in block ${block + 1} (${location})`;
}

function describeMissingBlock({ pops, indices }: MissingBlock): string {
  const kind = `. The missing one has "div z ${pops ? TEMPLATE_BASE : 1}"`;
  if (indices.length > MAX_LISTED_POSITIONS) return kind;
  const blockNumbers = formatValueRanges(indices.map((index) => index + 1));
  return `${kind}, and was ${indices.length > 1 ? 'one of blocks' : 'block'} ${blockNumbers}`;
}

function describeLengthDifference(excess: number, noun: string): string {
  const amount = Math.abs(excess) === 1 ? `one ${noun}` : formatCount(Math.abs(excess), noun);
  return `is ${amount} ${excess < 0 ? 'short of' : 'longer than'} the usual shape`;
}
