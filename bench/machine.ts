// Compares the process time of `synacor run` with that of the reference interpreter, which is direct-threaded C.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { assembleSource } from '../src/asm/assemble.ts';
import { formatDiagnostic } from '../src/asm/diagnostic.ts';
import type { SourceFile } from '../src/asm/source-reader.ts';
import { CLI_PATH } from '../test/support/environment.ts';
import { createTempFile, hasRealInputs, measureProcess, resolveBenchPath } from './harness.ts';
import { generateRoutinesSource } from './programs/routines.ts';
import { assertResult, type BenchmarkRow, formatMeasurement } from './report.ts';

/** Each reported time is the minimum over this many runs. */
const RUN_COUNT = 3;
/** Source files in `programs`. The output of the reference interpreter is the expected output. */
const PROGRAM_NAMES = ['sort', 'recursion', 'bytecode', 'output', 'life', 'queens', 'hanoi', 'hashing'];
/**
 * Programs that were written after the last change to the translator. Do not optimise the translator for these
 * programs.
 */
const HELD_OUT_PROGRAM_NAMES = ['matrix', 'distance'];
/** Targets, as multiples of the reference interpreter's speed. */
const MIN_MEAN_SPEEDUP = 5;
const MIN_SPEEDUP = 1.6;

export function runMachineBenchmarks(): BenchmarkRow[] {
  const referencePath = createTempFile('yardstick');
  if (spawnSync('cc', ['-O2', '-o', referencePath, resolveBenchPath('yardstick.c')]).status !== 0) {
    console.warn('Skipped the VM benchmarks: building the reference interpreter requires a C compiler (cc).');
    return [];
  }

  function compareWithReference(
    name: string,
    imagePath: string,
    minimum: number,
    expectedOutput?: Buffer,
  ): BenchmarkRow {
    const samples = Array.from({ length: RUN_COUNT }, () => {
      const referenceResult = measureProcess(referencePath, [imagePath]);
      const synacorResult = measureProcess(process.execPath, [CLI_PATH, 'run', imagePath]);
      assertResult(synacorResult.output.equals(expectedOutput ?? referenceResult.output), name);
      return [synacorResult.elapsedMs, referenceResult.elapsedMs];
    });
    const [synacorMs, referenceMs] = [0, 1].map((column) =>
      Math.min(...samples.map((times) => times[column])),
    );
    return {
      name,
      details: `${formatMeasurement(synacorMs)} ms, C ${formatMeasurement(referenceMs)} ms`,
      value: referenceMs / synacorMs,
      unit: '×',
      minimum,
    };
  }

  const compareSharedProgram = (name: string, minimum: number): BenchmarkRow => {
    const path = resolveBenchPath(`../../shared/bench/${name}`);
    return compareWithReference(name, `${path}.bin`, minimum, readFileSync(`${path}.expected`));
  };
  const compareSource = (source: SourceFile): BenchmarkRow =>
    compareWithReference(source.name.replace('.asm', ''), assembleToFile(source), MIN_SPEEDUP);
  const compareProgram = (name: string): BenchmarkRow => compareSource(readSource(`${name}.asm`));
  const bundledRows = [
    ...PROGRAM_NAMES.map(compareProgram),
    compareSource({ name: 'routines', text: generateRoutinesSource() }),
    ...appendGeometricMean(HELD_OUT_PROGRAM_NAMES.map(compareProgram)),
  ];
  if (!hasRealInputs) return bundledRows;
  return [
    ...bundledRows,
    ...appendGeometricMean([
      compareSharedProgram('ack', 2.5),
      compareSharedProgram('sieve', MIN_SPEEDUP),
      compareSharedProgram('xor', MIN_SPEEDUP),
    ]),
    compareSharedProgram('smc', MIN_SPEEDUP),
  ];
}

function appendGeometricMean(rows: readonly BenchmarkRow[]): BenchmarkRow[] {
  const value = rows.reduce((product, row) => product * row.value, 1) ** (1 / rows.length);
  return [
    ...rows,
    {
      name: '  geometric mean',
      details: `of the ${rows.length} above`,
      value,
      unit: '×',
      minimum: MIN_MEAN_SPEEDUP,
    },
  ];
}

function readSource(name: string): SourceFile {
  return { name, text: readFileSync(resolveBenchPath(`programs/${name}`), 'utf8') };
}

function assembleToFile(source: SourceFile): string {
  const assembly = assembleSource(source, readSource);
  if (assembly.kind === 'diagnostics') throw new Error(assembly.diagnostics.map(formatDiagnostic).join('\n'));
  return createTempFile('image.bin', assembly.image);
}
