import { expect, it } from 'vitest';
import { runTaskSync } from '../../../src/common/task.ts';
import { toPlainText } from '../../../src/common/text.ts';
import { type DecompiledLine, decompileToLines } from '../../../src/debugger/decompiler/decompile.ts';
import { assembleImage } from '../../support/assembly.ts';
import { adventure } from '../../support/bundled.ts';
import { ENCRYPTED_TEXT_PROGRAM } from '../programs.ts';
import { createListing, decompileImage } from './harness.ts';

/** Decompiles `source` as a routine at address 5 whose caller prints r0, and returns its statements. */
function decompileBody(source: string) {
  const [, routine] = decompileImage(
    assembleImage(`call 5\nout r0\nhalt\n${source.replaceAll(';', '\n')}`),
  ).split('\n\n');
  return routine
    .split('\n')
    .slice(1, -1)
    .map((line) => line.trim())
    .join(' ');
}

it.each([
  ['push r1; set r1 3; and r0 r0 r1; pop r1; ret', 'return r0 & 3;'],
  ['out "a\\""; out 200; out 10; set r0 0; ret', 'out("a\\"\\xc8\\n"); return 0;'],
  ['add r0 r0 1; ret', 'return (r0 + 1) % 32768;'],
  ['and r0 r0 255; mult r0 r0 100; add r0 r0 1; ret', 'return (r0 & 255) * 100 + 1;'],
  ['mult r0 r0 5; add r0 r0 r1; ret', 'return (r0 * 5 + r1) % 32768;'],
  ['mult r1 r1 -1; add r0 r1 r0; ret', 'return (r0 - r1) & 32767;'],
  ['not r1 r1; add r0 r0 r1; add r0 r0 1; ret', 'return (r0 - r1) & 32767;'],
  ['gt r1 10 r0; jt r1 end; add r0 r0 -10; end: ret', 'if (r0 < 10) return r0; return r0 - 10;'],
  ['and r2 r0 r1; not r2 r2; or r0 r0 r1; and r0 r0 r2; ret', 'return r0 ^ r1;'],
  ['jf r1 end; jf r2 end; out 65; end: out 66; ret', 'if (r1 !== 0 && r2 !== 0) out("A"); out("B");'],
  ['top: jf r1 end; out r1; add r1 r1 -1; jmp top; end: ret', 'while (r1 !== 0) { out(r1); r1 -= 1; }'],
  ['top: in r1; out r1; jt r1 top; ret', 'let r1; do { r1 = input(); out(r1); } while (r1 !== 0);'],
])('decompiles %s', (source, expected) => {
  expect(decompileBody(source)).toBe(expected);
});

it('keeps the wrap of a word from memory, which can exceed 32767', () => {
  expect(decompileBody('rmem r0 r0; jf r0 end; add r0 r0 -1; end: ret')).toContain('(r0 - 1) % 32768');
});

it('passes only the arguments that a constant callback uses', () => {
  const code = decompileImage(
    assembleImage(`
      set r1 first\ncall apply\nset r1 second\nset r2 7\ncall apply\nhalt
      .zero 200
      apply: call r1\nret
      first: out 65\nret
      second: out r2\nret`),
  );
  expect(code).toContain('function fn_0() {\n  fn_214(fn_217.address);\n  fn_214(fn_220.address, 7);');
  expect(code).toContain('callIndirect(r1, { r2 }); // one of fn_217, fn_220');
});

it('does not list the destinations of a call that may reach many routines', () => {
  const labels = Array.from({ length: 9 }, (_, index) => `callback${index}`);
  const source = [
    ...labels.map((label) => `wmem 500 ${label}`),
    'rmem r1 500\ncall r1\nhalt',
    ...labels.map((label) => `${label}: out 65\nret`),
  ];
  expect(decompileImage(assembleImage(source.join('\n')))).toMatch(/callIndirect\(.*\);\n/);
});

it('follows a jump table to code that is too short for the analysis to find', () => {
  const source = 'in r0;add r0 r0 table;rmem r0 r0;jmp r0;a: out 65;halt;b: out 66;halt;table: .word a b';
  expect(decompileImage(assembleImage(source.replaceAll(';', '\n')))).toMatch(
    /case 11:\s+out\("A"\).*case 14:\s+out\("B"\)/s,
  );
});

it('makes a tail call from a routine with an explicit stack', () => {
  expect(
    decompileBody(
      'top: push r1; in r1; jt r1 top; more: pop r1; jt r1 more; jmp next; next: out 65; call next; ret',
    ),
  ).toMatch(/stack\.assertEmpty\(\); fn_\d+\(\);/);
});

it('asserts an empty stack at a return, in a routine that also makes a tail call', () => {
  expect(decompileBody('jt r1 next; push r1; ret; next: out 65; call next; ret')).toMatch(
    /stack\.push\(r1\); stack\.assertEmpty\(\);/,
  );
});

it('yields before it decompiles a large routine, and not once it is cached', () => {
  const branches = Array.from(
    { length: 30 },
    (_, index) => `in r0\njt r0 skip${index}\nout 65\nskip${index}:`,
  );
  const listing = createListing(assembleImage(`call 3\nhalt\n${branches.join('\n')}\nret`));
  runTaskSync(decompileToLines(listing, 0));
  expect(decompileToLines(listing, 3).next().done).toBe(false);
  runTaskSync(decompileToLines(listing, 3));
  expect(decompileToLines(listing, 3).next().done).toBe(true);
});

it('falls back to an explicit stack, and still removes the saved registers', () => {
  expect(decompileBody('push r2; top: push r1; in r1; jt r1 top; pop r0; pop r2; ret')).toMatch(
    /^const stack = new ExplicitStack\(\); .*do \{ stack\.push\(r1\);.* stack\.assertEmpty\(\); return r0;$/,
  );
});

it('falls back to a switch for a loop with two entries', () => {
  expect(decompileBody('jt r1 b; a: out 65; b: in r0; jt r0 a; ret')).toContain('switch (pc)');
});

it('shows the plain text of an encrypted message', () => {
  expect(decompileImage(ENCRYPTED_TEXT_PROGRAM)).toContain('// prints "Open  sesame\\n"');
});

it('has a line for every instruction of a game, and links each direct call', () => {
  const listing = createListing(adventure.image);
  const [check, print] = ['check', 'print'].map(adventure.getAddress);
  const { instructions, routines } = listing.analysis;
  const linesByRoutine = new Map(
    routines.map((routine) => [routine, runTaskSync(decompileToLines(listing, routine.address))]),
  );
  for (const { address, opcode, operands } of instructions) {
    const findLine = (lines: DecompiledLine[]) => lines.find(({ addresses }) => addresses.includes(address));
    const line =
      findLine(linesByRoutine.get(listing.analysis.findRoutine(address))) ??
      findLine(runTaskSync(decompileToLines(listing, address)));
    expect(line, `address ${address}`).toBeDefined();
    if (opcode.name === 'call' && [check, print].includes(operands[0]))
      expect([line.callTarget, toPlainText(line.text)]).toEqual([
        operands[0],
        expect.stringContaining(`fn_${operands[0]}(`),
      ]);
  }
});

it('refuses a program whose routines share too much code', () => {
  const labels = Array.from({ length: 1500 }, (_, index) => `entry${index}`);
  const source = [
    ...labels.map((label) => `call ${label}`),
    'halt',
    ...labels.map((label) => `${label}: noop`),
    'ret',
  ];
  expect(() => decompileImage(assembleImage(source.join('\n')))).toThrow('more than 500,000 edges');
});
