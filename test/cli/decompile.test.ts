import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { generateRoutinesSource } from '../../bench/programs/routines.ts';
import { readSourceFile } from '../../src/game/program-file.ts';
import { Machine } from '../../src/vm/machine.ts';
import { createScript } from '../debugger/decompiler/harness.ts';
import { assembleImage } from '../support/assembly.ts';
import { adventure } from '../support/bundled.ts';
import { runCli } from '../support/command-line.ts';
import { createTempFile } from '../support/temp-files.ts';

const TRIANGLE_SOURCE = `
         in r0
         call triangle
         out r0
         halt
triangle: jf r0 .done
         push r0
         add r0 r0 -1
         call triangle
         pop r1
         add r0 r0 r1
.done:   ret`;

function runScript(script: string, args: string[] = [], { input = '', name = 'script.js' } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [createTempFile(name, script), ...args], {
    input,
    encoding: 'latin1',
  });
  return { status, stdout, stderr };
}

it('prints one routine or all of them, with the labels of the source', () => {
  const path = createTempFile('triangle.asm', TRIANGLE_SOURCE);
  const expectedRoutineText = `function triangle(r0) {
  if (r0 === 0) return r0;
  return (triangle(r0 - 1) + r0) % 32768;
}
`;
  expect(runCli(['decompile', path, 'triangle']).stdout).toBe(expectedRoutineText);
  expect(runCli(['decompile', path]).stdout).toBe(
    `function fn_0() {\n  out(triangle(input()));\n  halt();\n}\n\n${expectedRoutineText}`,
  );
});

it('accepts an address inside a routine of the bundled game, and shows its text after booting', () => {
  const address = adventure.getAddress('teleport');
  const { stdout } = runCli(['decompile', '--bundled', String(address + 1), '--booted']);
  expect(stdout).toMatch(new RegExp(`^function fn_${address}\\(r7\\) \\{\n[^]* // "`));
});

it('prints a script that takes registers as arguments, and recurses deeply', () => {
  const { stdout: script } = runCli([
    'decompile',
    createTempFile('triangle.asm', TRIANGLE_SOURCE),
    'triangle',
    '--standalone',
  ]);
  expect(runScript(script, ['r0=30000'])).toEqual({
    status: 0,
    stdout: '',
    stderr: `r0 = ${((30000 * 30001) / 2) % 32768}\n`,
  });
  expect(runScript(script, ['R0=0x4'], { name: 'module.mjs' }).stderr).toBe('r0 = 10\n');
  expect(runScript(script, ['r0=32768'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Invalid argument "r0=32768"'),
  });
});

it('prints a script that reads standard input as `synacor run` does', () => {
  const script = createScript(assembleImage('top: in r0\nout r0\njmp top'));
  expect(runScript(script, [], { input: '\xef\xbb\xbfa\r\nb\r\rc' })).toEqual({
    status: 0,
    stdout: 'a\nb\n\nc\n',
    stderr: 'The input ended.\n',
  });
});

it.each([
  ['nowhere', '"nowhere" is not a routine'],
  ['40000', '"40000" is not a routine'],
  ['1', 'There is no routine at 1: 99 is not an opcode.'],
])('rejects the routine %s', (routine, message) => {
  const result = runCli(['decompile', createTempFile('data.asm', 'halt\n.word 99'), routine]);
  expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
});

const getProgramPath = (name: string) =>
  fileURLToPath(new URL(`../../bench/programs/${name}`, import.meta.url));

it.each(['sort', 'recursion', 'bytecode', 'output', 'life', 'queens', 'hanoi', 'hashing', 'routines'])(
  'prints a script with the output of the %s benchmark',
  (name) => {
    const path =
      name === 'routines'
        ? createTempFile(
            'routines.asm',
            generateRoutinesSource().replace('print.asm', getProgramPath('print.asm').replaceAll('\\', '/')),
          )
        : getProgramPath(`${name}.asm`);
    const { image } = readSourceFile(path);
    // Each program starts by setting r6 to its iteration count. Patch that count to 1.
    image[Buffer.from(image.buffer).indexOf(Buffer.from(assembleImage('set r6 0').buffer, 0, 4)) / 2 + 2] = 1;
    const machine = new Machine(image);
    expect(machine.run(100_000_000).kind).toBe('halt');
    expect(runScript(createScript(image))).toEqual({
      status: 0,
      stdout: machine.takeOutput().toString('latin1'),
      stderr: `r0 = ${machine.registers[0]}\n`,
    });
  },
);
