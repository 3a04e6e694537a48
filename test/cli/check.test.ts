import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { decodeMirroredCode } from '../../src/world/format.ts';
import { adventure } from '../support/bundled.ts';
import { runCli } from '../support/command-line.ts';
import { describeShared, getSharedPath, listOfficialGames, readSharedImage } from '../support/shared.ts';
import { createTempFile } from '../support/temp-files.ts';

const [welcomeCode, selfTestCode, tabletCode] = adventure.codes;
const mirrorCode = adventure.codes[6];
const SPEC_CODE = 'LOlb7UGhTi';
const computeMd5 = (text: string) => createHash('md5').update(text).digest('hex');
const parseRows = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((row) => row.split(/ {2,}/));

function createGameWithSpec() {
  const path = createTempFile('challenge.bin', adventure.image);
  writeFileSync(join(dirname(path), 'arch-spec.txt'), `- A code for the challenge website: ${SPEC_CODE}\r\n`);
  return path;
}

describe('synacor check', () => {
  it('accepts quoted codes and MD5 hashes, and exits 0 if all are correct', () => {
    const { stdout, status } = runCli([
      'check',
      createGameWithSpec(),
      SPEC_CODE,
      `“${welcomeCode}”,`,
      computeMd5(tabletCode).toUpperCase(),
    ]);
    expect(parseRows(stdout).map(([, verdict]) => verdict)).toEqual([
      'right: the arch-spec code',
      'right: the welcome code',
      'right: the MD5 of the tablet code',
    ]);
    expect(status).toBe(0);
  });

  it('diagnoses codes that differ slightly from a correct one', () => {
    const cases = [
      ['L0Ib7UGhTi', 'wrong: it is the arch-spec code, with 0 for O and I for l'],
      ['LOlb7UGhTI', 'wrong case'],
      ['LOlb7GUhTi', 'a typo at character 6'],
      ['LOlb7UGhT', 'something missing at character 10'],
      ['LOlbb7UGhTi', 'something extra at character 5'],
      [decodeMirroredCode(mirrorCode), 'not turned round'],
      [[...decodeMirroredCode(mirrorCode)].reverse().join(''), 'reversed but not reflected'],
      [[...mirrorCode].reverse().join(''), 'reflected but not reversed'],
      [computeMd5(`${tabletCode}\n`), 'the tablet code and a newline'],
      ['aaaaBBBBcccc', /^wrong$/],
      [computeMd5('x'), /^wrong$/],
    ] as const;
    const { stdout, status } = runCli(['check', createGameWithSpec(), ...cases.map(([code]) => code)]);
    expect(parseRows(stdout)).toEqual(cases.map(([code, verdict]) => [code, expect.stringMatching(verdict)]));
    expect(status).toBe(1);
  });

  it('does not report a code as wrong if the spec is missing', () => {
    const { stdout, status } = runCli(['check', createTempFile('challenge.bin', adventure.image), SPEC_CODE]);
    expect(stdout).toMatch(/^LOlb7UGhTi {2}not one of this binary's seven\n.*arch-spec/);
    expect(status).toBe(1);
  });

  it('extracts only the codes from a notes file', () => {
    const notes = [
      'Headquarters',
      '## architecture',
      `1. spec: \`${SPEC_CODE}\``,
      `| welcome | ${welcomeCode} | see readRegister and the instructions |`,
      `code_${selfTestCode.toLowerCase()}, then "xKqPzRmWvTbN" (r7 = 25734)`,
      '- zzzzzzzzzzzz',
      `${computeMd5(tabletCode)}  -`,
      welcomeCode,
    ];
    const file = createTempFile('codes.txt', Buffer.from(`\ufeff${notes.join('\r\n')}`, 'utf16le'));
    const rows = parseRows(runCli(['check', createGameWithSpec(), file]).stdout);
    expect(rows.map(([code, verdict]) => `${code} ${verdict.slice(0, 5)}`)).toEqual([
      `${SPEC_CODE} right`,
      `${welcomeCode} right`,
      `${selfTestCode.toLowerCase()} wrong`,
      'xKqPzRmWvTbN wrong',
      'zzzzzzzzzzzz wrong',
      `${computeMd5(tabletCode)} right`,
    ]);
  });

  it.each([
    ['codes.txt', "Can't read codes.txt: no such file"],
    [resolve('dist/adventure.bin'), 'not UTF-8 text'],
    ['-', 'contains no text in the format of a code'],
    ['""', 'Give one or more codes'],
  ])('rejects the argument %s', (argument, cause) => {
    const { stdout, stderr, status } = runCli(['check', '--bundled', argument], { input: 'Headquarters' });
    expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining(cause)]);
  });
});

describeShared('real games', () => {
  it('solve prints eight codes for the official archive, and check accepts all of them', () => {
    const archivePath = getSharedPath('synacor/odd/download.tgz');
    const { stdout } = runCli(['solve', archivePath]);
    const [firstRow, ...otherRows] = parseRows(stdout);
    expect([firstRow[0], otherRows.length]).toEqual(['arch-spec', 7]);
    expect(gunzipSync(readFileSync(archivePath)).includes(`: ${firstRow[1]}\n`)).toBe(true);
    const checkResult = runCli(['check', archivePath, '-'], { input: stdout });
    expect([checkResult.status, checkResult.stdout.match(/right/g).length]).toEqual([0, 8]);
  });

  it('reports "unknown", with the cause, for codes after a patch in the binary', () => {
    const [path, codes] = listOfficialGames().find(([name]) => name.includes('standard-1'));
    const image = readSharedImage(path);
    image.set([1, 32775, 1], 5451);
    image.set([6], 5485);
    image.set([21, 21], 5489);
    const patchedPath = createTempFile('challenge.bin', image);

    const solveResult = runCli(['solve', patchedPath]);
    expect(parseRows(solveResult.stdout).map(([, code]) => code)).toEqual(codes.slice(0, 4));
    expect([solveResult.status, solveResult.stderr]).toEqual([1, expect.stringMatching(/patched.*unknown/)]);

    const playOutput = runCli(['run', patchedPath], {
      input: readFileSync(getSharedPath('synacor/walkthrough.txt')),
    }).stdout;
    const [invalidCode] = playOutput.match(/(?<=^ +)\w{12}$/gm).filter((code) => !codes.includes(code));
    const checkResult = runCli(['check', patchedPath, ...codes, invalidCode]);
    const verdicts = parseRows(checkResult.stdout).map(([, verdict]) => verdict.split(':')[0]);
    expect(verdicts).toEqual([...Array(4).fill('right'), ...Array(4).fill('unknown')]);
    expect([checkResult.status, checkResult.stderr]).toEqual([1, solveResult.stderr]);
  });
});
