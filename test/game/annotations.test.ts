import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type ClientDriver, createClientDriver } from '../support/client-driver.ts';
import { createTempFile } from '../support/temp-files.ts';

const startClient = ({ home }: ClientDriver, options = {}) =>
  createClientDriver(undefined, { home, ...options });

describe.each([
  ['note', '/note mine', '/note clear', '/note', 'mine'],
  ['label', '/label 100 mine', '/label 100', '/label', 'mine'],
  ['comment', '/comment 100 mine', '/comment 100', '/comment', 'mine'],
  ['breakpoint', '/break 30000', '/unbreak 30000', '/break', '30000'],
  ['conditional breakpoint', '/break 30000 if r0 = 4', '/unbreak 30000', '/break', '30000'],
  ['text breakpoint', '/break "mine"', '/unbreak "mine"', '/break', 'mine'],
  ['conditional watchpoint', '/watch 30000 if [r1 + 2] > 4', '/unwatch 30000', '/watch', '30000'],
  ['watchpoint', '/watch 30000..30002', '/unwatch 30000', '/watch', '30000'],
])('a %s', (_, addLine, deleteLine, listLine, text) => {
  it("is present when another client's autosave is resumed", async () => {
    const firstDriver = await createClientDriver();
    const secondDriver = await startClient(firstDriver);
    await firstDriver.type('n', addLine, '/quit');
    await secondDriver.type('look', '/quit');
    const thirdDriver = await startClient(firstDriver);
    expect([thirdDriver.room, await thirdDriver.type(listLine)]).toEqual([
      'The Quay',
      expect.stringContaining(text),
    ]);
  });

  it('stays deleted after a load, an undo and a resume, until it is added again', async () => {
    const driver = await createClientDriver();
    await driver.type(addLine, '/save a', '/load a', deleteLine);
    for (const line of ['/undo', '/load a']) {
      await driver.type(line);
      expect(await driver.type(listLine), line).not.toContain(text);
    }
    await driver.type('/quit');
    const laterDriver = await startClient(driver);
    await laterDriver.type('/load a');
    expect(await laterDriver.type(listLine)).not.toContain(text);
    await laterDriver.type(addLine, '/load a', '/quit');
    expect(await (await startClient(driver)).type(listLine)).toContain(text);
  });

  it('stays deleted when a client that still has it quits last', async () => {
    const firstDriver = await createClientDriver();
    await firstDriver.type(addLine);
    firstDriver.game.autosave.flush();
    const secondDriver = await startClient(firstDriver);
    await firstDriver.type(deleteLine, '/quit');
    await secondDriver.type('look', '/quit');
    expect(await (await startClient(firstDriver)).type(listLine)).not.toContain(text);
  });
});

it("does not restore another autosave's note after a restart", async () => {
  const firstDriver = await createClientDriver();
  const secondDriver = await startClient(firstDriver);
  await firstDriver.type('/note mine', '/quit');
  await secondDriver.type('look', '/quit');
  await (await startClient(firstDriver)).type('/restart', '/quit');
  const laterDriver = await startClient(firstDriver);
  expect(await laterDriver.type('/note')).not.toContain('mine');
  expect(await laterDriver.type('/load earlier game', '/note')).toContain('mine');
});

it('keeps the labels of an intact autosave if the newest one is damaged', async () => {
  const firstDriver = await createClientDriver();
  const secondDriver = await startClient(firstDriver);
  await firstDriver.type('/label 100 mine', '/quit');
  await secondDriver.type('look', '/quit');
  appendFileSync(join(firstDriver.home, 'saves', 'bundled', 'slot-autosave 2.save'), 'x');
  expect(await (await startClient(firstDriver)).type('/label')).toContain('mine');
});

it("keeps two clients' comments across an edit of the source", async () => {
  const source = 'start: in r0\nout r0\njmp start\n';
  const path = createTempFile('echo.asm', source);
  const firstDriver = await createClientDriver(path);
  const secondDriver = await createClientDriver(path, { home: firstDriver.home });
  await firstDriver.type('/comment 0 first', '/comment 4 deleted', '/comment 4', '/quit');
  await secondDriver.type('/comment 2 second', '/quit');
  writeFileSync(path, `noop\n${source}`);
  const output = await (await createClientDriver(path, { home: firstDriver.home })).type('/comment');
  expect(output.match(/first|second|deleted/g)).toEqual(['first', 'second']);
});

it("prints another autosave's comment once if the resumed game has a different one at its address", async () => {
  const firstDriver = await createClientDriver();
  const secondDriver = await startClient(firstDriver);
  await firstDriver.type('/comment 100 first', '/quit');
  await secondDriver.type('/comment 100 second', '/quit');
  const thirdDriver = await startClient(firstDriver);
  expect(thirdDriver.startupOutput).toContain('"first" at address 100 in "autosave" conflicts');
  expect(await thirdDriver.type('/comment', '/quit')).toContain('second');
  expect((await startClient(firstDriver)).startupOutput).not.toContain('conflicts');
});

it.each([
  ['/break 30000 if r0 == 4', '/break 30000 if r0 == 5', 'breakpoint "30000 if r0 == 4"'],
  ['/break 30000', '/break 30000 if r0 == 5', 'breakpoint "30000"'],
  ['/watch 30000..30002 if [r1] > 4', '/watch 30000..30002', 'write watchpoint "30000..30002 if [r1] > 4"'],
  ['/watch r7 if r0 == 4', '/watch r7', 'write watchpoint "r7 if r0 == 4"'],
])(
  "prints another autosave's %s once if the resumed game has %s",
  async (firstLine, secondLine, description) => {
    const firstDriver = await createClientDriver();
    const secondDriver = await startClient(firstDriver);
    await firstDriver.type(firstLine, '/quit');
    await secondDriver.type(secondLine, '/quit');
    const thirdDriver = await startClient(firstDriver);
    expect(thirdDriver.startupOutput).toContain(`The ${description} in "autosave" conflicts`);
    await thirdDriver.type('look', '/quit');
    expect((await startClient(firstDriver)).startupOutput).not.toContain('conflicts');
  },
);
