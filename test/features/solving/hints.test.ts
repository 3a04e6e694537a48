import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildAdventure } from '../../../challenge/build.ts';
import { runTaskSync } from '../../../src/common/task.ts';
import { revealRoomGraph } from '../../../src/features/map/model/reveal.ts';
import { decodeMirroredCode } from '../../../src/world/format.ts';
import { getRealGameRoute, STANDARD_BINARY, startAfterWalkthroughLines } from '../../solvers/real-game.ts';
import {
  adventure,
  getCommandsBefore,
  startAfterFirstTeleport,
  startAtEquation,
} from '../../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { playRandomWalk } from '../../support/random-walk.ts';
import { describeShared, getSharedPath } from '../../support/shared.ts';

const { answers, codes } = adventure;

/** Requests every hint step from the first, whether or not it has been read, and returns the concatenated output. */
async function collectHintSteps(driver: ClientDriver) {
  let output = await driver.type('/hint 1');
  const stepCount = Number(/Hint 1 of (\d+)/.exec(output)?.[1] ?? 0);
  for (let step = 2; step <= stepCount; step++) output += await driver.type(`/hint ${step}`);
  return output;
}

describe('hint steps', () => {
  it('advances one step per /hint, and gives the answer only for /hint answer', async () => {
    const driver = await startAtEquation();
    expect(await driver.type('/hint')).toMatch(/^> \/hint\n\| Hint 1 of 4: [^\n]*\n$/);
    const output = await driver.type(...Array(5).fill('/hint'), '/hint 5', '/hint 5');
    expect(output.match(/(?<=Hint )\d(?= of 4)/g).join('')).toBe('2344444');
    expect(output).toMatch(/last hint\. \/hint answer gives the answer\.\n$/);
    expect(output).not.toContain(answers.coins[0]);
    expect(await driver.type('/hint answer')).toContain(`Answer: use ${answers.coins[0]}`);
    expect(await driver.type('/hint 0')).toContain('Usage:');
  });

  it('keeps its depth across turns, undo, a load and a restart of the client', async () => {
    const driver = await startAfterFirstTeleport();
    await driver.type('/save here', '/hint');
    for (const [index, line] of ['look', '/undo', '/redo', '/load here'].entries())
      expect(await driver.type(line, '/hint'), line).toContain(`Hint ${index + 2} of 8`);
    driver.client.quit();
    const resumedDriver = await createClientDriver(undefined, { home: driver.home });
    expect(await resumedDriver.type('/hint')).toContain('Hint 6 of 8');
  });

  it('keeps a separate depth for each problem, and lists the steps read', async () => {
    const driver = await startAtEquation();
    expect(await driver.type('/hint list')).toContain('You have read no hints');
    await driver.type('/hint', '/hint 3');
    expect(await driver.type('/solve coins', '/hint')).toContain('Hint 1 of');
    expect((await driver.type('/undo', '/hint list')).match(/Hint \d of 4/g)).toEqual([
      'Hint 1 of 4',
      'Hint 3 of 4',
    ]);
    expect(await driver.type('/hint')).toContain('Hint 2 of 4');
  });

  it('gives the next direction after the player has followed one', async () => {
    const driver = await createClientDriver();
    await driver.type('/solve next', '/hint', '/hint');
    expect(await driver.type('north', '/hint')).toMatch(/Hint 2 of \d: This room has an exit/);
  });

  it('lists a direction that has been passed, with the room in which it was read', async () => {
    const driver = await createClientDriver();
    await driver.type('/solve next', '/hint', '/hint');
    const { room } = driver;
    expect(await driver.type('north', '/hint list')).toContain(
      `Earlier, in "${room}": This room has an exit`,
    );
  });

  it('keeps the depth that another client reached, until a restart', async () => {
    const firstDriver = await startAfterFirstTeleport();
    const { home } = firstDriver;
    firstDriver.game.autosave.flush();
    const secondDriver = await createClientDriver(undefined, { home });
    await firstDriver.type('/hint', '/hint', '/quit');
    await secondDriver.type('look', '/quit');
    const thirdDriver = await createClientDriver(undefined, { home });
    expect(await thirdDriver.type('/hint')).toContain('Hint 3 of 8');
    await thirdDriver.type('/restart', '/solve coins', '/solve next', '/quit');
    expect(await (await createClientDriver(undefined, { home })).type('/hint')).toContain('Hint 1 of 8');
  });

  it('does not advise looking at coins whose values are known', async () => {
    const driver = await startAtEquation();
    await driver.type(...answers.coins.map((coin) => `look ${coin}`));
    expect(await collectHintSteps(driver)).toMatch(/^(?!.*them all).*Hint 1 of 3: A coin is worth/s);
  });

  it('skips the teleporter steps that the player has already completed', async () => {
    const driver = await startAfterFirstTeleport();
    const routineAddress = adventure.getAddress('check');
    await driver.type('/set r7 1', `/break ${routineAddress}`, 'use teleporter', '/undo');
    expect(await driver.type('/hint', '/hint')).toMatch(/1 of 5: Somebody has written.*2 of 5: .*\/xref r7/s);
    const otherDriver = await startAfterFirstTeleport();
    await otherDriver.type(`/disasm ${routineAddress}`);
    expect(await collectHintSteps(otherDriver)).not.toMatch(/\/regs|\/xref/);
  });

  it('reports whether the placed coins are correct', async () => {
    const driver = await startAtEquation();
    await driver.type('/hint', '/hint', `use ${answers.coins[0]}`, `use ${answers.coins[1]}`);
    expect(await driver.type('/hint')).toMatch(/on the right track with the 2 coins.*\n.*Hint 3 of 4/);
    expect(await driver.type(`use ${answers.coins[3]}`, '/hint')).toContain(
      'cannot come out with the 3 coins',
    );
  });

  it('covers the teleporter from the registers to the patch, without revealing r7', async () => {
    const hintOutput = await collectHintSteps(await startAfterFirstTeleport());
    expect(hintOutput).toMatch(
      /more than you have seen.*written about this.*second destination.*\/regs.*\/xref r7.*\/decompile \d+.*f\(a, 0\).*remember.*\/call \d+.*\/patch \d+ set r0 \d+; ret/s,
    );
    expect(hintOutput).not.toContain(String(answers.teleporter.r7));
  });

  it('gives a hint while the debugger has stopped a turn', async () => {
    const driver = await startAfterFirstTeleport();
    await driver.type('/set r7 1', `/break ${adventure.getAddress('check')}`, 'use teleporter');
    expect(await driver.type('/hint')).toContain('Hint 1 of');
  });

  it('advises clearing r7 before the first teleport', async () => {
    const driver = await createClientDriver();
    await driver.type(...getCommandsBefore('use teleporter'), '/set r7 5');
    expect(await driver.type('/hint')).toContain('/set r7 0');
    expect(await driver.type('/hint answer')).toContain('/set r7 0; use teleporter');
  });

  it('directs the player to a dropped light', async () => {
    const driver = await createClientDriver();
    await driver.type(
      ...getCommandsBefore('use filled lamp'),
      'use filled lamp; e; s; e; up; drop lit lamp; north',
    );
    expect(await collectHintSteps(driver)).toMatch(/too dark.*It is in "Valve Chamber"/s);
  });

  it('mentions darkness only when it is relevant to the next subgoal', async () => {
    const driver = await createClientDriver();
    await driver.type('/save a', 'n; n; n; slide; down; north; north', '/load a');
    expect(await driver.type('/hint')).toMatch(/: There is something in this room/);
    expect(await driver.type('take tablet; use tablet', '/hint')).toContain('too dark');
  });

  it('gives answers that complete a game built with another seed', async () => {
    const game = buildAdventure(7);
    const driver = await createClientDriver(game.image);
    for (let iteration = 0; iteration < 40 && driver.codes.length < 7; iteration++) {
      await driver.type('/hint answer');
      const commandSpans = driver.client.tab.transcript
        .getEntries()
        .at(-1)
        .lines.flat()
        .filter(({ style }) => style === 'command');
      await driver.type(...commandSpans.map(({ text }) => text).filter((text) => !text.startsWith('/solve')));
    }
    expect(driver.codes).toEqual(game.codes);
  });
});

