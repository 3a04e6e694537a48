// The tests that spawn processes. bugs.test.ts covers each bug and quirk in-process.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toBytes, toWords } from '../../src/storage/words.ts';
import { toJson } from '../../src/verify/report.ts';
import { verifyVm } from '../../src/verify/verify.ts';
import { Machine } from '../../src/vm/machine.ts';
import { assembleImage } from '../support/assembly.ts';
import { runCli } from '../support/command-line.ts';
import { CLI_PATH, isUnix } from '../support/environment.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { createTempDirectory } from '../support/temp-files.ts';
import { createPool, createProject, DEFAULT_JOB } from './project.ts';

const NODE = process.execPath;

/** Creates a temporary project directory that contains `files` and the toy VM. */
function createToyProject(files: Record<string, string> = {}) {
  const directory = createProject({ 'package.json': '{"type":"module"}', ...files });
  for (const name of ['toy-main.js', 'toy-vm.js'])
    cpSync(new URL(name, import.meta.url), join(directory, name));
  return directory;
}

const createRunners = (command: string[], cwd: string, at?: string) =>
  createPool(command, cwd, { at }).runners;

describe('synacor verify', () => {
  it('finds a bug in a VM that reads challenge.bin and writes files, without modifying the original files', () => {
    const files = { 'challenge.bin': 'mine', 'notes.txt': 'mine' };
    const home = createToyProject(files);
    const command = [NODE, 'toy-main.js', 'fixed path,keeps files,jt only on 1'];
    const { stdout, status } = runCli(['verify', '--keep', 'kept', '--', ...command], { home });

    expect(status).toBe(1);
    expect(stdout).toMatch(
      /1\. jt\n.*any value but 0.*did not jump.*only on 1.*jt 2 \.there.*as challenge\.bin/s,
    );
    for (const name of Object.keys(files)) expect(readFileSync(join(home, name), 'utf8')).toBe('mine');
    expect(existsSync(join(home, 'state.sav'))).toBe(false);
    const readKeptFile = (name: string) => readFileSync(join(home, 'kept', name));
    expect(
      toBytes(assembleImage(readKeptFile('failed-jt.asm').toString())).equals(readKeptFile('failed-jt.bin')),
    ).toBe(true);
  });

  it('reports an inconclusive result with the VM output when the VM does not run the program', () => {
    const command = [NODE, '-e', 'console.log("Which \\x1b[2Jfile?")', '{}'];
    const { stdout, status } = runCli(['verify', '--json', '--', ...command]);
    expect([status, stdout.includes('\x1b')]).toEqual([2, false]);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      failures: [],
      unknown: [
        {
          message: expect.stringContaining('--at PATH'),
          printed: [expect.anything(), '  Which \x1b[2Jfile?'],
        },
      ],
    });
  });

  it("passes on the command's options without `--`, which PowerShell removes", () => {
    const { stdout } = runCli([
      'verify',
      '--json',
      NODE,
      '-e',
      'console.log(process.argv[1])',
      '--',
      '-cp',
      '{}',
    ]);
    expect(JSON.parse(stdout).unknown[0].printed).toContain('  -cp');
  });

  it.runIf(isUnix)('starts a batch file through cmd.exe on Windows', () => {
    const home = createProject({
      'run.bat': '',
      'cmd.sh': '#!/bin/sh\necho "cmd.exe $*"',
      'windows.cjs': 'Object.defineProperty(process, "platform", { value: "win32" })',
    });
    const env = {
      NODE_OPTIONS: '--require ./windows.cjs',
      comspec: join(home, 'cmd.sh'),
      TEMP: createProject(),
    };
    expect(runCli(['verify', 'run.bat', '{}'], { home, env }).stdout).toMatch(
      /cmd\.exe .*\/c .*run\.bat.*synacor-test\.bin/,
    );
  });

  it.runIf(getIterationCount(0, 1))('passes `synacor run` as a process', () => {
    expect(runCli(['verify', '--', NODE, CLI_PATH, 'run'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\n\nThe VM.*\nPassed all/),
    });
  });
});

it('passes the reference machine with no notes', async () => {
  const runJob = async ({ bytes, input }) => {
    const machine = new Machine(toWords(bytes));
    machine.feed(input);
    const status = Number(machine.run(1_000_000).kind === 'fault');
    const stdout = machine.takeOutput().toString('latin1');
    return { stdout, stderr: '', termination: { kind: 'exit', status }, elapsedMs: 1 } as const;
  };
  expect(
    await verifyVm([{ description: 'directly', hasTerminal: () => false, run: runJob }], {
      timeoutSeconds: 5,
    }),
  ).toMatchObject({
    findings: [],
    skipped: 0,
  });
});

