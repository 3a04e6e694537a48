// Benchmarks of phrases, clicks and history search at 120×40: latency from input to the resulting frame.
import { setTimeout } from 'node:timers/promises';
import { encodeClickOnText } from '../test/support/pseudo-terminal.ts';
import { measureUntilOutput } from './harness.ts';
import type { BenchmarkRow } from './report.ts';
import {
  createLatencyRow,
  KEY_INTERVAL_MS,
  measureCommand,
  measureKeyPresses,
  openGame,
  ROUND_TRIP_COMMANDS,
} from './screen.ts';

const ITERATION_COUNT = 40;
const CTRL_R = '\x12';

export async function runPromptBenchmarks(): Promise<BenchmarkRow[]> {
  const terminal = await openGame();
  await measureCommand(terminal, 'look', 'turn 1\\b');
  let turn = 1;
  const advanceTurnPattern = (): string => `turn ${++turn}\\b`;

  const clickLatencies: number[] = [];
  const phraseLatencies: number[] = [];
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    const clickSequence = encodeClickOnText(terminal.lines, `- ${ROUND_TRIP_COMMANDS[0]}`);
    clickLatencies.push(
      (await measureUntilOutput(terminal, clickSequence, new RegExp(advanceTurnPattern()))).elapsedMs,
    );
    // These two phrases require the most simulated commands.
    phraseLatencies.push(await measureCommand(terminal, 'back', advanceTurnPattern()));
    phraseLatencies.push(await measureCommand(terminal, `climb the moon ${iteration}`, advanceTurnPattern()));
    await measureCommand(terminal, 'look', advanceTurnPattern());
    await setTimeout(KEY_INTERVAL_MS);
  }
  await measureUntilOutput(terminal, `${CTRL_R}moon`);
  const searchLatencies = await measureKeyPresses(terminal, ITERATION_COUNT - 1, CTRL_R);
  await terminal.kill();
  return [
    createLatencyRow('click on an exit', clickLatencies, 16),
    createLatencyRow('phrase', phraseLatencies, 33),
    createLatencyRow('Ctrl-R', searchLatencies, 16),
  ];
}