describe('the ending', () => {
  it('prints a summary that does not decode the mirrored code', async () => {
    const driver = await createClientDriver();
    await driver.type('/hint', 'n; n; n; slide');
    const summary = (await driver.type('/solve all')).split('You have won')[1];
    expect(summary).toContain(`${driver.turn} turns, with 1 hint and 1 solve.`);
    expect(summary).toMatch(new RegExp(`tablet +missed\n.*maze +${codes[3]}`));
    expect(summary).toMatch(
      new RegExp(`${decodeMirroredCode(codes[6])}, as you saw it\n.*not ready.*/check CODE.*/hint.*/codes`),
    );
    expect(summary + (await collectHintSteps(driver))).not.toContain(codes[6]);
    expect(await driver.type('/hint answer')).toContain(codes[6]);
  });

  it('is reverted by undo', async () => {
    const driver = await createClientDriver();
    await driver.type('/solve all', '/undo', 'use mirror');
    expect(await driver.type('/hint')).toMatch(
      /^> \/hint\n\| Hint 1 of \d: Nothing is in your way|something that you need/,
    );
  });
});

/** Plays `route` with random detours, and asserts that no help output other than an answer contains an unseen name. */
async function expectNoSpoilers(path: string | undefined, route: string[], seed: number) {
  const driver = await createClientDriver(path);
  const { worldState: state } = driver.game.history;
  const roomTitles = runTaskSync(
    revealRoomGraph(driver.game.history.playerRecord.roomGraph, state),
  ).rooms.map(({ title }) => title);
  const spoilerNames = [
    ...new Set([...state.items.map(({ name }) => name), ...roomTitles, 'coin', 'coins', 'equation', 'r7']),
  ];

  let gameOutput = driver.startupOutput;
  driver.client.on('entry', (entry) => {
    if (entry.source === 'game') gameOutput += entry.text;
  });
  // A description may mention an item before it is found, so only room titles and item lists count as seen.
  const hasSeenName = (name: string) =>
    ({ coin: / coin$/m, coins: / coin$/m, equation: /_ = \d/, r7: /^- teleporter/m })[name]?.test(
      gameOutput,
    ) ?? [`- ${name}\n`, ` ${name}\n`, `== ${name}`].some((text) => gameOutput.includes(text));
  // The original game has an item named "can", which is also a verb.
  const containsName = (text: string, name: string) =>
    new RegExp(`\\b${name === 'can' ? '(the|look) can' : name}(?!\\w)`).test(text);

  const detourArbitrary = fc.record({
    skipValue: fc.nat(getIterationCount(9, 0)),
    choices: fc.array(fc.nat(), { maxLength: 4 }),
    exitIndex: fc.nat(5),
  });
  for (const [index, { skipValue, choices, exitIndex }] of fc
    .sample(fc.noBias(detourArbitrary), { numRuns: route.length, seed })
    .entries()) {
    if (skipValue === 0) {
      const { length } = driver.game.history.entries;
      await playRandomWalk(driver, choices);
      // This last move may be fatal or irreversible.
      await driver.type('inv', driver.game.history.worldState.room.exits[exitIndex]?.name ?? 'look');
      const { registry, tab } = driver.client;
      const helpOutput = await driver.type(
        '/clues',
        '/codes',
        '/solve',
        '/solve what',
        '/help solve',
        '/help hint',
        '/help check',
      );
      const output = [
        await collectHintSteps(driver),
        helpOutput,
        ...registry.requireCommand(tab, 'solve').complete(''),
      ].join();
      expect(
        spoilerNames.filter((name) => containsName(output, name) && !hasSeenName(name)),
        output,
      ).toEqual([]);
      await driver.type(`/undo ${driver.game.history.entries.length - length}`);
    }
    await driver.type(route[index]);
  }
}

