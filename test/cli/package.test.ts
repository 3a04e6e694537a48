import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { compileBundle, getCachePath } from '../../src/launcher/code-cache.ts';
import { toBytes } from '../../src/storage/words.ts';
import { assembleImage } from '../support/assembly.ts';
import { runCli } from '../support/command-line.ts';
import { createEnvironment, isUnix } from '../support/environment.ts';
import { openScreen } from '../support/screen.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

/** Runs `command` in a shell, without the environment variables that `npm test` sets. */
function runShellCommand(command: string, cwd: string, input = '') {
  const env = Object.entries(process.env).filter(([name]) => !/^npm_config_.*prefix$|^INIT_CWD$/i.test(name));
  return execSync(command, { cwd, input, env: Object.fromEntries(env), encoding: 'utf8', stdio: 'pipe' });
}

function expectInstalledGameRuns(prefix: string) {
  const command = join(prefix, isUnix ? 'bin' : '', 'synacor');
  const options = {
    cwd: prefix,
    env: createEnvironment(createTempDirectory()),
    input: 'n\n/save\n',
    encoding: 'utf8',
  } as const;
  expect(execSync(`"${command}"`, options)).toMatch(/Harbour Floor.*Saved "quick"/s);
}

/**
 * An offline install includes the optional node-pty package only if it is in npm's cache, so both cases are set up
 * explicitly.
 */
function expectVerifyRunsWithAndWithoutPty(prefix: string) {
  const home = createTempDirectory();
  const verifyTerminalOnlyVm = () =>
    spawnSync(
      join(prefix, 'bin/synacor'),
      ['verify', 'sh', '-c', 'test -t 0 && echo {start} || echo not a tty >&2', '{}'],
      { cwd: home, env: { ...createEnvironment(home), NODE_PATH: '' }, encoding: 'utf8' },
    ).stdout;
  const libraryDirectory = join(prefix, 'lib/node_modules/synacor/node_modules/@lydell');
  rmSync(libraryDirectory, { recursive: true, force: true });
  expect(verifyTerminalOnlyVm()).toContain('node-pty has no binary');
  cpSync('node_modules/@lydell', libraryDirectory, { recursive: true, dereference: true });
  expect(verifyTerminalOnlyVm()).toContain('every test was run on a pseudo-terminal');
}

function copyToTempDirectory(...paths: string[]) {
  const directory = createTempDirectory();
  for (const path of paths) cpSync(path, join(directory, path), { recursive: true });
  return directory;
}

it('plays the bundled game when installed from its package, outside the checkout', () => {
  const prefix = createTempDirectory();
  const [{ filename, files }] = JSON.parse(
    runShellCommand(`npm pack --ignore-scripts --json --pack-destination "${prefix}"`, '.'),
  );
  const paths = files.map(({ path }) => path);
  expect(paths.filter((path) => /\.(bin|map)$/.test(path))).toEqual([
    'dist/adventure.bin',
    'dist/main.js.map',
  ]);
  runShellCommand(`npm install -g --offline --prefix "${prefix}" "./${filename}"`, prefix);
  expectInstalledGameRuns(prefix);
  if (isUnix) expectVerifyRunsWithAndWithoutPty(prefix);
});

it('resolves paths against the directory in which `npm start` was run, and saves in the checkout', () => {
  const checkout = copyToTempDirectory('package.json', 'dist', 'scripts/start.js');
  const [userDirectory, challengeDirectory] = [join(checkout, 'mine'), join(checkout, 'challenge')];
  writeFileSync(join(checkout, 'scripts/ready.js'), '');
  for (const [directory, name] of [
    [userDirectory, 'mine.bin'],
    [challengeDirectory, 'challenge.bin'],
  ]) {
    mkdirSync(directory);
    writeFileSync(
      join(directory, name),
      toBytes(assembleImage(`out "I am ${name}\\n"\nloop: in r0\njmp loop`)),
    );
  }
  const options = {
    cwd: userDirectory,
    env: createEnvironment(createTempDirectory()),
    input: '/save\n',
    encoding: 'utf8',
  } as const;
  expect(execSync('npm start -- mine.bin', options)).toContain('I am mine.bin');
  expect(execSync('npm start', options)).toContain('I am challenge.bin');
  expect([readdirSync(join(checkout, 'saves')).length, readdirSync(userDirectory)]).toEqual([
    2,
    ['mine.bin'],
  ]);
});

describe('scripts/ready.js', () => {
  /** Creates a built checkout whose one dependency is at version 1.0.0, with stubs that log for npm and the build. */
  function createCheckout(lockedVersion: string) {
    const checkout = copyToTempDirectory('package.json', 'scripts/ready.js');
    const files = {
      'package-lock.json': JSON.stringify({ packages: { 'node_modules/tsx': { version: lockedVersion } } }),
      'node_modules/tsx/package.json': '{"version":"1.0.0","main":"index.js"}',
      'node_modules/tsx/index.js': 'console.log("rebuilt"); process.exit();',
      'bin/npm': '#!/bin/sh\necho reinstalled',
      'src/main.ts': '',
      'challenge/build.ts': '',
      'scripts/build.ts': '',
      [getCachePath('dist/main.js')]: '',
      'dist/synacor.js': '',
    };
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(checkout, path)), { recursive: true });
      writeFileSync(join(checkout, path), text, { mode: 0o755 });
    }
    return checkout;
  }

  const runReadyScript = (checkout: string) =>
    runShellCommand('PATH="$PWD/bin:$PATH" node scripts/ready.js 2>&1', checkout);

  it.runIf(isUnix)('reinstalls only if the lockfile differs from the installed packages', () => {
    expect(runReadyScript(createCheckout('1.0.0'))).toBe('');
    expect(runReadyScript(createCheckout('1.0.1'))).toContain('reinstalled');
  });

  it.runIf(isUnix)('rebuilds after a change of Node version', () => {
    const checkout = createCheckout('1.0.0');
    const cachePath = join(checkout, getCachePath('dist/main.js'));
    renameSync(cachePath, cachePath.replace(process.version, 'v18.0.0'));
    expect(runReadyScript(checkout)).toBe('rebuilt\n');
  });
});

