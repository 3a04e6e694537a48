// Spoiler warning: the snapshots contain maps of the games.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildAdventure } from '../../../challenge/build.ts';
import { runTaskSync } from '../../../src/common/task.ts';
import { buildCurrentMapModel } from '../../../src/features/map/current-model.ts';
import { buildMapModel } from '../../../src/features/map/model/map-model.ts';
import { revealRoomGraph } from '../../../src/features/map/model/reveal.ts';
import { renderMapPane } from '../../../src/features/map/pane.ts';
import { RoomGraph } from '../../../src/world/room-graph.ts';
import { STANDARD_BINARY } from '../../solvers/real-game.ts';
import { type ClientDriver, createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';
import { describeShared, getSharedPath, listOfficialGames } from '../../support/shared.ts';
import { expectAccurateMap } from './map-assertions.ts';
import {
  listBundledCommands,
  listRealCommands,
  playBundledGameUntil,
  playRealGameUntil,
} from './walkthroughs.ts';
import { renderMapSnapshot, toTextRows, trimMargins } from './worlds.ts';

/** Draws the rooms of the revealed graph whose titles match `titlePattern`. */
function renderRegion({ game }: ClientDriver, titlePattern: RegExp) {
  const { worldState: state, playerRecord } = game.history;
  const { nodes } = buildMapModel(runTaskSync(revealRoomGraph(playerRecord.roomGraph, state)), state);
  return renderMapSnapshot({ nodes: nodes.filter((node) => titlePattern.test(node.title)) });
}

const renderPaneSnapshot = ({ game }: ClientDriver) =>
  `\n${trimMargins(toTextRows(renderMapPane(buildCurrentMapModel(game), { width: 30, height: 10 })))}\n`;

/** Plays `lines`, then checks the map after random walks from random checkpoints. Fatal moves are reverted. */
async function expectAccurateMapOnRandomWalks(driver: ClientDriver, lines: string[]) {
  const { history } = driver.game;
  const checkpoints = [];
  for (const line of lines) {
    await driver.type(line);
    checkpoints.push({
      from: history.worldState.clone(),
      graphData: history.playerRecord.roomGraph.toJSON(),
    });
  }

  const walkArbitrary = fc.array(fc.nat(), { maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(fc.constantFrom(...checkpoints), walkArbitrary, ({ from, graphData }, walk) => {
      const roomGraph = new RoomGraph(graphData);
      const initialSquares = buildMapModel(roomGraph, from).nodes.map(({ square }) => square);
      for (const exitIndex of walk) {
        const { exits } = from.room;
        const command = exits[exitIndex % exits.length].name;
        const { state: to, stop } = from.simulateCommand(command);
        roomGraph.recordMove({ from, command, to, fatal: stop.kind === 'halt' });
        if (stop.kind === 'input') from = to;
      }
      const mapModel = buildMapModel(new RoomGraph(roomGraph.toJSON()), from);
      expect(mapModel.nodes.slice(0, initialSquares.length).map(({ square }) => square)).toEqual(
        initialSquares,
      );
      expectAccurateMap(mapModel, from);
    }),
    { numRuns: getIterationCount(15, 400) },
  );
}

describe('the map of the bundled game', () => {
  it('draws the maze', async () => {
    const driver = await playBundledGameUntil('take oil flask');
    expect(renderRegion(driver, /^Pipework/)).toMatchInlineSnapshot(`
      "
                                 ↺
                                 │
              [@PiF]──→[PiH]───[PiI]
                 ↑       │       ↓ ╭→…
               [PiE]──→[PiB]───[PiA]─↺
                 ↑       ↓       │
      Pipework [PiD]───[PiC]──→[PiG]
                                 │
                                 ↺
      "
    `);
    await driver.type('east');
    expect(renderPaneSnapshot(driver)).toMatchInlineSnapshot(`
      "
                Pipework
         [PiF]──→[@PiG]─?
           ↑        ?         ╭▲…
         [PiE]─?  [PiB]───[PiA]─?
           ↑        ↓       │
         [PiD]────[PiC]─?   ?



      s ?  e ?
      "
    `);
  });

  it("draws the orb's grid with its signs", async () => {
    expect(
      renderRegion(await playBundledGameUntil('take orb'), /^(Balance|The Cradle|Winding Room)/),
    ).toMatchInlineSnapshot(`
      "
                                            [WiR•] Winding Room
                                               ║
                    [F *]───[J 5]───[M +]────[ 4 ] Winding Room Door
                      │       │       │        │
                    [C 3]───[G +]───[K 2]────[N -]
                      │       │       │        │
      Balance Floor [A *]───[D 6]───[H +]────[L 8]
                      │       │       │        │
         The Cradle [@21]───[B -]───[E12]────[I -]
                      ↓
                      …
      "
    `);
  });

  it('draws only valid connections and keeps room squares stable on random walks', async () => {
    const adventure = buildAdventure(7);
    await expectAccurateMapOnRandomWalks(
      await createClientDriver(adventure.image),
      listBundledCommands(adventure),
    );
  });
});

describeShared('the map of a real game', () => {
  it('draws the ruins as a cross', async () => {
    const driver = await playRealGameUntil('take teleporter');
    expect(renderRegion(driver, /^Ruins/)).toMatchInlineSnapshot(`
      "
      [RuG]   [@RuH]
       ▲┆▼       │
      [RuF]────[RuC]───[RuD]▼┄▲[RuE]
                 │
               [RuB]
                 │
         Ruins [RuA]→…
      "
    `);
  });

  it('draws the maze, and lists the exit destinations in the pane', async () => {
    const driver = await playRealGameUntil('take can');
    expect(renderRegion(driver, /^Twisty/)).toMatchInlineSnapshot(`
      "
                                  F                 F
                                  ↑                 ↑
                              ↺─[TwE]       ╭────→[TwH]→E
                                  │         │       ↺
                        ↺         │         │
                        │         │         │      F↑
      Twisty passages [TwB]─────[TwA]─────[TwG]──→[TwI]
                        ↓     …←╝ │         │       ↓
           A←[@TwD]     C         │         ↺       E
                ↑                 │
            F←[TwC]→I           [TwF]─↺
                ↓                 ↓
                E                 E
      "
    `);
    await driver.type('west', 'west', 'north', 'east', 'west');
    expect(renderPaneSnapshot(driver)).toMatchInlineSnapshot(`
      "
                    ↺         ?
                 [@TwB]─────[TwA]─?
                    ↓     …═╝ │
       A←[TwD]      C         ?
           ↑ Twisty passages
       ?─[TwC]─?
           │
           ?

      n ↺  s→TwC  e→TwA
      "
    `);
  });

  it('draws the beach', async () => {
    expect(
      renderRegion(await playRealGameUntil('take journal'), /^(Beach|Tropical Island)/),
    ).toMatchInlineSnapshot(`
      "
                        …
                        ↑
                      [TrD]
                        │
                      [TrC]
                        │
      Tropical Island [TrB]←────╮
                        │       │
                ╭────→[TrA]───[TrE]
                │       │       │
        Beach [BeB]───[BeA]───[BeC]
      "
    `);
  });

  it('draws the vault as a grid of the signs on its floors', async () => {
    const driver = await playRealGameUntil('vault');
    const maskedDrawing = renderRegion(driver, /^Vault/)
      .replace(/\d/g, 'N')
      .replace(/[-+*]/g, '±');
    expect(maskedDrawing).toMatchInlineSnapshot(`
      "
                                                [@Vau•] Vault
                                                   ║
                        [K ±]───[M N]───[G ±]────[ N ] Vault Door
                          │       │       │        │
                        [I N]───[E ±]───[DNN]────[N ±]
                          │       │       │        │
             Vault Lock [A ±]───[B N]───[C ±]────[FNN]
                          │       │       │        │
      Vault Antechamber [NN ]───[H ±]───[J N]────[L ±]
                          ↓
                          …
      "
    `);
    for (const { address, sign } of buildCurrentMapModel(driver.game).nodes.filter(({ title }) =>
      /^Vault ./.test(title),
    )) {
      expect(driver.game.history.worldState.readRoomAt(address).descriptions[0].split('\n').at(-1)).toContain(
        `'${sign}'`,
      );
    }
  });

  it('draws only valid connections and keeps room squares stable on random walks', async () => {
    await expectAccurateMapOnRandomWalks(
      await createClientDriver(getSharedPath(STANDARD_BINARY)),
      listRealCommands(),
    );
  });

  it.each(listOfficialGames())('reveals every non-fatal room: %s', async (path) => {
    const { worldState: state, playerRecord } = (await createClientDriver(getSharedPath(path))).game.history;
    expect(runTaskSync(revealRoomGraph(playerRecord.roomGraph, state)).rooms).toHaveLength(68);
  });
});
