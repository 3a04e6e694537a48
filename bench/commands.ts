// Times every `/command` in process, after a short game and a long one, and reports the slowest. The screen's figures
// exclude painting, which the other sections measure.
import { mkdtempSync } from 'node:fs';
import { Client } from '../src/client/client.ts';
import { PLAIN, SCREEN } from '../src/client/front-ends.ts';
import { runTaskSync } from '../src/common/task.ts';
import type { FrontEnd } from '../src/features/feature-context.ts';
import { readGameFile } from '../src/storage/game-file.ts';
import { Settings } from '../src/storage/settings.ts';
import { createTempFile, GAME_PATH, MONAD_PATH } from './harness.ts';
import { assertResult, type BenchmarkRow, formatMeasurement, measureDuration } from './report.ts';
import { ROUND_TRIP_COMMANDS } from './screen.ts';

const TURN_COUNTS = [10, 10_000];
const REPORTED_COUNT = 8;

/** Lists lines that use every command, in an order in which each succeeds. */
function listCommandLines(directory: string): string[] {
  const scriptPath = createTempFile('script.txt', 'look\n');
  const exportLines = ['map', 'transcript', 'commands', 'listing'].map(
    (name) => `/export ${name} ${directory}/${name}`,
  );
  // biome-ignore format: one row for each group of commands
  return [
    '/help', '/hint', '/clues', '/codes', '/check abcdefghijkl', '/solve next show',
    '/map', '/map reveal', '/where tablet', '/note start', '/search exit', '/settings', ...exportLines,
    '/save a', '/saves', '/undo', '/redo', '/load a', '/delete a', `/script ${scriptPath}`,
    '/debug', '/regs', '/stack', '/peek 0', '/disasm pc', '/changed', '/print r0', '/display r0', '/undisplay',
    '/decompile', '/find "tablet"', '/strings', '/xref pc', '/routines', '/label 0 start', '/comment 0 start',
    '/trace', '/back 100', '/step', '/next', '/finish', '/watch r0', '/reverse', '/unwatch', '/until pc', '/continue',
    '/break 0', '/unbreak', '/patch 0 ret', '/call 0', '/poke 0 0', '/set r6 0',
    '/arcade', '/pull', '/hint', '/solve', '/next', '/arcade 12 1', '/fake 2', '/scores', '/rush', '/daily',
    `/monad ${MONAD_PATH}`, '/workbench', '/hint', '/solve', '/explain', '/backward', '/trace', '/step', '/back', '/run 1',
    '/adventure', ROUND_TRIP_COMMANDS[0], '/go start', '/solve coins', '/solve all', '/restart', '/open --bundled', '/quit',
  ];
}

async function measureCommands(
  frontEnd: FrontEnd,
  turnCount: number,
): Promise<[line: string, elapsedMs: number][]> {
  const directory = mkdtempSync(createTempFile('commands'));
  const client = new Client(await readGameFile(GAME_PATH), {
    frontEnd,
    settings: new Settings(directory),
    savesDirectory: directory,
  });
  await client.start();
  for (let turn = 0; turn < turnCount; turn++) runTaskSync(client.executeLine(ROUND_TRIP_COMMANDS[turn % 2]));
  const lines = listCommandLines(directory);
  for (const { name } of client.registry.commands)
    assertResult(
      lines.some((line) => line.split(' ')[0] === `/${name}`),
      `/${name} is not timed`,
    );

  const times: [string, number][] = [];
  for (const line of lines) {
    const label = `${client.tab.mode ? `${client.tab.mode}: ` : ''}${line.replace(/ \/.*/, '')}`;
    times.push([label, measureDuration(() => runTaskSync(client.executeLine(line)))]);
  }
  return times;
}

export async function runCommandBenchmarks(): Promise<BenchmarkRow[]> {
  const rows: BenchmarkRow[] = [];
  for (const [frontEndName, frontEnd] of Object.entries({ screen: SCREEN, 'line mode': PLAIN })) {
    const shortTimes = await measureCommands(frontEnd, TURN_COUNTS[0]);
    const longTimes = await measureCommands(frontEnd, TURN_COUNTS[1]);
    const frontEndRows = longTimes.map(([label, value], index) => ({
      name: `${label} (${frontEndName})`,
      details: `${formatMeasurement(shortTimes[index][1])} ms after ${TURN_COUNTS[0]} turns`,
      value,
      unit: ' ms',
    }));
    rows.push(...frontEndRows.sort((a, b) => b.value - a.value).slice(0, REPORTED_COUNT));
  }
  return rows;
}
