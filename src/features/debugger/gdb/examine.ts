// gdb's `x/NF ADDRESS`. The unit is always one 16-bit word.
import { chunk, range } from 'es-toolkit';
import { quoteLiteral } from '../../../asm/quoting.ts';
import { createLine, createSpan, formatTable, type Line } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import { decodeText, readString } from '../../../debugger/analysis/strings.ts';
import type { Listing } from '../../../debugger/listing/listing.ts';
import { HEXADECIMAL } from '../../../debugger/radix.ts';
import { decodeInstruction } from '../../../vm/instruction.ts';
import { MEMORY_SIZE } from '../../../vm/words.ts';
import { parseCount } from '../../command.ts';
import { evaluateAddress, parseExpressionArgument } from '../arguments.ts';
import { renderAddressLink, renderRow } from '../code-lines.ts';
import type { DebugSession } from '../session.ts';
import { type FormatLetter, isFormatLetter, VALUE_FORMATS } from '../value-formats.ts';
import { UnsupportedError } from './unsupported-error.ts';

const WORDS_PER_ROW = 8;
/** gdb's default `print elements`. */
const MAX_STRING_LENGTH = 200;

type ExaminedRow = [line: Line, nextAddress: number];

/** Runs gdb's `x`. As in gdb, the format and the address default to the values in `session.lastExamination`. */
export function examineMemory(session: DebugSession, argument: string): Line[] {
  const [, specification, addressText] = /^(?:\/(\S*))?\s*(.*)$/s.exec(argument) ?? [];
  const previousExamination = session.lastExamination;
  const [, countText, letter] = /^(\d*)([duxotcsi]?)$/.exec(specification?.replace(/[hw]/, '') ?? '') ?? [];
  if (countText === undefined)
    throw new UnsupportedError(
      `"x/${specification}"`,
      'The formats are d, u, x, o, t, c, s and i, and the unit is always a 16-bit word.',
    );
  const format = letter || previousExamination?.format || (specification === undefined ? 'x' : 'd');
  const count =
    specification === undefined && !addressText ? (previousExamination?.count ?? 1) : parseCount(countText);
  let address = addressText
    ? evaluateAddress(session, parseExpressionArgument(session, addressText))
    : previousExamination?.nextAddress;
  if (address === undefined) throw new UserError('"x" requires an address, as in `x/4x 100`.');
  if (address >= MEMORY_SIZE) throw new UserError('The previous "x" reached the end of memory.');

  session.memoryFocus = address;
  const listing = session.createListing();
  let lines: Line[] = [];
  if (isFormatLetter(format)) {
    const start = address;
    address = Math.min(start + count, MEMORY_SIZE);
    lines = renderWords(listing, range(start, address), format);
  } else {
    while (lines.length < count && address < MEMORY_SIZE) {
      const [line, nextAddress]: ExaminedRow =
        format === 's' ? renderString(listing, address) : renderInstruction(session, listing, address);
      lines.push(line);
      address = nextAddress;
    }
  }
  session.lastExamination = { format, count, nextAddress: address };
  return lines;
}

function renderWords(listing: Listing, addresses: number[], format: FormatLetter): Line[] {
  const formatWord = (word: number): string =>
    format === 'x'
      ? HEXADECIMAL.pad(word)
      : VALUE_FORMATS[format](word).padStart(format === 't' ? 16 : 0, '0');
  return formatTable(
    chunk(addresses, format === 't' ? WORDS_PER_ROW / 2 : WORDS_PER_ROW).map((row) => [
      createLine(renderAddressLink(listing, row[0]), ':'),
      ...row.map((address) => formatWord(listing.memory[address])),
    ]),
  );
}

/** Reads a length-prefixed string if the analysis found one at `address`, and otherwise a zero-terminated one. */
function renderString(listing: Listing, address: number): ExaminedRow {
  const { memory, analysis } = listing;
  const renderText = (text: string, suffix = ''): Line =>
    createLine(renderAddressLink(listing, address), ':  ', createSpan('item', quoteLiteral(text)), suffix);
  if (analysis.layout.getKind(address) === 'string') {
    const block = analysis.layout.getBlock(address);
    const text = readString(memory, block.address).slice(Math.max(0, address - block.address - 1));
    return [renderText(text), block.endAddress];
  }
  const words = memory.subarray(address, Math.min(address + MAX_STRING_LENGTH, MEMORY_SIZE));
  const length = words.indexOf(0);
  const text = decodeText(words.slice(0, length < 0 ? undefined : length).map((word) => word & 0xff));
  return [renderText(text, length < 0 ? '...' : ''), address + text.length + Number(length >= 0)];
}

function renderInstruction(session: DebugSession, listing: Listing, address: number): ExaminedRow {
  const instruction = decodeInstruction(listing.memory, address);
  const endAddress = instruction?.next ?? address + 1;
  const block = { kind: 'data', address, endAddress } as const;
  return [
    renderRow(session, listing, { ...block, block, kind: instruction ? 'instruction' : 'words' }),
    endAddress,
  ];
}
