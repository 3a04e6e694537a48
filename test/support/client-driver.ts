import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Client } from '../../src/client/client.ts';
import { PIPED, PLAIN, SCREEN } from '../../src/client/front-ends.ts';
import { PlainTextFormatter } from '../../src/game/plain-writer.ts';
import { readPlayableFile } from '../../src/game/playable.ts';
import { readBundledGame } from '../../src/storage/game-file.ts';
import { Settings } from '../../src/storage/settings.ts';
import { createTempDirectory, createTempFile } from './temp-files.ts';

const FRONT_ENDS = { screen: SCREEN, plain: PLAIN, piped: PIPED };

interface ClientDriverOptions {
  /** Directory for saves and settings. Pass an earlier driver's `home` to simulate a restart. */
  home?: string;
  frontEnd?: keyof typeof FRONT_ENDS;
  isNew?: boolean;
  savesDirectory?: string;
}

/**
 * Starts a headless client on `source` (a path or an image; the bundled game by default), and returns a driver for it.
 */
export async function createClientDriver(source?: string | Uint16Array, options: ClientDriverOptions = {}) {
  const { home = createTempDirectory(), frontEnd = 'plain', isNew } = options;
  const path = source instanceof Uint16Array ? createTempFile('program.bin', source) : source;
  const settings = new Settings(join(home, 'settings'));
  const client = new Client(path ? await readPlayableFile(path) : readBundledGame(), {
    frontEnd: FRONT_ENDS[frontEnd],
    settings,
    savesDirectory: options.savesDirectory ?? join(home, 'saves'),
  });
  onTestFinished(() => client.quit());

  const writer = new PlainTextFormatter();
  let output = '';
  client.on('entry', (entry) => {
    output += writer.formatEntry(entry);
  });
  await client.start({ isNew });

  return {
    client,
    get game() {
      return client.game;
    },
    home,
    startupOutput: output,
    /** Submits `lines` sequentially, and returns their line-mode output. */
    async type(...lines: string[]) {
      output = '';
      for (const line of lines) await client.submit(line);
      return output;
    },
    /** Submits all lines of `text` as one batch, like a paste, and returns their output. */
    async paste(text: string) {
      await client.endBatch();
      output = '';
      for (const line of text.split('\n')) client.submit(line);
      await client.endBatch();
      return output;
    },
    get room() {
      return client.game.history.worldState?.room.title;
    },
    get inventory() {
      return client.game.history.worldState?.inventory.map((item) => item.name);
    },
    get codes() {
      return client.game.history.playerRecord.codes.map((observedCode) => observedCode.code);
    },
    get turn() {
      return client.game.history.currentEntry.turn;
    },
  };
}

export type ClientDriver = Awaited<ReturnType<typeof createClientDriver>>;
