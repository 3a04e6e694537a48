// Divides the instructions of a text into sections, each of which is one program.

import type { Instruction, Program } from '../program.ts';
import { BLOCK_LENGTH } from '../stack.ts';
import { isCompleteMonad, TEMPLATE_BLOCK_COUNT } from '../template-diff.ts';
import type { LiteralRelation } from './literals.ts';

/** An instruction, or a line that might be one. */
export interface Statement {
  /** The instruction, or an error message. */
  readonly parsed: Instruction | string;
  readonly line: number;
  readonly relation: LiteralRelation;
  readonly isInLiteral: boolean;
}

export type Section = readonly Statement[];

const MONAD_LENGTH = TEMPLATE_BLOCK_COUNT * BLOCK_LENGTH;

export function getInstructions(section: Section): Program {
  return section.flatMap(({ parsed }) => (typeof parsed === 'string' ? [] : parsed));
}

export function isInput({ parsed }: Statement): boolean {
  return typeof parsed !== 'string' && parsed.op === 'inp';
}

export function splitSections(statements: readonly Statement[]): Section[] {
  // A list of strings is one program only if each string is one instruction.
  const startsLiteral = (index: number): boolean => statements[index]?.relation !== 'same' || index === 0;
  const sections: Statement[][] = [];
  for (const [index, statement] of statements.entries()) {
    const { relation } = statement;
    const isListOfPrograms = relation === 'listed' && !(startsLiteral(index - 1) && startsLiteral(index + 1));
    if (index === 0 || relation === 'separate' || isListOfPrograms) sections.push([]);
    sections[sections.length - 1].push(statement);
  }
  return sections.flatMap(splitAroundMonads);
}

/**
 * Separates each complete MONAD in `section` from the programs before and after it. Blank lines and notes are the only
 * delimiters here, and they also occur inside programs, so they divide nothing else.
 */
function splitAroundMonads(section: Section): Section[] {
  const hasGapBefore = (index: number): boolean => section[index].line > section[index - 1].line + 1;
  const isBoundary = (index: number): boolean =>
    index === 0 ||
    index === section.length ||
    (index < section.length && isInput(section[index]) && hasGapBefore(index));
  const isOneLongMonad =
    section.length % BLOCK_LENGTH === 0 &&
    section.every((_, index) => isBoundary(index) === (index % BLOCK_LENGTH === 0));
  if (isOneLongMonad) return [section];

  const sections: Section[] = [];
  let restIndex = 0;
  for (let start = 0; start + MONAD_LENGTH <= section.length; start++) {
    const end = start + MONAD_LENGTH;
    if (start < restIndex || !isBoundary(start) || !isBoundary(end)) continue;
    const monad = section.slice(start, end);
    if (!isMonadSection(monad)) continue;
    const precedingStatements = section.slice(restIndex, start);
    // Instructions that read no input initialise the registers, and belong to the program.
    if (getInstructions(precedingStatements).length > 0 && !precedingStatements.some(isInput)) continue;
    sections.push(precedingStatements, monad);
    restIndex = end;
  }
  return [...sections, section.slice(restIndex)].filter(({ length }) => length > 0);
}

function isMonadSection(section: Section): boolean {
  // The first test fails within a few statements for almost any other program.
  return (
    section.every((statement, index) => isInput(statement) === (index % BLOCK_LENGTH === 0)) &&
    isCompleteMonad(getInstructions(section))
  );
}
