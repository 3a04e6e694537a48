import { createLine, createSpan, formatCount, type Line } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import { Alu } from '../core/alu.ts';
import { MAX_NUMBER_LENGTH } from '../core/limits.ts';
import { countDigits, formatInstruction, type Program, REGISTERS, splitBlocks, Z } from '../core/program.ts';
import { abbreviateNumber, formatTableWithHeadings, formatZeroDigitError } from './notation.ts';

/** Result of running the whole program on user-supplied inputs. */
export interface ProgramRunResult {
  readonly alu: Alu;
  readonly inputs: readonly bigint[];
  /** Value of z after each completed block. */
  readonly zAfterBlocks: readonly bigint[];
  /** `inputs` as numbers, if all are in the range 1 to 9. Other inputs are never accepted. */
  readonly digits?: readonly number[];
}

/** Values wider than this are abbreviated in tables. */
export const MAX_VALUE_WIDTH = 40;

/** Runs `program` on `text`, which is a model number or a comma-separated list of integers. */
export function runWithInputText(program: Program, text: string): ProgramRunResult {
  const inputs = parseInputs(text.trim(), countDigits(program));
  const alu = new Alu(program, inputs);
  const zAfterBlocks = splitBlocks(program).flatMap(({ end }) =>
    alu.run(end).halt ? [] : [alu.registers[Z]],
  );
  if (alu.run().halt?.kind === 'limit') throw new UserError(formatHaltMessage(program, alu));
  const isModelNumber = inputs.every((input) => input >= 1n && input <= 9n);
  return { alu, inputs, zAfterBlocks, digits: isModelNumber ? inputs.map(Number) : undefined };
}

export function renderRunResult(
  program: Program,
  { alu, inputs, zAfterBlocks, digits }: ProgramRunResult,
): Line[] {
  const isZero = alu.registers[Z] === 0n;
  let verdict = isZero ? createSpan('good', 'Accepted: z is 0.') : createSpan('bad', 'Rejected: z is not 0.');
  if (!digits) verdict = createSpan('dim', 'Not a model number, so neither accepted nor rejected.');
  if (alu.halt) verdict = createSpan('bad', `Rejected. ${formatHaltMessage(program, alu)}`);
  const rows = zAfterBlocks.map((z, block) =>
    [block + 1, inputs[block], z].map((value) => abbreviateNumber(value, MAX_VALUE_WIDTH)),
  );
  const blocks =
    rows.length > 0
      ? [...formatTableWithHeadings(['block', digits ? 'digit' : 'input', 'z after'], rows), []]
      : [];
  return [...blocks, renderRegisterLine(alu), [verdict]];
}

export function renderRegisterLine({ registers }: Alu): Line {
  return createLine(REGISTERS.map((name, register) => `${name} = ${registers[register]}`).join('   '));
}

export function formatHaltMessage(program: Program, { instructionIndex, halt }: Alu): string {
  const verb = halt?.kind === 'crash' ? 'crashed' : 'stopped';
  return `It ${verb} at instruction ${instructionIndex + 1}, ${formatInstruction(program[instructionIndex])}: ${halt?.cause}.`;
}

export function parseInteger(text: string): bigint {
  if (!/^[-+]?\d+$/.test(text)) throw new UserError(`"${text.slice(0, 40)}" is not an integer.`);
  if (text.length > MAX_NUMBER_LENGTH)
    throw new UserError(`A number may have ${MAX_NUMBER_LENGTH} digits at most.`);
  return BigInt(text);
}

function parseInputs(text: string, expectedCount: number): bigint[] {
  const isList = text.includes(',') || expectedCount === 1;
  if (!isList && !/^[1-9]*$/.test(text)) {
    const cause = /^\d+$/.test(text)
      ? formatZeroDigitError(text.indexOf('0'))
      : 'A model number has only the digits 1 to 9.';
    throw new UserError(`${cause} For other integers, put commas between them.`);
  }
  const tokens = isList ? text.replace(/,$/, '').split(',') : [...text];
  if (tokens.length !== expectedCount) {
    throw new UserError(
      `The program reads ${formatCount(expectedCount, isList ? 'number' : 'digit')}, not ${tokens.length}.`,
    );
  }
  return tokens.map((token) => parseInteger(token.trim()));
}
