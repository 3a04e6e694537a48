import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createParseContext } from '../../../src/features/adventure/parse-context.ts';
import { parsePhrase } from '../../../src/features/adventure/phrase-parser.ts';
import { adventure, getCommandsBefore, startAtEquation } from '../../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { describeShared, getSharedPath, readWalkthrough } from '../../support/shared.ts';

const extractSentCommands = (text: string) => text.match(/(?<=^> ).*/gm).join('; ');

async function startBeforeCommand(command: string) {
  const driver = await createClientDriver();
  await driver.type(...getCommandsBefore(command));
  return driver;
}

/** Asserts that each key of `phrases`, typed in the current state, sends the commands given as its value. */
async function expectSentCommands(driver: ClientDriver, phrases: Record<string, string>) {
  const { history } = driver.game;
  const initialLength = history.entries.length;
  for (const [phrase, commands] of Object.entries(phrases)) {
    expect(extractSentCommands(await driver.type(phrase)), phrase).toBe(commands);
    if (history.entries.length > initialLength)
      await driver.type(`/undo ${history.entries.length - initialLength}`);
  }
}

describe('phrase parsing', () => {
  it('splits a sentence into several commands', async () => {
    await expectSentCommands(await createClientDriver(), {
      'take tablet and use it': 'take tablet; use tablet',
      'north then south': 'north; south',
      'N. N. S.': 'north; north; south',
      'get the tablet, go west, and then take all': 'take tablet; go west; take complaint',
      'get tab. w. take it. drop tablet and complaint':
        'take tablet; west; take complaint; drop tablet; drop complaint',
      'n. g then undo': 'north; north; /undo',
    });
  });

  it('never drops an excluded item, even if its name is misspelt', async () => {
    const driver = await startBeforeCommand('use oil flask');
    await driver.type('drop all but lmap');
    expect(driver.inventory).toHaveLength(3);
    await driver.type('drop all but the lamp and flask then i');
    expect(driver.inventory.toSorted()).toEqual(['empty lamp', 'oil flask']);
  });

  it('accepts common beginner phrases', async () => {
    const driver = await createClientDriver();
    await expectSentCommands(driver, {
      'Where am I?': 'look',
      'take inventory': 'inv',
      'check my inventory': 'inv',
    });
    expect(await driver.type('?')).toContain('/hint');
    expect(await driver.type('q')).toContain('/quit');
  });

  it('runs client commands without a slash, consuming no turn', async () => {
    const driver = await createClientDriver();
    await expectSentCommands(driver, {
      clues: '/clues',
      codes: '/codes',
      saves: '/saves',
      'save Start': '/save Start',
      'restore Start': '/load Start',
      'solve the coins show': '/solve coins show',
      'where is the tablet?': '/where tablet',
      'hint answer': '/hint answer',
    });
    for (const input of ['script', 'transcript', 'script off'])
      expect(await driver.type(input)).toContain('/export transcript FILE');
    expect(await driver.type('restore')).toContain('Load which slot?');
    expect(driver.turn).toBe(0);
  });

  it('repeats a direction as one undo step, until an exit is missing', async () => {
    const driver = await createClientDriver();
    await expectSentCommands(driver, {
      '2n': 'north; north',
      'go 2 north': 'north; north',
      'n x2': 'north; north',
      '2n1e then w': 'north; north; east; west',
      '9s': 'south',
    });
    await driver.type('2n', 'undo');
    expect(driver.turn).toBe(0);
  });

  it('looks at every item that a plural names', async () => {
    const driver = await startAtEquation();
    const coins = driver.inventory.filter((name) => name.endsWith('coin'));
    await expectSentCommands(driver, { 'look at coins': coins.map((name) => `look ${name}`).join('; ') });
  });

  it('stops at the first unrecognised clause', async () => {
    const driver = await createClientDriver();
    expect(await driver.type('s then n, then n')).toMatch(
      /exits are north, east and west.*\n.*Not executed: n, then n/,
    );
    expect(driver.room).toBe('The Quay');
  });

  it('resolves "it", and takes a room item before using it', async () => {
    await expectSentCommands(await createClientDriver(), {
      'x it': 'look tablet',
      'use it': 'take tablet; use tablet',
      'wipe the tablet': 'take tablet; use tablet',
      'x ropes. x them. take them': 'look ropes; look ropes; take ropes',
      'get tab. w. get complaint. drop it. drop it':
        'take tablet; west; take complaint; drop complaint; drop it',
      'pick the tablet up. put it down': 'take tablet; drop tablet',
      'look around': 'look',
    });
  });

  it('resolves an exit from a noun in the room description', async () => {
    await expectSentCommands(await createClientDriver(), {
      'climb down the steps': 'north',
      'enter office': 'west',
      'go to the fish market': 'east',
      'walk n': 'north',
      'w. leave': 'west; east',
    });
    await expectSentCommands(await startBeforeCommand('slide'), { 'slide down': 'slide', enter: 'slide' });
    const valveRoomDriver = await startBeforeCommand('slide');
    await valveRoomDriver.type('slide down', 'descend', 'n');
    await expectSentCommands(valveRoomDriver, {
      'climb rungs': 'down',
      climb: 'down',
      'd. climb rungs': 'down; up',
    });
  });

  it('navigates to the previous room or to a visited room', async () => {
    const driver = await createClientDriver();
    expect(await driver.type('back')).toContain('no move to retrace');
    await driver.type('n', 'n', 'i');
    await expectSentCommands(driver, {
      back: 'south',
      'e. go back': 'east; west',
      'go to quay': '/go quay; south; south',
      'go quay. back': '/go quay; south; south; north',
    });
    expect(await driver.type('n', 'slide', 'back')).toContain('No exit leads straight back');
  });

  it('walks to a visited room by a word from its exits, and never to an unvisited one', async () => {
    const driver = await createClientDriver();
    await driver.type('2n');
    expect(await driver.type('/go slide')).toContain('No room that you have visited');
    await driver.type('n', '3s');
    expect(await driver.type('/go slide')).toContain('(it mentions "slide") in 3 steps');
  });

  it('parses phrases that fill and light the lamp', async () => {
    expect(await (await startBeforeCommand('take oil flask')).type('fill lamp')).toContain(
      'nothing to fill it with',
    );
    await expectSentCommands(await startBeforeCommand('use oil flask'), {
      'light lamp': 'use empty lamp',
      'fill lamp and light it': 'use oil flask; use filled lamp',
      'use oil on lamp': 'use oil flask',
      'use lantern with oil': 'use oil flask',
      'pour the oil into the lamp': 'use oil flask',
      'fill lamp with oil': 'use oil flask',
    });
  });

  it('parses phrases that insert coins or name several items', async () => {
    const driver = await startAtEquation();
    await expectSentCommands(driver, {
      'put copper coin in slot': 'use copper coin',
      'insert wet': 'use wet coin',
    });
    expect(await driver.type('take lamp and drop all but coin')).toMatch(/have the lit lamp already/);
    expect(driver.inventory).toHaveLength(5);
    await driver.type('take all', 'drop coins');
    expect(driver.inventory).toEqual(['tablet', 'lit lamp']);
  });

  it('parses "open door", looking at the Keeper and giving her the complaint', async () => {
    const driver = await createClientDriver();
    await driver.type('w. get it. e', ...adventure.walkthrough.beforeTuning, '/solve teleporter');
    const { afterTuning } = adventure.walkthrough;
    await driver.type(
      ...afterTuning.slice(driver.room === 'Moon Beach' ? 1 : 0, afterTuning.indexOf('door')),
    );
    expect(await driver.type('open door', 'x keeper')).toMatch(/> door.*> look keeper.*pencil in her hair/s);
    await expectSentCommands(driver, {
      'give keeper the complaint': 'use complaint',
      'look in mirror': 'look mirror',
    });
    expect(await driver.type('give complaint to her')).toContain('Noted');
  });

  it('asks about an ambiguous phrase without consuming a turn', async () => {
    const driver = await startAtEquation();
    const { turn } = driver;
    expect(await driver.type('put coin in slot')).toMatch(/Which do you mean\?\n.*copper coin/);
    expect(await driver.type('put tablet on turnstile')).toMatch(/use tablet\n.*drop tablet/);
    expect(await driver.type('exits')).toContain('The exits are north, south, east and west.');
    expect(await driver.type('enter')).toContain('Which way?');
    expect(driver.turn).toBe(turn);
    expect(extractSentCommands(await driver.type('east'))).toBe('east');
  });

  it('sends a native game command unchanged', async () => {
    const output = await (await createClientDriver()).type('use tablet');
    expect([extractSentCommands(output), output]).toEqual([
      'use tablet',
      expect.stringContaining('take tablet and use it'),
    ]);
  });
});

