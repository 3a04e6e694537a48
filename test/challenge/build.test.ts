import { describe, expect, it } from 'vitest';
import { buildAdventure } from '../../challenge/build.ts';
import { findCodes } from '../../src/world/format.ts';
import { AdventureDriver } from './adventure-driver.ts';

const SEEDS = [undefined, 1, 2, 3, 4, 5, 6, 7];
const builds = SEEDS.map((seed) => buildAdventure(seed));

const mirrorCode = (code: string) =>
  [...code].reduce((mirroredCode, letter) => ('dbqp'['bdpq'.indexOf(letter)] ?? letter) + mirroredCode, '');

/** Reference implementation of the manual's recurrence, computed one row at a time. */
function evaluateRecurrence(a: number, b: number, r7: number) {
  let row = new Uint16Array(32768).map((_, index) => (index + 1) % 32768);
  for (; a > 0; a--) {
    const previousRow = row;
    let previousValue = r7;
    row = previousRow.map(() => {
      previousValue = previousRow[previousValue];
      return previousValue;
    });
  }
  return row[b];
}

describe.each(SEEDS.map((seed, index) => [seed ?? 'shipped', builds[index]] as const))(
  'seed %s',
  (_, adventure) => {
    it('prints exactly its seven codes during the walkthrough', () => {
      const driver = new AdventureDriver(adventure);
      let output = driver.bootOutput + driver.sendCommands(...adventure.walkthrough.beforeTuning);
      driver.patchTeleporter();
      output += driver.sendCommands(...adventure.walkthrough.afterTuning);
      expect(findCodes(output)).toEqual(adventure.codes.with(6, mirrorCode(adventure.codes[6])));
      expect(output).toContain('THE END');
    });

    it('has world addresses that the client detects', () => {
      expect(new AdventureDriver(adventure).state.addresses).toEqual({
        currentRoom: adventure.getAddress('here'),
        itemTable: adventure.getAddress('items'),
      });
    });

    it('has an r7 value that passes the teleporter check', () => {
      const { a, b, expected, r7 } = adventure.answers.teleporter;
      expect(evaluateRecurrence(a, b, r7)).toBe(expected);
    });
  },
);

it('builds the same game from the same seed', () => {
  expect(buildAdventure(3).image).toEqual(builds[3].image);
});

it('changes the codes, the answers and the addresses with the seed', () => {
  const countDistinctValues = (selectValue: (adventure: (typeof builds)[0]) => unknown) =>
    new Set(builds.map(selectValue).map(String)).size;
  expect(new Set(builds.flatMap(({ codes }) => codes)).size).toBe(7 * builds.length);
  expect(countDistinctValues(({ answers }) => answers.coins)).toBeGreaterThan(5);
  expect(countDistinctValues(({ answers }) => answers.orb)).toBeGreaterThan(5);
  expect(countDistinctValues(({ answers }) => answers.teleporter.r7)).toBeGreaterThan(5);
  expect(countDistinctValues(({ getAddress }) => getAddress('check'))).toBeGreaterThan(5);
  expect(
    countDistinctValues(({ getAddress }) => getAddress('room.hall') - getAddress('items')),
  ).toBeGreaterThan(5);
});

it('contains neither story text nor later codes as plain text in the image', () => {
  const [{ image, codes }] = builds;
  const text = String.fromCharCode(...image);
  for (const hiddenText of ['conger', ...codes.slice(1)]) expect(text).not.toContain(hiddenText);
});
