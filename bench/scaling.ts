// Measures each workload at 1× and 10× input size, to detect superlinear scaling.
import { readFileSync } from 'node:fs';
import { assembleSource } from '../src/asm/assemble.ts';
import { disassembleImage } from '../src/debugger/listing/disassemble.ts';
import { toWords } from '../src/storage/words.ts';
import {
  createTempFile,
  GAME_PATH,
  generateMonadSource,
  measureSynacor,
  measureUntilOutput,
} from './harness.ts';
import { type BenchmarkRow, computePercentile, formatMeasurement, measureDuration } from './report.ts';
import { openGame, ROUND_TRIP_COMMANDS } from './screen.ts';

async function measurePaste(lineCount: number): Promise<number> {
  const terminal = await openGame();
  const text = `${ROUND_TRIP_COMMANDS.join('\r')}\r`.repeat(lineCount / 2);
  const { elapsedMs } = await measureUntilOutput(
    terminal,
    `\x1b[200~${text}\x1b[201~`,
    new RegExp(`turn ${lineCount}\\b`),
  );
  await terminal.kill();
  return elapsedMs;
}

const WORKLOADS: Record<string, (scale: number) => number | Promise<number>> = {
  'a paste of 1,000 lines': (scale) => measurePaste(1000 * scale),
  'line mode, 1,000 lines': (scale) =>
    measureSynacor([GAME_PATH], /exits?:/, `${ROUND_TRIP_COMMANDS.join('\n')}\n`.repeat(500 * scale)),
  'disasm, a tenth of a game': (scale) => {
    const image = toWords(readFileSync(GAME_PATH));
    return measureSynacor(
      ['disasm', createTempFile('part.bin', image.subarray(0, (image.length * scale) / 10))],
      /jmp|call/,
    );
  },
  'asm, 800 labelled lines': (scale) => {
    const lines = Array.from(
      { length: 800 * scale },
      (_, index) => `line${index}: add r0 r0 line${index >> 1}`,
    );
    return measureSynacor(
      ['asm', createTempFile('source.asm', lines.join('\n')), '-o', createTempFile('out.bin')],
      /^/,
    );
  },
  '--trace, 640,000 instructions': (scale) => {
    const source = `
      set r1 ${10 * scale}
      outer: set r0 32000
      inner: add r0 r0 -1
      jt r0 inner
      add r1 r1 -1
      jt r1 outer`;
    return measureSynacor(
      ['run', createTempFile('count.asm', source), '--trace', createTempFile('trace')],
      /^$/,
    );
  },
  'monad --all, 15,625 numbers': (scale) => {
    const extraBlocks = scale > 1 ? [generateMonadSource(2, 5), generateMonadSource(2, 2)] : [];
    return measureSynacor(
      ['monad', createTempFile('all.alu', [generateMonadSource(12, 5), ...extraBlocks].join('\n')), '--all'],
      /^\d+\n/,
    );
  },
};

/** Generates `callCount` routines that each call another one. Returns the source text and the assembled image. */
function createCallProgram(callCount: number): { text: string; image: Uint16Array } {
  const text = Array.from(
    { length: callCount },
    (_, index) => `f${index}: call f${(index * 7919 + 13) % callCount}\nret`,
  ).join('\n');
  const assembly = assembleSource({ name: 'calls.asm', text });
  if (assembly.kind === 'diagnostics') throw new Error(assembly.diagnostics[0].message);
  return { text, image: assembly.image };
}

/**
 * Measures `runWorkload` in-process, so that start-up time does not mask the scaling. Each sample of the small program
 * runs it 10 times, so that both sizes are equally likely to include a garbage collection.
 */
function measureWarmScaling(
  name: string,
  runWorkload: (program: ReturnType<typeof createCallProgram>) => unknown,
): BenchmarkRow {
  const [smallProgram, largeProgram] = [createCallProgram(1000), createCallProgram(10_000)];
  const samples = Array.from({ length: 41 }, () => [
    measureDuration(() => {
      for (let iteration = 0; iteration < 10; iteration++) runWorkload(smallProgram);
    }) / 10,
    measureDuration(() => runWorkload(largeProgram)),
  ]);
  const [baselineMs, scaledMs] = [0, 1].map((sizeIndex) =>
    computePercentile(
      samples.map((sample) => sample[sizeIndex]),
      0.5,
    ),
  );
  return createScalingRow(`${name}, warm, 1,000 labelled calls`, baselineMs, scaledMs, 12);
}

function createScalingRow(name: string, baselineMs: number, scaledMs: number, maximum: number): BenchmarkRow {
  return {
    name,
    details: `${formatMeasurement(baselineMs)} ms, then ${formatMeasurement(scaledMs)} ms`,
    value: scaledMs / baselineMs,
    unit: '×',
    maximum,
  };
}

export async function runScalingBenchmarks(): Promise<BenchmarkRow[]> {
  const rows = [
    measureWarmScaling('asm', ({ text }) => assembleSource({ name: 'calls.asm', text })),
    measureWarmScaling('disasm', ({ image }) => disassembleImage(image)),
  ];
  for (const [name, runWorkload] of Object.entries(WORKLOADS))
    rows.push(createScalingRow(name, await runWorkload(1), await runWorkload(10), 10));
  return rows;
}
