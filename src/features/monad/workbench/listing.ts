import { createLine, createSpan, type Line } from '../../../common/text.ts';
import type { Alu } from '../core/alu.ts';
import { annotateBlock } from '../core/explain/annotate.ts';
import { formatInstruction, REGISTERS } from '../core/program.ts';
import { abbreviateNumber, formatDigitName } from '../describe/notation.ts';
import type { Workbench } from './workbench.ts';

const INSTRUCTION_WIDTH = 10;
/** Longer blocks are too slow to annotate on every frame. */
const MAX_ANNOTATED_LINES = 500;

/** Renders `height` instructions around the program counter. `isAnnotated` adds annotations to the cursor's block. */
export function renderListing(workbench: Workbench, height: number, isAnnotated: boolean): Line[] {
  const { program, structure, dials } = workbench;
  const { instructionIndex: programCounter } = workbench.alu;
  const { start, end } = structure.blocks[dials.cursor] ?? { start: 0, end: 0 };
  const code = isAnnotated ? program.slice(start, Math.min(end, start + MAX_ANNOTATED_LINES)) : [];
  const annotations = annotateBlock(code, formatDigitName(dials.cursor));
  const first = Math.max(0, Math.min(programCounter - Math.floor(height / 4), program.length - height));
  const gutterWidth = String(program.length).length;
  return program.slice(first, first + height).map((instruction, row) => {
    const index = first + row;
    const text = formatInstruction(instruction);
    const lineNumber = createSpan('dim', String(index + 1).padStart(gutterWidth));
    const gap = ' '.repeat(Math.max(1, INSTRUCTION_WIDTH - text.length));
    const annotation =
      index - start in annotations ? createSpan('exit', gap + annotations[index - start]) : '';
    if (index === programCounter)
      return createLine(lineNumber, '▸', createSpan('selected', text), annotation);
    return createLine(
      lineNumber,
      ' ',
      instruction.op === 'inp' ? createSpan('strong', text) : text,
      annotation,
    );
  });
}

export function renderRegisters({ registers }: Alu, width: number): Line[] {
  return REGISTERS.map((name, register) =>
    createLine(createSpan('dim', `${name} `), abbreviateNumber(registers[register], width - 2)),
  );
}
