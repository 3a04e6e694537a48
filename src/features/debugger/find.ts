// The `/find` and `/strings` commands, which search the program for text and words.
import { MAX_WORD } from '../../asm/encode.ts';
import { quoteLiteral } from '../../asm/quoting.ts';
import { createLine, createSpan, type Line } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import {
  createSearchPattern,
  findText,
  listProgramTexts,
  type ProgramText,
  type TextMatch,
} from '../../debugger/analysis/texts.ts';
import type { Listing } from '../../debugger/listing/listing.ts';
import { findOpcodeByName } from '../../vm/opcodes.ts';
import { type Command, splitFirstWord } from '../command.ts';
import { parseQuotedText, parseStatements, parseWords } from './arguments.ts';
import { renderAddressLink, renderSourceAt } from './code-lines.ts';
import { formatTruncatedList, MAX_LIST_ROWS, renderCountHeading } from './list-output.ts';
import type { DebugSession } from './session.ts';

/** Number of characters shown from the start of a match. */
const EXCERPT_LENGTH = 36;

export function createSearchCommands(session: DebugSession): Command[] {
  return [
    {
      name: 'find',
      usage: 'VALUE...|TEXT',
      summary: 'Find words or text, and describe each match',
      details: [
        'It takes a word sequence, as in `/find 1 r0 6`, or an instruction, as in `/find set r0 6`.',
        'Text is found in hidden messages and sequences of `out` too, in any letter case. Put it in double quotes if it could parse as a value.',
      ],
      isVerbatim: true,
      run(argument) {
        const listing = session.createListing();
        const words = parseQuotedText(argument) === undefined ? parseSearchWords(session, argument) : [];
        if (words.length > 0)
          return renderMatches(findWords(listing, words), (address) => renderWordMatch(listing, address));
        const text = (parseQuotedText(argument) ?? argument).trim();
        if (text === '') throw new UserError('The search text is empty.');
        return renderMatches(findText(listing.analysis, text), (match) => renderTextMatch(listing, match));
      },
    },
    {
      name: 'strings',
      usage: '[TEXT]',
      summary: "List the program's text, filtered by TEXT",
      details: [
        'It includes messages that stay encrypted until they are printed, and lists their references.',
      ],
      isVerbatim: true,
      run(argument) {
        const listing = session.createListing();
        const pattern = createSearchPattern(parseQuotedText(argument) ?? argument);
        const lines = listProgramTexts(listing.analysis)
          .filter(({ text }) => text.search(pattern) >= 0)
          .map((text) => {
            const usageText = describeReferences(listing, text);
            return createLine(
              renderAddressLink(listing, text.address),
              '  ',
              usageText && `${usageText}  `,
              createSpan('item', quoteLiteral(text.text)),
            );
          });
        return [renderCountHeading(lines.length, 'string', 'found'), ...lines];
      },
    },
  ];
}

/**
 * Parses `argument` as values or instructions. Returns an empty array otherwise, in which case `argument` is search
 * text.
 */
function parseSearchWords(session: DebugSession, argument: string): number[] {
  const [firstWord, rest] = splitFirstWord(argument);
  try {
    const isInstruction = rest !== '' && findOpcodeByName(firstWord.toLowerCase());
    return isInstruction ? parseStatements(session, argument, 0) : parseWords(session, argument, MAX_WORD);
  } catch (error) {
    if (error instanceof UserError && !/^[\d\s]+$/.test(argument)) return [];
    throw error;
  }
}

function findWords({ analysis: { memory } }: Listing, words: readonly number[]): number[] {
  return [...memory.keys()].filter((address) =>
    words.every((word, index) => memory[address + index] === word),
  );
}

function renderMatches<Match>(matches: readonly Match[], renderMatch: (match: Match) => Line): Line[] {
  const lines = matches.slice(0, MAX_LIST_ROWS).map(renderMatch);
  return [renderCountHeading(matches.length, 'occurrence', 'found', lines.length), ...lines];
}

function renderWordMatch(listing: Listing, address: number): Line {
  const source = listing.analysis.isCode(address) ? createLine(renderSourceAt(listing, address), '  ') : [];
  return createLine(
    renderAddressLink(listing, address),
    '  ',
    source,
    listing.describeAddress(address) ?? listing.getName(address) ?? 'data',
  );
}

function renderTextMatch(listing: Listing, match: TextMatch): Line {
  const { kind, address, text, index } = match;
  const { layout } = listing.analysis;
  const [excerpt] = text.slice(index, index + EXCERPT_LENGTH).split('\n');
  const isStored = kind === 'string' && layout.getKind(address) === 'string';
  const usageText = describeReferences(
    listing,
    isStored ? { ...match, address: layout.getBlock(address).address } : match,
  );
  const locationText =
    kind === 'string'
      ? [listing.describeAddress(address) ?? 'data', usageText].filter(Boolean).join(', ')
      : usageText;
  return createLine(
    renderAddressLink(listing, address),
    '  ',
    createSpan('item', excerpt),
    '  ',
    locationText,
  );
}

/** Describes the instructions that print a text, or the references to it. */
function describeReferences(listing: Listing, { kind, address }: ProgramText): string {
  const { analysis } = listing;
  const formatCodeLocation = (codeAddress: number): string =>
    `at ${listing.radix.format(codeAddress)} ${listing.describeAddress(codeAddress)}`;
  if (kind === 'output') return `printed ${formatCodeLocation(address)}`;
  if (kind === 'hidden') {
    const calls = analysis.hiddenTexts
      .filter((hiddenText) => hiddenText.address === address)
      .map(({ callAddress }) => formatCodeLocation(callAddress));
    return `hidden, printed ${formatTruncatedList(calls, 2)}`;
  }
  const references = analysis
    .getReferencesTo(address)
    .filter(({ isAddress }) => isAddress)
    .map(({ kind, from }) =>
      kind === 'pointer' ? `${listing.describeAddress(from)}` : `used ${formatCodeLocation(from)}`,
    );
  return formatTruncatedList(references, 2);
}
