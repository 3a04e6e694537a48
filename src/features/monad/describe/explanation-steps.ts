// The steps that lead from a listing to the answer. Hints show them one at a time, and the explanation shows all of
// them. Only the steps that apply to the program are included.

import {
  createLine,
  createSpan,
  formatCount,
  formatInteger,
  formatTable,
  type Line,
  toPlainText,
} from '../../../common/text.ts';
import { type Evaluation, evaluateModelNumber } from '../core/evaluation.ts';
import { type BlockTemplate, listVaryingLines } from '../core/explain/block-template.ts';
import { REGISTERS } from '../core/program.ts';
import { type BlockRole, deriveStackConstraints, getBlockRole, type StackMachine } from '../core/stack.ts';
import type { ProgramStructure, StackRegister } from '../core/structure.ts';
import { renderBlockRow } from '../dials/block-columns.ts';
import { renderStackRows } from '../dials/stack-diagram.ts';
import { renderAnnotatedBlock, renderBlockComparison } from './blocks.ts';
import {
  abbreviateNumber,
  formatDigitName,
  formatInBase,
  formatTableWithHeadings,
  wrapParagraph,
} from './notation.ts';

export type HintTopic =
  'blocks' | 'annotation' | 'kinds' | 'base' | 'stack' | 'matching' | 'one pair' | 'all pairs';

export interface ExplanationStep {
  readonly topic: HintTopic;
  readonly title: string;
  renderLines(): Line[];
}

/** Letter for each block role. The role names would reveal that z is a stack. */
export const KIND_LETTERS: Record<BlockRole, string> = { push: 'A', pop: 'B', peek: 'C' };

/** Maximum number of blocks in an example. It equals the block count of a puzzle input. */
const MAX_EXAMPLE_BLOCKS = 14;
/** Stack cells in the example are two digits wide. */
const MAX_EXAMPLE_BASE = 100;
const EXAMPLE_STACK_HEIGHT = 8;
/** Powers of 9 with a larger exponent are not expanded to decimal. */
const MAX_EXPANDED_EXPONENT = 20;

/** Returns the steps that follow from static analysis of `structure`, without running the solver. */
export function listExplanationSteps(structure: ProgramStructure): ExplanationStep[] {
  const { program, blocks, template, machine, stack } = structure;
  const steps: ExplanationStep[] = [];
  const addStep = (topic: HintTopic, title: string, renderLines: ExplanationStep['renderLines']): number =>
    steps.push({ topic, title, renderLines });
  if (template) addStep('blocks', 'The blocks repeat', () => renderRepetitionStep(template));
  if (blocks.length > 0) {
    // The legend is in the title so that a puzzle input's block fits below it in a 24-row terminal.
    const block = Math.max(0, template?.blockMatches.indexOf(true) ?? 0);
    const title = `Block ${block + 1}, line by line (z0 is z before it, ${formatDigitName(block)} its digit)`;
    addStep('annotation', title, () => renderAnnotatedBlock(program, blocks[block], block));
  }
  if (machine) addStep('kinds', 'Each block is one formula', () => renderBlockKindsStep(machine));
  if (stack) {
    addStep('base', `Read ${REGISTERS[stack.register]} in base ${stack.base}`, () =>
      renderBaseStep(structure, stack),
    );
  }
  if (machine)
    addStep('stack', 'z is a stack', () => [...renderStackStep(machine), ...renderStackExample(structure)]);
  if (machine && deriveStackConstraints(machine))
    addStep('matching', 'Every pop must match', () => renderMatchingStep(machine));
  return steps;
}

function renderRepetitionStep(template: BlockTemplate): Line[] {
  const varyingLineCount = listVaryingLines(template).length;
  const subject = template.blockMatches.includes(false) ? 'Most blocks (not those marked ?) are' : 'All are';
  const exceptionClause =
    varyingLineCount === 0 ? '' : `, but for ${formatCount(varyingLineCount, 'number')} marked ▸`;
  const text = `Each \`inp\` starts a block. ${subject} the same${exceptionClause}.`;
  return [...wrapParagraph(text), ...renderBlockComparison(template)];
}

