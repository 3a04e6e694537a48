import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { decodeMirroredCode } from '../../../src/world/format.ts';
import { STANDARD_BINARY } from '../../solvers/real-game.ts';
import { adventure } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { runCli } from '../../support/command-line.ts';
import { describeShared, listOfficialGames, readSharedImage } from '../../support/shared.ts';
import { createTempFile } from '../../support/temp-files.ts';

const { codes } = adventure;

it('/check gives a verdict for each code or MD5', async () => {
  const driver = await createClientDriver();
  const hash = createHash('md5').update(codes[1]).digest('hex');
  const output = await driver.type(`/check "${codes[0]}", ${hash} ${codes[2].toLowerCase()} abc`);
  expect(output).toMatch(
    /right: the welcome.*\n.*right: the MD5 of the self-test.*\n.*wrong case\n.*abc {2}wrong\n$/,
  );
  expect(await driver.type('/check ""')).toContain('Usage:');
});

it('/check confirms the mirrored code without explaining it', async () => {
  const driver = await createClientDriver();
  await driver.type('/solve all');
  const printedCode = decodeMirroredCode(codes[6]);
  const output = await driver.type(`/check ${printedCode} ${[...printedCode].reverse().join('')}`);
  expect(output.match(/wrong, but close/g)).toHaveLength(2);
  expect(output).not.toMatch(/reverse|swap|turn/);
  expect(await driver.type(`/check ${codes[6]}`)).toContain('right: the mirror code');
});

describeShared('a real game that skips its banner', () => {
  it('has an unknown welcome code, and every other code under its own name', () => {
    const [welcomeCode, selfTestCode] = new Map(listOfficialGames()).get(STANDARD_BINARY);
    const image = readSharedImage(STANDARD_BINARY);
    image.set([6, 320]);
    const path = createTempFile('no-banner.bin', image);
    const solveResult = runCli(['solve', path]);
    expect(solveResult.stdout).toMatch(new RegExp(`^welcome +unknown\nself-test +${selfTestCode}\n`));
    expect([solveResult.status, solveResult.stderr]).toEqual([1, expect.stringContaining('no welcome code')]);
    expect(runCli(['check', path, welcomeCode, selfTestCode]).stdout).toMatch(
      /unknown\n.*right: the self-test code/,
    );
  });
});
