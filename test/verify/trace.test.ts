import { describe, expect, it } from 'vitest';
import { readBundledGame } from '../../src/storage/game-file.ts';
import { toBytes } from '../../src/storage/words.ts';
import { compareTrace } from '../../src/verify/trace/compare.ts';
import { readTrace } from '../../src/verify/trace/read.ts';
import { Machine } from '../../src/vm/machine.ts';
import { assembleImage } from '../support/assembly.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';
import { runToyVm } from './toy-vm.js';

function recordTrace(program: Uint16Array, quirks: string[] = [], input = '') {
  const lines: string[] = [];
  try {
    runToyVm(toBytes(program), input, quirks, {
      write() {},
      trace: (line) => lines.push(line),
      maxSteps: 20_000,
    });
  } catch {
    // The trace up to a crash is still valid.
  }
  return `${lines.join('\n')}\n`;
}

async function compareTraceText(program: Uint16Array, text: string, max = Infinity) {
  const trace = readTrace(createTempFile('trace', text));
  const { isSame, report } = await compareTrace(new Machine(program), { trace, max });
  return { isSame, report: report.join('\n') };
}

/** Executes about 3,000 instructions, so that the trace extends past the first chunk that is read. */
const DELAY_LOOP = 'set r4 0\nwait: add r4 r4 1\neq r3 r4 1000\njf r3 wait';

describe('the first difference', () => {
  // biome-ignore format: a table
  it.each([
    ['add does not wrap',    'add r1 32758 15\nhalt',                     '`add r1 32758 15` at address 0 (line 1).\nIt left 32773 in r1, and should have left 5.\nLikely cause: it does not reduce'],
    ['jmp raw a',            'set r2 5\njmp r2\nnoop\nhalt',              'the fault is in `jmp r2` at address 3'],
    ['jt only on 1',         'jt 2 4\nnoop\nhalt',                        '`jt 2 4` at address 0 (line 1).\nIt continued at address 3, and should have gone to 4.'],
    ['noop too long',        'noop\nnoop\nhalt',                          'should have gone to 1.\nIt is 1 word long.'],
    ['set raw b',            'set r1 r2\nhalt',                           'the operand 32770 itself, and not the value of r2'],
    ['wmem raw b',           `wmem 99 r2\n${DELAY_LOOP}\nrmem r1 99\nhalt`,    'At fault: `wmem 99 r2` at address 0 (line 1).\nIt stored the operand 32770'],
    ['wmem swapped',         `wmem 99 98\n${DELAY_LOOP}\nrmem r1 99\nhalt`,    'At fault: `wmem 99 98` at address 0 (line 1).\nIt left the word at that address as it was'],
    ['push raw a',           `push r2\npush 1\npop r1\n${DELAY_LOOP}\npop r1\nhalt`, 'At fault: `push r2` at address 0 (line 1).'],
    ['call pushes itself',   'call 3\nhalt\nret',                         'At fault: `call 3` at address 0 (line 1).'],
    ['pop from the bottom',  'push 1\npush 2\npop r1\nhalt',              'At fault: `pop r1` at address 4 (line 3), or `push 2` at address 2'],
    ['code is a copy',       'wmem 3 0\nnoop\nhalt',                      'At fault: `wmem 3 0` at address 0 (line 1), which rewrote'],
    ['ret empty is ignored', 'ret\nhalt',                                 'It should halt, because the stack is empty'],
    ['pop empty is ignored', 'pop r1\nhalt',                              'Ours faults there (pop from an empty stack)'],
    ['signed low byte',      'set r1 200\nhalt',                          'finds `set r1 -56` at address 0'],
    ['r7 starts set',        'noop\nhalt',                                'starts with 25734 in r7'],
  ])('of "%s" is explained', async (bug, source, expectedText) => {
    const program = assembleImage(source);
    expect(await compareTraceText(program, recordTrace(program))).toMatchObject({ isSame: true });
    expect(await compareTraceText(program, recordTrace(program, [bug]))).toEqual({
      isSame: false,
      report: expect.stringContaining(expectedText),
    });
  });

  it('is shown with context lines', async () => {
    const program = assembleImage('noop\nor r1 3 1\nnoop\nhalt');
    expect((await compareTraceText(program, recordTrace(program, ['or is xor']))).report).toContain(
      [
        '  2  both   1 or r1 3 1 | 0 0 0 0 0 0 0 0',
        '  3  ours   5 noop | 0 3 0 0 0 0 0 0',
        '  3  yours  5 noop | 0 2 0 0 0 0 0 0',
        '  4  yours  6 halt | 0 2 0 0 0 0 0 0',
      ].join('\n'),
    );
  });
});

describe('a trace', () => {
  const program = assembleImage('set r1 5\neq r2 r1 5\nnoop\nhalt');
  const trace = recordTrace(program);

  it.each([
    ['CRLF and a byte-order mark', `\ufeff${trace.replaceAll('\n', '\r\n')}`],
    ['padding and blank lines', trace.replace(/\b\d\b/g, '  00$&').replaceAll('\n', ' \n\n')],
    ['capitals and numbered registers', trace.toUpperCase().replaceAll('R1', '32769')],
    ["Python's True", trace.replaceAll('5 1 0', '5 True 0')],
    ['no last line', trace.replace(/.*halt.*\n/, '')],
  ])('with %s matches', async (_, text) => {
    expect(await compareTraceText(program, text)).toMatchObject({ isSame: true });
  });

  it('that is truncated matches up to its end, and the report suggests --max', async () => {
    const { image: game } = readBundledGame();
    const truncatedTrace = recordTrace(game).slice(0, -10);
    expect(await compareTraceText(game, truncatedTrace)).toEqual({
      isSame: false,
      report: expect.stringContaining('`--max 19999`'),
    });
    expect(await compareTraceText(game, truncatedTrace, 19_999)).toEqual({
      isSame: true,
      report: 'No difference in 19,999 instructions.',
    });
  });

  it('is rejected with the cause if its path is a directory', async () => {
    await expect(readTrace(createTempDirectory()).next()).rejects.toThrow('it is a directory');
  });
});

it('reads registers that were printed as a list', async () => {
  const trace = '0 set [r0, 7] | [0, 0, 0, 0, 0, 0, 0, 0]\r3 halt [] | (7,0,0,0,0,0,0,0)\r';
  expect(await compareTraceText(assembleImage('set r0 7\nhalt'), trace)).toEqual({
    isSame: true,
    report: 'No difference in 2 instructions.',
  });
});