describe('a spelling suggestion', () => {
  it.each(['tkae feather', 'drop tabelt', 'tkae', 'souht', 'x table steps', 'x steps'])(
    'is not made for "%s"',
    async (input) => expect(await (await createClientDriver()).type(input)).not.toContain('Did you mean'),
  );

  it('is not made when the game recognised the command', async () => {
    const driver = await startBeforeCommand('slide');
    expect(await driver.type('slide down', 'd', 'n', 'x notice')).not.toContain('Did you mean');
    expect(driver.game.history.playerRecord.roomGraph.rooms.flatMap((room) => room.jumps)).toEqual([]);
  });

  it('is always parseable, and parsing a generated command is idempotent', async () => {
    const { game } = await startAtEquation();
    const parseContext = createParseContext(game.history, game.history.worldState);
    const words =
      'tkae take use usr put drop lok go climb nroth north wet coni coin lamp lmap in slot it the'.split(' ');
    const phraseArbitrary = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 3 });
    const checkPhrase = (phrase: string[]) => {
      const result = parsePhrase(phrase.join(' '), parseContext);
      const suggestion = result.kind === 'unknown' && /mean `(.*)`/.exec(result.suggestion ?? '')?.[1];
      if (suggestion) expect(['commands', 'ambiguous']).toContain(parsePhrase(suggestion, parseContext).kind);
      if (result.kind === 'commands')
        expect(parsePhrase(result.commands[0], parseContext)).toMatchObject({
          commands: [result.commands[0]],
        });
    };
    fc.assert(fc.property(phraseArbitrary, checkPhrase), { numRuns: getIterationCount(300, 20_000) });
  });
});