function renderBlockKindsStep({ base, blockParameters }: StackMachine): Line[] {
  const matchCondition = `if d = z % ${base} + X`;
  const kinds: Record<BlockRole, [condition: string, ...formulas: string[]]> = {
    push: ['`div z 1`, and X is over 9, so the `eql x w` is never true.', `z = z * ${base} + d + Y`],
    pop: [
      `\`div z ${base}\`.`,
      `z = z / ${base}  ${matchCondition}`,
      `z = z / ${base} * ${base} + d + Y  otherwise`,
    ],
    peek: [
      '`div z 1`, and X is 9 or less.',
      `z stays as it is  ${matchCondition}`,
      `z = z * ${base} + d + Y  otherwise`,
    ],
  };
  const kindDescriptions = (['push', 'pop', 'peek'] as const).flatMap((role) => {
    const blockNumbers = blockParameters.flatMap((blockParams, block) =>
      getBlockRole(blockParams) === role ? block + 1 : [],
    );
    if (blockNumbers.length === 0) return [];
    const [condition, ...formulas] = kinds[role];
    const rows = formulas
      .map((text) => text.split('  '))
      .map(([result, ...conditions]) => ['', createSpan('strong', result), ...conditions]);
    const blockList = `${blockNumbers.length === 1 ? 'block' : 'blocks'} ${blockNumbers.join(', ')}`;
    return [
      [],
      ...wrapParagraph(`Kind ${KIND_LETTERS[role]}, ${blockList}: ${condition}`),
      ...formatTable(rows),
    ];
  });
  const legend =
    'Only z passes from block to block. Below, d is the digit, X and Y are the numbers that vary in `add x` and ' +
    '`add y`, and division rounds down.';
  return [...wrapParagraph(legend), ...kindDescriptions];
}

function renderBaseStep(structure: ProgramStructure, { register, base }: StackRegister): Line[] {
  const name = REGISTERS[register];
  const { valuesAfterBlock: zAfterBlocks } = evaluateExample(structure);
  const rows = zAfterBlocks
    .slice(0, MAX_EXAMPLE_BLOCKS)
    .flatMap((value, block) =>
      value >= 0n && value < base ** 15n
        ? [[`${block + 1}`, abbreviateNumber(value, 20), createSpan('exit', formatInBase(value, base))]]
        : [],
    );
  const text =
    'In decimal, multiplying by 10 makes room for a last place, mod 10 reads it and dividing by 10 drops it. ' +
    `${base} does the same in base ${base}. With every digit at 5:`;
  return [
    ...wrapParagraph(text),
    ...formatTableWithHeadings(['block', `${name} after`, `in base ${base}`], rows),
  ];
}

function renderStackStep({ base, blockParameters }: StackMachine): Line[] {
  const roles = new Set(blockParameters.map(getBlockRole));
  const sentences = [
    `The places of z in base ${base} are a stack of plates, with the last on top.`,
    roles.has('push') && 'Kind A pushes d + Y.',
    roles.has('pop') &&
      'Kind B pops the top plate, and matches if d = plate + X. If it misses, it pushes d + Y.',
    roles.has('peek') && 'Kind C peeks: it is kind B, but leaves the top plate where it is.',
    blockParameters.some(({ offset }) => offset + 9 >= base) &&
      `A plate of ${base} or more carries into the one under it.`,
    'z is 0 when the stack is empty.',
  ];
  return wrapParagraph(sentences.filter(Boolean).join(' '));
}

function renderStackExample(structure: ProgramStructure): Line[] {
  const { blocks, machine } = structure;
  if (!machine || machine.base > MAX_EXAMPLE_BASE) return [];
  const viewModel = { ...structure, ...evaluateExample(structure), cursor: 0 };
  const columns = { first: 0, end: Math.min(blocks.length, MAX_EXAMPLE_BLOCKS), columnWidth: 5, gap: 1 };
  const rows = renderStackRows(viewModel, columns, EXAMPLE_STACK_HEIGHT).filter(
    (row) => toPlainText(row).trim() !== '',
  );
  return [
    [],
    createLine('With every digit at 5, this is the stack after each block. { } is a miss.'),
    ...rows,
    renderBlockRow(columns, (block) => getBlockRole(machine.blockParameters[block])),
    renderBlockRow(columns, (block) => createSpan('dim', `${block + 1}`)),
  ];
}

function evaluateExample(structure: ProgramStructure): Evaluation {
  return evaluateModelNumber(structure, Array(structure.blocks.length).fill(5));
}

function renderMatchingStep({ blockParameters }: StackMachine): Line[] {
  const pairCount = blockParameters.length / 2;
  const formatPowerOfNine = (exponent: number): string =>
    exponent > MAX_EXPANDED_EXPONENT
      ? `9^${exponent}`
      : `9^${exponent} = ${formatInteger(9n ** BigInt(exponent))}`;
  return [
    ...wrapParagraph(
      `The pushes add ${formatCount(pairCount, 'plate')}, and there ${pairCount === 1 ? 'is' : 'are'} only ${formatCount(pairCount, 'pop')}. ` +
        'A pop that misses puts a plate back, and then the stack can never end empty. So every pop must match, ' +
        'which leaves its digit no choice. Only the digits of the pushes are free.',
    ),
    createLine(
      createSpan(
        'strong',
        `${formatPowerOfNine(blockParameters.length)} numbers become ${formatPowerOfNine(pairCount)}.`,
      ),
    ),
  ];
}
