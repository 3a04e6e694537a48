import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { describe, expect, it } from 'vitest';
import { readPlayableFile } from '../../src/game/playable.ts';
import { completePath } from '../../src/storage/files.ts';
import { readGameFile } from '../../src/storage/game-file.ts';
import { toBytes } from '../../src/storage/words.ts';
import { assembleImage } from '../support/assembly.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { runCli } from '../support/command-line.ts';
import { isUnix } from '../support/environment.ts';
import { describeShared, getSharedPath } from '../support/shared.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

type Files = Record<string, Uint8Array>;

const HELLO_PROGRAM = toBytes(assembleImage('noop\nout "hello"\nhalt'));
const OTHER_PROGRAM = toBytes(assembleImage('noop\nout "other"\nhalt'));
const createSpec = (code: string) =>
  Buffer.from(`- A code for the challenge website: ${code}\n\n== opcode listing ==\n`);
const SPEC_BYTES = createSpec('LkQz7UGhTi');
const REWORDED_SPEC = Buffer.from(
  "## Tips\n* Here's a code for the challenge website: `abcDEFghiJKL`\n\n## Instructions\n",
);

const createTar = (files: Files) =>
  packTar(Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })));

function createDirectoryWithFiles(files: Files) {
  const directory = createTempDirectory();
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), bytes);
  }
  return directory;
}

const ARCHIVE_FILES = {
  'synacor/challenge.bin': HELLO_PROGRAM,
  'synacor/dump.bin': Buffer.from('x'),
  'synacor/._challenge.bin': Buffer.from('x'),
};
const TAR_BYTES = await createTar(ARCHIVE_FILES);
const readProgramBytes = async (path: string) =>
  toBytes((await readGameFile(path)).image).subarray(0, HELLO_PROGRAM.length);

describe('opening a game', () => {
  it.each([
    ['game.tar', TAR_BYTES],
    ['game.tgz', gzipSync(TAR_BYTES)],
    ['unpacked by the browser.tar.gz', TAR_BYTES],
    ['game.zip', zipSync(ARCHIVE_FILES)],
    ['challenge.bin.gz', gzipSync(HELLO_PROGRAM)],
    ['no extension', HELLO_PROGRAM],
    ['full.bin', Buffer.concat([HELLO_PROGRAM], 65536)],
  ])('accepts %s', async (name, bytes) => {
    expect(await readProgramBytes(createTempFile(name, bytes))).toEqual(HELLO_PROGRAM);
  });

  it('accepts a tar with a long name that contains a space and an equals sign', async () => {
    const bytes = await createTar({ [`${'my games = fun '.repeat(12)}/challenge.bin`]: HELLO_PROGRAM });
    expect(runCli(['run', createTempFile('game.tgz', gzipSync(bytes))]).stdout).toBe('hello');
  });

  it.each([
    ['at depth 1', ARCHIVE_FILES],
    ['at depth 3', { 'src/main/resources/challenge.bin': HELLO_PROGRAM, '.git/x.bin': OTHER_PROGRAM }],
    [
      'as two identical copies',
      { 'src/main/resources/challenge.bin': HELLO_PROGRAM, 'target/classes/challenge.bin': HELLO_PROGRAM },
    ],
    [
      'at the top level, with another game in a subdirectory',
      { 'challenge.bin': HELLO_PROGRAM, 'old/2012/challenge.bin': OTHER_PROGRAM },
    ],
  ])('accepts a directory that contains the game %s', async (_, files) => {
    expect(await readProgramBytes(createDirectoryWithFiles(files))).toEqual(HELLO_PROGRAM);
  });

  it('prefers challenge.bin in the working directory to the bundled game', () => {
    const home = createTempDirectory();
    expect(runCli([], { home }).stdout).toContain('This is the bundled game');
    writeFileSync(join(home, 'challenge.bin'), HELLO_PROGRAM);
    expect(runCli([], { home }).stdout).toContain('hello');
  });

  it('continues the current game if /open fails', async () => {
    const driver = await createClientDriver();
    expect(await driver.type(`/open ${createTempFile('cut.tar', TAR_BYTES.subarray(0, 520))}`, 'n')).toMatch(
      /damaged or incomplete.*Harbour Floor/s,
    );
  });
});

