import fc from 'fast-check';
import { expect, it } from 'vitest';
import { listBranchCommands } from '../../src/game/history-entry.ts';
import { assembleImage } from '../support/assembly.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { createTempFile } from '../support/temp-files.ts';

it('restores the exact memory on undo and redo', async () => {
  const lineArbitrary = fc.constantFrom(
    'n',
    's',
    'e',
    'w',
    'take tablet',
    'drop tablet',
    '/set r5 3',
    '/restart',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(lineArbitrary, { minLength: 1, maxLength: 12 }), async (lines) => {
      const driver = await createClientDriver();
      const serializeMemory = () => Buffer.from(driver.game.history.machine.memory.buffer).toString('base64');
      const states = [serializeMemory()];
      for (const line of lines) {
        await driver.type(line);
        states.push(serializeMemory());
      }
      await driver.type('/undo 999');
      for (const expected of states) {
        expect(serializeMemory() === expected).toBe(true);
        await driver.type('/redo');
      }
    }),
    { numRuns: 15 },
  );
});

it('preserves the map and codes on undo, and clears the redo stack on a new turn', async () => {
  const driver = await createClientDriver();
  await driver.type('get tablet; use tablet; n', '/undo 3', 'e');
  expect(driver.codes).toHaveLength(3);
  expect(await driver.type('/redo')).toContain('nothing to redo');
  await driver.type('/go harbour floor');
  expect(driver.room).toBe('Harbour Floor');
});

it('evicts the oldest entries if a program rewrites its memory each turn, but retains all commands', async () => {
  const memoryRewritingSource =
    'turn: in r0\nadd r1 r1 1\nset r2 2000\nfill: wmem r2 r1\nadd r2 r2 -1\ngt r3 r2 1000\njt r3 fill\njmp turn';
  const driver = await createClientDriver(assembleImage(memoryRewritingSource), { frontEnd: 'piped' });
  await driver.type(...Array(1200).fill(''), '/undo 9999');
  expect(driver.turn).toBeGreaterThan(0);
  expect(driver.turn).toBeLessThan(800);
  expect(listBranchCommands(driver.game.history.entries)).toHaveLength(driver.turn);
});

it('suggests /undo after a halt', async () => {
  const driver = await createClientDriver(assembleImage('in r0\nhalt'));
  expect(await driver.type('x')).toContain('/undo undoes the last turn');
  expect(await driver.type('x')).toContain('has halted');
  expect(await driver.type('/undo')).toContain('Undid "x"');
});

it('reports the address and cause of a fault', async () => {
  const driver = await createClientDriver(assembleImage('in r0\nmod r0 1 0'));
  expect(await driver.type('x')).toContain('faulted at address 2: mod by zero');
});

it.each([
  ['pushes', 'loop: push 1\njmp loop', 'on the stack'],
  ['writes', "loop: out 'x'\njmp loop", 'wrote more than'],
  ['loops', 'loop: jmp loop', 'ran for more than'],
])('rolls back a turn that %s indefinitely', async (_, source, cause) => {
  const driver = await createClientDriver(assembleImage(`in r0\n${source}`), { frontEnd: 'piped' });
  expect((await driver.type('x')).slice(-200)).toMatch(new RegExp(`${cause}.*The turn was undone`));
  expect([driver.turn, driver.game.history.status.kind]).toEqual([0, 'input']);
});

it('resumes a game after opening another, and leaves it unchanged if /open fails', async () => {
  const driver = await createClientDriver();
  await driver.type('n');
  expect(await driver.type(`/open ${createTempFile('page.bin', '<!DOCTYPE html>')}`)).toContain('web page');
  expect(driver.room).toBe('Harbour Floor');
  expect(await driver.type(`/open ${createTempFile('hi.bin', assembleImage('out "hi"\nin r0'))}`)).toContain(
    'hi',
  );
  expect(await driver.type('/open --bundled')).toContain('Resumed');
  expect(driver.room).toBe('Harbour Floor');
});
