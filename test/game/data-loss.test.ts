// Property test: two interactive clients and any number of piped runs share one home directory, while writes fail
// intermittently. Afterwards the progress, annotations, settings and scores on disk are compared with a model.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { listBranchCommands } from '../../src/game/history-entry.ts';
import { adventure } from '../support/bundled.ts';
import { type ClientDriver, createClientDriver } from '../support/client-driver.ts';
import { blockWrites } from '../support/failing-writes.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { createTempDirectory } from '../support/temp-files.ts';

const ROUTE = adventure.walkthrough.beforeTuning;
const TURN_TOLERANCE = 5;
/** Inputs that open the first lock, keyed by their score. */
const LOCK_INPUTS = { 50: ['44'], 150: ['99'], 250: ['99', '11'] };

const lineArbitrary = fc.oneof(
  fc.integer({ min: 1, max: 30 }).map((undoStepCount) => `/undo ${undoStepCount}`),
  fc
    .constantFrom('a', 'b', 'quick')
    .chain((slot) =>
      fc.constantFrom(`/save ${slot}`, `/load ${slot}`, `/load ${slot} (previous)`, `/delete ${slot}`),
    ),
  fc.constantFrom('/restart', '/redo 9', 'inv', '/load earlier game', '/load autosave'),
);
const settingArbitrary = fc.record({
  pane: fc.constantFrom('map', 'inventory', 'registers'),
  isOn: fc.boolean(),
});
const actionArbitrary = fc.oneof(
  { weight: 3, arbitrary: fc.record({ play: fc.integer({ min: 1, max: 25 }) }) },
  { weight: 6, arbitrary: fc.record({ line: lineArbitrary }) },
  { weight: 4, arbitrary: fc.record({ add: fc.constantFrom('note', 'label', 'comment', 'break') }) },
  { weight: 3, arbitrary: fc.record({ remove: fc.constantFrom('note', 'label', 'comment', 'break') }) },
  { weight: 2, arbitrary: fc.record({ points: fc.constantFrom(50, 150, 250) }) },
  { weight: 2, arbitrary: fc.record({ setting: settingArbitrary }) },
  {
    weight: 2,
    arbitrary: fc.record({ script: fc.array(lineArbitrary, { maxLength: 4 }), setting: settingArbitrary }),
  },
  { weight: 2, arbitrary: fc.record({ isNew: fc.boolean() }) },
  { weight: 3, arbitrary: fc.constant({ swap: true }) },
  { weight: 3, arbitrary: fc.constantFrom({ flush: true }, { toggleDisk: true }, { reopen: true }) },
);

/** Progress is measured in `ROUTE` commands, because `inv` does not advance the game. */
const countRouteSteps = ({ game }: ClientDriver) =>
  listBranchCommands(game.history.entries).filter((command) => command !== 'inv').length;

/** Each annotation has a unique ID, which is its address or part of its text, from 31000 up. */
const listIds = async (driver: ClientDriver, ...kinds: string[]) =>
  [...new Set((await driver.type(...kinds.map((kind) => `/${kind}`))).match(/31\d{3}/g))].sort();

