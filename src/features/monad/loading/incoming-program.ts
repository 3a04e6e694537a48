// A terminal without bracketed paste delivers a program as separate input lines with no end marker. The lines are
// buffered here and opened when input pauses. If more lines follow, as can happen over a slow connection, the program
// is reopened with them appended.

import { parseProgram } from '../core/parse.ts';

/** Lines that arrive within this interval are treated as pasted. */
export const PASTE_GAP_MS = 150;
/** After a paste and a pause of this length, an `inp` line starts a new program. */
const NEW_PROGRAM_DELAY_MS = 1500;

const INSTRUCTION_PATTERN = /(inp|add|mul|div|mod|eql)\s+[wxyz]\b/i;
const INPUT_INSTRUCTION_PATTERN = /\binp\s+[wxyz]\b/i;
/** Matches a command, a model number or a dial assignment, each of which ends a program. */
const NON_PROGRAM_LINE_PATTERN = /^(\/[a-z]|[\d ]{2,}$|d\d+=\d+$|\?$|(hint|solve|help|quit)$)/i;

/** Returns whether the pasted `text` appears to be an ALU program. */
export function isPastedProgram(text: string): boolean {
  return (
    INPUT_INSTRUCTION_PATTERN.test(text) &&
    !/^\s*\/[a-z]/i.test(text) &&
    parseProgram(text).kind !== 'no instructions'
  );
}

/** Returns whether the input line `text`, from any tab, appears to be part of an ALU program. */
export function isProgramLine(text: string): boolean {
  if (NON_PROGRAM_LINE_PATTERN.test(text)) return false;
  return (
    text.startsWith('/*') || (INSTRUCTION_PATTERN.test(text) && parseProgram(text).kind !== 'no instructions')
  );
}

/** Buffers a program that arrives one line at a time. */
export class IncomingProgram {
  /** Whether lines have been added since the last call to `consumeChangedText`. */
  hasChanged = false;
  private lines: string[] = [];
  private lastLineAt = 0;
  private wasPasted = false;

  /** `isTimed` is false for piped input, where the delay between lines is not significant. */
  constructor(private readonly isTimed: boolean) {}

  get length(): number {
    return this.lines.length;
  }

  /** Appends `text` if it starts or continues a program. Returns whether it was appended. */
  acceptLine(text: string): boolean {
    // A two-digit line is a block heading if more than 2 blocks are buffered, since it is too short to be a model
    // number.
    const isHeading =
      /^\d\d$/.test(text) && this.lines.filter((line) => INPUT_INSTRUCTION_PATTERN.test(line)).length > 2;
    if (NON_PROGRAM_LINE_PATTERN.test(text) && !isHeading) return false;
    const isCode = isProgramLine(text);
    const isAfterPaste =
      this.isTimed && this.wasPasted && Date.now() - this.lastLineAt > NEW_PROGRAM_DELAY_MS;
    // A paste without a trailing newline leaves its last instruction at the prompt, so that line may arrive after a
    // delay.
    if (isAfterPaste && (!isCode || INPUT_INSTRUCTION_PATTERN.test(text))) this.clear();
    if (this.lines.length === 0 && !isCode) return false;
    this.wasPasted ||= Date.now() - this.lastLineAt < PASTE_GAP_MS;
    this.lines.push(text);
    this.lastLineAt = Date.now();
    this.hasChanged = true;
    return true;
  }

  /** Returns the buffered text if lines have been added since the last call, and resets `hasChanged`. */
  consumeChangedText(): string | undefined {
    const { hasChanged } = this;
    this.hasChanged = false;
    return hasChanged ? this.lines.join('\n') : undefined;
  }

  clear(): void {
    this.lines = [];
    this.wasPasted = false;
  }
}
