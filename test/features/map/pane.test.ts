import { describe, expect, it } from 'vitest';
import { runTaskSync } from '../../../src/common/task.ts';
import { toPlainText } from '../../../src/common/text.ts';
import { findMatchingNodes } from '../../../src/features/map/matching.ts';
import { buildMapModel, listNeighbors, type MapModel } from '../../../src/features/map/model/map-model.ts';
import { revealRoomGraph } from '../../../src/features/map/model/reveal.ts';
import { renderMapPane } from '../../../src/features/map/pane.ts';
import { STANDARD_BINARY } from '../../solvers/real-game.ts';
import { adventure } from '../../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../../support/client-driver.ts';
import { describeShared, getSharedPath } from '../../support/shared.ts';
import { listBundledCommands, listRealCommands } from './walkthroughs.ts';

/** The minimum size at which the invariants hold, the pane size at 80×24, and two larger sizes. */
const SIZES = [
  { width: 30, height: 5 },
  { width: 30, height: 10 },
  { width: 48, height: 22 },
  { width: 110, height: 45 },
];

/** Asserts that the current room and its neighbours are unclipped, labels are unique, and the exit list uses them. */
function expectPaneInvariants(mapModel: MapModel, size) {
  const lines = renderMapPane(mapModel, size);
  const failureMessage = `${mapModel.focus.name} at ${size.width}×${size.height}:\n${lines.map(toPlainText).join('\n')}`;
  const labelsByLink = new Map<string, string>();
  const references: [string, string][] = [];
  for (const spans of lines) {
    for (const link of new Set(spans.map((span) => span.link?.command).filter(Boolean))) {
      const text = toPlainText(spans.filter((span) => span.link?.command === link));
      const label = /^[[│╡┤] *(.+?)[•¶ ]*[\]│├╞]$/.exec(text)?.[1];
      if (label) labelsByLink.set(link, label);
      else if (!/^╭|^╰/.test(text)) references.push([link, text]);
    }
  }

  expect(lines.length, failureMessage).toBeLessThanOrEqual(size.height);
  expect(lines.map(toPlainText).join('\n'), failureMessage).toMatch(/\[ ?@[^[\]\n]+]|[│╡┤] +@.+ [│├╞]/);
  for (const { name } of listNeighbors(mapModel.focus))
    expect(labelsByLink.has(`/go ${name}`), failureMessage).toBe(true);
  expect(new Set(labelsByLink.values()).size, failureMessage).toBe(labelsByLink.size);
  for (const row of lines.map(toPlainText))
    expect(row.replace(/\[[^[\]]+]/g, ''), failureMessage).not.toMatch(/[[\]]/);
  for (const [link, text] of references) {
    const label = labelsByLink.get(link);
    // A full-title label has the sign after the name, and the exit list omits the sign.
    if (label) expect(text.includes(label) || label.startsWith(text), failureMessage).toBe(true);
  }
}

async function expectPaneInvariantsInAllRooms(driver: ClientDriver, lines: string[]) {
  const { history } = driver.game;
  for (const line of lines) {
    await driver.type(line);
    expectPaneInvariants(buildMapModel(history.playerRecord.roomGraph, history.worldState), SIZES[1]);
  }
  const revealedGraph = runTaskSync(revealRoomGraph(history.playerRecord.roomGraph, history.worldState));
  expect(revealedGraph.rooms.length).toBeGreaterThan(50);
  for (const { address } of revealedGraph.rooms) {
    const mapModel = buildMapModel(revealedGraph, history.worldState.withRoom(address));
    for (const size of SIZES) expectPaneInvariants(mapModel, size);
    // A click submits the room's name, which must match only that room.
    expect(findMatchingNodes(mapModel.focus.name, mapModel).map((node) => node.address)).toEqual([address]);
    if (!mapModel.focus.sign) continue;
    // In every room of the orb's grid, the pane shows the other 15 rooms of the grid.
    const links = renderMapPane(mapModel, SIZES[1]).flatMap((spans) =>
      spans.map(({ link }) => link?.command),
    );
    expect(mapModel.nodes.filter((node) => node.sign && links.includes(`/go ${node.name}`))).toHaveLength(15);
  }
}

const TEST_TITLE =
  'shows the current room and every known neighbour unclipped, at each turn and in every room';

describe('the pane in the bundled game', () => {
  it(TEST_TITLE, async () => {
    await expectPaneInvariantsInAllRooms(await createClientDriver(adventure.image), listBundledCommands());
  });
});

describeShared('the pane in a real game', () => {
  it(TEST_TITLE, async () => {
    await expectPaneInvariantsInAllRooms(
      await createClientDriver(getSharedPath(STANDARD_BINARY)),
      listRealCommands(),
    );
  });
});
