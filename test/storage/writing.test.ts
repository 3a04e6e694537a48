import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { isSameFile, writeFile } from '../../src/storage/files.ts';
import { isUnix } from '../support/environment.ts';
import { createTempDirectory, createTempFile } from '../support/temp-files.ts';

vi.mock('node:fs', { spy: true });

const readUtf8File = (path: string) => fs.readFileSync(path, 'utf8');
const getSiblingPath = (path: string, name: string) => join(dirname(path), name);
const createFailingMock = (code: string) => () => {
  throw Object.assign(new Error(code), { code, errno: 0 });
};

describe('writing a file', () => {
  it('preserves the old file, and leaves no temporary file, on ENOSPC', () => {
    const path = createTempFile('notes.txt', 'old');
    vi.mocked(fs.writeFileSync).mockImplementationOnce((file) => {
      fs.appendFileSync(file, 'n');
      createFailingMock('ENOSPC')();
    });
    expect(() => writeFile(path, 'new')).toThrow(`Can't write ${path}`);
    expect(readUtf8File(path)).toBe('old');
    expect(fs.readdirSync(dirname(path))).toEqual(['notes.txt']);
  });

  it('retries a rename after EPERM and EBUSY', () => {
    const path = createTempFile('notes.txt', 'old');
    vi.mocked(fs.renameSync)
      .mockImplementationOnce(createFailingMock('EPERM'))
      .mockImplementationOnce(createFailingMock('EBUSY'));
    writeFile(path, 'new');
    expect(readUtf8File(path)).toBe('new');
  });

  it('removes only the temporary files of exited processes', () => {
    const directory = createTempDirectory();
    const exitedPid = spawnSync(process.execPath, ['--version']).pid;
    const preservedNames = [`.synacor-${process.ppid}.tmp`, `${exitedPid}.tmp`];
    for (const name of [...preservedNames, `.synacor-${exitedPid}.tmp`])
      fs.writeFileSync(join(directory, name), '');
    writeFile(join(directory, 'notes.txt'), 'new');
    expect(fs.readdirSync(directory).sort()).toEqual([...preservedNames, 'notes.txt']);
  });

  it('reports a path that is a directory or has a missing parent', () => {
    expect(() => writeFile(createTempDirectory(), '')).toThrow('it is a directory');
    expect(() => writeFile(join(createTempDirectory(), 'no', 'file'), '')).toThrow(
      'no such file or directory',
    );
  });
});

describe.runIf(isUnix)('writing a file on Unix', () => {
  it.each([0o600, 0o777])('preserves the mode %i', (mode) => {
    const path = createTempFile('notes.txt', 'old');
    fs.chmodSync(path, mode);
    writeFile(path, 'new');
    expect(fs.statSync(path).mode & 0o777).toBe(mode);
  });

  it.each(['notes.txt', 'not yet.txt'])('writes through a link to %s', (name) => {
    const link = getSiblingPath(createTempFile('notes.txt', 'old'), 'link');
    fs.symlinkSync(name, link);
    writeFile(link, 'new');
    expect([fs.readlinkSync(link), readUtf8File(getSiblingPath(link, name))]).toEqual([name, 'new']);
  });

  it('writes into a pipe', () => {
    const pipe = join(createTempDirectory(), 'pipe');
    execFileSync('mkfifo', [pipe]);
    const reader = fs.openSync(pipe, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    writeFile(pipe, 'new');
    expect(fs.readFileSync(reader, 'utf8')).toBe('new');
    fs.closeSync(reader);
  });

  it('appends to a stream that is redirected to a file', () => {
    const path = createTempFile('log', 'old ');
    const stream = fs.openSync(path, 'a');
    writeFile(`/dev/fd/${stream}`, 'new');
    fs.closeSync(stream);
    expect(readUtf8File(path)).toBe('old new');
  });
});

it('isSameFile is true for a hard link, and false for a copy or a missing path', () => {
  const path = createTempFile('game.bin', 'game');
  fs.linkSync(path, getSiblingPath(path, 'link'));
  fs.copyFileSync(path, getSiblingPath(path, 'copy'));
  const results = ['link', 'copy', 'missing'].map((name) => isSameFile(path, getSiblingPath(path, name)));
  expect(results).toEqual([true, false, false]);
});
