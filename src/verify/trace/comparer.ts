// Runs the reference machine in step with the lines of a trace.
import { formatCount, formatInteger, truncateText } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { formatTraceInstruction, formatTraceLine } from '../../debugger/trace-lines.ts';
import type { Instruction } from '../../vm/instruction.ts';
import type { Machine } from '../../vm/machine.ts';
import type { StopReason } from '../../vm/stop.ts';
import { FIRST_REGISTER } from '../../vm/words.ts';
import {
  diagnoseControlFlow,
  diagnoseInstructionMismatch,
  diagnoseMissedStop,
  diagnoseStateMismatch,
  formatTracedInstruction,
} from './diagnosis.ts';
import {
  findMnemonic,
  findWrongRegister,
  parseInstructionText,
  parseTraceLine,
  type TraceEntry,
  type TraceFormat,
} from './format.ts';
import { MixedOutput } from './mixed-output.ts';
import { CONTEXT_LINES_BEFORE, describeFormat, formatContextRows, type NumberedLine } from './report.ts';
import { type TracedInstruction, WriteLog } from './writes.ts';

const MAX_BYTE = 255;

export interface TraceResult {
  readonly isSame: boolean;
  /** The report lines to print. */
  readonly report: readonly string[];
}

/** An array contains the sentences that explain a difference. Undefined means that the line matches. */
type LineResult = 'input ended' | string[] | undefined;

export class TraceComparer {
  comparedCount = 0;
  private readonly hasAllRegisters: boolean;
  private readonly writeLog: WriteLog;
  private readonly output = new MixedOutput();
  private readonly recentLines: NumberedLine[] = [];
  private previousInstruction?: TracedInstruction;
  private stop: StopReason = { kind: 'budget' };
  /** The target register of the last `in`, if its value must be inferred from the trace. */
  private pendingInputRegister?: number;
  private hasPipedInput = false;
  private inferredCharacterCount = 0;
  private skippedLineCount = 0;
  /** The first skipped line since the last instruction. */
  private skippedLine?: NumberedLine;
  /** Set when a difference is in the registers that a line shows after its instruction. */
  private hasExecutedLine = false;

  constructor(
    private readonly machine: Machine,
    private readonly format: TraceFormat,
  ) {
    this.hasAllRegisters = format.registers?.layout.kind === 'list';
    this.writeLog = new WriteLog(machine, !this.hasAllRegisters);
    this.output.recordNext(machine);
  }

  /** The next instruction, or undefined if the machine has stopped. */
  private get instruction(): Instruction | undefined {
    return this.stop.kind === 'budget' ? this.machine.instruction : undefined;
  }

  feedInput(bytes: Uint8Array): void {
    this.hasPipedInput = true;
    this.machine.feed(bytes);
  }

  /** Compares `line` with the next instruction, and executes that instruction. Other lines are skipped. */
  compareLine(line: string, lineNumber: number): LineResult {
    const { machine, format, instruction } = this;
    const showsResult = format.registers?.timing === 'after';
    // Fast path: a line in the format of `--trace` needs no parsing.
    const isExactMatch =
      format.hasOperands &&
      !showsResult &&
      instruction &&
      this.pendingInputRegister === undefined &&
      line === formatTraceLine(machine, instruction);
    const entry = isExactMatch ? undefined : this.parseLine(line);
    if (!isExactMatch && !entry) {
      this.skippedLineCount++;
      this.skippedLine ??= [lineNumber, line];
      return undefined;
    }
    if (!instruction) return diagnoseMissedStop(machine, this.stop, this.previousInstruction);

    const result =
      entry &&
      ((showsResult ? undefined : this.inferInput(entry)) ??
        this.compareAddress(entry) ??
        (showsResult ? undefined : this.compareRegisters(entry)) ??
        this.compareInstruction(entry, instruction));
    if (result) return result;
    this.execute(instruction, lineNumber);
    const postExecutionResult =
      entry && showsResult ? (this.inferInput(entry) ?? this.compareRegisters(entry)) : undefined;
    this.hasExecutedLine = postExecutionResult !== undefined;
    if (!postExecutionResult && this.recentLines.push([lineNumber, line]) > CONTEXT_LINES_BEFORE)
      this.recentLines.shift();
    return postExecutionResult;
  }

  /** Handles the end of the trace, which is correct only if the program has stopped or is about to stop. */
  reportEndOfTrace(): TraceResult {
    const { previousInstruction, instruction } = this;
    const canEndHere = !instruction || ['halt', 'in'].includes(instruction.opcode.name);
    if (!previousInstruction || canEndHere || this.pendingInputRegister !== undefined)
      return this.reportMatch();
    return this.reportDifference(
      previousInstruction.line + 1,
      ['(the trace ends)'],
      [
        `If your VM stopped by itself, the fault is in ${formatTracedInstruction(previousInstruction)}, or in decoding the next instruction.`,
        `If the trace was truncated, or not flushed, it matches so far: \`--max ${this.comparedCount}\` compares only that much.`,
      ],
    );
  }

