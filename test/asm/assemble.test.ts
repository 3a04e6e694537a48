import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assembleSource } from '../../src/asm/assemble.ts';
import { formatDiagnostic } from '../../src/asm/diagnostic.ts';
import { MAX_DIAGNOSTICS } from '../../src/asm/diagnostic-list.ts';
import { MAX_CHARACTERS, MAX_INCLUDE_DEPTH, MAX_INCLUDES } from '../../src/asm/source-reader.ts';
import { MAX_LINE_LENGTH } from '../../src/asm/tokens.ts';
import { OPCODES } from '../../src/vm/opcodes.ts';
import { assembleImage } from '../support/assembly.ts';
import { getIterationCount } from '../support/iteration-count.ts';

const [R0, R1] = [32768, 32769];

/** Assembles `text` as main.asm. Returns its words, or its formatted diagnostics. */
function assembleText(text: string, readInclude: (name: string) => string = () => '') {
  const assembly = assembleSource({ name: 'main.asm', text }, (name) => ({ name, text: readInclude(name) }));
  return assembly.kind === 'image' ? [...assembly.image] : assembly.diagnostics.map(formatDiagnostic);
}

describe('assembly syntax', () => {
  it.each([
    ['', []],
    ['loop: add r0 r0 1\njmp loop', [9, R0, R0, 1, 6, 0]],
    ['ADD R0, r1, 0x10 ; a comment', [9, R0, R1, 16]],
    ['add r0 r0 -1', [9, R0, R0, 32767]],
    ['add r0 5 -1', [9, R0, 5, 32767]],
    ['.word 5-1 5 - 1 5, -1 5 - -1 0b11', [4, 4, 5, 32767, 6, 3]],
    ["out 'a'\nout ';'\nout '\\''\nout '\\n'\nout ' '", [19, 97, 19, 59, 19, 39, 19, 10, 19, 32]],
    ['out "a;\\""', [19, 97, 19, 59, 19, 34]],
    ['.word "é\\xff\\0"', [0xc3, 0xa9, 255, 0]],
    ['jmp end+3\nend:', [6, 5]],
    ['a: b:\n.word a b r1 65535', [0, 0, R1, 65535]],
    ['.string "hi" 10\n.list 7 8\n.list', [3, 104, 105, 10, 2, 7, 8, 0]],
    ['N = 2\nM = N + 1\n.zero M\n.word M', [0, 0, 0, 3]],
    ['push SIZE\nSIZE = end - start\nstart: .word 1 2 3\nend:', [2, 3, 1, 2, 3]],
    ['a:\n.x: jmp .x\nb:\n.x: jmp .x\njmp a.x', [6, 0, 6, 2, 6, 0]],
    ['add: constructor: jmp add\njmp constructor', [6, 0, 6, 0]],
    ['reg0: nop: mul = 3\n.word reg0 nop mul mul-reg0', [0, 0, 3, 3]],
    ['\ufeffnoop\r\n\r\n\tnoop\u00a0\rhalt', [21, 21, 0]],
  ])('%j', (source, expectedWords) => expect(assembleText(source)).toEqual(expectedWords));

  it('encodes every opcode', () => {
    for (const { name, code, roles } of OPCODES) {
      expect([...assembleImage(name + ' r1'.repeat(roles.length))]).toEqual([code, ...roles.map(() => R1)]);
    }
  });

  it('fills memory to the last word', () => expect(assembleImage('.zero 32767\nnoop')[32767]).toBe(21));
});

