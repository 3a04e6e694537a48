import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { playCommands } from '../../../src/game/turns.ts';
import { adventure } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { describeShared } from '../../support/shared.ts';
import { playBundledGameUntil, playRealGameUntil } from './walkthroughs.ts';

const startBundledGame = (options = {}) => createClientDriver(adventure.image, options);

/** Reads input in an infinite loop. */
const NON_ADVENTURE_IMAGE = Uint16Array.of(20, 32768, 6, 0);

describe('/map in line mode', () => {
  it('lists the rooms with their exits, and then draws them', async () => {
    const driver = await startBundledGame();
    await driver.type('west', 'east', '/note start');
    expect(await driver.type('/map')).toMatchInlineSnapshot(`
      "> /map
      | The Quay (you are here)
      |   north  untried
      |   east   untried
      |   west   Harbour Office
      |   • tablet
      |   ¶ start
      | Harbour Office
      |   east  The Quay
      |   • complaint
      |
      |                           ?
      |                           │
      | [Harbour Office•]───[@The Quay•¶]─?
      |
      | @ you  • item  ¶ note  ? untried
      "
    `);
  });

  it('splits a wide map into strips for a terminal, but not for a pipe', async () => {
    const renderMapLines = async (frontEnd) =>
      (await (await startBundledGame({ frontEnd })).type('/map reveal')).split('\n');
    const drawingLines = (await renderMapLines('plain')).filter((line) => /[\])][─═]|│/.test(line));
    expect(drawingLines.length).toBeGreaterThan(20);
    expect(Math.max(...drawingLines.map((line) => line.length))).toBeLessThan(80);
    expect((await renderMapLines('piped')).join()).not.toContain('Further east');
  });

  it('keeps discovered rooms after undo, and restores the same map from a save', async () => {
    const driver = await playBundledGameUntil('take oil flask');
    const mapOutput = await driver.type('/note flask was here', '/map');
    await driver.type('/save maze', '/undo 20');
    expect(await driver.type('/map')).toContain('Pipework F');
    await driver.type('/restart', '/load maze');
    expect(mapOutput).toContain(await driver.type('/map'));
  });

  it('marks a fatal exit, and shows the player in the last room before the death', async () => {
    const driver = await playBundledGameUntil('take empty lamp');
    await driver.type('west', 'north', 'north', 'north');
    const mapOutput = await driver.type('/map');
    expect(mapOutput).toMatch(/South End \(you are here\)\n\| +north +fatal[\s\S]*†/);
    expect(await driver.type('/map reveal')).toMatch(/Toll Hall .*\(not visited\)/);
  });

  it('records a command as an exit if the game interpreted it as one', async () => {
    const driver = await startBundledGame();
    await driver.type('north', 'north', 'north');
    // The phrase parser would normalise this command, so it is sent directly to the game.
    await driver.client.enqueueTask(() => playCommands(driver.game, 'slide down', ['slide down']));
    const mapOutput = await driver.type('/map');
    expect(mapOutput).toMatch(/slide +The Chute/);
    expect(mapOutput).not.toContain('slide down');
  });

  it('clears the blocked state when an exit opens, and restores it on undo', async () => {
    const driver = await playBundledGameUntil('use pearly coin');
    const blockedPattern = /Toll Hall.*\n\| +north +blocked/;
    expect(await driver.type('north', '/map')).toMatch(blockedPattern);
    expect(await driver.type('use salty coin', 'west', '/map')).toMatch(/Toll Hall.*\n\| +north +untried/);
    expect(await driver.type('/undo 2', '/map')).toMatch(blockedPattern);
  });

  it('handles invalid values in the current-room word', async () => {
    const { getAddress, image } = adventure;
    const driver = await createClientDriver(image);
    for (const word of [0, 1, 777, 32767, getAddress('items')]) {
      const output = await driver.type(
        `/poke ${getAddress('here')} ${word}`,
        '/map',
        '/map reveal',
        '/go quay',
        '/note x',
      );
      expect(output).not.toContain('Internal error in synacor');
    }
  });
});

