// Reads the user's trace as a stream, infers its format, and compares it up to the first difference.
import { truncateText } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Machine } from '../../vm/machine.ts';
import { TraceComparer, type TraceResult } from './comparer.ts';
import { inferTraceFormat, SAMPLE_LINE_COUNT } from './infer-format.ts';

interface TraceStreams {
  readonly trace: AsyncGenerator<readonly string[]>;
  /** The program's input. After it ends, the value of each `in` is inferred from `trace`. */
  readonly input?: AsyncIterator<Uint8Array>;
  /** The maximum number of instructions to compare. */
  readonly max: number;
}

export async function compareTrace(
  machine: Machine,
  { trace, input, max }: TraceStreams,
): Promise<TraceResult> {
  let firstLines: readonly string[] = [];
  while (firstLines.length < SAMPLE_LINE_COUNT) {
    const { done, value } = await trace.next();
    if (done) break;
    firstLines = firstLines.concat(value);
  }
  const firstLine = firstLines.find((line) => line.trim() !== '');
  if (firstLine === undefined) return { isSame: false, report: ['The trace is empty.'] };
  const format = inferTraceFormat(firstLines.slice(0, SAMPLE_LINE_COUNT), machine);
  if (!format) throw createFormatError(firstLine, machine);

  const comparer = new TraceComparer(machine, format);
  let lineNumber = 0;
  for await (const lines of prependBatch(firstLines, trace)) {
    for (let index = 0; index < lines.length; index++) {
      if (comparer.comparedCount === max) return comparer.reportMatch();
      if (lineNumber++ < format.firstLineIndex || lines[index].trim() === '') continue;
      while (input && machine.isWaiting) {
        const { done, value } = await input.next();
        if (done) break;
        comparer.feedInput(value);
      }
      const result = comparer.compareLine(lines[index], lineNumber);
      if (result === 'input ended') return comparer.reportMatch();
      if (result) return comparer.reportDifference(lineNumber, lines.slice(index), result);
    }
  }
  return comparer.comparedCount === max ? comparer.reportMatch() : comparer.reportEndOfTrace();
}

async function* prependBatch<Batch>(
  firstBatch: Batch,
  remainingBatches: AsyncIterable<Batch>,
): AsyncGenerator<Batch> {
  yield firstBatch;
  yield* remainingBatches;
}

function createFormatError(firstLine: string, machine: Machine): UserError {
  const referenceMachine = machine.clone();
  const addresses = [referenceMachine.pc];
  while (addresses.length < 5 && referenceMachine.run(1).kind === 'budget')
    addresses.push(referenceMachine.pc);
  return new UserError(
    `No trace format fits: no number on the lines follows this program's\nfirst addresses (${addresses.join(', ')}). The first line is:\n` +
      `  ${truncateText(firstLine, 76)}\n` +
      'Log the address of every instruction, before its operands are fetched.',
  );
}
