// Map benchmarks for a completed game at 200×55: latency from a click or key input to the resulting frame.
import { setTimeout } from 'node:timers/promises';
import { encodeClick, KEYS, type PseudoTerminal } from '../test/support/pseudo-terminal.ts';
import { measureUntilOutput } from './harness.ts';
import type { BenchmarkRow } from './report.ts';
import { createLatencyRow, KEY_INTERVAL_MS, measureCommand, measureKeyPresses, openGame } from './screen.ts';

const ITERATION_COUNT = 40;

export async function runMapBenchmarks(): Promise<BenchmarkRow[]> {
  const terminal = await openGame();
  terminal.resize(200, 55);
  await measureCommand(terminal, '/solve all', 'codes 7/7');

  // The last room has one exit; the clicks alternate between the two rooms that it connects.
  const clickLatencies: number[] = [];
  const lastTurn = Number(/turn (\d+)/.exec(terminal.text)?.[1]);
  for (let iteration = 1; iteration <= ITERATION_COUNT; iteration++) {
    const clickSequence = encodeAdjacentRoomClick(terminal, iteration % 2 ? 1 : -1);
    clickLatencies.push(
      (await measureUntilOutput(terminal, clickSequence, new RegExp(`turn ${lastTurn + iteration}\\b`)))
        .elapsedMs,
    );
    await setTimeout(KEY_INTERVAL_MS);
  }

  await measureCommand(terminal, '/map', 'Esc close');
  const panLatencies = await measureKeyPresses(terminal, ITERATION_COUNT, KEYS.down, KEYS.up);
  const zoomLatencies = await measureKeyPresses(terminal, ITERATION_COUNT, '+', '-');
  await terminal.kill();
  return [
    createLatencyRow('click', clickLatencies, 16),
    createLatencyRow('pan', panLatencies, 16),
    createLatencyRow('zoom', zoomLatencies, 16),
  ];
}

/** Returns the mouse press and release sequences for the room below (`direction` 1) or above (-1) the current room. */
function encodeAdjacentRoomClick({ text }: PseudoTerminal, direction: number): string {
  const rows = text.split('\n');
  const rowIndex = rows.findIndex((rowText) => rowText.includes('[@'));
  const [leftColumn, rightColumn] = [
    rows[rowIndex].indexOf('[@'),
    rows[rowIndex].indexOf(']', rows[rowIndex].indexOf('[@')),
  ];
  return encodeClick(Math.ceil((leftColumn + rightColumn) / 2) + 1, rowIndex + 1 + 2 * direction);
}
