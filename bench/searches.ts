// In-process benchmarks of the searches that have their own time target.
import { readFileSync } from 'node:fs';
import { runTaskSync } from '../src/common/task.ts';
import { parseProgram } from '../src/features/monad/core/parse.ts';
import { hasBothExtremes, solveProgram } from '../src/features/monad/core/solver/solve.ts';
import { evaluateRecurrence, searchR7 } from '../src/solvers/teleporter/recurrence.ts';
import { generateProgram, PROGRAM_KINDS } from '../test/features/monad/core/program-kinds.ts';
import { MONAD_PATH } from './harness.ts';
import {
  assertResult,
  type BenchmarkRow,
  computePercentile,
  formatMeasurement,
  measureDuration,
} from './report.ts';

const measureRepeatedly = (runCount: number, runWorkload: () => void): number[] =>
  Array.from({ length: runCount }, () => measureDuration(runWorkload));

export function runSearchBenchmarks(): BenchmarkRow[] {
  const r7 = 12_345;
  const teleporterTimes = measureRepeatedly(11, () =>
    assertResult(runTaskSync(searchR7(4, 1, evaluateRecurrence(4, 1, r7))).includes(r7), 'r7'),
  );

  const text = readFileSync(MONAD_PATH, 'utf8');
  const parseResult = parseProgram(text);
  const monadTimes = measureRepeatedly(3000, () =>
    assertResult(
      parseResult.kind === 'program' && runTaskSync(solveProgram(parseResult.program)).kind === 'solved',
      'MONAD',
    ),
  );
  const { program: knapsackProgram } = generateProgram('knapsack', 14, 6, 1);
  const knapsackMs = measureDuration(() =>
    assertResult(runTaskSync(solveProgram(knapsackProgram)).kind === 'solved', 'knapsack'),
  );
  const extremesTimes = PROGRAM_KINDS.filter((kind) => kind !== 'product').flatMap((kind) =>
    [4, 8, 12].map((constantLength) => {
      const { program } = generateProgram(kind, 20, constantLength, constantLength);
      return measureDuration(() =>
        assertResult(hasBothExtremes(runTaskSync(solveProgram(program, { shouldCount: false }))), kind),
      );
    }),
  );
  return [
    {
      name: 'teleporter, first search',
      details: `warm ${formatMeasurement(computePercentile(teleporterTimes, 0.5))} ms`,
      value: teleporterTimes[0],
      unit: ' ms',
      maximum: 20,
    },
    {
      name: 'MONAD, warm',
      details: `first ${formatMeasurement(monadTimes[0])} ms`,
      value: computePercentile(monadTimes, 0.5),
      unit: ' ms',
      maximum: 0.25,
    },
    { name: 'MONAD, knapsack of 14 digits', details: '', value: knapsackMs, unit: ' ms', maximum: 2000 },
    {
      name: 'ALU, extremes at 20 digits, slowest',
      details: `median ${formatMeasurement(computePercentile(extremesTimes, 0.5))} ms of ${extremesTimes.length} programs`,
      value: Math.max(...extremesTimes),
      unit: ' ms',
      maximum: 5000,
    },
  ];
}
