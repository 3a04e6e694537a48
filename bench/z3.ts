// Compares `synacor monad --no-count` with the z3 SMT solver on finding both extremes, timed as whole processes.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parseProgram } from '../src/features/monad/core/parse.ts';
import { formatInstruction, type Operator, type Program, Z } from '../src/features/monad/core/program.ts';
import { generateProgram, PROGRAM_KINDS } from '../test/features/monad/core/program-kinds.ts';
import { CLI_PATH } from '../test/support/environment.ts';
import { createTempFile, MONAD_PATH, measureProcess } from './harness.ts';
import { assertResult, type BenchmarkRow, formatMeasurement, measureDuration } from './report.ts';

const Z3_TIMEOUT_MS = 5000;
/**
 * The speedup target applies only if z3's run time exceeds this duration. In shorter runs, Node's start-up time
 * dominates.
 */
const MIN_Z3_MS = 500;

/** SMT-LIB's `div` is Euclidean, and the ALU's truncates. */
const SMT_OPERATIONS: Record<Operator, (a: string, b: string) => string> = {
  add: (a, b) => `(+ ${a} ${b})`,
  mul: (a, b) => `(* ${a} ${b})`,
  div: (a, b) => `(ite (>= ${a} 0) (div ${a} ${b}) (- (div (- ${a}) ${b})))`,
  mod: (a, b) => `(mod ${a} ${b})`,
  eql: (a, b) => `(ite (= ${a} ${b}) 1 0)`,
};

export function runZ3Benchmarks(): BenchmarkRow[] {
  if (spawnSync('z3', ['--version']).error) {
    console.warn('z3 is not installed, so the comparison with it is skipped.');
    return [];
  }
  const parseResult = parseProgram(readFileSync(MONAD_PATH, 'utf8'));
  return [
    ...(parseResult.kind === 'program' ? [compareWithZ3('MONAD', parseResult.program)] : []),
    ...PROGRAM_KINDS.filter((kind) => kind !== 'product').map((kind, seed) =>
      compareWithZ3(kind, generateProgram(kind, 16, 7, seed).program),
    ),
  ];
}

function compareWithZ3(name: string, program: Program): BenchmarkRow {
  const path = createTempFile('compared.alu', program.map(formatInstruction).join('\n'));
  const { elapsedMs, output } = measureProcess(process.execPath, [
    CLI_PATH,
    'monad',
    path,
    '--no-count',
    '--json',
  ]);
  const { largest, smallest } = JSON.parse(output.toString());

  let isTimedOut = false;
  const z3Ms = measureDuration(() => {
    const { stdout, error } = spawnSync('z3', ['-in'], {
      input: translateToSmt(program),
      encoding: 'utf8',
      timeout: Z3_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    });
    isTimedOut = error !== undefined;
    const z3Extremes = Array.from(stdout.matchAll(/\(number (\d+)\)/g), ([, number]) => number);
    assertResult(isTimedOut || z3Extremes.join() === `${largest},${smallest}`, `z3 on ${name}: ${stdout}`);
  });
  return {
    name,
    details: `${formatMeasurement(elapsedMs)} ms; z3 ${isTimedOut ? 'stopped at ' : ''}${formatMeasurement(z3Ms)} ms`,
    value: z3Ms / elapsedMs,
    unit: '×',
    minimum: z3Ms > MIN_Z3_MS ? 2 : undefined,
  };
}

/**
 * Returns an SMT-LIB script over integers, with one term per instruction, that prints the largest and the smallest
 * accepted model number.
 */
function translateToSmt(program: Program): string {
  const registers = ['0', '0', '0', '0'];
  const commands: string[] = [];
  let modelNumber = '0';
  for (const [index, instruction] of program.entries()) {
    const name = `v${index}`;
    if (instruction.op === 'inp') {
      commands.push(`(declare-const ${name} Int)`, `(assert (<= 1 ${name} 9))`);
      modelNumber = `(+ (* 10 ${modelNumber}) ${name})`;
    } else {
      const { op, target, source } = instruction;
      const a = registers[target];
      const b = typeof source === 'number' ? registers[source] : source < 0n ? `(- ${-source})` : `${source}`;
      if (op === 'div') commands.push(`(assert (distinct ${b} 0))`);
      if (op === 'mod') commands.push(`(assert (and (>= ${a} 0) (> ${b} 0)))`);
      commands.push(`(define-fun ${name} () Int ${SMT_OPERATIONS[op](a, b)})`);
    }
    registers[instruction.target] = name;
  }
  commands.push(`(assert (= ${registers[Z]} 0))`, `(define-fun number () Int ${modelNumber})`);
  for (const objective of ['maximize', 'minimize'])
    commands.push('(push)', `(${objective} number)`, '(check-sat)', '(get-value (number))', '(pop)');
  return commands.join('\n');
}
