// Measures process start-up. Runs alternate with an empty Node process, so that both see the same system load.

import { CLI_PATH } from '../test/support/environment.ts';
import {
  GAME_PATH,
  MONAD_PATH,
  measureProcess,
  measureSynacor,
  measureUntilOutput,
  openTerminal,
} from './harness.ts';
import { type BenchmarkRow, computePercentile, formatMeasurement } from './report.ts';

const RUN_COUNT = 21;

async function measureTimeToOutput(args: readonly string[], expectedPattern: RegExp): Promise<number> {
  const startTime = performance.now();
  const terminal = openTerminal([CLI_PATH, ...args]);
  const spawnMs = performance.now() - startTime;
  const { elapsedMs } = await measureUntilOutput(terminal, '', expectedPattern);
  await terminal.kill();
  return spawnMs + elapsedMs;
}

export async function runStartUpBenchmarks(): Promise<BenchmarkRow[]> {
  const cases: [string, number, () => number | Promise<number>][] = [
    ['synacor solve', 4, () => measureSynacor(['solve', GAME_PATH], /^mirror +\w{12}$/m)],
    [
      'line mode, to the first prompt',
      2.5,
      () => measureTimeToOutput(['--plain', GAME_PATH], /exits?:.*^>/ms),
    ],
    ['synacor monad', 2, () => measureSynacor(['monad', MONAD_PATH], /\d{14}/)],
    ['first frame, with the first room', 6, () => measureTimeToOutput([GAME_PATH], /exits?:.*Tab/s)],
  ];
  const rows: BenchmarkRow[] = [];
  for (const [name, maximum, measureCase] of cases) {
    const [synacorTimes, baselineTimes]: number[][] = [[], []];
    for (let runIndex = 0; runIndex < RUN_COUNT; runIndex++) {
      baselineTimes.push(measureProcess(process.execPath, ['-e', '0']).elapsedMs);
      synacorTimes.push(await measureCase());
    }
    const [median, baselineMedian] = [
      computePercentile(synacorTimes, 0.5),
      computePercentile(baselineTimes, 0.5),
    ];
    rows.push({
      name,
      details: `${formatMeasurement(median)} ms, empty Node ${formatMeasurement(baselineMedian)} ms`,
      value: median / baselineMedian,
      unit: '×',
      maximum,
    });
  }
  return rows;
}
