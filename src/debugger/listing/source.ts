// Renders a listing row as syntax-highlighted assembly source, with an optional note.
import { formatOperand } from '../../asm/format.ts';
import { quoteLiteral } from '../../asm/quoting.ts';
import { createSpan, type Line, type Span, type Style } from '../../common/text.ts';
import { decodeInstruction, type Instruction } from '../../vm/instruction.ts';
import { isRegister } from '../../vm/words.ts';
import { canBeAddress, MIN_LIKELY_ADDRESS } from '../analysis/references.ts';
import { decodeOutInstructions, decodeText, readString } from '../analysis/strings.ts';
import type { Listing } from './listing.ts';
import type { ListingRow } from './rows.ts';

export interface RowSource {
  readonly source: Line;
  /** Explanatory comment derived from the analysis. */
  readonly note?: string;
}

const NAME_STYLE: Style = 'exit';
const TEXT_STYLE: Style = 'item';

export function renderRowSource(listing: Listing, row: ListingRow): RowSource {
  const { memory } = listing;
  const { address, endAddress, block } = row;
  const getRowWords = (): Uint16Array => memory.subarray(address, endAddress);
  const renderTextStatement = (keyword: string, characters: string): RowSource => ({
    source: renderStatement({ text: keyword }, [createSpan(TEXT_STYLE, quoteLiteral(characters))]),
  });
  const renderDataStatement = (
    keyword: string,
    start: number,
    isPointer: (wordAddress: number) => boolean,
  ): Line =>
    renderStatement(
      { text: keyword },
      Array.from(memory.subarray(start, endAddress), (word, index) => {
        const name = findValueName(listing, start + index, isPointer(start + index));
        return name ? createSpan(NAME_STYLE, name) : { text: listing.radix.format(word) };
      }),
    );

  switch (row.kind) {
    case 'instruction':
      return renderInstructionSource(listing, decodeInstruction(memory, address) as Instruction);
    case 'output':
      return renderTextStatement('out', decodeOutInstructions(getRowWords()));
    case 'string':
      return renderTextStatement('.string', readString(memory, address));
    case 'text':
      return renderTextStatement('.word', decodeText(getRowWords()));
    case 'zeros':
      return { source: [{ text: `.zero ${endAddress - address}` }] };
    case 'list':
      return {
        source: renderDataStatement('.list', address + 1, () => true),
        note: listing.describePointer(address),
      };
    case 'field': {
      const note = listing.describeField(
        block.kind === 'room' ? 'room' : 'item',
        address - block.address,
        memory[address],
      );
      return { source: renderDataStatement('.word', address, () => true), note };
    }
    case 'words': {
      if (block.kind === 'hidden') {
        const source = [{ text: `.word ${Array.from(getRowWords(), listing.radix.format).join(' ')}` }];
        return { source, note: address === block.address ? listing.describePointer(address) : undefined };
      }
      // Unclassified words often equal an address by chance, so only a variable is treated as a pointer.
      const isVariable = (wordAddress: number): boolean =>
        listing.analysis.names.getPrefix(wordAddress) === 'var';
      const note = isVariable(address) ? listing.describePointer(memory[address]) : undefined;
      return { source: renderDataStatement('.word', address, isVariable), note };
    }
  }
}

export function renderInstructionSource(listing: Listing, instruction: Instruction): RowSource {
  const { address, opcode, operands } = instruction;
  const hiddenText = opcode.flow === 'call' && listing.analysis.getHiddenText(address);
  let note = hiddenText ? `prints ${quoteLiteral(hiddenText.text)}` : undefined;

  const spans = operands.map((word, index): Span => {
    const text = formatOperand(instruction, index, listing.radix.format);
    if (isRegister(word)) return { text };
    if (opcode.name === 'out') return createSpan(TEXT_STYLE, text);
    const role = opcode.roles[index];
    const isAddress = canBeAddress(instruction, index);
    const name =
      role === 'value'
        ? findValueName(listing, address + 1 + index, isAddress, isAddress)
        : listing.getName(word);
    if (name && role === 'value') note = listing.describePointer(word) ?? note;
    else if (role === 'source' || role === 'sink')
      note = listing.analysis.isCode(word) ? undefined : listing.describeAddress(word);
    return name ? createSpan(NAME_STYLE, name) : { text };
  });
  const mnemonic = opcode.flow === 'next' ? { text: opcode.name } : createSpan('title', opcode.name);
  return { source: renderStatement(mnemonic, spans), note };
}

/**
 * Returns a symbolic name for the value stored at `address`. A generated name requires `isPointer`. A label requires
 * only `isLikelyLabel`, since an explicitly labelled address is more likely to be referenced.
 */
function findValueName(
  listing: Listing,
  address: number,
  isPointer: boolean,
  isLikelyLabel: boolean = listing.memory[address] >= (isPointer ? 2 : MIN_LIKELY_ADDRESS),
): string | undefined {
  const value = listing.memory[address];
  const { labels } = listing.annotations;
  const label = labels?.getLabel(value);
  if (label !== undefined) return labels?.isLabelReference(address, value, isLikelyLabel) ? label : undefined;
  const isLikelyAddress = value >= MIN_LIKELY_ADDRESS || listing.analysis.names.getPrefix(value) === 'str';
  return isPointer && isLikelyAddress ? listing.getName(value) : undefined;
}

function renderStatement(keyword: Span, operands: readonly Span[]): Line {
  const spans = [keyword];
  for (const operand of operands) spans.push({ text: ' ' }, operand);
  return spans;
}
