import { formatInstruction, type Instruction, type Program, REGISTERS, splitBlocks } from '../program.ts';
import { getLiteral } from '../stack.ts';

/** An instruction that most blocks have at the same index. */
export interface TemplateLine {
  /** The instruction text, without its literal if that varies: `mod x 26`, but `add x`. */
  readonly name: string;
  readonly varies: boolean;
  /** The literal operand in each block; undefined for a block that does not match the template. */
  readonly values: readonly (bigint | undefined)[];
}

export interface BlockTemplate {
  readonly lines: readonly TemplateLine[];
  /** For each block, whether it matches the template. */
  readonly blockMatches: readonly boolean[];
}

/** Returns the template of the blocks of `program`, if a majority of them differ only in their literals. */
export function inferBlockTemplate(program: Program): BlockTemplate | undefined {
  const blocks = splitBlocks(program).map(({ start, end }) => {
    const block = program.slice(start, end);
    return block.slice(block.findIndex(({ op }) => op === 'inp'));
  });
  const signatures = blocks.map((block) =>
    block.map((instruction) => `${formatSignature(instruction)};`).join(''),
  );
  // A majority signature, if one exists, is the median of the sorted signatures.
  const commonSignature = signatures.toSorted()[(signatures.length - 1) >> 1];
  const blockMatches = signatures.map((signature) => signature.startsWith(commonSignature));
  if (blockMatches.filter(Boolean).length * 2 <= Math.max(2, blocks.length)) return undefined;

  const lines = blocks[signatures.indexOf(commonSignature)].map((instruction, index) => {
    const values = blocks.map((code, block) => (blockMatches[block] ? getLiteral(code[index]) : undefined));
    const varies = new Set(values.filter((value) => value !== undefined)).size > 1;
    return { name: varies ? formatSignature(instruction) : formatInstruction(instruction), varies, values };
  });
  return { lines, blockMatches };
}

export function listVaryingLines(template: BlockTemplate | undefined): TemplateLine[] {
  return template?.lines.filter(({ varies }) => varies) ?? [];
}

function formatSignature(instruction: Instruction): string {
  if (getLiteral(instruction) === undefined) return formatInstruction(instruction);
  return `${instruction.op} ${REGISTERS[instruction.target]}`;
}
