// The reference run of a patched binary must contain only correct codes.
import { expect, it } from 'vitest';
import { runTaskSync } from '../../src/common/task.ts';
import { computeReferenceRun } from '../../src/solvers/whole-game.ts';
import { adventure } from '../support/bundled.ts';
import { describeShared, listOfficialGames, readSharedImage } from '../support/shared.ts';
import { STANDARD_BINARY } from './real-game.ts';

const R7 = 32775;

function solvePatchedImage(image: Uint16Array, patches: Record<number, number[]>) {
  const patchedImage = image.slice();
  for (const [address, words] of Object.entries(patches)) patchedImage.set(words, Number(address));
  const { codes, failure } = runTaskSync(computeReferenceRun(patchedImage));
  return { codes: codes.map(({ code }) => code), failure };
}

it.each([
  ['returns immediately', [18], 'removed or patched out'],
  ['only calls itself', [17, adventure.getAddress('check')], 'not one that synacor knows'],
])('verifies five codes of a bundled game whose check %s', (_, words, reason) => {
  expect(solvePatchedImage(adventure.image, { [adventure.getAddress('check')]: words })).toEqual({
    codes: adventure.codes.slice(0, 5),
    failure: expect.stringContaining(reason),
  });
});

describeShared('a real binary', () => {
  const codes = new Map(listOfficialGames()).get(STANDARD_BINARY);
  const skipCheckPatches = { 5485: [6], 5489: [21, 21] };

  it.each([
    [
      'sets a wrong r7 and skips the check',
      { 5451: [1, R7, 1], ...skipCheckPatches },
      4,
      'removed or patched out',
    ],
    [
      'sets the right r7 and skips the check',
      { 5451: [1, R7, 25734], ...skipCheckPatches },
      4,
      'patched out',
    ],
    ['sets r7 and keeps the check', { 5451: [1, R7, 1] }, 4, 'set r7 itself'],
    ['never compares r7 with 0', { 5451: [21, 21, 21] }, 4, 'ignore r7'],
    ['does not read r7, and skips the check', { 5451: [21, 21, 21], ...skipCheckPatches }, 4, 'patched out'],
    ['skips the check', skipCheckPatches, 5, 'removed or patched out'],
    ['derives the beach code from a constant instead of r7', { 5524: [1] }, 5, 'ignore r7'],
  ])('that %s gives only the codes that are known', (_, patches, knownCodeCount, reason) => {
    expect(solvePatchedImage(readSharedImage(STANDARD_BINARY), patches)).toEqual({
      codes: codes.slice(0, knownCodeCount),
      failure: expect.stringContaining(reason),
    });
  });
});
