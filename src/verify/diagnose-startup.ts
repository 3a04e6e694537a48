// Finds out why a VM did not print the start marker of a program that only prints and halts.
import { formatCount } from '../common/text.ts';
import { toBytes } from '../storage/words.ts';
import type { Finding } from './finding.ts';
import {
  buildProgram,
  formatAssemblyLines,
  parseMarkers,
  START_MARKER,
  type TestProgram,
} from './program.ts';
import {
  describeCompilation,
  describeTermination,
  extractOutputExcerpt,
  getProgramOutput,
  isTimedOut,
  NO_TERMINAL_MESSAGE,
  type Runner,
  type RunResult,
} from './runner.ts';
import { HALT_CHECK } from './suite/control.ts';

/** The result of running `HALT_CHECK` with one delivery method. */
export interface Attempt {
  readonly runner: Runner;
  readonly baseline: RunResult;
}

const OUT_OPCODE = 19;
const SLED_LENGTH = 30_000;

const OUTPUT_PADDING = `out "${'.'.repeat(6000)}\\n"`;
/** Prints enough before and after its `halt` to overflow a typical 4,096-byte output buffer. */
const BUFFER_FLUSHING_HALT_CHECK = {
  ...HALT_CHECK,
  code: `${OUTPUT_PADDING}\nhalt\nout "{end}"\n${OUTPUT_PADDING}`,
  data: '',
};

function createOutFinding(
  run: RunResult,
  program: TestProgram,
  observed: string,
  likelyCause: string,
): Finding {
  const expectation =
    '`out` writes one character and nothing else, and the next instruction is two words later.';
  const lines = formatAssemblyLines(`out "${START_MARKER}"`);
  const printed = extractOutputExcerpt(run);
  return {
    test: 'out',
    instruction: 'out',
    severity: 'breaking',
    expectation,
    observed,
    likelyCause,
    lines,
    printed,
    program,
  };
}

/** Detects a cause that is visible in `run`, so that no other delivery method needs to be tried. */
export function diagnoseRun(run: RunResult, program: TestProgram): Finding | undefined {
  const commonFields = { test: 'start', severity: 'unknown', program } as const;
  if (run.outputFile)
    return {
      ...commonFields,
      observed: `It wrote the program's output to the file ${run.outputFile}, and not to standard output.`,
      likelyCause: 'Make `out` write to standard output.',
    };
  const likelyCause = isTimedOut(run) && describeCompilation(run);
  if (likelyCause)
    return { ...commonFields, observed: 'It timed out before it ran the program.', likelyCause };
  return diagnoseGarbledOutput(run, program);
}

/** Detects a `START_MARKER` that was printed with extra characters or as character codes. */
function diagnoseGarbledOutput(run: RunResult, program: TestProgram): Finding | undefined {
  const compactOutput = run.stdout.replace(/\s/g, '');
  if (compactOutput.includes(START_MARKER)) {
    const likelyCause =
      'It prints with a function that adds a newline or a space, such as `print` or `println`.';
    return createOutFinding(run, program, 'It put white space after each character.', likelyCause);
  }
  if (compactOutput.includes([...Buffer.from(START_MARKER)].join('')))
    return createOutFinding(
      run,
      program,
      'It printed numbers.',
      'It prints the code, and not the character.',
    );

  let searchIndex = 0;
  const isSubsequence = [...START_MARKER].every((character) => {
    searchIndex = run.stdout.indexOf(character, searchIndex) + 1;
    return searchIndex > 0;
  });
  // A trace has the opcode or mnemonic of `out` on every line, which distinguishes it from a banner or a dump.
  if (!isSubsequence || (run.stdout.match(/\bout\b|\b19\b/gi) ?? []).length < START_MARKER.length)
    return undefined;
  return {
    test: 'start',
    severity: 'unknown',
    observed: "It prints other output between the program's characters.",
    likelyCause: 'Turn its trace off, or send it to standard error.',
    printed: extractOutputExcerpt(run),
    program,
  };
}

/** Runs variants of `program` that work around a faulty loader, `out` or `halt`, to identify the faulty one. */
export async function diagnoseStartupFailure(
  attempt: Attempt,
  program: TestProgram,
  timeoutSeconds: number,
): Promise<Finding | undefined> {
  const { runner, baseline } = attempt;
  const captureOutput = async (bytes: Uint8Array): Promise<string> =>
    getProgramOutput(await runner.run({ bytes, input: '', timeoutSeconds }));
  const flushingProgram = buildProgram([BUFFER_FLUSHING_HALT_CHECK]);
  const [bigEndianOutput, singleByteOutput, patchedOutput, flushedOutput, sledOutput] = await Promise.all([
    captureOutput(Buffer.from(program.bytes).swap16()),
    captureOutput(program.bytes.filter((_, index) => index % 2 === 0)),
    // The byte at offset 2 is the first character of `START_MARKER`.
    captureOutput(Uint8Array.from(program.bytes).fill('~'.charCodeAt(0), 2, 3)),
    captureOutput(flushingProgram.bytes),
    captureOutput(buildSledProgram()),
  ]);

  const createLoaderFinding = (encoding: string, likelyCause: string): Finding => ({
    test: 'byte-order',
    severity: 'breaking',
    expectation: 'Each word is stored as two bytes, the low byte first.',
    observed: `It ran a program only when that was stored ${encoding}.`,
    likelyCause,
    lines: formatAssemblyLines('.word 19   ; The bytes 19 and 0, which are `out`.'),
    program,
  });
  if (bigEndianOutput.includes(START_MARKER))
    return createLoaderFinding('with the high byte first', 'The loader reads words as big-endian.');
  if (singleByteOutput.includes(START_MARKER))
    return createLoaderFinding(
      'as one byte a word',
      'The loader does not join each pair of bytes into a word.',
    );

  const startAddress = parseStartAddress(sledOutput);
  if (startAddress)
    return {
      test: 'start',
      severity: 'unknown',
      expectation: 'Execution starts at address 0.',
      observed: `It starts at address ${startAddress}.`,
      likelyCause: 'Remove the start address that is left over from debugging, or from a saved state.',
      program,
    };

  if (flushedOutput.includes(START_MARKER))
    return diagnoseLostOutput(attempt, flushingProgram, flushedOutput);

  const containsOnly = (output: string, expected: string, unexpected: string): boolean =>
    output.includes(expected) && !output.includes(unexpected);
  if (!containsOnly(baseline.stdout, '{', '~') || !containsOnly(patchedOutput, '~', '{')) return undefined;
  const observed = `It printed the first character but not the rest, and ${describeTermination(baseline)}.`;
  return createOutFinding(baseline, program, observed, 'It advances pc by the wrong number of words.');
}

