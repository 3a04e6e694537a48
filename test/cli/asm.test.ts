import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toBytes } from '../../src/storage/words.ts';
import { assembleImage } from '../support/assembly.ts';
import { adventure } from '../support/bundled.ts';
import { runCli } from '../support/command-line.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

/** Writes `files` to a temporary directory, and assembles its main.asm to `outputPath`. */
function runAssembler(files: Record<string, string | Uint8Array>, outputPath = 'out.bin') {
  const home = createTempDirectory();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), content);
  }
  const result = runCli(['asm', './main.asm', '-o', outputPath], { home });
  return {
    ...result,
    outputBytes: existsSync(join(home, outputPath)) ? readFileSync(join(home, outputPath)) : undefined,
  };
}

describe('synacor asm', () => {
  it('resolves an include relative to the including file', () => {
    const files = {
      'main.asm': '.include "lib/a.asm"',
      'lib/a.asm': '.include "b.asm"',
      'lib/b.asm': 'out 7',
    };
    expect(runAssembler(files)).toMatchObject({
      status: 0,
      stderr: '',
      outputBytes: Buffer.from([19, 0, 7, 0]),
    });
  });

  it.each([
    ['little-endian', (bytes: Buffer) => bytes],
    ['big-endian', (bytes: Buffer) => bytes.swap16()],
  ])('reads %s UTF-16, in an included file too', (_, toByteOrder) => {
    const encodeUtf16 = (text: string) => toByteOrder(Buffer.from(`\ufeff${text}`, 'utf16le'));
    const files = {
      'main.asm': encodeUtf16('out "é"\r\n.include "a.asm"\r\n'),
      'a.asm': encodeUtf16('halt'),
    };
    expect(runAssembler(files).outputBytes).toEqual(Buffer.from(toBytes(assembleImage('out "é"\nhalt'))));
  });

  it('lists every error with control characters escaped, and writes no output', () => {
    const { status, stderr, outputBytes } = runAssembler({
      'main.asm': 'jmp x\n.include "gone"\n\x07\n.include "a/../main.asm"',
    });
    expect([status, outputBytes]).toEqual([1, undefined]);
    expect(stderr).not.toContain('\x07');
    expect(stderr.trim().split('\n')).toEqual([
      'main.asm:1: x is not defined',
      "main.asm:2: Can't read gone: no such file or directory.",
      expect.stringContaining('main.asm:3: unexpected'),
      'main.asm:4: main.asm includes itself',
      'synacor: 4 errors, so out.bin was not written.',
    ]);
  });

  it('writes to standard output for -', () => {
    expect(runAssembler({ 'main.asm': 'out 7' }, '-')).toMatchObject({
      bytes: Buffer.from([19, 0, 7, 0]),
      outputBytes: undefined,
    });
  });

  it('reports colour codes in one error, and allows them in a string', () => {
    const coloredSource = '\x1b[1;32ma:\x1b[0m noop\n\x1b[33mjmp\x1b[0m a';
    expect(runAssembler({ 'main.asm': coloredSource }).stderr).toMatch(
      /^main.asm:1: .*colour codes.*1 more.*\n.*1 error/,
    );
    expect(runAssembler({ 'main.asm': 'out "\x1b[0m"' }).status).toBe(0);
  });

  it.each(['main.asm', 'a.asm'])('does not overwrite its source file %s', (outputPath) => {
    const files = { 'main.asm': '.include "a.asm"', 'a.asm': 'noop' };
    const { stderr, outputBytes } = runAssembler(files, outputPath);
    expect([stderr, String(outputBytes)]).toEqual([
      expect.stringContaining('would overwrite'),
      files[outputPath],
    ]);
  });

  it('suggests disasm when the input is a binary', () => {
    expect(runAssembler({ 'main.asm': toBytes(assembleImage('noop')) }).stderr).toContain(
      'try synacor disasm',
    );
  });
});

describe('synacor disasm', () => {
  it('accepts an unrunnable image', () => {
    const words = Uint16Array.of(60000, 9, 32768);
    expect(assembleImage(runCli(['disasm', createTempFile('data.bin', words)]).stdout)).toEqual(words);
  });

  it('prints source that assembles to the same bytes', () => {
    const { stdout } = runCli(['disasm', '--bundled']);
    expect(runAssembler({ 'main.asm': stdout }).outputBytes.equals(toBytes(adventure.image))).toBe(true);
    expect(stdout).not.toContain('The Quay');
  });

  it('shows decrypted strings with --booted', () => {
    expect(runCli(['disasm', '--bundled', '--booted']).stdout).toContain('.string "The Quay"');
  });

  it('shows memory that start-up wrote beyond the end of the image', () => {
    const { stdout } = runCli(['disasm', '--booted', createTempFile('a.bin', assembleImage('wmem 100 500'))]);
    expect(stdout).toMatch(/var_100:\n +\.word 500 +; 100\n$/);
  });

  it.each([
    ['a: jmp a', 'still starting'],
    ['pop r0', 'faulted at address 0'],
  ])('reports why %j does not boot', (source, cause) => {
    const result = runCli(['disasm', '--booted', createTempFile('a.bin', assembleImage(source))]);
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });
});
