import { compact } from 'es-toolkit';
import { UserError } from '../../../common/user-error.ts';
import { readText, STANDARD_INPUT } from '../../../storage/files.ts';
import { startsWithOpcode } from '../../../storage/image.ts';
import { type LineRange, parseProgram } from '../core/parse.ts';
import type { Program } from '../core/program.ts';
import { getTemplateWarning } from './template-warning.ts';

/** A program, with the reasons why it may not be the one that the user intended. */
export interface LoadedProgram {
  readonly program: Program;
  readonly warnings: readonly string[];
}

const MAX_LISTED_RANGES = 5;

export function readProgram(source: string | typeof STANDARD_INPUT): LoadedProgram {
  return parseProgramText(source === STANDARD_INPUT ? 'standard input' : source, readText(source));
}

export function parseProgramText(name: string, text: string): LoadedProgram {
  if (text.includes('\0')) throw new UserError(`${name} ${diagnoseBinary(text)}`);
  if (/^\s*<(!doctype|html)/i.test(text)) {
    throw new UserError(`${name} is a web page, not an ALU program. Download the raw file.`);
  }
  const parseResult = parseProgram(text);
  switch (parseResult.kind) {
    case 'program': {
      const { program, selection } = parseResult;
      const selectionWarning =
        selection &&
        `Using the program at ${formatLineRanges([selection.used])}, and ignoring the instructions at ${formatLineRanges(selection.ignored)}.`;
      return { program, warnings: compact([selectionWarning, getTemplateWarning(program)]) };
    }
    case 'ambiguous':
      throw new UserError(
        `${name} contains ${parseResult.ranges.length} programs, at ${formatLineRanges(parseResult.ranges)}. Keep only one.`,
      );
    case 'error':
      throw new UserError(`${name}, line ${parseResult.line}: ${parseResult.cause}.`);
    case 'no instructions':
      throw new UserError(`${name} ${diagnoseText(text)}`);
  }
}

function formatLineRanges(ranges: readonly LineRange[]): string {
  const labels = ranges
    .slice(0, MAX_LISTED_RANGES)
    .map(({ first, last }) => (first === last ? `line ${first}` : `lines ${first}-${last}`));
  if (ranges.length > labels.length) labels.push(`${ranges.length - labels.length} more`);
  return new Intl.ListFormat('en-GB').format(labels);
}

function diagnoseBinary(text: string): string {
  if (startsWithOpcode(Buffer.from(text.slice(0, 2)))) {
    return 'is a Synacor game, not an ALU program. Play it with `synacor FILE`, or `/open FILE`.';
  }
  return 'is not UTF-8 text, so it is not an ALU program. If it is one, unpack it or save it as UTF-8.';
}

function diagnoseText(text: string): string {
  if (text.trim() === '') return 'is empty. An ALU program has one instruction per line, such as `inp w`.';
  return 'contains no ALU instructions. A program has one per line, such as `inp w` or `add x 12`.';
}
