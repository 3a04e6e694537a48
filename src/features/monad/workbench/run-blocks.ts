// Runs a range of blocks in isolation, from given values of z and with the other registers at 0.

import type { Task } from '../../../common/task.ts';
import {
  createLine,
  createSpan,
  formatInteger,
  formatTable,
  type Line,
  type Span,
  toPlainText,
} from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import { Alu } from '../core/alu.ts';
import { DIGITS, Z } from '../core/program.ts';
import { abbreviateNumber, formatDigitName, formatTableWithHeadings } from '../describe/notation.ts';
import { formatHaltMessage, MAX_VALUE_WIDTH, parseInteger } from '../describe/run.ts';
import type { Workbench } from './workbench.ts';

const MAX_RANGE_VALUES = 1000;
const MAX_GRID_WIDTH = 76;

/** `zText` is one integer, or a range such as "6..14". */
export function* runBlocks(workbench: Workbench, first: number, last: number, zText: string): Task<Line[]> {
  const range = /^([-+]?\d+) ?(?:\.\.|-) ?([-+]?\d+)$/.exec(zText);
  if (!range) return renderBlockResults(workbench, first, last, parseInteger(zText || '0'));
  const [low, high] = [parseInteger(range[1]), parseInteger(range[2])];
  if (high < low || high - low >= MAX_RANGE_VALUES) {
    throw new UserError(
      `A range goes from low to high, and may contain ${formatInteger(MAX_RANGE_VALUES)} values at most.`,
    );
  }
  // A single block runs with each digit from 1 to 9. Multiple blocks have too many combinations, so they use the dial
  // values.
  const digitSequences =
    first === last ? DIGITS.map((digit) => [digit]) : [workbench.dials.values.slice(first, last + 1)];
  const results: [z: string, ...outputs: (string | Span)[]][] = [];
  for (let z = low; z <= high; z++) {
    const outputs = digitSequences.map((digits) =>
      renderOutputCell(
        createAluAtBlock(workbench, first, z, digits).run(workbench.structure.blocks[last].end),
      ),
    );
    results.push([abbreviateNumber(z, MAX_VALUE_WIDTH), ...outputs]);
    yield { label: 'Running blocks', fraction: Number(z - low) / Number(high - low + 1n) };
  }

  const grid = formatTableWithHeadings(['z in', ...DIGITS.map((digit) => `d=${digit}`)], results);
  if (first === last && grid.every((row) => toPlainText(row).length <= MAX_GRID_WIDTH)) {
    return [createLine(`z out of block ${first + 1}, for each z in and each digit d:`), ...grid];
  }
  const rows = results.flatMap(([z, ...outputs]) =>
    outputs.map((outputCell, sequenceIndex) => [z, digitSequences[sequenceIndex].join(''), outputCell]),
  );
  return formatTableWithHeadings(['z in', first === last ? 'digit' : 'digits', 'z out'], rows);
}

function renderBlockResults(workbench: Workbench, first: number, last: number, z: bigint): Line[] {
  const { program, structure, dials } = workbench;
  const alu = createAluAtBlock(workbench, first, z, dials.values.slice(first));
  const rows = [];
  for (let block = first; block <= last && !alu.run(structure.blocks[block].end).halt; block++) {
    const digit = `${formatDigitName(block)} = ${dials.values[block]}`;
    rows.push([`After block ${block + 1}`, digit, `z = ${alu.registers[Z]}`]);
  }
  return [
    ...formatTable(rows),
    ...(alu.halt ? [createLine(createSpan('bad', formatHaltMessage(program, alu)))] : []),
  ];
}

function createAluAtBlock(
  { program, structure }: Workbench,
  block: number,
  z: bigint,
  digits: readonly number[],
): Alu {
  const alu = new Alu(program, digits);
  alu.instructionIndex = structure.blocks[block].start;
  alu.registers[Z] = z;
  return alu;
}

function renderOutputCell({ halt, registers }: Alu): string | Span {
  if (halt) return createSpan('bad', halt.kind);
  return registers[Z] === 0n ? createSpan('good', '0') : abbreviateNumber(registers[Z], MAX_VALUE_WIDTH);
}
