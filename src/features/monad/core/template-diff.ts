// A puzzle input with a line lost in copying is still a valid program, with a different answer. This module diffs a
// program against the template of all puzzle inputs, so that such corruption can be reported.

import { range } from 'es-toolkit';
import { DIGITS, formatInstruction, type Instruction, type Program } from './program.ts';
import {
  BLOCK_LENGTH,
  buildStackProgram,
  CHECK_INDEX,
  DIVISOR_INDEX,
  deriveStackConstraints,
  detectStackMachine,
  getBlockRole,
  getLiteral,
  OFFSET_INDEX,
} from './stack.ts';

export const TEMPLATE_BLOCK_COUNT = 14;
export const TEMPLATE_BASE = 26;

/** Block and instruction indices are zero-based. */
export type TemplateDifference =
  /** At `instructionIndex`, the program has `extraCount` lines instead of `missingCount` template lines. */
  | {
      readonly kind: 'lines';
      readonly block: number;
      readonly instructionIndex: number;
      readonly missingCount: number;
      readonly extraCount: number;
    }
  /** The block count differs from the template. `duplicateBlock` is the index of a block equal to its predecessor. */
  | {
      readonly kind: 'blocks';
      readonly blockCount: number;
      readonly duplicateBlock?: number;
      readonly missingBlock?: MissingBlock;
    };

export interface MissingBlock {
  readonly pops: boolean;
  /** Each index at which inserting the block yields a MONAD that can accept a number. */
  readonly indices: readonly number[];
}

/** A program with more differences is treated as unrelated, not as a corrupted MONAD. */
const MAX_DIFFERENCES = 3;
/** A longer program is treated as unrelated. */
const MAX_BLOCKS = 21;
/** A shorter program is treated as part of a MONAD only if it has almost no lines of its own. */
const MIN_BLOCKS_FOR_EDITS = 7;
/** The diff resynchronises after this many consecutive lines match the template. */
const RESYNC_LINE_COUNT = 4;

const TEMPLATE_BLOCK = buildStackProgram({
  base: TEMPLATE_BASE,
  blockParameters: [{ pops: true, check: 0, offset: 0 }],
});

/**
 * Returns the differences between `program` and the MONAD template, or an empty array if it is not similar to a MONAD.
 */
export function diffAgainstTemplate(program: Program): TemplateDifference[] {
  const alignment = alignWithTemplate(program);
  if (!alignment) return [];
  const { differences, blockCount } = alignment;
  if (blockCount === TEMPLATE_BLOCK_COUNT) return differences;
  // A MONAD may intentionally have another length, but then its stack is balanced.
  if (isBalanced(program, blockCount)) return blockCount < MIN_BLOCKS_FOR_EDITS ? [] : differences;
  const duplicateBlock = findDuplicateBlock(program, blockCount);
  return [
    ...differences,
    { kind: 'blocks', blockCount, duplicateBlock, missingBlock: locateMissingBlock(program) },
  ];
}

/** Returns whether `program` has exactly the shape of a puzzle input. */
export function isCompleteMonad(program: Program): boolean {
  return (
    program.length === TEMPLATE_BLOCK_COUNT * BLOCK_LENGTH &&
    program.every((_, index) => matchesTemplate(program, index, index))
  );
}

/** Returns whether `program` has the shape of a puzzle input, except for one block and a few lines. */
export function isSimilarToMonad(program: Program): boolean {
  return Math.abs((alignWithTemplate(program)?.blockCount ?? 0) - TEMPLATE_BLOCK_COUNT) <= 1;
}

/** Returns the line differences and the number of template blocks that `program` spans, or undefined if it is unrelated. */
function alignWithTemplate(
  program: Program,
): { differences: TemplateDifference[]; blockCount: number } | undefined {
  if (program.length < BLOCK_LENGTH || program.length > MAX_BLOCKS * BLOCK_LENGTH) return undefined;
  const maxExtraCount = program.length < MIN_BLOCKS_FOR_EDITS * BLOCK_LENGTH ? 1 : BLOCK_LENGTH;
  const differences: TemplateDifference[] = [];
  let [instructionIndex, templateIndex] = [0, 0];
  while (instructionIndex < program.length || templateIndex % BLOCK_LENGTH !== 0) {
    if (matchesTemplate(program, instructionIndex, templateIndex)) {
      [instructionIndex, templateIndex] = [instructionIndex + 1, templateIndex + 1];
      continue;
    }
    const edit = findSmallestEdit(program, instructionIndex, templateIndex);
    if (!edit || edit.extraCount > maxExtraCount || differences.length === MAX_DIFFERENCES) return undefined;
    // Lines inserted between two blocks are attributed to the earlier block.
    const block = Math.floor(
      (edit.missingCount === 0 ? Math.max(0, templateIndex - 1) : templateIndex) / BLOCK_LENGTH,
    );
    differences.push({ kind: 'lines', block, instructionIndex, ...edit });
    [instructionIndex, templateIndex] = [
      instructionIndex + edit.extraCount,
      templateIndex + edit.missingCount,
    ];
  }
  return { differences, blockCount: templateIndex / BLOCK_LENGTH };
}