const SEEDS = Array.from({ length: getIterationCount(1, 5) }, (_, index) => index + 1);

describe('no unseen item, room or puzzle is named', () => {
  it.each(SEEDS)('in the bundled game, seed %i', async (seed) => {
    const { beforeTuning, afterTuning } = adventure.walkthrough;
    await expectNoSpoilers(undefined, [...beforeTuning, '/solve teleporter', ...afterTuning.slice(1)], seed);
  });

  describeShared('in a real game', () => {
    it.each(SEEDS)('seed %i', (seed) =>
      expectNoSpoilers(getSharedPath(STANDARD_BINARY), getRealGameRoute(), seed),
    );
  });

  it('in the progress labels of /hint', async () => {
    const { client } = await createClientDriver();
    expect([...new Set(Array.from(client.executeLine('/hint'), ({ label }) => label))]).toEqual(['Thinking']);
  });
});

describeShared('hints in a real game', () => {
  it('solve the teleporter if the player runs each command that they give', async () => {
    const driver = await startAfterWalkthroughLines(53);
    driver.game.on('slow', () => driver.client.workQueue.interrupt());
    const placeholders = { ADDRESS: '6042', N: '25734' };
    let output = '';
    for (let step = 1; step <= 8; step++) {
      expect(await driver.type('/hint')).toContain(`Hint ${step} of 8`);
      const commands = driver.client.tab.transcript
        .getEntries()
        .at(-1)
        .lines.flat()
        .filter(({ style, text }) => style === 'command' && text !== '/hint answer')
        .map(({ text }) => text.replace(/ADDRESS|N$/, (placeholder) => placeholders[placeholder]));
      output += await driver.type(...commands);
    }
    expect(output).toMatch(/^(?!.*^! ).*function fn_6027.*returned r0 = 6 /ms);
    expect(await driver.type('/codes')).toContain('✓ beach');
  });

  it('do not advise reading a book that has been read', async () => {
    const driver = await startAfterWalkthroughLines(53);
    expect(await driver.type('look strange book', '/hint', '/hint')).toMatch(
      /Hint 2 of 7: It has a second destination/,
    );
  });

  it('do not use a room title as a noun', async () => {
    const driver = await startAfterWalkthroughLines(7);
    expect(await collectHintSteps(driver)).toContain('This room has an exit');
  });

  it('describe the current obstacle, and use the room names from the map', async () => {
    const driver = await startAfterWalkthroughLines(10);
    expect(await collectHintSteps(driver)).toMatch(
      /make use of the empty lantern.*"Moss cavern A" has an exit/s,
    );
    expect(await collectHintSteps(driver)).not.toContain('maze');
    await driver.type(...getRealGameRoute().slice(10, 15));
    expect(await driver.type('/hint')).toContain('more to find in the maze');
    await driver.type(...getRealGameRoute().slice(15, 36));
    expect(await collectHintSteps(driver)).toMatch(/5 blanks to fill.*only 3 coins.*"Ruins C" has an exit/s);
    await driver.type(...getRealGameRoute().slice(36, 48));
    expect(await driver.type('/hint')).toContain('Solving the equation has unlocked a way on');
    await driver.type(...getRealGameRoute().slice(48, 54));
    expect(await collectHintSteps(driver)).toMatch(/^(?!.*orb).*more to explore.*This room has an exit/s);
    await driver.type(...getRealGameRoute().slice(54, 77));
    expect(await driver.type('/hint')).toContain('on the right track with the orb');
  });
});
