// Assembles test programs from checks, and parses their output.
//
// A VM may print its own banners, prompts and register dumps, so a program reports only through markers, and all other
// output is ignored. It prints {start}, and then {end} if every check passed or {wrong} if one failed.
import { assembleSource } from '../asm/assemble.ts';
import { formatDiagnostic } from '../asm/diagnostic.ts';
import { toBytes } from '../storage/words.ts';
import { MAX_VALUE, MEMORY_SIZE } from '../vm/words.ts';
import type { Assertion } from './suite/test.ts';

export type Marker = 'start' | 'end' | 'wrong';

export const START_MARKER = '{start}';

export interface TestProgram {
  readonly source: string;
  readonly bytes: Uint8Array;
  readonly input: string;
  readonly getLabelAddress: (label: string) => number;
}

/**
 * Many VMs patch the real game on load, at addresses from a few hundred to a few thousand. Test code ends before the
 * lowest of them, and zero padding extends the file past the highest, in case memory is sized to the file.
 */
const DEFAULT_PADDING = '.zero 8192 - end';
const LABEL_WIDTH = 8;

const formatMarkerOutput = (marker: Marker): string => `out "{${marker}}\\n"`;

export function parseMarkers(output: string): Marker[] {
  return (output.match(/(?<=\{)(start|end|wrong)(?=\})/g) ?? []) as Marker[];
}

/** Builds a program that runs `checks` in sequence. `formatEpilogue` returns the assembly that follows each check. */
export function buildProgram(
  checks: readonly Assertion[],
  formatEpilogue = formatRegisterComparison,
): TestProgram {
  const checkSources = checks.map((check, index) =>
    [
      `\n; ${check.expectation}`,
      `check${index + 1}:`,
      ...formatAssemblyLines(check.setup, check.code, formatEpilogue(check)),
    ].join('\n'),
  );
  const source = [
    ...formatAssemblyLines(formatMarkerOutput('start')),
    ...checkSources,
    '',
    ...formatAssemblyLines(
      formatMarkerOutput('end'),
      'halt',
      `wrong: ${formatMarkerOutput('wrong')}`,
      'halt',
      'end:',
      checks.find(({ data }) => data !== undefined)?.data ?? DEFAULT_PADDING,
    ),
    '',
  ].join('\n');
  const assembly = assembleSource({ name: 'check.asm', text: source });
  if (assembly.kind === 'diagnostics') throw new Error(assembly.diagnostics.map(formatDiagnostic).join('\n'));
  const input = checks.map((check) => check.input ?? '').join('');
  return { source, bytes: toBytes(assembly.image), input, getLabelAddress: assembly.getAddress };
}

/** Formats assembly `fragments` as lines, with labels in column 0 and instructions at `LABEL_WIDTH`. */
export function formatAssemblyLines(...fragments: (string | undefined)[]): string[] {
  return fragments
    .flatMap((fragment) => fragment?.match(/\S.*/g) ?? [])
    .map((line) => line.replace(/^([.\w]+:)?\s*/, (_, label = '') => label.padEnd(LABEL_WIDTH)).trimEnd());
}

function formatRegisterComparison({ expectedRegister }: Assertion): string {
  return expectedRegister ? `eq r3 ${expectedRegister.join(' ')}\njf r3 wrong` : '';
}

const BIT_MASKS = Array.from({ length: 15 }, (_, index) => 2 ** (14 - index));

/**
 * Builds a program that runs `check` and prints `register` as 17 binary digits: whether it is above 32767, whether it
 * is negative, and its low 15 bits. It requires a working `gt` and `maskInstruction`.
 */
export function buildValuePrinter(
  check: Assertion,
  register: string,
  maskInstruction: 'and' | 'or',
): TestProgram {
  const flagRegister = register === 'r3' ? 'r4' : 'r3';
  const formatBitTest = (bit: number): string =>
    `${maskInstruction} ${flagRegister} ${register} ${bit}\n${maskInstruction === 'or' ? `eq ${flagRegister} ${flagRegister} ${register}` : ''}`;
  const conditions = [
    `gt ${flagRegister} ${register} ${MAX_VALUE}`,
    `gt ${flagRegister} 0 ${register}`,
    ...BIT_MASKS.map(formatBitTest),
  ];
  const digitPrinters = conditions.map(
    (condition, index) => `${condition}
                      jt ${flagRegister} .one${index}
                      out '0'
                      jmp .after${index}
        .one${index}: out '1'
      .after${index}:`,
  );
  return buildProgram([check], () => ['out "{value"', ...digitPrinters, 'out "}\\n"'].join('\n'));
}

/** Parses the output of a `buildValuePrinter` program. For an out-of-range value, only the low 15 bits are exact. */
export function parsePrintedValue(output: string): number | undefined {
  const match = /\{value([01])([01])([01]{15})\}/.exec(output);
  if (!match) return undefined;
  return Number.parseInt(match[3], 2) + (Number(match[1]) - Number(match[2])) * MEMORY_SIZE;
}
