// Runs the code blocks of docs/debugger.md, replacing each upper-case placeholder with a value captured from earlier
// output.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { adventure } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { describeShared, getSharedPath, listOfficialGames, readWalkthrough } from '../../support/shared.ts';

const tutorialText = readFileSync(new URL('../../../docs/debugger.md', import.meta.url), 'utf8').replaceAll(
  '\r',
  '',
);
const lessons = tutorialText
  .split(/^### /m)
  .slice(1)
  .map((lesson) => lesson.split('```\n').filter((_, index) => index % 2));

function defineTutorialTests(path: string | undefined, commandsToTeleporter: string[], beachCode: string) {
  const startTutorial = async () => {
    const driver = await createClientDriver(path);
    const placeholderValues: Record<string, string> = {};
    const typeBlock = (block: string) =>
      driver.type(
        ...block
          .trim()
          .replace(/\b[A-Z]{4,}\b/g, (word) => placeholderValues[word])
          .split('\n'),
      );
    const capturePlaceholders = (output: string, pattern: RegExp) => {
      expect(output).toMatch(pattern);
      Object.assign(placeholderValues, pattern.exec(output).groups);
    };
    return { driver, typeBlock, capturePlaceholders, placeholderValues };
  };

  it('finds the current-room address, and changes room with /poke', async () => {
    const { driver, typeBlock, capturePlaceholders } = await startTutorial();
    const initialRoom = driver.room;
    capturePlaceholders(driver.startupOutput, /exits?:\n- (?<EXIT>\w+)/);
    capturePlaceholders(await typeBlock(lessons[0][0]), /(?<WORD>\d+) +(?<BEFORE>\d+) → +\d+ +room "/);
    expect(driver.room).not.toBe(initialRoom);
    expect(await typeBlock(lessons[0][1])).toContain(`== ${initialRoom} ==`);
  });

  it('locates the teleporter check from its message, and bypasses it by both methods', async () => {
    const { driver, typeBlock, capturePlaceholders, placeholderValues } = await startTutorial();
    const [hangBlock, stringsBlock, xrefBlock, callersBlock, disasmBlock] = lessons[1];
    await driver.type(...commandsToTeleporter);
    driver.game.once('slow', () => setImmediate(() => driver.client.workQueue.interrupt()));
    expect(await typeBlock(hangBlock)).toMatch(/electronic.*undid/s);
    capturePlaceholders(await typeBlock(stringsBlock), /in (?<ROUTINE>fn_\d+)/);
    capturePlaceholders(
      await typeBlock(xrefBlock),
      /teleport +reads.*\n\| +\d+ +(?<CHECK>fn_\d+) +reads.*\n$/,
    );
    capturePlaceholders(await typeBlock(callersBlock), /(?<CALL>\d+) +teleport +calls +call check/);
    capturePlaceholders(
      await typeBlock(disasmBlock),
      /set r0 (?<FIRST>\d+)\n.*set r1 (?<SECOND>\d+)\n.*call check\n.* eq r1 r0 (?<EXPECTED>\d+)/,
    );
    const [readBlock, solveBlock, patchBlock] = lessons[2];
    expect(await typeBlock(readBlock)).toMatch(/function check\(r0, r1, r7\).*check returned r0 = \d+ /s);
    capturePlaceholders(await typeBlock(solveBlock), /\/set r7 (?<VALUE>\d+)/);
    expect(await typeBlock(readBlock.replace('=100', '=VALUE'))).toContain(
      `returned r0 = ${placeholderValues.EXPECTED} `,
    );

    expect(await typeBlock(patchBlock)).toContain(beachCode);
    await driver.type('/undo 3');
    expect(await typeBlock(lessons[3][0])).toMatch(
      new RegExp(`Stopped at the breakpoint.*${beachCode}`, 's'),
    );
  });
}

describe('the tutorial, on the bundled game', () => {
  defineTutorialTests(undefined, adventure.walkthrough.beforeTuning, adventure.codes[5]);
});

describeShared('the tutorial', () => {
  describe.each(['standard-1', 'oscon2012'])('on %s', (name) => {
    const path = `synacor/binaries/${name}.bin`;
    defineTutorialTests(
      getSharedPath(path),
      readWalkthrough().slice(0, 53),
      new Map(listOfficialGames()).get(path)[5],
    );
  });
});