describe('/map reveal', () => {
  it('shows the rooms behind every puzzle without changing the player record', async () => {
    const driver = await startBundledGame();
    const initialMap = await driver.type('/map');
    const revealedMap = await driver.type('/map reveal');
    for (const title of ['Toll Hall', 'Departures', 'Waiting Room', 'Moon Beach', 'Winding Room']) {
      expect(revealedMap).toMatch(new RegExp(`^\\| ${title} .*\\(not visited\\)`, 'm'));
    }
    expect(await driver.type('/map')).toBe(initialMap);
    expect(await driver.type('/go fish market')).toContain('No room that you have visited');
    expect(await driver.type('/where mirror')).toContain('You have seen no item');
    expect(driver.turn).toBe(0);
  });

  it('rejects any other argument', async () => {
    expect(await (await startBundledGame()).type('/map all')).toContain('! Usage:');
  });
});

describe('/go', () => {
  it('routes through untried exits, as one undo step', async () => {
    const driver = await startBundledGame();
    await driver.type('north', 'north', 'east');
    expect(await driver.type('/go QUAY')).toContain('Walked to The Quay in 3 steps.');
    await driver.type('/undo');
    expect(driver.room).toBe('Wreck of the Punctual');
  });

  it('finds a room by an item, a note or its letter', async () => {
    const driver = await playBundledGameUntil('take oil flask');
    await driver.type('/note Dead end; turn back', 'east');
    expect(await driver.type('/go pipework b')).toContain('Walked to Pipework B');
    await driver.type('/go greasy');
    expect(driver.room).toBe('Valve Chamber');
    expect(await driver.type('/go dead end')).toMatch(/Walked to Pipework [A-Z] in/);
    expect(await driver.type('/go pipework')).toContain('You are already in');
  });

  it('resolves a single letter within the current area, and accepts any map label', async () => {
    const driver = await playBundledGameUntil('take oil flask');
    await driver.type('east', 'south');
    expect(await driver.type('/go a')).toContain('Walked to Pipework A');
    expect(await driver.type('/go pipe c')).toContain('Walked to Pipework C');
    expect(await driver.type('/go PiD')).toContain('Walked to Pipework D');
    expect(await driver.type('/go z')).toContain('You have visited no room Z in Pipework.');
    await driver.type('/go valve');
    expect(await driver.type('/go a')).toContain('Name the area too, as in /go Pipework A.');
  });

  it('never routes through an unvisited room', async () => {
    const driver = await playBundledGameUntil('take copper coin');
    // The only route to the Chart Room passes through the Toll Hall.
    await driver.type('east', 'north', 'down');
    const { roomGraph } = driver.game.history.playerRecord;
    const hallState = (await playBundledGameUntil('use copper coin')).game.history.worldState;
    roomGraph.recordRoom(hallState.simulateCommand('west').state);
    const roomCount = roomGraph.rooms.length;
    expect(await driver.type('/go chart room')).toContain('no safe way from here to Chart Room');
    expect(roomGraph.rooms).toHaveLength(roomCount);

    roomGraph.recordRoom(hallState);
    expect(await driver.type('/go chart room')).toContain('Walked to Chart Room in 3 steps');
  });

  it('prefers an exact title match to a nearer substring match', async () => {
    const driver = await playBundledGameUntil('take copper coin');
    await driver.type('/go culvert');
    expect(driver.room).toBe('Culvert');
  });

  it('rejects a fatal or unavailable route without using a turn', async () => {
    const driver = await playBundledGameUntil('take copper coin');
    await driver.type('drop lit lamp');
    const { turn } = driver;
    expect(await driver.type('/go sump')).toContain('no safe way from here to The Sump');
    expect(await driver.type('/go quay')).toContain('no safe way');
    expect(driver.turn).toBe(turn);
  });

  it('suggests a spelling', async () => {
    expect(await (await startBundledGame()).type('/go the quey')).toContain('Did you mean /go the quay?');
  });
});

