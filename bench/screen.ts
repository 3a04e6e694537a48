// Full-screen client benchmarks at 120×40: latency from key input to the end of the frame.
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { CLI_PATH } from '../test/support/environment.ts';
import type { PseudoTerminal } from '../test/support/pseudo-terminal.ts';
import { createTempFile, GAME_PATH, hasRealInputs, measureUntilOutput, openTerminal } from './harness.ts';
import { assertResult, type BenchmarkRow, computePercentile, formatMeasurement } from './report.ts';

/** Delay between key presses. It matches fast typing, so that autosaves occur between presses. */
export const KEY_INTERVAL_MS = 30;

const LOAD_COUNT = 100;

export const ROUND_TRIP_COMMANDS = [hasRealInputs ? 'doorway' : 'north', 'south'];

export async function openGame(path: string = GAME_PATH): Promise<PseudoTerminal> {
  const terminal = openTerminal([CLI_PATH, path]);
  await terminal.waitForText('codes 2/7');
  return terminal;
}

export async function measureCommand(
  terminal: PseudoTerminal,
  text: string,
  expectedPattern: string,
): Promise<number> {
  await measureUntilOutput(terminal, text);
  await setTimeout(KEY_INTERVAL_MS);
  return (await measureUntilOutput(terminal, '\r', new RegExp(expectedPattern))).elapsedMs;
}

/** Sends `pressCount` key presses, cycling through `keys` at KEY_INTERVAL_MS, and returns the latency of each. */
export async function measureKeyPresses(
  terminal: PseudoTerminal,
  pressCount: number,
  ...keys: string[]
): Promise<number[]> {
  const times: number[] = [];
  for (let pressIndex = 0; pressIndex < pressCount; pressIndex++) {
    times.push((await measureUntilOutput(terminal, keys[pressIndex % keys.length])).elapsedMs);
    await setTimeout(KEY_INTERVAL_MS);
  }
  return times;
}

export function createLatencyRow(name: string, times: readonly number[], maximum: number): BenchmarkRow {
  const details = `median ${formatMeasurement(computePercentile(times, 0.5))} ms, of ${times.length}`;
  return { name: `${name}, 95%`, details, value: computePercentile(times, 0.95), unit: ' ms', maximum };
}

function measureMemory(name: string, terminal: PseudoTerminal, maximum: number): BenchmarkRow {
  const kilobytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(terminal.process.pid)]));
  return { name, details: 'resident', value: kilobytes / 1024, unit: ' MB', maximum };
}

async function measureAfterTurns(turnCount: number): Promise<BenchmarkRow[]> {
  const terminal = await openGame();
  const scriptPath = createTempFile('turns.txt', `${ROUND_TRIP_COMMANDS.join('\n')}\n`.repeat(turnCount / 2));
  await measureCommand(terminal, `/script ${scriptPath}`, 'Played');
  await setTimeout(500);

  const times: Record<string, number[]> = { key: [], turn: [], undo: [], save: [], load: [] };
  const byteCounts: number[] = [];
  for (let turn = 1; turn <= 40; turn++) {
    for (const key of ROUND_TRIP_COMMANDS[(turn + 1) % 2]) {
      const { elapsedMs, writtenText } = await measureUntilOutput(terminal, key);
      times.key.push(elapsedMs);
      byteCounts.push(Buffer.byteLength(writtenText));
      await setTimeout(KEY_INTERVAL_MS);
    }
    times.turn.push(
      (await measureUntilOutput(terminal, '\r', new RegExp(`turn ${turnCount + turn}\\b`))).elapsedMs,
    );
  }
  const menuByteCounts: number[] = [];
  for (const key of '/undo\x15')
    menuByteCounts.push(Buffer.byteLength((await measureUntilOutput(terminal, key)).writtenText));
  const memoryRow = measureMemory(`memory after ${turnCount} turns`, terminal, 250);
  for (let turn = 39; turn >= 0; turn--)
    times.undo.push(await measureCommand(terminal, '/undo', `turn ${turnCount + turn}\\b`));
  for (let slot = 0; slot < 21; slot++)
    times.save.push(await measureCommand(terminal, `/save s${slot}`, `Saved "s${slot}"`));
  for (let loadIndex = 0; loadIndex < LOAD_COUNT; loadIndex++)
    times.load.push(
      await measureCommand(terminal, `/load s${loadIndex % 21}`, `Loaded "s${loadIndex % 21}"[^>]*>[^>]*$`),
    );
  const memoryAfterLoadsRow = measureMemory(`  memory after ${LOAD_COUNT} loads`, terminal, 250);
  await measureCommand(terminal, 'inv; '.repeat(8), `turn ${turnCount + 8}\\b`);
  const restartMs = await measureCommand(terminal, '/restart', 'is\\W+kept');
  const exportRows = turnCount > 10 ? await measureExport(terminal) : [];
  assertResult(!terminal.rawOutput.includes('\x1b[2J'), 'the screen was cleared');
  await terminal.kill();

  const slotTargetMs = turnCount > 10 ? 200 : 33;
  return [
    createLatencyRow(`key after ${turnCount} turns`, times.key, 16),
    {
      name: '  bytes for a key',
      details: 'maximum',
      value: Math.max(...byteCounts),
      unit: ' B',
      maximum: 400,
    },
    {
      name: '  the same, as the / menu changes',
      details: 'maximum',
      value: Math.max(...menuByteCounts),
      unit: ' B',
      maximum: 400,
    },
    createLatencyRow('  turn', times.turn, 33),
    createLatencyRow('  /undo', times.undo, 33),
    createLatencyRow('  /save', times.save, slotTargetMs),
    createLatencyRow('  /load', times.load, slotTargetMs),
    { name: '  /restart, which keeps the game in a slot', details: '', value: restartMs, unit: ' ms' },
    ...exportRows,
    memoryRow,
    memoryAfterLoadsRow,
  ];
}

async function measureExport(terminal: PseudoTerminal): Promise<BenchmarkRow[]> {
  await measureCommand(terminal, '/undo', 'Undid');
  const value = await measureCommand(
    terminal,
    `/export commands ${createTempFile('played.txt')}.new`,
    'Wrote',
  );
  return [{ name: '  /export commands, which replays them', details: '', value, unit: ' ms' }];
}

export async function runScreenBenchmarks(): Promise<BenchmarkRow[]> {
  const rows = [...(await measureAfterTurns(10)), ...(await measureAfterTurns(10_000))];
  const terminal = await openGame();
  const solveMs = await measureCommand(terminal, '/solve all', 'codes 7/7');
  const memoryRow = measureMemory('memory after a whole game', terminal, 150);
  const revealMs = await measureCommand(terminal, '/map reveal', 'Esc.{0,20}(close|back)');
  await terminal.kill();
  return [
    ...rows,
    { name: '/solve all', details: '', value: solveMs, unit: ' ms' },
    memoryRow,
    { name: '/map reveal', details: '', value: revealMs, unit: ' ms' },
  ];
}
