// These tests use shell scripts as mock VMs, because they start in a few milliseconds.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { range } from 'es-toolkit';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { COPY_LIMITS } from '../../src/verify/process/project.ts';
import { verifyVm } from '../../src/verify/verify.ts';
import { CLI_PATH, createEnvironment, isUnix } from '../support/environment.ts';
import { createPool, createProject, DEFAULT_JOB } from './project.ts';

const createScript = (code: string) => `#!/bin/sh\n${code}\n`;

/** Runs `command` twice, and returns its output after checking that the first run did not affect the second. */
async function runTwice(...args: Parameters<typeof createPool>) {
  const [runner] = createPool(...args).runners;
  const [firstRun, secondRun] = [await runner.run(DEFAULT_JOB), await runner.run(DEFAULT_JOB)];
  expect([secondRun.stdout, secondRun.stderr]).toEqual([firstRun.stdout, '']);
  return firstRun.stdout;
}

const runShell = (code: string, cwd: string, options = {}) => runTwice(['sh', '-c', code], cwd, options);

function readTree(directory: string) {
  return readdirSync(directory, { recursive: true, encoding: 'utf8' }).map((name) => {
    const path = join(directory, name);
    return [name, statSync(path).isFile() && readFileSync(path, 'utf8')];
  });
}

describe.runIf(isUnix)("the user's files", () => {
  it('are unchanged by a VM that saves in the home directory', async () => {
    const home = createProject({ '.vm.sav': 'mine', 'project/': '' });
    const tree = readTree(home);
    const variableNames =
      'HOME USERPROFILE APPDATA LOCALAPPDATA XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME';
    const writeCommands = variableNames.split(' ').map((name) => `echo saved > "$${name}/.vm.sav"`);
    for (const cwd of [join(home, 'project'), home])
      expect(
        await runShell(`test -e ~/.vm.sav || echo new; ${writeCommands.join('; ')}`, cwd, { home }),
      ).toBe('new\n');
    expect(readTree(home)).toEqual(tree);
  });

  it.each([
    ['$PWD/build/vm'],
    ['$PWD/scripts/play.sh'],
    ['sh', '$PWD/scripts/play.sh'],
    ['sh', '-c', 'cd $PWD/build && ./vm'],
    ['./log.sh', '--log=$PWD/new.log'],
    ['./log.sh', '--log=node_modules/.cache/state'],
    ['./log.sh', '--log=node_modules/package/state'],
    ['./log.sh', '--log=linked/state'],
    ['./log.sh', '--log=linked-file'],
  ])('are unchanged by the command %s %s', async (...command) => {
    const root = createProject({
      'project/build/vm': createScript('echo saved > "$(dirname "$0")/state" && echo ran'),
      'project/scripts/play.sh': createScript('cd "$(dirname "$0")/.." && echo saved > state && echo ran'),
      'project/log.sh': createScript('echo saved > "$(echo "$1" | cut -d= -f2)" && echo ran'),
      'project/build/state': 'mine',
      'project/state': 'mine',
      'project/node_modules/.cache/state': 'mine',
      'project/node_modules/package/state': 'mine',
      'external/state': 'mine',
    });
    const cwd = join(root, 'project');
    symlinkSync(join(root, 'external'), join(cwd, 'linked'));
    symlinkSync('../external/state', join(cwd, 'linked-file'));
    const tree = readTree(root);
    expect(
      await runTwice(
        command.map((argument) => argument.replace('$PWD', cwd)),
        cwd,
      ),
    ).toBe('ran\n');
    expect(readTree(root)).toEqual(tree);
  });

  it.each([
    ['.', 'HOME/project/bin/vm'],
    ['other', 'HOME/project/bin/vm'],
    ['other', 'sh', '-c', 'HOME/project/bin/vm 2>/dev/null'],
    ['project/run', 'sh', '-c', 'cd HOME/project && bin/vm'],
  ])('are unchanged by a command outside the current directory %s: %s', async (directory, ...command) => {
    const home = createProject({
      'project/bin/vm': createScript('echo saved > "$0.sav" && echo ran'),
      'project/run/': '',
      'other/': '',
    });
    const tree = readTree(home);
    const expandedCommand = command.map((argument) => argument.replace('HOME', home));
    expect(await runTwice(expandedCommand, join(home, directory), { home })).toBe('ran\n');
    expect(readTree(home)).toEqual(tree);
  });

  it('are unchanged if `$PWD` goes through a symbolic link', async () => {
    const root = createProject({ 'real/vm': createScript('echo saved > "$0.sav" && echo ran') });
    const PWD = join(root, 'alias');
    symlinkSync('real', PWD);
    expect(await runTwice([join(PWD, 'vm')], PWD, { env: { PWD } })).toBe('ran\n');
    expect(readdirSync(PWD)).toEqual(['vm']);
  });

  it('are unchanged by `--at`, which refuses a path that is not copied', async () => {
    const [cwd, externalDirectory, home] = [
      createProject(),
      createProject({ 'p.bin': 'mine' }),
      createProject({ '.cargo/': '' }),
    ];
    symlinkSync(externalDirectory, join(cwd, 'data'));
    symlinkSync(join(home, '.cargo'), join(cwd, 'tools'));
    expect(await runShell('cat data/p.bin', cwd, { at: 'data/p.bin' })).toBe('program');
    expect(readTree(externalDirectory)).toEqual([['p.bin', 'mine']]);
    for (const at of [join(externalDirectory, 'p.bin'), 'tools/p.bin', join(home, '.cargo/p.bin')])
      expect(() => createPool(['vm'], cwd, { at, home })).toThrow('never written to');
  });
});

