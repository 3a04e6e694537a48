import type { Task } from '../../../common/task.ts';
import { createLine, createSpan, type Line } from '../../../common/text.ts';
import {
  isLinearExpression,
  type SymbolicValue,
  splitByBase,
  traceSymbolically,
} from '../core/explain/trace.ts';
import { MAX_SEARCH_SECONDS } from '../core/limits.ts';
import { formatInstruction, REGISTERS } from '../core/program.ts';
import type { Solution } from '../core/solver/solve.ts';
import type { ProgramStructure, StackRegister } from '../core/structure.ts';
import { formatEquation, formatValue } from './notation.ts';

/** Maximum width of the label column. A longer instruction misaligns only its own row. */
const MAX_LABEL_WIDTH = 20;
/** Maximum column widths for w, x, y and z. */
const MAX_WIDTHS = [12, 12, 12, 26];
/** The stack depth of a puzzle input never exceeds 7. */
const MAX_STACK_ELEMENTS = 8;

interface TableRow {
  readonly label: string;
  readonly cells: readonly string[];
  /** Index of the register that the instruction wrote. Undefined for a heading row. */
  readonly changedRegister?: number;
}

/** A table row, or a message line between table rows. */
type Row = TableRow | Line;

/** Renders the symbolic value of each register after each instruction of blocks `first` to `last`. */
export function* renderTrace(
  structure: ProgramStructure,
  solution: Solution,
  first = 0,
  last = Infinity,
): Task<Line[]> {
  const { program, blocks, stack } = structure;
  const blockIndexByStart = new Map(blocks.map(({ start }, block) => [start, block]));
  const [from, end] = [blocks[first]?.start ?? 0, blocks[last]?.end ?? program.length];
  const deadline = Date.now() + MAX_SEARCH_SECONDS * 1000;
  const formatRegisters = createRegisterFormatter(stack);
  const rows: Row[] = [];
  let index = 0;
  for (const { registers, assumedConstraint, crashes } of traceSymbolically(
    program,
    solution.kind === 'solved' ? solution.constraints : [],
  )) {
    if (index >= from) {
      const instruction = program[index];
      const block = blockIndexByStart.get(index);
      if (block !== undefined) rows.push({ label: `Block ${block + 1}`, cells: REGISTERS });
      rows.push({
        label: formatInstruction(instruction),
        cells: formatRegisters(registers),
        changedRegister: instruction.target,
      });
      if (assumedConstraint)
        rows.push([
          createSpan('good', `  because ${formatEquation(assumedConstraint)} in every accepted number`),
        ]);
    }
    if (crashes)
      rows.push([createSpan('bad', `  Instruction ${index + 1} crashes, whatever the digits are.`)]);
    if (++index === end) break;
    if (Date.now() > deadline) {
      rows.push([
        createSpan(
          'bad',
          `  The rest is unknown: the trace reached the limit of ${MAX_SEARCH_SECONDS} seconds.`,
        ),
      ]);
      break;
    }
    if (index % 16 === 0) yield { label: 'Tracing', fraction: index / end };
  }
  const legend = stack && `[a, b] is a * ${stack.base} + b, and so on: a number in base ${stack.base}.`;
  return [...(legend ? [[createSpan('dim', legend)]] : []), ...alignRows(rows)];
}

/**
 * Returns a function that formats the four registers. It caches their text, because an instruction changes only one.
 */
function createRegisterFormatter(
  stack: StackRegister | undefined,
): (registers: readonly SymbolicValue[]) => string[] {
  const cache: { value: SymbolicValue; text: string }[] = [];
  return (registers) =>
    registers.map((value, register) => {
      const isCopy = stack && register !== stack.register && value === registers[stack.register];
      if (isCopy && value.low !== value.high) return `=${REGISTERS[stack.register]}`;
      if (cache[register]?.value !== value) {
        const stackText = register === stack?.register ? formatStack(value, stack.base) : undefined;
        cache[register] = { value, text: stackText ?? formatValue(value, MAX_WIDTHS[register]) };
      }
      return cache[register].text;
    });
}

function formatStack(value: SymbolicValue, base: bigint): string | undefined {
  const decomposition =
    isLinearExpression(value) && value.terms.length > 0
      ? splitByBase(value, base, MAX_STACK_ELEMENTS)
      : undefined;
  if (!decomposition) return undefined;
  const elements = decomposition.elements.map((element) => formatValue(element, MAX_WIDTHS[0]));
  return `[${decomposition.isTruncated ? '…, ' : ''}${elements.join(', ')}]`;
}

function alignRows(rows: readonly Row[]): Line[] {
  const computeMaxWidth = (getCellText: (row: TableRow) => string): number =>
    rows.reduce(
      (maxWidth, row) => ('cells' in row ? Math.max(maxWidth, getCellText(row).length) : maxWidth),
      0,
    );
  const widths = REGISTERS.map((_, register) => computeMaxWidth(({ cells }) => cells[register])).with(-1, 0);
  const labelWidth = Math.min(
    MAX_LABEL_WIDTH,
    computeMaxWidth(({ label }) => label),
  );
  return rows.map((row) => {
    if (!('cells' in row)) return row;
    const label = row.label.padEnd(labelWidth);
    const cells = row.cells.map((text, register) => `  ${text.padEnd(widths[register])}`);
    if (row.changedRegister === undefined)
      return createLine(createSpan('title', label), createSpan('strong', cells.join('')));
    return createLine(
      label,
      ...cells.map((text, register) =>
        createSpan(register === row.changedRegister ? 'changed' : 'dim', text),
      ),
    );
  });
}