it('reports a VM that ignores the program and runs its own game, and deduplicates its output', async () => {
  const stdout = 'self-test complete\nWhat do you do?\n';
  const runJob = async () =>
    ({ stdout, stderr: '', termination: { kind: 'exit', status: 0 }, elapsedMs: 1 }) as const;
  const runners = ['here', 'there'].map((description) => ({
    description,
    hasTerminal: () => false,
    run: runJob,
  }));
  expect((await verifyVm(runners, { timeoutSeconds: 5 })).findings).toMatchObject([
    {
      likelyCause: expect.stringContaining('absolute path'),
      printed: ['With the program here, or there, it stopped:', '  self-test complete', '  What do you do?'],
    },
  ]);
});

describe('the sandbox pool', () => {
  const listDeliveryMethods = (command: string[], cwd: string) =>
    createRunners(command, cwd).map(({ description }) => description);
  const createNodeCommand = (code: string) => [NODE, '-e', code];

  it('lists the candidate delivery methods for a command', () => {
    const home = createToyProject({ 'src/vm.py': '', 'data/challenge.bin': '' });
    expect(listDeliveryMethods(['python3', join(home, 'src/vm.py')], home)).toEqual([
      'as an argument',
      ...['challenge.bin', 'data/challenge.bin', 'src/challenge.bin'].map((path) => `as ${join(path)}`),
    ]);
    expect(listDeliveryMethods(['vm', 'mine.bin', '-q'], home)[0]).toBe('in place of mine.bin');
    expect(listDeliveryMethods(['vm', '--rom={}'], home)).toEqual(['in place of {}']);
  });

  it('strips SGR colour sequences from the output', async () => {
    const coloredCommand = createNodeCommand(
      'for (const c of "{start}") fs.writeSync(1, "\\x1b[1;32m" + c + "\\x1b[m")',
    );
    expect((await createRunners(coloredCommand, createTempDirectory())[0].run(DEFAULT_JOB)).stdout).toBe(
      '{start}',
    );
  });

  it('writes the program to a relative path, and runs a VM in a parent directory', async () => {
    const home = createToyProject({
      'vm.cjs': 'console.log(require("fs").readFileSync("../in/p.bin", "utf8"))',
      'in/p.bin': 'mine',
    });
    const [runner] = createRunners([NODE, '../vm.cjs'], join(home, 'in'), '../in/p.bin');
    expect((await runner.run(DEFAULT_JOB)).stdout).toBe('program\n');
    expect(readFileSync(join(home, 'in/p.bin'), 'utf8')).toBe('mine');
  });

  it.runIf(isUnix).each([
    ['echo > vm.o; echo {start}', 'note'],
    ['echo "   Compiling vm" >&2; sleep 60', 'unknown'],
  ])('reports that `%s` compiles on every run', async (code, severity) => {
    const runners = createRunners(['sh', '-c', code], createProject());
    const verification = await verifyVm(runners, { timeoutSeconds: severity === 'note' ? 30 : 1 });
    expect(toJson(verification)[severity === 'note' ? 'notes' : severity]).toMatchObject([
      { message: expect.stringContaining('compiles the VM on every run') },
    ]);
  });

  it.each([
    ['time', 'for (;;);', { timeoutSeconds: 0.1 }],
    ['output', 'for (;;) try { fs.writeSync(1, "y".repeat(9999)) } catch { continue }', {}],
    [
      'grace-period',
      'fs.writeSync(1, "done"); for (;;);',
      { stopCondition: { pattern: /done/, graceMs: 0 } },
    ],
  ])('stops a VM for the reason "%s"', async (reason, code, limits) => {
    const { termination } = await createRunners(createNodeCommand(code), createTempDirectory())[0].run({
      ...DEFAULT_JOB,
      ...limits,
    });
    expect(termination).toEqual({ kind: 'stopped', reason });
  });

  it.each([
    ['no-such-vm', 'no such program'],
    ['python3 vm.py', 'without quotes'],
    ['toy-main.js', 'the whole command'],
  ])('reports why "%s" fails to start', async (executable, cause) => {
    await expect(createRunners([executable], createToyProject())[0].run(DEFAULT_JOB)).rejects.toThrow(cause);
  });
});
