import { describe, expect, it } from 'vitest';
import { Screen } from '../../src/app/screen.tsx';
import { Transcript } from '../../src/game/transcript.ts';
import { assembleImage } from '../support/assembly.ts';
import { adventure } from '../support/bundled.ts';
import { createClientDriver } from '../support/client-driver.ts';
import { createTempFile } from '../support/temp-files.ts';

const SCREEN_SIZE = { width: 80, height: 24 };

describe('opening another game resets the state', () => {
  const createOpenCommand = () => `/open ${createTempFile('copy.bin', adventure.image)}`;

  it('of the hints', async () => {
    const driver = await createClientDriver();
    const firstHint = await driver.type('/hint');
    await driver.type('/hint', createOpenCommand());
    expect(await driver.type('/hint')).toBe(firstHint);
  });

  it('of the "again" command', async () => {
    const driver = await createClientDriver();
    await driver.type('north', createOpenCommand());
    expect(await driver.type('again')).toContain('no command to repeat');
  });

  it('of the debugger panes', async () => {
    const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
    const screen = new Screen(driver.client);
    await driver.type('/debug', '/peek 31313');
    expect(screen.renderFrame(SCREEN_SIZE).rows.join()).toContain('31313');
    await driver.type(createOpenCommand(), '/debug');
    expect(screen.renderFrame(SCREEN_SIZE).rows.join()).not.toContain('31313');
  });
});

it('does not show a transcript search in the MONAD tab', async () => {
  const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
  const screen = new Screen(driver.client);
  await driver.type('/search quay');
  expect(screen.renderFrame(SCREEN_SIZE).rows.join()).toMatch(/match \d of \d/);
  screen.handleInput({ kind: 'key', key: { name: 'f2' } }, SCREEN_SIZE);
  expect(screen.renderFrame(SCREEN_SIZE).rows.join()).not.toMatch(/match \d of \d/);
});

it('renders the same frame whether or not earlier frames were rendered', async () => {
  const lines = [
    'north',
    '/help',
    'south',
    '/search quay',
    '/debug',
    '/back 5',
    '/disasm 40',
    '/step',
    '/continue',
    // The Code pane keeps its scroll position between frames, so another tab is compared.
    '/adventure',
  ];
  const frames = [];
  for (const shouldRenderEachFrame of [true, false]) {
    const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
    const screen = new Screen(driver.client);
    for (const line of lines) {
      await driver.type(line);
      if (shouldRenderEachFrame) screen.renderFrame({ width: 100, height: 30 });
    }
    // Skip the tab bar, whose code count is computed asynchronously.
    frames.push(screen.renderFrame(SCREEN_SIZE).rows.slice(1));
  }
  expect(frames[0]).toEqual(frames[1]);
});

it('discards queued lines when a long turn is interrupted', async () => {
  const { client, game } = await createClientDriver(assembleImage('in r0\nloop: jmp loop'));
  game.on('slow', () => client.workQueue.interrupt());
  client.submit('x');
  await client.submit('/set r5 9');
  expect([game.history.currentEntry.turn, game.history.machine.registers[5]]).toEqual([0, 0]);
});

it('preserves the redo stack when a turn fails', async () => {
  const driver = await createClientDriver(
    assembleImage("turn: in r0\neq r1 r0 '!'\njf r1 turn\nloop: push 1\njmp loop"),
  );
  expect(await driver.type('a', '/undo', '!')).toContain('The turn was undone');
  expect(await driver.type('/redo')).toContain('Redid "a"');
});

it('steps back to the exact instruction in a turn of 100 million instructions', async () => {
  const source =
    'in r0\nin r0\nouter: add r1 r1 1\ninner: add r2 r2 1\njt r2 inner\neq r3 r1 1500\njf r3 outer\nin r0';
  const driver = await createClientDriver(assembleImage(source));
  // The last six instructions are two iterations of the inner loop, then the outer comparison and its jump.
  await driver.type('x', '/back 6');
  const { registers, pc } = driver.game.history.machine;
  expect([registers[1], registers[2], registers[3], pc]).toEqual([1500, 32766, 0, 8]);
  expect(await driver.type('/back 90000000')).toContain('limit of reverse stepping');
  expect(driver.game.history.machine.registers[1]).toBeGreaterThan(750);
});

it('preserves entry indexes when old transcript pages are evicted', () => {
  const transcript = new Transcript();
  const padding = 'x'.repeat(50_000);
  for (let index = 0; index < 800; index++) transcript.add({ source: 'game', text: `${index} ${padding}` });
  expect(transcript.startIndex).toBeGreaterThan(0);
  expect(transcript.endIndex).toBe(800);
  for (const index of [transcript.startIndex, 799])
    expect(Number.parseInt(transcript.getEntry(index).text, 10)).toBe(index);
});
