// The real binaries are the conformance suite. Addresses here are those of the standard layout.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Machine } from '../../src/vm/machine.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { runCli } from '../support/command-line.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { playRandomWalk } from '../support/random-walk.ts';
import {
  describeShared,
  getSharedPath,
  listOfficialGames,
  readSharedImage,
  readWalkthrough,
} from '../support/shared.ts';
import { STANDARD_BINARY, startAfterWalkthroughLines } from './real-game.ts';

describeShared('solving the real games', () => {
  const codes = new Map(listOfficialGames()).get(STANDARD_BINARY);

  it.each(listOfficialGames())('synacor solve gives the codes of %s', (path, expected) => {
    const { stdout, status } = runCli(['solve', getSharedPath(path), '--json']);
    const names = ['welcome', 'self-test', 'tablet', 'maze', 'teleporter', 'beach', 'mirror'];
    const gameplayCodes = JSON.parse(stdout).codes.filter(({ name }) => name !== 'arch-spec');
    expect(gameplayCodes).toEqual(expected.map((code, index) => ({ name: names[index], code })));
    expect(status).toBe(0);
  });

  it.each(listOfficialGames())('the walkthrough gives the first five codes of %s', async (path, expected) => {
    const driver = await createClientDriver(getSharedPath(path));
    await driver.type(...readWalkthrough().slice(0, 53));
    expect(driver.codes).toEqual(expected.slice(0, 5));
  });

  it('reports five codes and an error for a binary whose check was removed', () => {
    const { stdout, stderr, status } = runCli(['solve', getSharedPath('synacor/odd/patched-by-owner.bin')]);
    expect(stdout.trim().split('\n')).toHaveLength(5);
    expect(stderr).toContain('check has been removed');
    expect(status).toBe(1);
  });

  it('checks the code in arch-spec, when the archive contains it', async () => {
    const driver = await createClientDriver(getSharedPath('synacor/odd/download.tar'));
    const [, code] = /(\w{12}) {2}from arch-spec/.exec(await driver.type('/codes'));
    expect(runCli(['check', getSharedPath('synacor/odd/download.tar'), code]).stdout).toContain(
      'right: the arch-spec code',
    );
  });

  it('wins from any state reached by a random walk', async () => {
    const movesArbitrary = fc.array(fc.nat(), { maxLength: 25 });
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 2, max: 53 }), movesArbitrary, async (lineCount, choices) => {
        const driver = await startAfterWalkthroughLines(lineCount);
        await playRandomWalk(driver, choices);
        expect(await driver.type('/solve all')).toContain('Done in');
        expect(driver.codes).toEqual(codes);
      }),
      { numRuns: getIterationCount(3, 40), seed: 1 },
    );
  });

  it('solves a binary whose coins, equation, check and door have been changed', async () => {
    const driver = await createClientDriver(buildModifiedImage());
    const output = await driver.type('/solve all');
    expect(output).toContain('3 + 8 * 7^2 + 2^3 - 5 = 398');
    expect(output).toMatch(/for f\(3, 7\), and expects 1234\./);
    expect(output).toContain('weighing 36');
    expect(driver.room).toBe('Vault');
  });

  describe('order-dependent and modified states', () => {
    it('collects the first teleporter code before solving the check', async () => {
      const driver = await startAfterWalkthroughLines(50);
      await driver.type('/set r7 5', '/solve teleporter');
      expect(driver.codes).toEqual(codes.slice(0, 6));
    });

    it('marks the maze code as wrong after a write to the room word, and then finds the correct one', async () => {
      const driver = await startAfterWalkthroughLines(2);
      await driver.type('/poke 2732 2412', 'look');
      expect(await driver.type('/codes')).toMatch(/room word.*✗ wrong/s);
      await driver.type('/solve maze');
      expect(driver.codes).toContain(codes[3]);
    });

    it('solves the game regardless of the r7 that the player has set', async () => {
      const driver = await startAfterWalkthroughLines(0);
      await driver.type('/set r7 9', '/solve all', '/restart');
      expect(driver.room).toBe('Foothills');
      await driver.type('/undo');
      expect(driver.codes).toEqual(codes);
    });

    it('resets an orb after moves, a use of the lantern and a drop', async () => {
      const driver = await startAfterWalkthroughLines(53);
      await driver.type(
        '/solve teleporter',
        ...readWalkthrough().slice(54, 70),
        'use lit lantern',
        'drop orb',
        'w',
      );
      await driver.type('/solve orb', 'vault; take mirror; use mirror');
      expect(driver.codes).toEqual(codes);
    });

    it('explains the long-running check, and reverts the turn on interrupt', async () => {
      const driver = await startAfterWalkthroughLines(53);
      await driver.type('/set r7 1');
      driver.client.on('entry', ({ source }) => source === 'client' && driver.client.workQueue.interrupt());
      expect(await driver.type('use teleporter')).toMatch(
        /anyone can wait\. Ctrl-C.*\n.*undid "use teleporter"/,
      );
      expect(await driver.type('inv')).toContain('- teleporter');
    });
  });
});

/** Returns the booted standard image, with modified puzzle constants and a jump to the main loop at address 0. */
function buildModifiedImage() {
  const machine = new Machine(readSharedImage(STANDARD_BINARY));
  machine.run(2_000_000);
  const memory = machine.memory.slice(0, 32768);
  const replaceText = (oldText: string, newText: string) =>
    memory.set(
      Buffer.from(newText),
      Array.from(memory, (word) => String.fromCharCode(word))
        .join('')
        .indexOf(oldText),
    );
  memory.set([6, 2734]);
  memory[2733] = 0;
  memory[5437] = 8;
  memory[5236] = 398;
  replaceText('= 399', '= 398');
  memory[5485] = 3;
  memory[5488] = 7;
  memory[5494] = 1234;
  memory[4556] = 36;
  replaceText("'30'", "'36'");
  return memory;
}