describe('a path dragged into the prompt', () => {
  const GAME_PATH = "My Games/Al's challenge (1).bin";

  it('is opened when quoted', async () => {
    expect(
      await (await createClientDriver()).type(
        `/open "${join(createDirectoryWithFiles({ [GAME_PATH]: HELLO_PROGRAM }), GAME_PATH)}" `,
      ),
    ).toContain('hello');
  });

  it
    .runIf(isUnix)
    .each([
      String.raw`DIRECTORY/My\ Games/Al\'s\ challenge\ \(1\).bin `,
      String.raw`'DIRECTORY/My Games/Al'\''s challenge (1).bin'`,
    ])('is opened with Unix shell escapes: %s', async (draggedPath) => {
    const directory = createDirectoryWithFiles({ [GAME_PATH]: HELLO_PROGRAM });
    expect(
      await (await createClientDriver()).type(`/open ${draggedPath.replace('DIRECTORY', directory)}`),
    ).toContain('hello');
  });

  it.runIf(isUnix)('is completed with its Unix escapes', () => {
    const directory = createDirectoryWithFiles({ [GAME_PATH]: HELLO_PROGRAM });
    expect(completePath(`${directory}/My\\ G`)).toEqual([`${directory}/My Games/`]);
  });
});

describe('the code in the spec', () => {
  const layouts: [string, Files, string | undefined][] = [
    ...['arch-spec', 'arch-spec.txt', 'ARCH_SPEC.md', 'docs/arch-spec', 'README.md'].map(
      (name): [string, Files, string] => [
        name,
        { 'challenge.bin': HELLO_PROGRAM, [name]: SPEC_BYTES },
        'LkQz7UGhTi',
      ],
    ),
    [
      'in an ancestor directory',
      { 'src/main/resources/challenge.bin': HELLO_PROGRAM, 'arch-spec': SPEC_BYTES },
      'LkQz7UGhTi',
    ],
    ['in a sibling directory', { 'bin/mine.bin': HELLO_PROGRAM, 'doc/spec.txt': SPEC_BYTES }, 'LkQz7UGhTi'],
    [
      'in Markdown',
      { 'challenge.bin': HELLO_PROGRAM, 'spec.md': createSpec('**`abcDEFghiJKL`**\r') },
      'abcDEFghiJKL',
    ],
    [
      'in UTF-16',
      { 'challenge.bin': HELLO_PROGRAM, spec: Buffer.from(`\ufeff${SPEC_BYTES}`, 'utf16le') },
      'LkQz7UGhTi',
    ],
    [
      'nearer than another spec',
      { 'bin/a.bin': HELLO_PROGRAM, 'bin/spec': SPEC_BYTES, spec: createSpec('Other') },
      'LkQz7UGhTi',
    ],
    [
      'at the same distance as another spec',
      { 'a.bin': HELLO_PROGRAM, spec: SPEC_BYTES, 'spec (1)': createSpec('Other') },
      undefined,
    ],
    [
      'named Requirements.md, with reworded headings',
      { 'a.bin': HELLO_PROGRAM, 'Requirements.md': REWORDED_SPEC },
      'abcDEFghiJKL',
    ],
    [
      'beside a file that has only its sentence',
      { 'a.bin': HELLO_PROGRAM, 'other.md': REWORDED_SPEC, spec: SPEC_BYTES },
      'LkQz7UGhTi',
    ],
    ['redacted', { 'a.bin': HELLO_PROGRAM, spec: createSpec('<not telling>') }, undefined],
    [
      'quoted in notes',
      { 'a.bin': HELLO_PROGRAM, 'notes.txt': SPEC_BYTES.subarray(0, SPEC_BYTES.indexOf('==')) },
      undefined,
    ],
  ];

  it.each(layouts)('%s', async (_, files, code) => {
    const directory = createDirectoryWithFiles(files);
    const windowsEntries = Object.entries(files).map(([name, bytes]) => [
      `game/${name}`.replaceAll('/', '\\'),
      bytes,
    ]);
    const zipPath = createTempFile('game.zip', zipSync(Object.fromEntries(windowsEntries)));
    for (const path of [join(directory, Object.keys(files)[0]), directory, zipPath]) {
      expect((await readGameFile(path)).findSpecCode(), path).toBe(code);
    }
  });

  it.each([
    [
      'a directory shared with another game',
      { 'mine.bin': HELLO_PROGRAM, 'challenge.bin': OTHER_PROGRAM, 'arch-spec': SPEC_BYTES },
    ],
    [
      "another game's directory",
      { 'challenge.bin': HELLO_PROGRAM, 'data/challenge.bin': OTHER_PROGRAM, 'data/spec': SPEC_BYTES },
    ],
    ['another project', { 'challenge.bin': HELLO_PROGRAM, 'their-vm/arch-spec': SPEC_BYTES }],
  ])('is not read from %s', async (_, files) => {
    const file = await readGameFile(join(createDirectoryWithFiles(files), Object.keys(files)[0]));
    expect(file.findSpecCode()).toBeUndefined();
  });
});

