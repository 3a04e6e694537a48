import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { generateProgram } from '../features/monad/core/program-kinds.ts';
import {
  FULL_MONAD,
  formatProgram,
  SMALL_MONAD,
  solveByBruteForce,
} from '../features/monad/core/programs.ts';
import { runCli } from '../support/command-line.ts';
import { CLI_PATH } from '../support/environment.ts';
import { createTempFile } from '../support/temp-files.ts';

const SMALL_SOURCE = formatProgram(SMALL_MONAD);
const REPEATED_SQUARING_SOURCE = `inp z\n${'mul z z\n'.repeat(200)}mod z 7\n`;
/** A program for which counting the accepted numbers exceeds the memory limit within a second. */
const UNCOUNTABLE_SOURCE = formatProgram(generateProgram('knapsack', 20, 7, 1).program);
/** A program for which counting the accepted numbers takes several seconds. */
const SLOW_COUNT_SOURCE = formatProgram(generateProgram('inequality', 18, 9, 1).program);
/** A program that accepts 11. Evaluating any number that starts with 9 exceeds the limit on the size of values. */
const ONE_EXTREME_SOURCE = `${'inp w\nadd w -1\nmul z 10\nadd z w\n'.repeat(2)}${'mul z z\n'.repeat(13)}mod z 1000003\n`;

const runMonad = (input: string | Uint8Array, ...options: string[]) =>
  runCli(['monad', '-', ...options], { input });

/** Returns the first `lineCount` lines of output, and kills the process. */
async function readFirstLines(lineCount: number, source: string, ...options: string[]) {
  const child = spawn(process.execPath, [
    CLI_PATH,
    'monad',
    createTempFile('program.alu', source),
    ...options,
  ]);
  onTestFinished(() => void child.kill());
  let text = '';
  for await (const chunk of child.stdout) {
    text += chunk;
    if (text.split('\n').length > lineCount) break;
  }
  return text.split('\n').slice(0, lineCount);
}

