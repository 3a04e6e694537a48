// `npm run bench` runs every section; `npm run bench -- screen` runs only the named sections. See docs/performance.md.
import { cpus } from 'node:os';
import { runArcadeBenchmarks } from './arcade.ts';
import { runCommandBenchmarks } from './commands.ts';
import { runDebuggerBenchmarks } from './debugger.ts';
import { runDecompilerBenchmarks } from './decompiler.ts';
import { hasRealInputs } from './harness.ts';
import { runHintBenchmarks } from './hints.ts';
import { runMachineBenchmarks } from './machine.ts';
import { runMapBenchmarks } from './map.ts';
import { runPromptBenchmarks } from './prompt.ts';
import { type BenchmarkRow, printReport } from './report.ts';
import { runScalingBenchmarks } from './scaling.ts';
import { runScreenBenchmarks } from './screen.ts';
import { runSearchBenchmarks } from './searches.ts';
import { runStartUpBenchmarks } from './start-up.ts';
import { runVerifyBenchmarks } from './verify.ts';
import { runZ3Benchmarks } from './z3.ts';

const SECTIONS: Record<string, [title: string, run: () => BenchmarkRow[] | Promise<BenchmarkRow[]>]> = {
  searches: ['Searches', runSearchBenchmarks],
  z3: ['Both extremes of an ALU program, speed relative to z3', runZ3Benchmarks],
  'start-up': ['Start-up, relative to an empty Node process', runStartUpBenchmarks],
  screen: ['The screen at 120×40', runScreenBenchmarks],
  prompt: ['Phrases and clicks at 120×40', runPromptBenchmarks],
  map: ['The map at 200×55', runMapBenchmarks],
  hints: ['Hints and clues', runHintBenchmarks],
  debugger: ['The debugger at 120×40', runDebuggerBenchmarks],
  decompiler: ['The decompiler', runDecompilerBenchmarks],
  arcade: ['The arcade at 120×40', runArcadeBenchmarks],
  commands: ['The slowest of all commands, after 10,000 turns', runCommandBenchmarks],
  verify: ['Verifying an external VM', runVerifyBenchmarks],
  growth: ['Scaling, as the time ratio for 10× the input', runScalingBenchmarks],
  machine: ['synacor run, speed relative to the C reference interpreter', runMachineBenchmarks],
};

const requestedSections = process.argv.slice(2);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
if (!hasRealInputs)
  console.warn('../shared does not exist; using the bundled game and a generated MONAD as inputs.');
for (const [name, [title, runSection]] of Object.entries(SECTIONS)) {
  if (requestedSections.length === 0 || requestedSections.includes(name))
    printReport(title, await runSection());
}
