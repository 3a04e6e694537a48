// Benchmark harness: runs the built program in a temporary directory, with the inputs in ../shared if it exists.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { formatInstruction } from '../src/features/monad/core/program.ts';
import { buildStackProgram } from '../src/features/monad/core/stack.ts';
import { CLI_PATH, createEnvironment } from '../test/support/environment.ts';
import { PseudoTerminal } from '../test/support/pseudo-terminal.ts';
import { assertResult, measureDuration } from './report.ts';

/** The escape sequence that terminates every frame. */
const SHOW_CURSOR_SEQUENCE = '\x1b[?25h';

export const resolveBenchPath = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const tempDirectory = mkdtempSync(join(tmpdir(), 'synacor-bench-'));
process.on('exit', () => rmSync(tempDirectory, { recursive: true, force: true }));

export function createTempFile(name: string, content: string | Uint16Array = ''): string {
  writeFileSync(join(tempDirectory, name), content);
  return join(tempDirectory, name);
}

/**
 * Generates a MONAD with `digitCount` digits (an even number), in which each digit pair has `solutionsPerPair`
 * solutions.
 */
export function generateMonadSource(digitCount: number, solutionsPerPair: number): string {
  const blockPair = [
    { pops: false, check: 12, offset: 12 - solutionsPerPair },
    { pops: true, check: -3, offset: 1 },
  ];
  const blockParameters = Array.from({ length: digitCount / 2 }, () => blockPair).flat();
  return buildStackProgram({ base: 26, blockParameters }).map(formatInstruction).join('\n');
}

export const hasRealInputs = existsSync(resolveBenchPath('../../shared'));
export const GAME_PATH = resolveBenchPath(
  hasRealInputs ? '../../shared/synacor/binaries/oscon2012.bin' : '../dist/adventure.bin',
);
export const MONAD_PATH = hasRealInputs
  ? resolveBenchPath('../../shared/monad/real/input-01.alu')
  : createTempFile('monad.alu', generateMonadSource(14, 4));

/**
 * Creates an environment with an empty home directory, isolated from the user's settings and saves. NODE_EXTRA_CA_CERTS
 * is removed: loading certificates adds a constant time to every Node process, which would understate each ratio.
 */
function createIsolatedEnvironment(): NodeJS.ProcessEnv {
  const { NODE_EXTRA_CA_CERTS: _, ...env }: NodeJS.ProcessEnv = createEnvironment(
    mkdtempSync(join(tempDirectory, 'home-')),
  );
  return env;
}

/**
 * Measures a child process from spawn to exit. Its stdout goes to a file, so that no pipe reader competes for the CPU.
 */
export function measureProcess(
  command: string,
  args: readonly string[],
  input = '',
): { elapsedMs: number; output: Buffer } {
  const path = join(tempDirectory, 'output');
  const fileDescriptor = openSync(path, 'w');
  const env = createIsolatedEnvironment();
  const elapsedMs = measureDuration(() => {
    const { status } = spawnSync(command, args, { input, env, stdio: ['pipe', fileDescriptor, 'inherit'] });
    assertResult(status === 0, `${[command, ...args].join(' ')} failed`);
  });
  closeSync(fileDescriptor);
  return { elapsedMs, output: readFileSync(path) };
}

export function measureSynacor(args: readonly string[], expectedPattern: RegExp, input?: string): number {
  const { elapsedMs, output } = measureProcess(process.execPath, [CLI_PATH, ...args], input);
  assertResult(expectedPattern.test(output.toString('latin1')), `synacor ${args.join(' ')}`);
  return elapsedMs;
}

export function openTerminal(args: readonly string[]): PseudoTerminal {
  return new PseudoTerminal(process.execPath, [...args], {
    columns: 120,
    rows: 40,
    cwd: tempDirectory,
    env: createIsolatedEnvironment(),
  });
}

/**
 * Sends `keys` and measures the time until the program completes a frame (in line mode, prints its prompt) and the
 * screen matches `expectedPattern`. Emulator processing time is excluded.
 */
export function measureUntilOutput(
  terminal: PseudoTerminal,
  keys: string,
  expectedPattern = /^/,
): Promise<{ elapsedMs: number; writtenText: string }> {
  return new Promise((resolve, reject) => {
    let writtenText = '';
    const timer = setTimeout(
      () => reject(new Error(`Timed out waiting for ${expectedPattern}:\n${terminal.text}`)),
      60_000,
    );
    const listener = terminal.process.onData((data) => {
      const elapsedMs = performance.now() - startTime;
      writtenText += data;
      if (!data.endsWith(SHOW_CURSOR_SEQUENCE) && !data.endsWith('> ')) return;
      terminal.emulator.write('', () => {
        if (!expectedPattern.test(terminal.text)) return;
        listener.dispose();
        clearTimeout(timer);
        resolve({ elapsedMs, writtenText });
      });
    });
    const startTime = performance.now();
    terminal.sendKeys(keys);
  });
}