describe('an invalid game file', async () => {
  const zeroBytes = Buffer.alloc(65 * 2 ** 20);
  const corruptZip = Buffer.from(zipSync({ 'challenge.bin': HELLO_PROGRAM }, { level: 0 }));
  corruptZip[corruptZip.indexOf(HELLO_PROGRAM) + 4] ^= 1;
  /** Returns `corruptZip` with `value` in the 16-bit field at `offset` of its central directory entry. */
  const patchZipEntry = (offset: number, value: number) => {
    const bytes = Buffer.from(corruptZip);
    bytes.writeUInt16LE(value, bytes.indexOf('PK\x01\x02') + offset);
    return bytes;
  };
  it.each([
    ['is encrypted', patchZipEntry(8, 1)],
    ['uses bzip2 compression', patchZipEntry(10, 12)],
    ['uses xz compression', Buffer.from('fd377a585a000004', 'hex')],
    ["probably another VM's save", Buffer.from([249, 5, 9, 0, 1])],
    ['is empty', Buffer.alloc(0)],
    ['odd length', HELLO_PROGRAM.subarray(0, -1)],
    ['too large for a program', Buffer.concat([HELLO_PROGRAM], 65538)],
    ['is too large', zeroBytes],
    ['is text', 'Some notes, with é in them\n'],
    ['is text', Buffer.from('\ufeffSome notes', 'utf16le')],
    ['web page', '\n<!DOCTYPE html><html>'],
    ['byte-swapped', Buffer.from(HELLO_PROGRAM).swap16()],
    ["another VM's save", Buffer.from([249, 5, 9, 0])],
    ['ALU program', 'inp w\r\nmul x 0\r\n'],
    ['contains no game', await createTar({ 'arch-spec': HELLO_PROGRAM })],
    ['several games', zipSync({ 'a.bin': HELLO_PROGRAM, 'b.bin': OTHER_PROGRAM })],
    ['damaged or incomplete', gzipSync(TAR_BYTES).subarray(0, 60)],
    ['damaged or incomplete', TAR_BYTES.subarray(0, 520)],
    ['damaged or incomplete', corruptZip],
    ['unpacks to more than', Buffer.concat(Array(65).fill(gzipSync(zeroBytes.subarray(0, 2 ** 20))))],
    ['unpacks to more than', zipSync({ 'challenge.bin': zeroBytes }, { level: 1 })],
  ])('is rejected with the cause: %s', async (cause, content) => {
    await expect(readGameFile(createTempFile('file.bin', content))).rejects.toThrow(cause);
  });

  it.each(['run', 'solve', 'disasm'])('is reported as missing by %s', (subcommand) => {
    expect(runCli([subcommand, 'nowhere.bin'])).toMatchObject({
      status: 1,
      stdout: '',
      stderr: "synacor: Can't read nowhere.bin: no such file or directory.\n",
    });
  });
});

describeShared('real-world files', () => {
  it.each([
    ['synacor/odd/memory-dump.bin', 'memory dump'],
    ['synacor/odd/memory-dump-128k.bin', 'memory dump'],
    ['synacor/odd/foreign-save.bin', "another VM's save"],
    ['cases/archives/bad-checksum.zip', 'damaged'],
  ])('rejects %s with the cause', async (path, cause) => {
    await expect(readPlayableFile(getSharedPath(path))).rejects.toThrow(cause);
  });

  it('runs a tar that has a pax name', () => {
    expect(runCli(['run', getSharedPath('cases/archives/pax-name-with-space.tgz')]).stdout.trim()).toBe('ok');
  });
});