describe.runIf(isUnix)('the copy', () => {
  it('lets toolchains in the home directory start', async () => {
    const home = createProject({
      '.nvm/nvm.sh': 'echo nvm',
      '.cargo/bin/cargo': createScript('echo "$CARGO_HOME"'),
    });
    const env = { CARGO_HOME: undefined };
    expect(await runShell('. ~/.nvm/nvm.sh; ~/.cargo/bin/cargo', createProject(), { home, env })).toBe(
      `nvm\n${home}/.cargo\n`,
    );
  });

  it('excludes a toolchain that the command names, which runs from its installation directory', async () => {
    const prefix = createProject({ 'bin/java': createScript('echo "$0"'), 'lib/': '' });
    const output = await runShell(`${prefix}/bin/java | grep -c synacor-verify; true`, createProject());
    expect(output).toBe('0\n');
  });

  it.each([
    ['an empty directory', { 'vm/logs/': '' }, 'echo > logs/run && echo ran'],
    [
      '1,200 files',
      Object.fromEntries(range(1200).map((index) => [`vm/build/obj/${index}.o`, ''])),
      'test $(ls build/obj | wc -l) = 1200 && echo ran',
    ],
    ['a hidden directory', { 'vm/.build/vm': createScript('echo ran') }, '.build/vm'],
    [
      'a 17 MB executable',
      { 'vm/out/big': createScript(`echo ran; exit\n${'#'.repeat(17 * 2 ** 20)}`) },
      'out/b*',
    ],
    ['a sibling named by a path', { 'vm/main': '. ../common/words', 'common/words': 'echo ran' }, 'sh main'],
    [
      'a sibling named by an import',
      {
        'vm/main': '# sys.path.append("..")\n# from common import words\ncd ..; . ./c*/words',
        'common/words': 'echo ran',
      },
      'sh main',
    ],
  ])('includes %s', async (_, files, code) => {
    expect(await runShell(code, join(createProject(files), 'vm'))).toBe('ran\n');
  });

  it('excludes the siblings that no source file refers to', async () => {
    const root = createProject({ 'vm/main': '# Not related to photos.\nls ..', 'photos/a': '' });
    expect(await runShell('sh main', join(root, 'vm'))).toBe('vm\n');
  });

  it.each([
    ['beside a game in the command', 'vm', ['sh', 'list', '../other/game.bin'], 'other/notes'],
    [
      "in a parent's node_modules, for a VM without JavaScript",
      'vm',
      ['sh', 'list'],
      'node_modules/package/index',
    ],
    ['of large media in the current directory', 'vm', ['sh', 'list'], 'vm/video.mp4'],
    ['that are large, beside a script in another directory', 'other', ['sh', '../vm/list'], 'vm/backup'],
    ['that are large, in the home directory', '.', ['sh', 'vm/list'], 'other/backup'],
  ])('excludes the files %s', async (description, directory, command, unrelatedPath) => {
    const content = 'x'.repeat(1000);
    const home = createProject({
      'vm/list': 'cd; find . -type f',
      'other/game.bin': '',
      'other/notes': '',
      [unrelatedPath]: /large/.test(description) ? content : '',
    });
    const limits = { ...COPY_LIMITS, maxOptionalBytes: content.length - 1 };
    const output = await runTwice(command, join(home, directory), { home, limits });
    expect(output).toContain('vm/list');
    expect(output).not.toContain(unrelatedPath);
  });

  it('includes the node_modules of a parent directory for a VM in JavaScript', async () => {
    const root = createProject({
      'vm/main.cjs': 'require("words")',
      'node_modules/words/index.js': 'console.log("ran")',
    });
    expect(await runTwice([process.execPath, 'main.cjs'], join(root, 'vm'))).toBe('ran\n');
  });

  it('includes the modules in the directory of the target of a linked script', async () => {
    const root = createProject({
      'run/': '',
      'a/b/main.cjs': 'require("./words.cjs")',
      'a/b/words.cjs': 'console.log("ran")',
    });
    symlinkSync('../a/b/main.cjs', join(root, 'run/vm.cjs'));
    expect(await runTwice([process.execPath, 'vm.cjs'], join(root, 'run'))).toBe('ran\n');
  });

  it('works under a directory with a colon in its name', async () => {
    const cwd = join(createProject({ 'a:b/vm/main': 'cat ../../a:b/vm/$1' }), 'a:b/vm');
    expect(await runTwice(['sh', join(cwd, 'main')], cwd)).toBe('program');
  });

  it('keeps a build up to date, even within one millisecond', async () => {
    const cwd = createProject({ source: '', output: '' });
    utimesSync(join(cwd, 'source'), 1000.0001, 1000.0001);
    utimesSync(join(cwd, 'output'), 1000.0003, 1000.0003);
    expect(await runShell('find output -newer source; touch source', cwd)).toBe('output\n');
  });

  it('reports the paths that exceeded a copy limit', async () => {
    const cwd = createProject({ 'many/a': '', 'many/b': '', 'video.mp4': 'x'.repeat(100) });
    const limits = { ...COPY_LIMITS, maxEntries: 3, maxBytes: 50 };
    const { runners, omittedPaths } = createPool(['true', '{}'], cwd, { limits });
    const { findings } = await verifyVm(runners, { timeoutSeconds: 30, omittedPaths });
    expect(findings.at(-1)).toMatchObject({
      severity: 'note',
      observed: expect.stringContaining('many, video.mp4'),
    });
  });

  it('is absent from error messages if the temporary directory is a symbolic link', async () => {
    const root = createProject({ 'private/': '' });
    const [cwd, home] = [createProject({ 'vm.py': '' }), createProject()];
    symlinkSync('private', join(root, 'tmp'));
    vi.stubEnv('TMPDIR', join(root, 'tmp'));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await runShell('echo "$(pwd -P)/vm.py"', cwd, { home })).toBe('vm.py\n');
  });
});

