import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { normalizeLines } from '../../src/storage/text-stream.ts';
import { assembleImage } from '../support/assembly.ts';
import { runCli } from '../support/command-line.ts';
import { describeShared, getSharedPath, listOfficialGames } from '../support/shared.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

const createProgramFile = (source: string) => createTempFile('program.bin', assembleImage(source));
const ECHO_SOURCE = 'loop: in r0\nout r0\njmp loop';
const encodeUtf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('input', () => {
  it('passes every byte unchanged with --raw, and exits at end of input', () => {
    const input = Buffer.from([0xff, 0xfe, 13, 10, ...Array(256).keys()]);
    const { bytes, status } = runCli(['run', createProgramFile(ECHO_SOURCE), '--raw'], { input });
    expect([bytes, status]).toEqual([input, 0]);
  });

  it("is normalised to LF-terminated lines from PowerShell's UTF-16", () => {
    expect(runCli(['run', createProgramFile(ECHO_SOURCE)], { input: encodeUtf16('é\r\n\r\nb') }).stdout).toBe(
      'é\n\nb\n',
    );
  });

  it('yields the same lines for every encoding and chunk size', async () => {
    const encoders = [
      (text: string) => Buffer.from(text),
      (text: string) => Buffer.from(`\ufeff${text}`),
      encodeUtf16,
      (text: string) => encodeUtf16(text).swap16(),
    ];
    const textArbitrary = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '😀', '\n', '\r\n', '\r') });
    await fc.assert(
      fc.asyncProperty(
        textArbitrary,
        fc.constantFrom(...encoders),
        fc.nat(4),
        async (text, encodeText, extraChunkBytes) => {
          const bytes = encodeText(text);
          async function* generateChunks() {
            for (let offset = 0; offset < bytes.length; offset += 1 + extraChunkBytes)
              yield bytes.subarray(offset, offset + 1 + extraChunkBytes);
          }
          const lines = [];
          for await (const chunk of normalizeLines(generateChunks())) lines.push(chunk);
          expect(Buffer.concat(lines).toString()).toBe(
            text.replace(/\r\n?/g, '\n').replace(/[^\n]$/u, '$&\n'),
          );
        },
      ),
    );
  });

  describeShared('from a script with CRLF and no final newline', () => {
    it('prints the tablet code', () => {
      const game = 'synacor/binaries/standard-1.bin';
      const input = readFileSync(getSharedPath('cases/scripts/crlf-no-last-newline.txt'));
      expect(runCli(['run', getSharedPath(game)], { input }).stdout).toContain(
        new Map(listOfficialGames()).get(game)[2],
      );
    });
  });
});

it.each([
  ["out 'a'\npop r0", 'address 2: pop from an empty stack'],
  ["out 'a'\nloop: push 0\njmp loop", 'address 2: the stack is full'],
])('reports a fault after flushing the preceding output', (source, message) => {
  expect(runCli(['run', createProgramFile(source)])).toMatchObject({
    status: 1,
    stdout: 'a',
    stderr: expect.stringContaining(message),
  });
});

describe('--max', () => {
  it('stops at the exact instruction count, even in translated code', () => {
    const { stdout, stderr, status } = runCli([
      'run',
      createProgramFile("loop: out 'y'\njmp loop"),
      '--max=2,000,001',
    ]);
    expect([stdout.length, status]).toEqual([1_000_001, 0]);
    expect(stderr).toContain('Stopped at address 2, after 2,000,001 instructions');
  });

  it('rejects a non-numeric value', () => {
    expect(runCli(['run', '--bundled', '--max', 'lots']).stderr).toContain('not "lots"');
  });
});

describe('--trace', () => {
  it('writes only the trace to standard output with -', () => {
    const home = createTempDirectory();
    expect(
      runCli(['run', createProgramFile(ECHO_SOURCE), '--trace', '-', '--max', '2'], { input: 'a', home }),
    ).toMatchObject({
      stdout: '0 in r0 | 0 0 0 0 0 0 0 0\n2 out r0 | 97 0 0 0 0 0 0 0\n',
      stderr: expect.stringMatching(/^a/),
    });
    expect(readdirSync(home)).toEqual([]);
  });

  it('rejects a hard link to the program', () => {
    const path = createProgramFile(ECHO_SOURCE);
    const originalBytes = readFileSync(path);
    linkSync(path, `${path}.link`);
    expect(runCli(['run', path, '--trace', `${path}.link`]).stderr).toContain('would overwrite the program');
    expect(readFileSync(path)).toEqual(originalBytes);
  });
});

it.each([
  ['game', 'game/bin/challenge.bin'],
  ['main.asm', 'included.asm'],
])('does not let --trace overwrite an input file of %s', (programPath, tracePath) => {
  const home = createTempDirectory();
  mkdirSync(join(home, 'game/bin'), { recursive: true });
  writeFileSync(join(home, 'game/bin/challenge.bin'), assembleImage('noop'));
  writeFileSync(join(home, 'main.asm'), '.include "included.asm"');
  writeFileSync(join(home, 'included.asm'), 'noop');
  const originalBytes = readFileSync(join(home, tracePath));
  expect(runCli(['run', programPath, '--trace', tracePath], { home }).stderr).toContain(
    'would overwrite the program',
  );
  expect(readFileSync(join(home, tracePath))).toEqual(originalBytes);
});

describe('--against', () => {
  it('matches its own piped trace, and reads the program input from that trace', () => {
    const { bytes } = runCli(['run', createProgramFile(ECHO_SOURCE), '--trace', '-'], { input: 'hi\n' });
    expect(runCli(['run', createProgramFile(ECHO_SOURCE), '--against', '-'], { input: bytes })).toMatchObject(
      {
        status: 0,
        stdout: expect.stringMatching(/^No difference in 9 instructions\.\n3 characters of input came from/),
      },
    );
  });

  it('fails at the first difference, in a trace saved as UTF-16', () => {
    const trace = createTempFile(
      'trace',
      encodeUtf16('0 in r0 | 0 0 0 0 0 0 0 0\r\n2 out r0 | 13 0 0 0 0 0 0 0\r\n'),
    );
    expect(
      runCli(['run', createProgramFile(ECHO_SOURCE), '--against', trace], { input: '\r\n' }),
    ).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /At fault: `in r0` at address 0 \(line 1\).\nIt left 13 in r0.*\n.*piped in/,
      ),
    });
  });
});