describe('diagnostics', () => {
  it.each([
    ['leap 1', 'leap is not an instruction'],
    ['psuh 1', 'psuh is not an instruction; did you mean push?'],
    ['.bytes 1', '.bytes is not a directive'],
    ['add r0 1', 'add takes 3 operands, not 2'],
    ['set 1 2', 'the first operand of set must be a register, r0 to r7'],
    ['push r8', 'r8 is not one of r0 to r7'],
    ['push 32768', '32768 is outside the range -32768 to 32767'],
    ['.word 65536', '65536 is outside the range -32768 to 65535'],
    ['push 12x', '12x is neither a number nor a name'],
    ['push 1+', 'a value must follow +'],
    ['push r0+1', "r0 can't be part of a sum"],
    ['push "a"', 'a string is not allowed here'],
    ['jmp nowhere', 'nowhere is not defined'],
    ["out 'ab'", "'ab' is not one byte; strings go in double quotes"],
    ['out "a', 'the closing " is missing'],
    ['out "\\q"', '\\q is not an escape; a backslash is written \\\\'],
    ['noop # why', 'unexpected #; comments start with ;'],
    ['r0: noop', "r0 can't be used as a name"],
    ['a: a:', 'a is already defined at main.asm:1'],
    ['A = A', 'A is used before it has a value'],
    ['.zero -1', "can't reserve -1 words"],
    ['.zero end\nend:', '.zero can only use names that are defined above it'],
    ['.zero 32769\nnoop', 'this runs past the end of memory (32768 words)'],
    ['.include 5', '.include needs a file name in double quotes'],
  ])('%j', (source, message) => expect(assembleText(source)).toEqual([`main.asm:1: ${message}`]));

  it('reports all errors in source order, without cascading errors', () => {
    expect(
      assembleText('jmp gone\nhere: out "oops\njmp here\n.include "b"\nadd r0 x y', () => '\npop'),
    ).toEqual([
      'main.asm:1: gone is not defined',
      'main.asm:2: the closing " is missing',
      'b:2: pop takes 1 operand, not 0',
      'main.asm:5: x is not defined',
      'main.asm:5: y is not defined',
    ]);
  });

  it('aborts after MAX_DIAGNOSTICS distinct errors', () => {
    const diagnostics = assembleText(
      Array.from({ length: 5000 }, (_, line) => `word${line} and more`).join('\n'),
    );
    expect(diagnostics).toHaveLength(MAX_DIAGNOSTICS + 1);
    expect(diagnostics.at(-1)).toContain('assembly aborted');
  });

  it('rejects source longer than MAX_CHARACTERS', () => {
    expect(assembleText('\n'.repeat(MAX_CHARACTERS + 1))).toEqual([
      expect.stringContaining('characters of source'),
    ]);
  });

  it('rejects a line longer than MAX_LINE_LENGTH', () => {
    expect(assembleText(`out "${'a'.repeat(MAX_LINE_LENGTH)}"`)).toEqual([
      expect.stringContaining('line is longer'),
    ]);
  });
});

describe('products', () => {
  it.each([
    ['W = 4\nH = W * 2\n.word W*H+1, 1 + W * H, 2 * -W, -2*-3, 100 - 2*3*W', [33, 33, 32760, 6, 76]],
    ['.zero 2 * 2\n.word end * 2 3\nend:', [0, 0, 0, 0, 12, 3]],
    ['.word 2 *', ['main.asm:1: a value must follow *']],
    ['.word * 2', ['main.asm:1: unexpected *']],
    ['.word 2 * * 2', ['main.asm:1: unexpected *']],
    ['A = 99999999 * 99999999', ['main.asm:1: the value is too large']],
  ])('assembles %j', (source, expected) => {
    expect(assembleText(source)).toEqual(expected);
  });
});

describe('other assembly dialects', () => {
  const readFixture = (name: string) =>
    readFileSync(new URL(`fixtures/${name}.asm`, import.meta.url), 'utf8');
  const ADDRESS_COLUMN_MESSAGE =
    "a line can't start with a number: remove the address column, or put .word before data";

  const LISTING_MESSAGE =
    "this is another disassembler's listing, with an address column or unquoted characters";

  it('reports a few lines that start with a number', () => {
    expect(assembleText('0: noop\n1, 2, 3\n4 5')).toEqual([
      `main.asm:1: ${ADDRESS_COLUMN_MESSAGE} (and 2 more like it)`,
    ]);
  });

  it('reports an address column', () => {
    expect(assembleText(readFixture('address-column'))).toEqual([`main.asm:1: ${LISTING_MESSAGE}`]);
  });

  it.each([
    '0012 out X',
    '0x000c: out X',
    '00a4: OUT X',
    '[12] out X',
    '12: 19 65 out X',
    'out X',
    'atN: out X',
  ])('reports one diagnostic for a listing with lines like %j', (line) => {
    const lines = [...'Good day, to you! (Quick?)'].map((character, index) =>
      line.replace('X', character).replace('N', String(index)),
    );
    expect(assembleText(`; heading\n${lines.join('\n')}`)).toEqual([
      expect.stringMatching(new RegExp(`^main.asm:\\d+: ${LISTING_MESSAGE}$`)),
    ]);
  });

  it('assembles out with one-letter constants', () => {
    expect(assembleText('A = 1\nout A\nout A\nout A')).toEqual([19, 1, 19, 1, 19, 1]);
  });

  it('reports a hyphenated name at its definition only', () => {
    const message = "names can't have hyphens: write say_hi, not say-hi";
    expect(assembleText(readFixture('hyphen'))).toEqual([`main.asm:1: ${message}`]);
    expect(assembleText('jmp say-hi\nsay-hi: jmp loop-2\nloop-2: halt')).toEqual([
      `main.asm:2: ${message} (and 1 more like it)`,
    ]);
  });

  it('suggests the correct spelling of mnemonics and registers', () => {
    expect(assembleText(readFixture('other-spellings'))).toEqual([
      'main.asm:1: nop is not an instruction: write noop',
      'main.asm:2: registers are r0 to r7: write r0, not $0 (and 1 more like it)',
      'main.asm:3: mul is not an instruction: write mult',
      'main.asm:4: jz is not an instruction: write jf',
    ]);
    expect(assembleText('push reg3')).toEqual(['main.asm:1: registers are r0 to r7: write r3, not reg3']);
  });
});

