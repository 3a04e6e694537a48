// Measures /hint and /clues in-process, after every command of a complete game.
import { dirname } from 'node:path';
import { Client } from '../src/client/client.ts';
import { PIPED } from '../src/client/front-ends.ts';
import { runTaskSync } from '../src/common/task.ts';
import { formatAction } from '../src/features/solving/format-action.ts';
import { computeReferenceRun } from '../src/solvers/whole-game.ts';
import { readGameFile } from '../src/storage/game-file.ts';
import { Settings } from '../src/storage/settings.ts';
import { createTempFile, GAME_PATH } from './harness.ts';
import { type BenchmarkRow, computePercentile, formatMeasurement, measureDuration } from './report.ts';

export async function runHintBenchmarks(): Promise<BenchmarkRow[]> {
  const file = await readGameFile(GAME_PATH);
  const directory = dirname(createTempFile('hints'));
  const client = new Client(file, {
    frontEnd: PIPED,
    settings: new Settings(directory),
    savesDirectory: directory,
  });
  const measureCommand = (line: string): number =>
    measureDuration(() => runTaskSync(client.executeLine(line)));
  await client.start();
  measureCommand('/hint');

  const lines = runTaskSync(computeReferenceRun(file.image)).actions.map(formatAction);
  const measureRoute = (route: readonly string[], hintLine: string): Record<'/hint' | '/clues', number>[] => {
    measureCommand('/restart');
    return route.map((line) => {
      measureCommand(line);
      return { '/hint': measureCommand(hintLine), '/clues': measureCommand('/clues') };
    });
  };
  const referenceTimes = measureRoute(lines, '/hint');
  // `/hint` explains a lost code only once, whereas `/hint list` searches the history for it every time.
  const missedCodeTimes = measureRoute(
    lines.filter((line) => line !== 'take tablet'),
    '/hint list',
  );
  const createRow = (command: '/hint' | '/clues', maximum: number, times = referenceTimes): BenchmarkRow => {
    const durations = times.map((turn) => turn[command]);
    const details = `median ${formatMeasurement(computePercentile(durations, 0.5))} ms`;
    return { name: `${command}, the slowest`, details, value: Math.max(...durations), unit: ' ms', maximum };
  };
  const missedCodeRow = {
    ...createRow('/hint', 50, missedCodeTimes),
    name: '/hint with a code lost, the slowest',
  };
  return [createRow('/hint', 50), missedCodeRow, createRow('/clues', 16)];
}
