import { expect, it } from 'vitest';
import { runTaskSync } from '../../../src/common/task.ts';
import { Analysis } from '../../../src/debugger/analysis/analysis.ts';
import { DebugMetadata } from '../../../src/debugger/debug-metadata.ts';
import { generateScript } from '../../../src/debugger/decompiler/standalone.ts';
import { LabelResolver } from '../../../src/debugger/labels.ts';
import { Listing } from '../../../src/debugger/listing/listing.ts';
import { assembleImage } from '../../support/assembly.ts';
import { compileScript, createScript, runMachine } from './harness.ts';

const assembleLines = (source: string) => assembleImage(source.replaceAll(';', '\n'));

it.each([
  [
    'arguments on the stack',
    'push 60; push 5; call sum; pop r0; halt; sum: pop r7; pop r0; pop r1; add r0 r0 r1; push r0; jmp r7',
  ],
  [
    'a push that only resembles the saving of a register',
    'call a; halt; a: push r1; pop r0; top: push r2; jt r2 top; pop r2; push r1; pop r1; ret',
  ],
  [
    'a callback that pops up to a sentinel',
    'set r1 a; call apply; halt; apply: call r1; ret; a: set r2 last; push 0; push 65; top: pop r0; out r0; jt r0 top; ret; last: pop r0; ret',
  ],
  ['a push and ret as a jump', 'push end; ret; out 65; end: out 66; halt'],
  ['an instruction that is patched just before it runs', 'wmem next+1 66; next: out 65; halt'],
  [
    'routines that jump to each other for a long time',
    'set r0 30000; call a; call b; halt; a: jf r0 end; add r0 r0 -1; jmp b; end: ret; b: add r1 r1 1; jmp a',
  ],
  ['a division by zero whose result is unused', 'out 65; mod r1 5 r2; out 66; halt'],
  ['a read outside memory', 'rmem r0 word; out 65; rmem r1 r0; out 66; halt; word: .word 40000'],
  ['a pop from the empty stack', 'out 65; pop r0; out 66; halt'],
  ['an invalid instruction', 'out 65; .word 99'],
])('matches the machine for %s', (_, source) => {
  const image = assembleLines(source);
  expect(compileScript(createScript(image))()).toMatchObject(runMachine(image, { budget: 1_000_000 }));
});

it.each([
  ['wmem r0 21; out 65; halt', 'overwrites its own code at address 0'],
  ['add r0 r0 2; call r0; halt', 'jumps to address 2, which was not decompiled'],
  ['call 3; halt; push r0; ret', 'returns to a word that it pushed'],
])('throws for %s', (source, message) => {
  expect(compileScript(createScript(assembleLines(source)))().error).toContain(message);
});

it("refuses a routine that pops its caller's stack, or code that is patched for only one caller", () => {
  expect(() => createScript(assembleLines('call 3; halt; pop r0; halt'), 3)).toThrow(
    'fn_3 cannot run standalone: it pops its return address',
  );
  const source = 'call other; push 0; wmem shared+1 66; shared: out 65; halt; other: push 0; jmp shared';
  expect(() => createScript(assembleLines(source))).toThrow('the instruction at 4 overwrites the code at 8');
});

it('includes only the routines and the memory that are needed', () => {
  const image = assembleLines('call 5; call 9; halt; rmem r0 13; ret; rmem r0 14; ret; .word 1234 5678');
  const script = createScript(image, 5);
  expect(compileScript(script)().ending).toBe('r0 = 1234');
  expect(script).not.toMatch(/fn_9|5678/);
});

it('keeps every label and comment as text', () => {
  const image = assembleLines(
    'call a; call b; rmem r1 c; wmem r1 7; in r2; mod r2 r2 r1; out r2; set r3 a; add r3 r3 r4; call r3; halt; a: out 65; ret; b: add r0 r0 1; ret; c: .word 300',
  );
  const plainScript = createScript(image);
  const expected = runMachine(image, { input: 'x\n' });
  const [a, b] = new Analysis(image).routines.slice(1).map(({ address }) => address);
  // Every word of the script is a name that a label could collide with.
  const names = [
    ...new Set(plainScript.replace(/\/\/.*|'.*'/g, '').match(/[a-z_]\w*/gi)),
    'class',
    'await',
    'r0b',
    's0',
    '1st',
    'a"b',
    'a\nb',
    '*/',
    'é',
    '__proto__',
  ];
  const analysis = new Analysis(image);
  for (const name of names) {
    const metadata = new DebugMetadata();
    const labels = new Map([
      [a, name],
      [b, `${name}_`],
      [image.length - 1, `${name}.`],
    ]);
    for (const [address, label] of labels) metadata.setLabel(address, label);
    const comments = new Map([[0, '*/ "`\nthrow 1;\rthrow 2;\u2028throw 3;\u2029throw 4; \x1b[2J\\']]);
    const listing = new Listing(analysis, image, { labels: new LabelResolver(metadata), comments });
    const script = runTaskSync(generateScript(listing, 0));
    expect(compileScript(script)([], 'x\n'), name).toEqual(expected);
    expect(script).not.toContain('\x1b');
  }
});
