// The Code pane's content, in a form that is the same for disassembly, source and decompiled code.
import { createLine, createSpan, type Line } from '../../../common/text.ts';

export interface CodeLine {
  /** Identifies the line across frames. */
  readonly key: string;
  /**
   * The address at which a breakpoint on this line is set. A line without code has the address of the next line with
   * code. The cursor skips a line without an address.
   */
  readonly address?: number;
  /** The addresses of the breakpoints that are shown on this line. */
  readonly breakpoints: readonly number[];
  render(isSelected: boolean): Line;
  /** Returns the address that the line calls, jumps to or names. */
  findTarget?(): number | undefined;
}

export interface CodeDocument {
  readonly title?: string;
  /** The lines around the selected address. */
  readonly lines: readonly CodeLine[];
  /** Index of the line that contains the selected address. */
  readonly addressIndex: number;
}

/** Renders the breakpoint and pc markers, followed by the line's address or number in `label`. */
export function renderGutter(
  label: string,
  { hasBreakpoint, isAtPc, isSelected }: { hasBreakpoint: boolean; isAtPc: boolean; isSelected: boolean },
): Line {
  return createLine(
    createSpan('bad', hasBreakpoint ? '●' : ' '),
    createSpan('good', isAtPc ? '▶' : ' '),
    createSpan(isSelected ? 'selected' : 'dim', label),
  );
}

/** Emphasises the unstyled spans of the line at pc. */
export function emphasizeLine(spans: Line, isAtPc: boolean): Line {
  return isAtPc ? spans.map((span) => ({ style: 'strong', ...span })) : spans;
}
