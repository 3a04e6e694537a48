import { compact } from 'es-toolkit';
import { formatInteger, truncateText } from '../../common/text.ts';
import { ADDRESS_NOTATIONS, type AddressField, type TraceFormat } from './format.ts';

export const CONTEXT_LINES_BEFORE = 4;
const CONTEXT_LINES_AFTER = 2;
const MAX_ROW_LENGTH = 160;

export type NumberedLine = readonly [lineNumber: number, text: string];

/** Describes the inferred format. Returns no lines for the format of `--trace`. */
export function describeFormat({ address, registers, hasOperands }: TraceFormat): string[] {
  if (hasOperands && registers?.timing === 'before') return [];
  const registerClause = registers
    ? `${registers.layout.kind === 'named' ? 'named' : 'all eight'} registers ${registers.timing} each instruction`
    : 'no registers, so only control flow is compared';
  return [`Format: the address is ${describeAddressField(address)}; ${registerClause}.`];
}

/** Formats `matchedLines`, then `expectedLine`, then `actualLines`, which start at `lineNumber`. */
export function formatContextRows(
  matchedLines: readonly NumberedLine[],
  [lineNumber, expectedLine]: NumberedLine,
  actualLines: readonly string[],
): string[] {
  const width = formatInteger(lineNumber + CONTEXT_LINES_AFTER).length;
  const formatRow = (rowNumber: number, sourceLabel: string, line: string): string =>
    `  ${formatInteger(rowNumber).padStart(width)}  ${sourceLabel.padEnd(5)}  ${truncateText(line, MAX_ROW_LENGTH)}`;
  return [
    ...matchedLines.map(([rowNumber, line]) => formatRow(rowNumber, 'both', line)),
    formatRow(lineNumber, 'ours', expectedLine),
    ...actualLines
      .slice(0, 1 + CONTEXT_LINES_AFTER)
      .map((line, offset) => formatRow(lineNumber + offset, 'yours', line)),
  ];
}

function describeAddressField({ label, offset, radix, notation }: AddressField): string {
  const position = offset < 0 ? `token ${-offset} from the end` : `token ${offset + 1}`;
  const location = label ? `after "${label}"` : offset === 0 ? 'first' : position;
  const { scale, bias } = ADDRESS_NOTATIONS[notation];
  return compact([
    location,
    radix === 16 ? 'in hexadecimal' : 'in decimal',
    scale > 1 && 'as a byte offset',
    bias > 0 && 'logged after the opcode is fetched',
  ]).join(', ');
}
