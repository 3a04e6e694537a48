// Compares `synacor verify` with the VM start-ups that it requires, and `--against` with writing the same trace.
import { SUITE } from '../src/verify/suite/suite.ts';
import { CLI_PATH } from '../test/support/environment.ts';
import { createTempFile, GAME_PATH, measureSynacor } from './harness.ts';
import { type BenchmarkRow, computePercentile, formatMeasurement } from './report.ts';

const RUN_COUNT = 3;
const PROMPT_PATTERN = /What do you do\?/;

function measureMedian(measureRun: () => number): number {
  return computePercentile(Array.from({ length: RUN_COUNT }, measureRun), 0.5);
}

function createRatioRow(
  name: string,
  measuredMs: number,
  referenceName: string,
  referenceMs: number,
): BenchmarkRow {
  const details = `${formatMeasurement(measuredMs)} ms, ${referenceName} ${formatMeasurement(referenceMs)} ms`;
  return { name, details, value: measuredMs / referenceMs, unit: '×' };
}

export function runVerifyBenchmarks(): BenchmarkRow[] {
  const haltImagePath = createTempFile('halt.bin', Uint16Array.of(0));
  const tracePath = createTempFile('trace');
  const startUpMs = measureMedian(() => measureSynacor(['run', haltImagePath], /^$/));
  const suiteMs = measureMedian(() =>
    measureSynacor(['verify', '--', process.execPath, CLI_PATH, 'run'], /Passed all/),
  );
  const traceWriteMs = measureMedian(() =>
    measureSynacor(['run', GAME_PATH, '--trace', tracePath], PROMPT_PATTERN),
  );
  const traceCompareMs = measureMedian(() =>
    measureSynacor(['run', GAME_PATH, '--against', tracePath], /^No difference/),
  );
  return [
    createRatioRow(
      'verify of synacor run',
      suiteMs,
      `${SUITE.length} starts in a row`,
      startUpMs * SUITE.length,
    ),
    createRatioRow("--against, a game's start-up", traceCompareMs, '--trace', traceWriteMs),
  ];
}