/**
 * Builds a program that runs from any start address. Every word is `out`, and so is its operand, so the number of
 * characters gives the address. From an odd address, the last `out` prints the `noop` that follows it.
 */
function buildSledProgram(): Uint8Array {
  const ending = [21, ...[...Buffer.from(START_MARKER)].flatMap((code) => [OUT_OPCODE, code]), 0, 0, 0, 0];
  return toBytes(Uint16Array.from([...Array(SLED_LENGTH).fill(OUT_OPCODE), ...ending]));
}

function parseStartAddress(sledOutput: string): number | undefined {
  const characterCount = sledOutput.split(String.fromCharCode(OUT_OPCODE)).length - 1;
  if (characterCount === 0 || !sledOutput.includes(START_MARKER)) return undefined;
  return SLED_LENGTH - 2 * characterCount - Number(sledOutput.includes(`\x15${START_MARKER}`));
}

/** Diagnoses a VM that executes programs but loses its unflushed output at `halt`. */
function diagnoseLostOutput({ baseline }: Attempt, program: TestProgram, output: string): Finding {
  const commonFields = {
    test: 'halt',
    instruction: 'halt',
    expectation: HALT_CHECK.expectation,
    program,
  } as const;
  if (parseMarkers(output).includes('end')) {
    const observed = 'It continued with the next instruction.';
    return {
      ...commonFields,
      severity: 'breaking',
      observed,
      likelyCause: HALT_CHECK.likelyCause,
      lines: formatAssemblyLines(HALT_CHECK.code),
    };
  }
  return {
    ...commonFields,
    severity: 'unknown',
    observed: `It ${describeTermination(baseline)} at \`halt\`, so its buffered output was never flushed.`,
    likelyCause: 'Make it exit there, or flush its output first.',
    printed: extractOutputExcerpt(baseline),
  };
}

export function diagnoseMissingStartMarker(
  attempts: readonly Attempt[],
  program: TestProgram,
  timeoutSeconds: number,
): Finding {
  // Group attempts with identical results, so that each result is reported once.
  const deliveriesByResult = new Map<string, string[]>();
  for (const { runner, baseline } of attempts) {
    const excerpt = extractOutputExcerpt(baseline).map((line) => `\n  ${line}`);
    const result =
      describeTermination(baseline) +
      (excerpt.length > 0 ? `:${excerpt.join('')}` : ', and printed nothing.');
    deliveriesByResult.set(result, [...(deliveriesByResult.get(result) ?? []), runner.description]);
  }
  return {
    test: 'start',
    severity: 'unknown',
    observed: `It was given a program that only prints ${START_MARKER} and halts, and that never appeared.`,
    likelyCause: suggestStartupFix(attempts, timeoutSeconds),
    printed: [...deliveriesByResult].flatMap(([result, deliveries]) =>
      `With the program ${deliveries.join(', or ')}, it ${result}`.split('\n'),
    ),
    program,
  };
}

function suggestStartupFix(attempts: readonly Attempt[], timeoutSeconds: number): string {
  const runs = attempts.map(({ baseline }) => baseline);
  if (runs.some(({ stderr }) => /ioctl|tty|termi(nal|os)/i.test(stderr)) && !attempts[0].runner.hasTerminal())
    return NO_TERMINAL_MESSAGE;
  if (runs.every(({ stdout }) => /self-test/i.test(stdout)))
    return 'It ran a game instead, which it must load from an absolute path, from a differently named file, or from embedded data. Make it take the path as an argument, or name a relative path that it reads with `--at PATH`.';
  if (runs.some(isTimedOut))
    return `If it keeps running after \`halt\`, make it exit, or flush its output. If it needs more than ${formatCount(timeoutSeconds, 'second')} to start, build it first, or give a longer \`--timeout\`.`;
  return "That needs only the loader, `out` and `halt`. If those work, put `'{}'` in the command where the program's path goes, or name the path that it reads with `--at PATH`. Run `verify` in the directory where you run the VM, and turn off any menu or saved state that comes before the program.";
}
