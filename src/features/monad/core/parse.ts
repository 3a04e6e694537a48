// Parses an ALU program from a text that may also contain notes, source code and other programs.

import { uniqBy } from 'es-toolkit';
import { MAX_INSTRUCTIONS } from './limits.ts';
import { formatInstruction, type Program } from './program.ts';
import { CommentStripper } from './source/comments.ts';
import { formatExcerpt, parseLine } from './source/line.ts';
import { LiteralTracker } from './source/literals.ts';
import { getInstructions, isInput, type Section, type Statement, splitSections } from './source/sections.ts';
import { isCompleteMonad, isSimilarToMonad } from './template-diff.ts';

/** One-based and inclusive. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

interface ParseError {
  readonly kind: 'error';
  readonly line: number;
  readonly cause: string;
}

export type ProgramParseResult =
  /** `selection` is set if the text contains other programs too. */
  | {
      readonly kind: 'program';
      readonly program: Program;
      readonly selection?: { readonly used: LineRange; readonly ignored: readonly LineRange[] };
    }
  | ParseError
  /** The text contains several programs, and no single one of them is a MONAD. */
  | { readonly kind: 'ambiguous'; readonly ranges: readonly LineRange[] }
  | { readonly kind: 'no instructions' };

/** Matches a title such as `Example 2:` or `## My input`, which starts another program. */
const PROGRAM_TITLE_PATTERN =
  /^\W*(?:(?:example|sample|program)(?: input)?(?: \w\d?)?|(?:my|real|puzzle) input)\W*$/i;

export function parseProgram(text: string): ProgramParseResult {
  const statements = scanStatements(text);
  if ('kind' in statements) return statements;
  const sections = splitSections(statements).filter((section) => getInstructions(section).length > 0);
  if (sections.length === 0) return findError(statements) ?? { kind: 'no instructions' };
  const joinedSection = sections.flat();
  const joinedProgram = getInstructions(joinedSection);
  // Text outside the literal that encloses a program cannot be part of it.
  const error = findError(joinedSection[0].isInLiteral ? joinedSection : statements);
  if (sections.length === 1) return error ?? { kind: 'program', program: joinedProgram };

  // A MONAD may be written as several literals, such as one for each block.
  if (isCompleteMonad(joinedProgram)) return error ?? { kind: 'program', program: joinedProgram };

  const selectedSection = selectSection(sections);
  if (!selectedSection) return error ?? { kind: 'ambiguous', ranges: sections.map(getLineRange) };
  const selection = {
    used: getLineRange(selectedSection),
    ignored: sections.filter((section) => section !== selectedSection).map(getLineRange),
  };
  return (
    findError(selectedSection) ?? { kind: 'program', program: getInstructions(selectedSection), selection }
  );
}

function scanStatements(text: string): Statement[] | ParseError {
  const statements: Statement[] = [];
  const commentStripper = new CommentStripper();
  const literalTracker = new LiteralTracker();
  let [line, gapText, followsTitle] = [0, '', false];
  for (const [, rawLine] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const code = commentStripper.stripComments(rawLine.toLowerCase(), ++line).trim();
    let excerpt: string | undefined;
    for (const { parsed, ignoredText } of code === '' ? [] : parseLine(code, rawLine)) {
      if (parsed !== undefined) {
        const relation = literalTracker.readGap(gapText);
        const isError = typeof parsed === 'string';
        if (isError) excerpt ??= formatExcerpt(rawLine);
        statements.push({
          parsed: isError ? `"${excerpt}" ${parsed}` : parsed,
          line,
          relation:
            followsTitle && !isError && parsed.op === 'inp' && statements.length > 0 ? 'separate' : relation,
          isInLiteral: literalTracker.isInLiteral,
        });
        if (statements.length > MAX_INSTRUCTIONS) {
          const cause = `the program is longer than the limit of ${MAX_INSTRUCTIONS} instructions`;
          return findError(statements) ?? { kind: 'error', line, cause };
        }
        [gapText, followsTitle] = ['', false];
      }
      gapText += ignoredText;
    }
    gapText += '\n';
    followsTitle ||= PROGRAM_TITLE_PATTERN.test(rawLine);
  }
  const { openBlockComment } = commentStripper;
  if (!openBlockComment) return statements;
  const cause = `a comment starts here and is never closed with ${openBlockComment.end}`;
  return { kind: 'error', line: openBlockComment.line, cause };
}

/** Returns the only MONAD among `sections`, or else the only program, disregarding copies. */
function selectSection(sections: readonly Section[]): Section | undefined {
  const candidates = uniqBy(sections, (section) => getInstructions(section).map(formatInstruction).join())
    // Source code often splits its input at the string "inp w".
    .filter((section) => !(section.length === 1 && section[0].isInLiteral && isInput(section[0])));
  const monadSections = candidates.filter((section) => isSimilarToMonad(getInstructions(section)));
  return [monadSections, candidates].find(({ length }) => length === 1)?.[0];
}

function findError(statements: readonly Statement[]): ParseError | undefined {
  for (const { parsed, line } of statements)
    if (typeof parsed === 'string') return { kind: 'error', line, cause: parsed };
  return undefined;
}

function getLineRange(section: Section): LineRange {
  return { first: section[0].line, last: section[section.length - 1].line };
}