function isBalanced(program: Program, blockCount: number): boolean {
  const roles = detectStackMachine(program)?.blockParameters.map(getBlockRole);
  if (!roles) {
    const isPop = (instruction: Instruction): boolean =>
      instruction.op === 'div' && getLiteral(instruction) !== 1n;
    return program.filter(isPop).length * 2 === blockCount;
  }
  let depth = 0;
  for (const role of roles) {
    depth += { push: 1, peek: 0, pop: -1 }[role];
    if (depth < 0) return false;
  }
  return depth === 0;
}

/**
 * Locates the block that a 13-block `program` lacks. Its constants are unknown, so an index is possible if the stack is
 * then balanced and every pair of the other blocks is satisfiable.
 */
function locateMissingBlock(program: Program): MissingBlock | undefined {
  const machine = detectStackMachine(program);
  if (machine?.blockParameters.length !== TEMPLATE_BLOCK_COUNT - 1) return undefined;
  const pops =
    machine.blockParameters.filter((parameters) => parameters.pops).length * 2 < TEMPLATE_BLOCK_COUNT;
  const indices = range(TEMPLATE_BLOCK_COUNT).filter((index) =>
    deriveStackConstraints({
      base: machine.base,
      blockParameters: machine.blockParameters.toSpliced(index, 0, { pops, check: 10, offset: 0 }),
    })?.every(
      ({ earlierDigit, laterDigit, difference }) =>
        earlierDigit === index || laterDigit === index || Math.abs(difference) < DIGITS.length,
    ),
  );
  return indices.length > 0 ? { pops, indices } : undefined;
}

function matchesTemplate(program: Program, instructionIndex: number, templateIndex: number): boolean {
  const indexInBlock = templateIndex % BLOCK_LENGTH;
  const [actual, expected] = [program.at(instructionIndex), TEMPLATE_BLOCK[indexInBlock]];
  if (actual?.op !== expected.op || actual.target !== expected.target) return false;
  if (actual.op === 'inp' || expected.op === 'inp') return true;
  if (indexInBlock === CHECK_INDEX || indexInBlock === OFFSET_INDEX) return typeof actual.source === 'bigint';
  return actual.source === expected.source || (indexInBlock === DIVISOR_INDEX && actual.source === 1n);
}

/** Returns the smallest numbers of lines to skip in `program` and in the template after which they match again. */
function findSmallestEdit(
  program: Program,
  instructionIndex: number,
  templateIndex: number,
): { missingCount: number; extraCount: number } | undefined {
  const isSynchronized = (programStart: number, templateStart: number): boolean => {
    if (programStart >= program.length)
      return programStart === program.length && templateStart % BLOCK_LENGTH === 0;
    const length = Math.min(RESYNC_LINE_COUNT, program.length - programStart);
    return Array.from({ length }).every((_, line) =>
      matchesTemplate(program, programStart + line, templateStart + line),
    );
  };
  for (let lineCount = 1; lineCount < BLOCK_LENGTH; lineCount++) {
    const edits = [
      { missingCount: lineCount, extraCount: 0 },
      { missingCount: 0, extraCount: lineCount },
      { missingCount: lineCount, extraCount: lineCount },
    ];
    const edit = edits.find(({ missingCount, extraCount }) =>
      isSynchronized(instructionIndex + extraCount, templateIndex + missingCount),
    );
    if (edit) return edit;
  }
  return undefined;
}

function findDuplicateBlock(program: Program, blockCount: number): number | undefined {
  if (blockCount < TEMPLATE_BLOCK_COUNT) return undefined;
  const blocks = Array.from({ length: blockCount }, (_, block) =>
    program
      .slice(block * BLOCK_LENGTH, (block + 1) * BLOCK_LENGTH)
      .map(formatInstruction)
      .join(),
  );
  const duplicateBlock = blocks.findIndex((text, block) => text === blocks[block - 1]);
  return duplicateBlock < 0 ? undefined : duplicateBlock;
}
