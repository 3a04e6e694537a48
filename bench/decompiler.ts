// Decompiler benchmarks on the booted game.
import { range } from 'es-toolkit';
import { runTaskSync } from '../src/common/task.ts';
import { toPlainText } from '../src/common/text.ts';
import { Analysis } from '../src/debugger/analysis/analysis.ts';
import { type DecompiledLine, decompileToLines } from '../src/debugger/decompiler/decompile.ts';
import { Listing } from '../src/debugger/listing/listing.ts';
import { readGameFile } from '../src/storage/game-file.ts';
import { Machine } from '../src/vm/machine.ts';
import { GAME_PATH, measureSynacor } from './harness.ts';
import { type BenchmarkRow, computePercentile, formatMeasurement, measureDuration } from './report.ts';

/** The time of a routine is its minimum over this many analyses, which excludes garbage collection pauses. */
const RUN_COUNT = 3;
const BOOT_INSTRUCTION_LIMIT = 10_000_000;

export async function runDecompilerBenchmarks(): Promise<BenchmarkRow[]> {
  const machine = new Machine((await readGameFile(GAME_PATH)).image);
  machine.run(BOOT_INSTRUCTION_LIMIT);
  const runs = range(RUN_COUNT).map(() => {
    const listing = new Listing(new Analysis(machine.memory));
    return listing.analysis.routines.map(({ address }) => {
      let lines: DecompiledLine[] = [];
      const duration = measureDuration(() => {
        lines = runTaskSync(decompileToLines(listing, address));
      });
      return {
        duration,
        hasFallback: lines.some(({ text }) => /ExplicitStack|switch \(pc\)/.test(toPlainText(text))),
      };
    });
  });
  const [routines] = runs;
  const fallbackCount = routines.filter(({ hasFallback }) => hasFallback).length;
  const durations = range(1, routines.length).map((index) =>
    Math.min(...runs.map((run) => run[index].duration)),
  );
  return [
    {
      name: 'the first routine, which analyses the game',
      details: '',
      value: routines[0].duration,
      unit: ' ms',
    },
    {
      name: 'the slowest other routine',
      details: `median ${formatMeasurement(computePercentile(durations, 0.5))} ms`,
      value: Math.max(...durations),
      unit: ' ms',
      maximum: 16,
    },
    {
      name: 'synacor decompile --booted',
      details: 'every routine',
      value: measureSynacor(['decompile', GAME_PATH, '--booted'], /^function /),
      unit: ' ms',
      maximum: 1000,
    },
    {
      name: 'routines without a fallback',
      details: `${routines.length - fallbackCount} of ${routines.length}`,
      value: 100 * (1 - fallbackCount / routines.length),
      unit: '%',
      minimum: 90,
    },
  ];
}
