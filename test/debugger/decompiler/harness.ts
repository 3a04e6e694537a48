import { runTaskSync } from '../../../src/common/task.ts';
import { toPlainText } from '../../../src/common/text.ts';
import { Analysis } from '../../../src/debugger/analysis/analysis.ts';
import { decompileAllToLines } from '../../../src/debugger/decompiler/decompile.ts';
import { generateScript } from '../../../src/debugger/decompiler/standalone.ts';
import { Listing } from '../../../src/debugger/listing/listing.ts';
import { interpretInstructions } from '../../../src/vm/interpreter.ts';
import { Machine } from '../../../src/vm/machine.ts';

export const createListing = (image: Uint16Array) => new Listing(new Analysis(image), image);

export const decompileImage = (image: Uint16Array) =>
  runTaskSync(decompileAllToLines(createListing(image)))
    .map(({ text }) => toPlainText(text))
    .join('\n');

export const createScript = (image: Uint16Array, address = 0) =>
  runTaskSync(generateScript(createListing(image), address));

export interface RunResult {
  output: string;
  /** `r0 = N`, `The input ended.`, or `fault`. */
  ending: string;
}

/** Compiles a standalone `script`, and returns a function that runs it in this process with simulated streams. */
export function compileScript(script: string) {
  // The second declaration of `runScript` replaces the one that starts a worker.
  const loadScript = new Function(
    'exported',
    `${script}\nfunction runScript(_, run) { Object.assign(exported, { run, io, Stop }); }`,
  );
  return (registerValues: readonly number[] = [], input = ''): RunResult & { error?: string } => {
    const scriptExports = {} as {
      run(registers: object): void;
      io: { fs: object; flush(): void };
      Stop: typeof Error;
    };
    loadScript(scriptExports);
    let unreadInput = Buffer.from(input, 'latin1');
    let output = '';
    scriptExports.io.fs = {
      readSync(_: number, buffer: Buffer) {
        const byteCount = unreadInput.copy(buffer);
        unreadInput = unreadInput.subarray(byteCount);
        return byteCount;
      },
      writeSync(_: number, bytes: Buffer) {
        output += bytes.toString('latin1');
        return bytes.length;
      },
    };
    const registers = Object.fromEntries(
      Array.from({ length: 8 }, (_, index) => [`r${index}`, registerValues[index] ?? 0]),
    );
    try {
      scriptExports.run(registers);
      scriptExports.io.flush();
      return { output, ending: `r0 = ${registers.r0}` };
    } catch (error) {
      scriptExports.io.flush();
      return error instanceof scriptExports.Stop
        ? { output, ending: error.message }
        : { output, ending: 'fault', error: String(error) };
    }
  };
}

/** Runs `image` on the interpreter from `address`, with an empty stack. Returns undefined if it exceeds `budget`. */
export function runMachine(
  image: Uint16Array,
  { address = 0, registers = [] as readonly number[], input = '', budget = 5000 },
): RunResult | undefined {
  const machine = new Machine(image);
  machine.pc = address;
  machine.registers.set(registers);
  machine.feed(input);
  const { kind } = interpretInstructions(machine, budget);
  const endings = { halt: `r0 = ${machine.registers[0]}`, input: 'The input ended.', fault: 'fault' };
  return kind === 'budget'
    ? undefined
    : { output: machine.takeOutput().toString('latin1'), ending: endings[kind] };
}
