import { formatCount } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { wrapIndentedText } from '../common/wrap.ts';
import { runTraced } from '../debugger/trace-lines.ts';
import { formatFaultWithLocation, type ProgramFile } from '../game/program-file.ts';
import { createWriter } from '../storage/files.ts';
import { assertNotInputFile } from '../storage/game-file.ts';
import { normalizeLines } from '../storage/text-stream.ts';
import { Machine } from '../vm/machine.ts';
import { takeSnapshot } from '../vm/snapshot.ts';
import type { StopReason } from '../vm/stop.ts';
import { type GameOption, readGameArgument } from './game-argument.ts';
import { getReportWidth, printLines, writeStdout } from './output.ts';

/** Number of instructions executed between output flushes. */
const BATCH_SIZE = 16_000_000;
const TRACED_BATCH_SIZE = 2_000;

interface RunOptions extends GameOption {
  readonly trace?: string;
  readonly against?: string;
  readonly max?: string;
  readonly raw?: boolean;
}

/** Runs a program directly on the VM, until it halts or the input ends. */
export async function runProgramCommand(path: string | undefined, options: RunOptions): Promise<void> {
  const { trace, against } = options;
  const maxInstructions = parseInstructionLimit(options.max);
  if (trace !== undefined && against !== undefined)
    throw new UserError('Give --trace or --against, not both.');

  const file = await readGameArgument(path, options);
  if (trace !== undefined) assertNotInputFile(file, trace);
  const machine = new Machine(file.image);
  const input = readInput(options);
  if (against === undefined) await executeProgram(file, machine, input, maxInstructions, trace);
  // If standard input is not piped, the input is read from the trace, so the user need not retype the game.
  else
    await compareWithTrace(
      machine,
      against,
      against === '-' || process.stdin.isTTY ? undefined : input,
      maxInstructions,
    );
  await input.return(undefined);
}

function parseInstructionLimit(text: string | undefined): number {
  if (text === undefined) return Number.POSITIVE_INFINITY;
  const limit = Number(text.replace(/[,_](?=\d{3})/g, ''));
  if (Number.isSafeInteger(limit) && limit >= 0 && text.trim() !== '') return limit;
  throw new UserError(`--max takes a number of instructions, not "${text}".`);
}

/** Reads standard input lazily, when the program first requests input. */
async function* readInput({ raw }: RunOptions): AsyncGenerator<Buffer> {
  yield* raw ? process.stdin : normalizeLines(process.stdin);
}

async function executeProgram(
  file: ProgramFile,
  machine: Machine,
  input: AsyncIterator<Buffer>,
  maxInstructions: number,
  tracePath: string | undefined,
): Promise<void> {
  const runBatch =
    tracePath === undefined
      ? (budget: number): StopReason => machine.run(Math.min(budget, BATCH_SIZE))
      : createTracingRunner(machine, tracePath);
  // When the trace goes to standard output, program output goes to standard error, so that the trace can be piped.
  const writeOutput =
    tracePath === '-' ? (bytes: Buffer): unknown => process.stderr.write(bytes) : writeStdout;

  while (machine.steps < maxInstructions) {
    // Only a program with source is replayed after a fault.
    const startSnapshot = file.source && takeSnapshot(machine);
    const startStep = machine.steps;
    const stop = await runBatch(maxInstructions - machine.steps);
    if (machine.output.length > 0) await writeOutput(machine.takeOutput());
    if (stop.kind === 'fault')
      throw new UserError(
        formatFaultWithLocation(
          file,
          stop,
          startSnapshot && { startSnapshot, stepCount: machine.steps - startStep },
        ),
      );
    if (stop.kind === 'halt') return;
    if (stop.kind === 'input') {
      const { done, value } = await input.next();
      if (done) return;
      machine.feed(value);
    }
  }
  console.error(
    `synacor: Stopped at address ${machine.pc}, after ${formatCount(maxInstructions, 'instruction')}.`,
  );
}

function createTracingRunner(machine: Machine, path: string): (budget: number) => Promise<StopReason> {
  const appendTrace = path === '-' ? writeStdout : createWriter(path);
  return async (budget) => {
    const { stop, trace } = runTraced(machine, Math.min(budget, TRACED_BATCH_SIZE));
    await appendTrace(Buffer.from(trace, 'latin1'));
    return stop;
  };
}

async function compareWithTrace(
  machine: Machine,
  path: string,
  input: AsyncIterator<Buffer> | undefined,
  maxInstructions: number,
): Promise<void> {
  const { compareTrace } = await import('../verify/trace/compare.ts');
  const { readTrace } = await import('../verify/trace/read.ts');
  const { isSame, report } = await compareTrace(machine, {
    trace: readTrace(path),
    input,
    max: maxInstructions,
  });
  await printLines(report.flatMap((line) => wrapIndentedText(line, getReportWidth())));
  if (!isSame) process.exitCode = 1;
}