describe('synacor monad', () => {
  it('solves a file', () => {
    expect(runCli(['monad', createTempFile('small.alu', SMALL_SOURCE)])).toMatchObject({
      status: 0,
      stdout: 'Largest   9697\nSmallest  3141\nCount     42\n',
    });
  });

  it('prints JSON, with nulls when nothing is accepted', () => {
    expect(JSON.parse(runMonad(SMALL_SOURCE, '--json').stdout)).toEqual({
      digits: 4,
      largest: '9697',
      smallest: '3141',
      count: '42',
    });
    expect(JSON.parse(runMonad('inp z', '--json').stdout)).toEqual({
      digits: 1,
      largest: null,
      smallest: null,
      count: '0',
    });
  });

  it('omits the count with --no-count', () => {
    expect(runMonad(SMALL_SOURCE, '--no-count').stdout).toBe('Largest   9697\nSmallest  3141\n');
    expect(JSON.parse(runMonad(SLOW_COUNT_SOURCE, '--no-count', '--json').stdout)).toEqual({
      digits: 18,
      largest: expect.stringMatching(/^9[1-9]{17}$/),
      smallest: '1'.repeat(18),
      count: null,
    });
  });

  it('prints the extremes before the count is known', async () => {
    expect(await readFirstLines(2, SLOW_COUNT_SOURCE)).toEqual([
      expect.stringMatching(/^Largest {3}9/),
      `Smallest  ${'1'.repeat(18)}`,
    ]);
  });

  it('exits with status 0 and gives the reason when only the count is unknown', () => {
    expect(runMonad(UNCOUNTABLE_SOURCE)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Largest +\d{20}\nSmallest +\d{20}\nCount +unknown: .* 256 MB\n$/),
    });
    const { status, stdout } = runMonad(UNCOUNTABLE_SOURCE, '--json');
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({
      status: 0,
      count: null,
      reason: expect.stringContaining('256 MB'),
    });
  });

  it('prints the only extreme that is within the limits, and exits with status 1', () => {
    expect(runMonad(ONE_EXTREME_SOURCE, '--no-count')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^Largest +unknown: .*\nSmallest +11\n$/),
      stderr: expect.stringContaining('The largest number is unknown: a value exceeds the limit'),
    });
  });

  it('lists the first numbers of a program that it cannot count', async () => {
    expect(await readFirstLines(2, SLOW_COUNT_SOURCE, '--all')).toEqual([
      '1'.repeat(18),
      `${'1'.repeat(17)}2`,
    ]);
  });

  it('lists every accepted number', () => {
    expect(runMonad(SMALL_SOURCE, '--all').stdout).toBe(`${solveByBruteForce(SMALL_MONAD).join('\n')}\n`);
  });

  it('exits with status 0 and no error when stdout is closed during --all', async () => {
    const child = spawn(process.execPath, [
      CLI_PATH,
      'monad',
      createTempFile('any.alu', 'inp w\n'.repeat(30)),
      '--all',
    ]);
    let stderrText = '';
    child.stderr.on('data', (text) => (stderrText += text));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([...(await once(child, 'close')), stderrText]).toEqual([0, null, '']);
  });

  it('runs a model number, with z after each block and a verdict', () => {
    expect(runMonad(SMALL_SOURCE, '--run', '9587', '--hint').stdout).toMatchInlineSnapshot(`
      "block  digit  z after
      1      9      15
      2      5      407
      3      8      15
      4      7      0

      w = 7   x = 0   y = 0   z = 0
      Accepted: z is 0.
      9587 is neither the largest nor the smallest.
      For a larger number, d2 can go up. For a smaller number, d1 can go down. Later digits may have to move too.
      "
    `);
    expect(runMonad(SMALL_SOURCE, '--run', '9777', '--hint').stdout).toMatch(
      /no accepted number starts 97\.\nWhy d2 can't be 7 here: Block 2 stores d2 \+ 12 = 19/,
    );
    expect(JSON.parse(runMonad(SMALL_SOURCE, '--run', '9777', '--json').stdout)).toMatchObject({
      accepted: false,
      wrongAt: 2,
    });
    expect(JSON.parse(runMonad('inp x\ndiv z x', '--run', '0', '--json').stdout)).toMatchObject({
      accepted: false,
      crash: 'division by zero',
    });
  });

  it('prints one hint with --hint, and the values of one block with --backward', () => {
    const { stdout } = runMonad(SMALL_SOURCE, '--hint', '7');
    expect(stdout).toMatch(/^Hint 7 of 8.*d3 = d2 \+ 3/s);
    expect(stdout).not.toContain('d4 =');
    expect(runMonad(SMALL_SOURCE, '--backward', '4').stdout).toContain('9..17');
  });

  it('explains a MONAD', async () => {
    await expect(runMonad(SMALL_SOURCE, '--explain').stdout).toMatchFileSnapshot('small-monad-explained.txt');
  });

  it('solves a MONAD whose first line is missing, and prints a warning', () => {
    expect(runMonad(formatProgram(FULL_MONAD.slice(1)), '--json')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('"digits":13'),
      stderr: expect.stringContaining('one line short of the usual shape, in block 1'),
    });
  });

  it('opens the MONAD tab with no arguments or with --open', () => {
    expect(runCli(['monad']).stdout).toMatch(/Lock 1.*paste it or type \/monad FILE/s);
    const openResult = runCli(['monad', createTempFile('small.alu', SMALL_SOURCE), '--open'], {
      input: '9697\n',
    });
    expect(openResult.stdout).toContain('9697 is the largest');
  });

  it.each([
    ['inp w\nadd \x1b[2J', [], 'standard input, line 2: "add ^[[2J"'],
    [REPEATED_SQUARING_SOURCE, ['--json'], 'unknown: a value exceeds the limit'],
    [SMALL_SOURCE, ['--hint', '9'], 'has 8 hints'],
    [SMALL_SOURCE, ['--all', '--no-count'], "--all and --no-count can't be used together"],
    [SMALL_SOURCE, ['--all', '--json'], "can't be used together"],
  ])('exits with status 1 and prints the cause: case %#', (input, options, expectedMessage) => {
    expect(runMonad(input, ...options)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(expectedMessage),
    });
  });
});
