// Runs variants of a Python VM as real processes. Each variant reproduces a bug or a behaviour of a published VM.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { readBundledGame } from '../../src/storage/game-file.ts';
import { preparePlaythrough } from '../../src/verify/game.ts';
import { formatVerification, toJson } from '../../src/verify/report.ts';
import { verifyVm } from '../../src/verify/verify.ts';
import { CLI_PATH, createEnvironment, isUnix } from '../support/environment.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { createPool, createProject } from './project.ts';

// Each suite test spawns a process, so by default only the `halt` and `in-lines` tests and their dependencies run.
vi.mock(import('../../src/verify/suite/suite.ts'), async (importOriginal) => {
  const { SUITE } = await importOriginal();
  const selectedTests = new Set(
    SUITE.filter(({ name }) => process.env.SOAK || ['halt', 'in-lines'].includes(name)),
  );
  for (const test of selectedTests) for (const dependency of test.dependencies) selectedTests.add(dependency);
  return { SUITE: SUITE.filter((test) => selectedTests.has(test)) };
});

/**
 * The path of the interpreter binary, because a version manager's shim takes longer to start than a test takes to run.
 */
const PYTHON_PATH = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], {
  encoding: 'utf8',
}).stdout?.trim();
const VM_COMMAND = [PYTHON_PATH, '-S', 'vm.py'];
const VM_SOURCE = readFileSync(new URL('python-vm.py', import.meta.url), 'utf8');
const READ_CHARACTER_SOURCE = '    return (sys.stdin.buffer.read(1) or sys.exit())[0]';
const CBREAK_INPUT_EDIT = [
  READ_CHARACTER_SOURCE,
  '    import termios, tty\n    tty.setcbreak(0, termios.TCSANOW)\n    return os.read(0, 1)[0]',
] as const;

function createVariant([originalText, replacement]: readonly [string, string], files = {}) {
  expect(VM_SOURCE).toContain(originalText);
  return join(createProject({ 'vm/vm.py': VM_SOURCE.replace(originalText, replacement), ...files }), 'vm');
}

async function verifyVariant(cwd: string, options = {}) {
  const verification = await verifyVm(createPool(VM_COMMAND, cwd).runners, {
    timeoutSeconds: 20,
    ...options,
  });
  return { ...toJson(verification), text: formatVerification(verification, Infinity).join('\n') };
}

describe.runIf(PYTHON_PATH && isUnix)('a Python VM', () => {
  it.each([
    ['reads single keys in cbreak mode', CBREAK_INPUT_EDIT],
    [
      'creates a buffered reader for each line',
      [
        `def getc():\n${READ_CHARACTER_SOURCE}`,
        `pending = []\ndef getc():\n    if not pending: pending.extend(open(0, 'rb', closefd=False).readline() or sys.exit())\n    return pending.pop(0)`,
      ],
    ],
  ] as const)('that %s passes, with a note', async (_, edit) => {
    const game = getIterationCount(0, 1) ? preparePlaythrough(readBundledGame().image) : undefined;
    expect(await verifyVariant(createVariant(edit), { game })).toMatchObject({
      ok: true,
      skipped: 0,
      notes: [{ test: 'terminal', message: expect.stringContaining('needs a terminal') }],
    });
  });

  it('that sets the terminal mode at start-up is tested on a terminal', async () => {
    const cwd = createVariant(['def getc():', 'import tty; tty.setcbreak(0)\ndef getc():']);
    expect(await verifyVariant(cwd)).toMatchObject({
      ok: true,
      notes: expect.arrayContaining([expect.objectContaining({ test: 'terminal' })]),
    });
  });

  it('that needs a terminal is inconclusive, with the cause, if node-pty is not installed', () => {
    const cwd = createVariant(CBREAK_INPUT_EDIT);
    const distDirectory = createProject();
    cpSync(dirname(CLI_PATH), distDirectory, { recursive: true });
    const { status, stdout } = spawnSync(
      process.execPath,
      [join(distDirectory, 'synacor.js'), 'verify', '--json', ...VM_COMMAND],
      {
        cwd,
        env: { ...createEnvironment(createProject()), NODE_PATH: '' },
        encoding: 'utf8',
      },
    );
    expect([status, JSON.parse(stdout)]).toMatchObject([
      2,
      {
        failures: [],
        unknown: [{ message: expect.stringContaining('node-pty') }],
        instructions: { in: 'untested' },
      },
    ]);
  });

  it('that reads its game from the parent directory passes with no option', async () => {
    const cwd = createVariant(['sys.argv[1]', "os.path.join('..', 'challenge' + '.bin')"], {
      'challenge.bin': 'mine',
    });
    expect(await verifyVariant(cwd)).toMatchObject({
      ok: true,
      text: expect.stringContaining('as ../challenge.bin'),
    });
    expect(readFileSync(join(cwd, '../challenge.bin'), 'utf8')).toBe('mine');
  });

  it.each([
    ['starts at address 900', ['[], 0', '[], 900']],
    ['starts at address 901', ['[], 0', '[], 901']],
    ["wrote the program's output to the file screen.txt", ['sys.stdout.buffer', "open('screen.txt', 'wb')"]],
  ] as const)('is inconclusive because it %s', async (cause, edit) => {
    expect(await verifyVariant(createVariant(edit))).toMatchObject({
      failures: [],
      unknown: [{ message: expect.stringContaining(cause) }],
    });
  });

  it('whose `halt` only pauses has one finding', async () => {
    expect(await verifyVariant(createVariant(['op == 0: break', 'op == 0: time.sleep(0.3)']))).toMatchObject({
      failures: [{ test: 'halt' }],
      skipped: 0,
    });
  });
});
