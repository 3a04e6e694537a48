// Converts a `Mismatch` to a `Finding` that describes the observed behaviour and its likely cause.
import { quoteLiteral } from '../asm/quoting.ts';
import { truncateText } from '../common/text.ts';
import { isRegister, MAX_VALUE } from '../vm/words.ts';
import type { Finding } from './finding.ts';
import {
  buildValuePrinter,
  formatAssemblyLines,
  type Marker,
  parseMarkers,
  parsePrintedValue,
} from './program.ts';
import {
  describeTermination,
  extractOutputExcerpt,
  getProgramOutput,
  isTimedOut,
  NO_TERMINAL_MESSAGE,
} from './runner.ts';
import { andTest, gtTest, orTest } from './suite/arithmetic.ts';
import { largestLiteralTest } from './suite/registers.ts';
import type { Assertion, Test } from './suite/test.ts';
import type { Mismatch, TestExecutor } from './test-executor.ts';

const MAX_QUOTED_LENGTH = 60;

type Diagnosis = Pick<Finding, 'observed' | 'likelyCause' | 'printed'>;

/** `passedTests` determines which instructions can be relied on to print the actual register value. */
export async function explainMismatch(
  mismatch: Mismatch,
  executor: TestExecutor,
  passedTests: ReadonlySet<Test>,
): Promise<Finding> {
  const { test, check, suspect, program, lacksTerminal } = mismatch;
  const instruction = suspect?.instruction ?? check?.instruction ?? test.instruction;
  const severity = suspect?.severity ?? test.severity ?? 'breaking';
  const commonFields = { test: test.name, instruction, program, expectation: check?.expectation };
  if (!check || !mismatch.isConclusive)
    return {
      ...commonFields,
      severity: severity === 'note' ? 'note' : 'unknown',
      ...explainInconclusiveRun(mismatch),
      ...(lacksTerminal && { likelyCause: NO_TERMINAL_MESSAGE }),
    };

  const markers = executor.extractMarkers(mismatch.run);
  const hasFailedAssertion = markers.join() === 'start,wrong';
  const diagnosis = hasFailedAssertion
    ? await explainWrongResult(mismatch, check, executor, passedTests)
    : explainWrongBehavior(mismatch, check, markers);
  return {
    ...commonFields,
    severity,
    lines: collapseRepeatedLines(formatAssemblyLines(check.code)),
    ...diagnosis,
    ...(suspect && { likelyCause: suspect.likelyCause }),
    ...(lacksTerminal && {
      severity: 'unknown',
      likelyCause: `${NO_TERMINAL_MESSAGE} Otherwise: ${diagnosis.likelyCause}`,
    }),
  };
}

function explainInconclusiveRun({ run }: Mismatch): Diagnosis {
  if (isTimedOut(run))
    return { observed: 'It timed out, but may only be slow.', likelyCause: 'Give a longer `--timeout`.' };
  return {
    observed: `It failed this test's checks in one program, where it ${describeTermination(run)}, but passed each alone.`,
    likelyCause:
      'Look for state that is not initialised, or that one instruction leaves behind for the next. `--keep DIR` gives you the program.',
    printed: extractOutputExcerpt(run),
  };
}

/** Diagnoses a program that jumped to the `wrong` label. */
async function explainWrongResult(
  { program }: Mismatch,
  check: Assertion,
  executor: TestExecutor,
  passedTests: ReadonlySet<Test>,
): Promise<Diagnosis> {
  const { expectedRegister, failureMessage, likelyCause } = check;
  if (!expectedRegister) return { observed: failureMessage ?? 'It jumped to `wrong`.', likelyCause };
  const [register, value] = expectedRegister;
  const expected = typeof value === 'number' ? value : program.getLabelAddress(`check1${value}`);

  const maskInstruction = passedTests.has(andTest) ? 'and' : passedTests.has(orTest) && 'or';
  const canPrintValue = maskInstruction && passedTests.has(gtTest) && passedTests.has(largestLiteralTest);
  const output = canPrintValue
    ? getProgramOutput(await executor.runProgram(buildValuePrinter(check, register, maskInstruction)))
    : '';
  if (failureMessage && parseMarkers(output).includes('wrong'))
    return { observed: failureMessage, likelyCause };
  const actual = parsePrintedValue(output);
  if (actual === undefined || actual === expected)
    return { observed: `It did not leave ${expected} in ${register}.`, likelyCause };
  const isLowByte = actual > 0 && actual === expected % 256;
  return {
    observed: `It left ${describeValue(actual)} in ${register}, and not ${expected}.`,
    likelyCause:
      check.diagnoseValue?.(actual, expected) ??
      (isLowByte ? 'The value passes through something that holds only 8 bits.' : likelyCause),
  };
}

function describeValue(value: number): string {
  if (value < 0) return 'a negative number';
  // Only the low 15 bits are known, so the word is `value` plus some multiple of 32768.
  if (isRegister(value)) return `a number above 32767, probably ${value},`;
  return value > MAX_VALUE ? 'a number above 32767' : String(value);
}

/** Diagnoses a program that printed the wrong text, continued where it must stop, or did not reach its end. */
function explainWrongBehavior({ run }: Mismatch, check: Assertion, markers: readonly Marker[]): Diagnosis {
  const { likelyCause, expectedOutput, expectedStop } = check;
  const output = getProgramOutput(run);
  if (markers.lastIndexOf('start') > 0)
    return { observed: 'It went back to the start of the program.', likelyCause };
  if (markers.includes('end') && expectedOutput)
    return {
      observed: `It printed ${truncateText(quoteLiteral(/zv.*/.exec(output)?.[0] ?? ''), MAX_QUOTED_LENGTH)}, and not ${quoteLiteral(expectedOutput)}.`,
      likelyCause,
    };
  if (markers.includes('end')) return { observed: 'It continued with the next instruction.', likelyCause };

  const printed = extractOutputExcerpt(run);
  if (expectedStop)
    return {
      observed: `It ${describeTermination(run)}, which is not how it ends at \`halt\`.`,
      likelyCause,
      printed,
    };
  return {
    observed: `It ${describeTermination(run)}, and did not reach the end of the program.`,
    likelyCause,
    printed,
  };
}

/** Collapses five or more identical consecutive `lines` to one line with a repeat count. */
function collapseRepeatedLines(lines: readonly string[]): string[] {
  return lines
    .join('\n')
    .replace(
      /^(.+)(?:\n\1$){4,}/gm,
      (repeatedLines, line) => `${line}   ; ${repeatedLines.split('\n').length} times.`,
    )
    .split('\n');
}