describe('the build', () => {
  const runBuiltCli = (checkout: string, ...args: string[]) =>
    execFileSync(process.execPath, [join(checkout, 'dist/synacor.js'), ...args], { encoding: 'utf8' });

  it('ignores a corrupt bytecode cache', () => {
    const checkout = copyToTempDirectory('dist');
    const cachePath = join(checkout, getCachePath('dist/main.js', 'solve'));
    writeFileSync(cachePath, readFileSync(cachePath).fill(0, 4096, 8192));
    expect(runBuiltCli(checkout, 'solve', '--bundled')).toBe(runBuiltCli('.', 'solve', '--bundled'));
  });

  it('ignores the bytecode cache after an edit of the bundle that keeps its length', () => {
    const checkout = copyToTempDirectory('dist');
    const bundlePath = join(checkout, 'dist/main.js');
    writeFileSync(bundlePath, readFileSync(bundlePath, 'utf8').replace('Examples:', 'EXAMPLES:'));
    expect(runBuiltCli(checkout, '--help')).toContain('EXAMPLES:');
  });

  it('emits an ASCII bundle, which the launcher decodes fastest', () => {
    // esbuild escapes strings but not regular expressions, so those must use `\u` escapes in the source.
    expect(readFileSync('dist/main.js', 'utf8').match(/\P{ASCII}.{0,40}/gu)).toBeNull();
  });

  it.each(['all', 'monad', 'solve'])(
    'has a bytecode cache for %s that this Node version accepts',
    (subcommand) => {
      const script = compileBundle('dist/main.js', getCachePath('dist/main.js', subcommand));
      expect(script.cachedDataRejected).toBe(false);
    },
  );

  it('prints the source-mapped stack trace of an internal error only with SYNACOR_DEBUG', () => {
    const faultInjectionScript = createTempFile(
      'inject-fault.cjs',
      'process.stdout.write = () => { delete process.stdout.write; null.x; };',
    );
    const NODE_OPTIONS = `--require ${JSON.stringify(faultInjectionScript)}`;
    const runWithInjectedFault = (SYNACOR_DEBUG: string) =>
      runCli(['monad', '-'], { input: 'inp w', env: { NODE_OPTIONS, SYNACOR_DEBUG } });
    expect(runWithInjectedFault('').stderr).toMatch(
      /^synacor: .*Internal error in synacor: TypeError.*\n.*SYNACOR_DEBUG=1.*\n$/,
    );
    expect(runWithInjectedFault('1').stderr).toMatch(/at writeStdout \(.*src.cli.output\.ts:\d+/);
  });

  it("renders the screen with DEV=true, which would otherwise load React's developer tools", async () => {
    const screen = await openScreen(['--bundled'], { env: { DEV: 'true' } });
    expect(await screen.waitForText('The Quay')).not.toContain('fault');
  });
});

// These tests download three npm versions and every dependency, so they run only with SOAK=1.
describe.runIf(process.env.SOAK).each([
  ['10.9.11', ''],
  ['11.21.3', ''],
  ['12.2.3', '--allow-git=root'],
])('npm %s', { timeout: 300_000 }, (version, flag) => {
  function prepareInstall() {
    const [npmDirectory, prefix] = [createTempDirectory(), createTempDirectory()];
    runShellCommand(`npm install --prefix . npm@${version}`, npmDirectory);
    const npmCommand = `node "${join(npmDirectory, 'node_modules/npm/bin/npm-cli.js')}"`;
    const cloneDirectory = copyToTempDirectory(
      'package.json',
      'package-lock.json',
      'tsconfig.json',
      'src',
      'challenge',
      'scripts',
    );
    return {
      npmCommand,
      installCommand: `${npmCommand} install -g --prefix "${prefix}"`,
      prefix,
      cloneDirectory,
    };
  }

  it('installs from git', () => {
    const { installCommand, prefix, cloneDirectory } = prepareInstall();
    runShellCommand(
      'git init && git add . && git -c user.name=test -c user.email=test@example.com commit -m test',
      cloneDirectory,
    );
    runShellCommand(`${installCommand} ${flag} "git+${pathToFileURL(cloneDirectory)}"`, prefix);
    expectInstalledGameRuns(prefix);
  });

  it('packs and installs from a new clone, twice', () => {
    const { npmCommand, installCommand, prefix, cloneDirectory } = prepareInstall();
    for (let iteration = 0; iteration < 2; iteration++) {
      runShellCommand(
        `${installCommand} "${runShellCommand(`${npmCommand} pack --silent`, cloneDirectory).trim()}"`,
        cloneDirectory,
      );
      expectInstalledGameRuns(prefix);
    }
  });
});