  reportMatch(): TraceResult {
    const report = [
      ...describeFormat(this.format),
      `No difference in ${formatCount(this.comparedCount, 'instruction')}.`,
    ];
    if (this.skippedLineCount > 0)
      report.push(`Skipped ${formatCount(this.skippedLineCount, 'line')} with no instruction.`);
    if (this.inferredCharacterCount > 0) {
      report.push(
        `${formatCount(this.inferredCharacterCount, 'character')} of input came from the trace itself. To check \`in\` too, pipe in what your VM read.`,
      );
    }
    return { isSame: true, report };
  }

  /** `actualLines` is the user's trace, starting at the differing line `lineNumber`. */
  reportDifference(
    lineNumber: number,
    actualLines: readonly string[],
    explanation: readonly string[],
  ): TraceResult {
    const instruction = this.hasExecutedLine ? this.previousInstruction?.instruction : this.instruction;
    const expectedLine = instruction
      ? formatTraceLine(this.machine, instruction)
      : '(the program has stopped)';
    const report = [
      ...describeFormat(this.format),
      `The traces differ at line ${formatInteger(lineNumber)}.`,
      '',
      ...formatContextRows(this.recentLines, [lineNumber, expectedLine], actualLines),
      '',
      ...explanation,
    ];
    if (this.skippedLine) {
      const [skippedLineNumber, text] = this.skippedLine;
      report.push(
        `Line ${formatInteger(skippedLineNumber)} was skipped, because it does not fit the format: ${truncateText(text, 60)}`,
      );
    }
    return { isSame: false, report };
  }

  /** Parses `line`, without any program output at its start. Returns undefined if it logs no instruction. */
  private parseLine(line: string): TraceEntry | undefined {
    let firstEntry: TraceEntry | undefined;
    for (const text of this.output.generateSuffixes(line)) {
      const entry = parseTraceLine(text, this.format);
      if (entry?.address === this.machine.pc && this.instruction) return entry;
      firstEntry ??= entry;
    }
    // A line such as "42 instructions executed" has a number in the right position, but no mnemonic.
    const lacksMnemonic =
      firstEntry && !this.hasAllRegisters && this.format.mnemonics?.size && !findMnemonic(firstEntry.tokens);
    return lacksMnemonic || this.output.hasLine(line) ? undefined : firstEntry;
  }

  private execute(instruction: Instruction, lineNumber: number): void {
    const { machine } = this;
    if (instruction.opcode.name === 'in' && machine.isWaiting) {
      this.pendingInputRegister = instruction.operands[0];
      machine.feed('\n');
    }
    this.previousInstruction = this.writeLog.record(instruction, lineNumber);
    this.stop = machine.run(1);
    machine.output.length = 0;
    this.output.recordNext(machine);
    this.skippedLine = undefined;
    this.comparedCount++;
  }

  /** If the last `in` had no piped input, sets its target register to the corresponding value in `registers`. */
  private inferInput({ registers }: TraceEntry): LineResult {
    if (this.pendingInputRegister === undefined) return undefined;
    const value = registers[this.pendingInputRegister - FIRST_REGISTER];
    if (value === undefined && !this.hasPipedInput) {
      throw new UserError(
        `The trace matches up to the \`in\` at line ${formatInteger(this.previousInstruction?.line ?? 0)}, but does not show what it read. Pipe in the input that your VM read.`,
      );
    }
    if (!(Number(value) >= 0 && Number(value) <= MAX_BYTE)) return 'input ended';
    this.machine.memory[this.pendingInputRegister] = Number(value);
    this.pendingInputRegister = undefined;
    this.inferredCharacterCount++;
    return undefined;
  }

  private compareAddress({ address }: TraceEntry): LineResult {
    const { machine, previousInstruction } = this;
    if (address === machine.pc) return undefined;
    if (!this.hasAllRegisters && previousInstruction?.producers.length)
      return diagnoseControlFlow(previousInstruction, address, machine.pc);
    return diagnoseStateMismatch({ actual: String(address), expected: machine.pc }, previousInstruction);
  }

  private compareRegisters({ registers }: TraceEntry): LineResult {
    const registerIndex = findWrongRegister(registers, this.machine.registers);
    if (registerIndex < 0) return undefined;
    const mismatch = {
      registerIndex,
      actual: String(registers[registerIndex]),
      expected: this.machine.registers[registerIndex],
    };
    // A register that is shown only when it is an operand may have been wrong since it was last written.
    const lastWrite = this.hasAllRegisters ? undefined : this.writeLog.findRegisterWrite(registerIndex);
    return diagnoseStateMismatch(mismatch, lastWrite ?? this.previousInstruction);
  }

  private compareInstruction({ tokens }: TraceEntry, instruction: Instruction): LineResult {
    const { hasOperands, mnemonics } = this.format;
    const { address, next, opcode } = instruction;
    if (!hasOperands && !mnemonics?.has(opcode.name)) return undefined;
    const [actual, expected] = hasOperands
      ? [parseInstructionText(tokens), formatTraceInstruction(instruction)]
      : [findMnemonic(tokens) ?? opcode.name, opcode.name];
    return actual === expected
      ? undefined
      : diagnoseInstructionMismatch(address, actual, expected, this.writeLog.findLatestWrite(address, next));
  }
}