describe.runIf(isUnix)('the clean-up', () => {
  it('removes a read-only directory, for a user other than root', () => {
    const root = createProject({
      'tmp/': '',
      'home/vm': createScript('mkdir -p a/b && chmod 500 a && echo {start}'),
    });
    cpSync(dirname(CLI_PATH), join(root, 'dist'), { recursive: true });
    for (const name of ['.', 'tmp']) chmodSync(join(root, name), 0o777);
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ['../dist/synacor.js', 'verify', '--json', './vm'],
      {
        cwd: join(root, 'home'),
        env: { ...createEnvironment(join(root, 'home')), TMPDIR: join(root, 'tmp') },
        uid: process.getuid?.() || 65534,
        encoding: 'utf8',
      },
    );
    expect([stderr, JSON.parse(stdout).instructions.halt, readdirSync(join(root, 'tmp'))]).toEqual([
      '',
      'passed',
      [],
    ]);
  });

  it('leaves no process or temporary file after SIGINT, even in another process group', async () => {
    const [home, tempDirectory] = [createProject(), createProject()];
    const pidFile = join(createProject(), 'pid');
    const code = `const { pid } = child_process.spawn('sleep', ['60'], { detached: true });
      fs.writeFileSync(${JSON.stringify(pidFile)}, pid + '\\n');`;
    const child = spawn(process.execPath, [CLI_PATH, 'verify', '--', process.execPath, '-e', code], {
      cwd: home,
      env: { ...createEnvironment(home), TMPDIR: tempDirectory },
    });
    await expect.poll(() => readFileSync(pidFile, 'utf8'), { timeout: 30_000 }).toMatch(/\d\n/);
    child.kill('SIGINT');
    expect((await once(child, 'exit'))[0]).toBe(130);
    expect(readdirSync(tempDirectory)).toEqual([]);
    const listProcesses = () => execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' });
    const runningPattern = new RegExp(`^ *${Number(readFileSync(pidFile, 'utf8'))} +[^Z ]`, 'm');
    await expect.poll(listProcesses, { timeout: 30_000 }).not.toMatch(runningPattern);
  });
});