describeShared('phrase parsing in an official binary', () => {
  async function startOfficialGameBefore(command: string) {
    const driver = await createClientDriver(getSharedPath('synacor/binaries/oscon2012.bin'));
    await driver.type(...readWalkthrough().slice(0, readWalkthrough().indexOf(command)));
    return driver;
  }

  it('resolves phrases for the first door', async () => {
    await expectSentCommands(await startOfficialGameBefore('take tablet'), {
      'doorway then north': 'doorway; north',
      'doorway. north. north': 'doorway; north; north',
      'open door': 'doorway',
      'enter. back': 'doorway; south',
      'take tablet and write on it': 'take tablet; use tablet',
    });
  });

  it('walks to a visited room by a word from its description or exits', async () => {
    const driver = await startOfficialGameBefore('take blue coin');
    await driver.type('/go monument');
    expect(await driver.type('look')).toMatch(/_ \+ _/);
    await driver.type('/go the ladder');
    expect(driver.game.history.worldState.room.exits.map(({ name }) => name)).toContain('ladder');
    expect(await driver.type('/go vault')).toContain('No room that you have visited');
    expect(await driver.type('/go north')).toContain('To move one step, type north');
  });

  it('gives precedence to an exit named "back"', async () => {
    await expectSentCommands(await startOfficialGameBefore('continue'), {
      back: 'back',
      'go back': 'go back',
      'walk back': 'back',
    });
  });

  it('parses phrases that fill and light the lantern', async () => {
    await expectSentCommands(await startOfficialGameBefore('use can'), {
      'fill lamp. light lamp': 'use can; use lantern',
      'use oil on lamp': 'use can',
      'use oil': 'use can',
      'x oil': 'look can',
      'use quality': 'use quality',
      'use tablet on lamp': 'use tablet',
    });
  });
});