describe('SourceMap', () => {
  const buildSourceMap = (text: string) => assembleSource({ name: 'main.asm', text }).sourceMap;
  const originalMap = buildSourceMap('start: noop\nloop: push r0\nout 1\nout 1\njmp loop');

  it('maps each address to its source line', () => {
    expect([0, 1, 2, 8, 9].map((address) => originalMap.findStatement(address)?.location.line)).toEqual([
      1,
      2,
      2,
      5,
      undefined,
    ]);
  });

  it.each([
    ['a label that moved', 1, 'start: out 9\nloop: pop r1', 2],
    ['a line that moved', 5, 'loop: push r0\nadd r0 r0 1\nout 1\nout 1\njmp loop', 8],
    ['a line that was rewritten', 7, 'loop: push r0\nout 1\nout 1\njt r0 loop', 6],
    ['a line that was removed', 7, 'loop: push r0\nout 1\nout 1', undefined],
    ['a label that was removed', 3, 'start: noop', undefined],
  ])('remaps the address of %s', (_, address, editedSource, expectedAddress) =>
    expect(originalMap.remapAddress(address, buildSourceMap(editedSource))).toBe(expectedAddress),
  );
});

describe('includes', () => {
  it('splices in included files, which share one symbol table', () => {
    expect(assembleText('call f\n.include "f"\n.word 7', () => 'f: ret')).toEqual([17, 2, 18, 7]);
  });

  it('reports the error thrown by the include loader', () => {
    const throwMissingFile = (name: string) => {
      throw new Error(`${name} is missing`);
    };
    expect(assembleText('noop\n.include "x"', throwMissingFile)).toEqual(['main.asm:2: x is missing']);
  });

  it('detects an include cycle', () => {
    expect(assembleText('.include "b"', () => '.include "main.asm"')).toEqual([
      'b:1: main.asm includes itself',
    ]);
  });

  it.each([
    [`more than ${MAX_INCLUDE_DEPTH} deep`, (name: string) => `.include "${name}x"`],
    [
      `more than ${MAX_INCLUDES} includes`,
      (name: string) => `.include "${name}x"\n`.repeat(name.length < 9 ? 9 : 0),
    ],
    [`more than ${MAX_CHARACTERS} characters`, () => `;${'.'.repeat(1000)}\n`.repeat(3000)],
  ])('reports the exceeded limit: %s', (message, readInclude) => {
    expect(assembleText('.include "x"\n.include "x"', readInclude)).toEqual([
      expect.stringContaining(message),
    ]);
  });
});

it('returns an image, or diagnostics with valid line numbers, for any input', () => {
  const fragmentArbitrary = fc.oneof(
    fc.constantFrom(...OPCODES.map(({ name }) => name), '.word', '.string', '.zero', '.include'),
    fc.constantFrom('a', '.a', 'a:', 'b =', 'r0', '32767', '1', '"x"', "'x'", '\n', '\n', ...'+-,:;=\\"\''),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(
      fc.array(fragmentArbitrary, { maxLength: 30 }),
      fc.constantFrom(' ', ''),
      (fragments, separator) => {
        const text = fragments.join(separator);
        const assembly = assembleSource({ name: 'main.asm', text }, (name) => ({ name, text }));
        const lineCount = text.split(/[\r\n]/).length;
        return (
          assembly.kind === 'image' ||
          assembly.diagnostics.every(({ line, message }) => line <= lineCount && message)
        );
      },
    ),
    { numRuns: getIterationCount(500, 20_000), seed: 1 },
  );
});