describeShared('in a real game', () => {
  it('/go avoids dark rooms without a light source', async () => {
    const driver = await playRealGameUntil('take red coin');
    await driver.type('drop lit lantern');
    expect(await driver.type('/go moss')).toContain('no safe way');
    expect(await driver.type('take lit lantern', '/go moss')).toContain('Walked to Moss cavern');
    for (const query of ['twisty b', 'passages b']) {
      expect(await driver.type('/go ruins', `/go ${query}`)).toContain('Walked to Twisty passages B');
    }
  });

  it('/map clears the blocked state of the north door of the ruins once the coins have opened it', async () => {
    const driver = await playRealGameUntil('use concave coin');
    expect(await driver.type('north', '/map')).toMatch(/Ruins C.*\n\| +north +blocked/);
    expect(await driver.type('use corroded coin', '/map')).toMatch(/Ruins C.*\n\| +north +untried/);
  });

  it('/where reports the lantern by its current name, and the coins in their slots', async () => {
    const driver = await playRealGameUntil('take teleporter');
    expect(await driver.type('/where lantern')).toBe(
      '> /where lantern\n| lit lantern: you are carrying it.\n',
    );
    expect((await driver.type('/where coin')).match(/coin: in a slot in Ruins C\./g)).toHaveLength(5);
  });
});

describe('/where', () => {
  it('tracks an item through take, drop and undo', async () => {
    const driver = await startBundledGame();
    expect(await driver.type('/where tab')).toContain('tablet: it is here.');
    expect(await driver.type('take tablet', '/where tab')).toContain('you are carrying it');
    expect(await driver.type('east', 'drop tablet', 'west', '/where tablet')).toContain('in Fish Market');
    expect(await driver.type('/undo 4', 'north', '/where tablet')).toContain('in The Quay');
  });

  it('reports only the current name of an item that has changed', async () => {
    const driver = await playBundledGameUntil('use filled lamp');
    for (const query of ['lamp', 'empty lamp']) {
      expect(await driver.type(`/where ${query}`)).toBe(
        `> /where ${query}\n| lit lamp: you are carrying it.\n`,
      );
    }
    expect(await driver.type('drop lit lamp', '/undo 3', '/where lamp')).toMatch(
      /lamp\n\| empty lamp: you[^|]+$/,
    );
  });

  it('reports a coin in its slot', async () => {
    const driver = await playBundledGameUntil('use copper coin');
    expect(await driver.type('/where coin')).toMatch(
      /copper coin: in a slot here[\s\S]*wet coin: you are carrying/,
    );
    expect(await driver.type('west', '/where copper')).toContain('in a slot in Toll Hall.');
  });

  it('suggests /go only if a route exists', async () => {
    const driver = await startBundledGame();
    expect(await driver.type('north', 'north', 'north', '/where tablet')).toContain(
      '/go tablet walks there.',
    );
    expect(await driver.type('slide', '/where tablet')).toContain('in The Quay. You know no safe way there.');
  });

  it('reports the last room of a consumed item', async () => {
    const driver = await playBundledGameUntil('use oil flask');
    expect(await driver.type('/where flask')).toMatch(/oil flask: gone from Pipework/);
  });
});

describe('/note', () => {
  it('adds, lists and clears notes', async () => {
    const driver = await startBundledGame();
    await driver.type('/note Café; closed', '/note second', 'east', '/note fish');
    expect(await driver.type('/note')).toMatch(/The Quay +Café; closed\n.*second\n\| Fish Market +fish/);
    expect(await driver.type('west', '/note clear')).toContain('Removed 2 notes from The Quay.');
    expect(await driver.type('/note')).not.toContain('Quay');
    expect(await driver.type(`/note ${'a'.repeat(501)}`)).toContain('500 characters at most');
  });
});

describe('/export map', () => {
  it('writes the discovered rooms as SVG, with notes escaped', async () => {
    const driver = await startBundledGame();
    const path = join(driver.home, 'map.svg');
    await driver.type('east', '/note <script>a & b\x07</script>', '/map reveal', `/export map ${path}`);
    const svg = readFileSync(path, 'utf8');
    expect(svg).toMatch(/^<svg xmlns=[\s\S]*>Fish Market<[\s\S]*<\/svg>\n$/);
    expect(svg).toContain('&#60;script&#62;a &#38; b^G&#60;/script&#62;');
    expect(svg).not.toMatch(/Harbour|NaN|undefined/);
  });
});

it('rejects map commands for a program that is not an adventure', async () => {
  const driver = await createClientDriver(NON_ADVENTURE_IMAGE);
  for (const command of ['/map', '/map reveal', '/go x', '/where x', '/note x', '/export map x.svg']) {
    expect(await driver.type(command)).toMatch(/! (There is no map|This program is not an adventure)/);
  }
});
