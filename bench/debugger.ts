// Debugger tab benchmarks at 120×40: latency from key input to the end of the frame.
import { KEYS } from '../test/support/pseudo-terminal.ts';
import { createTempFile, measureSynacor, measureUntilOutput } from './harness.ts';
import type { BenchmarkRow } from './report.ts';
import { createLatencyRow, measureCommand, measureKeyPresses, openGame } from './screen.ts';

const KEY_PRESS_COUNT = 200;

/** Assembly source of the teleporter check's recursive function. */
const CHECK_SOURCE = `
       in r0
check: jt r0 .outer
       add r0 r1 1
       ret
.outer: jt r1 .inner
       set r1 r7
       jmp .tail
.inner: push r0
       add r1 r1 -1
       call check
       set r1 r0
       pop r0
.tail: add r0 r0 -1
       call check
       ret`;

export async function runDebuggerBenchmarks(): Promise<BenchmarkRow[]> {
  const terminal = await openGame();
  const openResult = await measureUntilOutput(terminal, KEYS.f3, /─ Code/);
  await terminal.waitForText('waiting for a command');
  await measureCommand(terminal, '/watch read r0; look; /unwatch', 'Removed');
  const rows = [
    {
      name: 'opening the tab',
      details: 'before the analysis',
      value: openResult.elapsedMs,
      unit: ' ms',
      maximum: 16,
    },
    createLatencyRow('a step', await measureKeyPresses(terminal, KEY_PRESS_COUNT, 's'), 16),
    createLatencyRow('a step back', await measureKeyPresses(terminal, KEY_PRESS_COUNT, 'b'), 16),
    createLatencyRow('a scroll', await measureKeyPresses(terminal, KEY_PRESS_COUNT, KEYS.down), 16),
  ];
  await terminal.kill();

  const loopPath = createTempFile('loop.asm', 'in r0\nloop: add r1 r1 1\njmp loop');
  const timeToStopMs = measureSynacor([loopPath], /Stopped: the program ran/, '/break 100\nx\n');
  const callMs = measureSynacor(
    [createTempFile('check.asm', CHECK_SOURCE)],
    /returned r0 = 32767/,
    '/call check r0=4 r1=1 r7=32767\n',
  );
  return [
    ...rows,
    {
      name: '/call of the teleporter check',
      details: 'slowest r7, including start-up',
      value: callMs,
      unit: ' ms',
      maximum: 500,
    },
    {
      name: 'a piped endless loop with a breakpoint',
      details: 'until it is stopped',
      value: timeToStopMs,
      unit: ' ms',
      maximum: 10_000,
    },
  ];
}
