import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { runCli } from '../support/command-line.ts';
import { CLI_PATH, isUnix } from '../support/environment.ts';
import { createTempFile } from '../support/temp-files.ts';

const ALU_PROGRAM = 'inp w\ninp z\nadd z w\nmod z 7\n';

it.each([
  [['help'], ['--help']],
  [
    ['help', 'monad'],
    ['monad', '--help'],
  ],
])('prints the usage for %j', (args, equivalentArgs) => {
  expect(runCli(args)).toMatchObject({ status: 0, stdout: runCli(equivalentArgs).stdout });
});

it.each(['--hint', '--backward'])('accepts the file after %s', (option) => {
  const path = createTempFile('input.txt', ALU_PROGRAM);
  const { status, stdout } = runCli(['monad', path, option]);
  expect(status).toBe(0);
  expect(runCli(['monad', option, path])).toMatchObject({ status, stdout });
});

it.runIf(isUnix)('reads a non-blocking standard input', () => {
  // Accessing `process.stdin` makes a pipe non-blocking.
  const script = createTempFile('non-blocking.cjs', 'process.stdin;');
  const command = `(sleep 0.5; cat) | "${process.execPath}" --require "${script}" "${CLI_PATH}" monad -`;
  const { stdout } = spawnSync('sh', ['-c', command], { input: ALU_PROGRAM, encoding: 'utf8' });
  expect(stdout).toContain('95');
});
