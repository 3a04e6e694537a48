// Arcade benchmarks at 120×40: key latency, and the frame time while the rush timer runs.
import { KEYS } from '../test/support/pseudo-terminal.ts';
import { measureUntilOutput } from './harness.ts';
import type { BenchmarkRow } from './report.ts';
import { createLatencyRow, measureCommand, measureKeyPresses, openGame } from './screen.ts';

const KEY_PRESS_COUNT = 60;

export async function runArcadeBenchmarks(): Promise<BenchmarkRow[]> {
  const terminal = await openGame();
  await measureCommand(terminal, '/arcade 7 1', 'Lock 7');
  const dialLatencies = await measureKeyPresses(terminal, KEY_PRESS_COUNT, KEYS.up);
  await measureCommand(terminal, '/rush 1', 'starts the clock');
  await measureUntilOutput(terminal, KEYS.enter, /lock 1/);
  // A timer tick cannot be measured from outside the process. A cursor move renders the same frame, plus the key
  // handling.
  const frameLatencies = await measureKeyPresses(terminal, KEY_PRESS_COUNT, KEYS.right);
  await terminal.kill();
  return [
    createLatencyRow('turning a dial', dialLatencies, 16),
    createLatencyRow('a frame of the rush, with its clock running', frameLatencies, 16),
  ];
}