it('loses no progress, annotation, setting or score after any sequence of actions', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(actionArbitrary, { minLength: 16, maxLength: 40 }), async (actions) => {
      const home = createTempDirectory();
      const startClient = (options = {}) => createClientDriver(undefined, { home, ...options });
      const drivers = [await startClient(), await startClient()];
      const model = {
        stepCount: 0,
        codeCount: 0,
        points: 0,
        hiddenPanes: new Set(),
        marks: new Set(),
        notes: new Set(),
      };
      /** Notes that `/restart` or `--new` may have moved from the map to a slot. */
      const hiddenNotes = new Set();
      let unblockWrites: (() => void) | undefined;
      const restoreWrites = () => {
        unblockWrites?.();
        unblockWrites = undefined;
        for (const { client } of drivers) client.settings.flush();
      };

      for (const [index, action] of actions.entries()) {
        const [driver] = drivers;
        const id = String(31000 + index);
        // Two clients' pending changes to one pane have no defined order, so only the `map` pane is changed while
        // writes are blocked.
        const { pane, isOn } = unblockWrites ? { pane: 'map', isOn: false } : (action.setting ?? {});
        const settingLine = `/settings ${pane} ${isOn ? 'on' : 'off'}`;
        if (action.setting && !(action.script && unblockWrites))
          model.hiddenPanes[isOn ? 'delete' : 'add'](pane);
        if (action.isNew || /restart|redo/.test(action.line))
          for (const note of model.notes) hiddenNotes.add(note);

        if (action.play) await driver.type(...ROUTE.slice(countRouteSteps(driver)).slice(0, action.play));
        else if (action.line) await driver.type(action.line);
        else if (action.add) {
          await driver.type(action.add === 'break' ? `/break ${id}` : `/${action.add} ${id} text${id}`);
          model[action.add === 'note' ? 'notes' : 'marks'].add(id);
        } else if (action.remove === 'note') {
          const idsBefore = await listIds(driver, 'note');
          await driver.type('/note clear');
          const idsAfter = await listIds(driver, 'note');
          for (const note of idsBefore) if (!idsAfter.includes(note)) model.notes.delete(note);
        } else if (action.remove) {
          const [address] = await listIds(driver, action.remove);
          if (address) await driver.type(`/${action.remove.replace('break', 'unbreak')} ${address}`);
          model.marks.delete(address);
        } else if (action.points) {
          await driver.type('/arcade 1 77', ...LOCK_INPUTS[action.points], '/adventure');
          model.points = Math.max(model.points, action.points);
        } else if (action.script)
          await (await startClient({ frontEnd: 'piped' })).type(...action.script, settingLine, '/quit');
        else if (action.setting) await driver.type(settingLine);
        else if (action.swap) drivers.reverse();
        else if (action.flush) driver.game.autosave.flush();
        else if (action.toggleDisk && unblockWrites) restoreWrites();
        else if (action.toggleDisk) unblockWrites = blockWrites(home);
        else if (action.reopen) await driver.type('/open --bundled');
        else {
          restoreWrites();
          driver.client.quit();
          drivers[0] = await startClient({ isNew: action.isNew });
        }
        model.stepCount = Math.max(model.stepCount, countRouteSteps(drivers[0]));
        if (countRouteSteps(drivers[0]) > TURN_TOLERANCE)
          model.codeCount = Math.max(
            model.codeCount,
            drivers[0].game.history.currentEntry.milestones.codes.length,
          );
      }
      restoreWrites();
      for (const { client } of drivers) client.quit();

      const readerDriver = await startClient();
      const { bestScores, hiddenPanes } = readerDriver.client.settings.values;
      expect([bestScores.total ?? 0, bestScores['Snap: points'] ?? 0]).toEqual([model.points, model.points]);
      expect(new Set(hiddenPanes)).toEqual(model.hiddenPanes);
      expect(new Set(await listIds(readerDriver, 'label', 'comment', 'break'))).toEqual(model.marks);
      expect(await listIds(readerDriver, 'note')).toEqual(
        expect.arrayContaining([...model.notes].filter((note) => !hiddenNotes.has(note))),
      );

      let [stepCount, codeCount] = [0, 0];
      for (const slot of readerDriver.game.slots.listNames()) {
        await readerDriver.type(`/load ${slot}`);
        stepCount = Math.max(stepCount, countRouteSteps(readerDriver));
        codeCount = Math.max(codeCount, readerDriver.game.history.currentEntry.milestones.codes.length);
      }
      expect(stepCount).toBeGreaterThanOrEqual(model.stepCount - TURN_TOLERANCE);
      expect(codeCount).toBeGreaterThanOrEqual(model.codeCount);
      expect(new Set(await listIds(readerDriver, 'label', 'comment', 'break'))).toEqual(model.marks);
      expect(new Set(await listIds(readerDriver, 'note'))).toEqual(model.notes);
      readerDriver.client.quit();
    }),
    { numRuns: getIterationCount(15, 1000) },
  );
}, 1_000_000);
