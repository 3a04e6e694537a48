import { isatty } from 'node:tty';
import type { Client } from '../client/client.ts';
import { PIPED, PLAIN, SCREEN } from '../client/front-ends.ts';
import { supportsUnicode } from '../common/ascii.ts';
import { type CommandOutput, resolveCommandResult } from '../features/command.ts';
import type { FrontEnd } from '../features/feature-context.ts';
import { readDefaultGameFile, readPlayableFile } from '../game/playable.ts';
import { readProgramFile } from '../game/program-file.ts';
import { Settings } from '../storage/settings.ts';
import { getDefaultSavesDirectory } from '../storage/slots.ts';
import { type GameOption, readGameArgument } from './game-argument.ts';

export interface PlayOptions extends GameOption {
  readonly plain?: boolean;
  readonly new?: boolean;
  readonly debug?: boolean;
  readonly saves?: string;
}

/**
 * Starts the client. `onStart` is called after the game starts and before any input is read, and its output is printed.
 */
export async function runPlayCommand(
  path: string | undefined,
  options: PlayOptions,
  onStart?: (client: Client) => CommandOutput,
): Promise<void> {
  const frontEnd = chooseFrontEnd(options);
  const settings = new Settings();
  // Not persisted, because the next run may use a different terminal.
  if (!supportsUnicode()) settings.values.ascii = true;
  const file =
    path === undefined && !options.bundled
      ? await readDefaultGameFile(settings)
      : await readGameArgument(path, options, options.debug ? readProgramFile : readPlayableFile);
  // Imported after the file's self-test has run, so that V8 optimises the interpreter on another thread meanwhile.
  const { Client } = await import('../client/client.ts');
  const client = new Client(file, {
    frontEnd,
    settings,
    savesDirectory: options.saves ?? getDefaultSavesDirectory(),
  });
  // Without a listener, the exit hooks of Ink and `conf` make this signal fatal. The write fails with EFBIG instead.
  process.on('SIGXFSZ', () => {});
  process.on('exit', () => client.game.autosave.close());

  const openFrontEnd = frontEnd.hasScreen
    ? (await import('../app/full-screen.ts')).openFullScreen
    : (await import('./line-mode.ts')).openLineMode;
  client.on('quit', () => process.stdout.write('', () => process.exit()));
  client.start({ isNew: options.new || options.debug, isStopped: options.debug });
  if (onStart) client.enqueueTask(() => resolveCommandResult(client.printLines(onStart(client))));
  await openFrontEnd(client);
}

function chooseFrontEnd({ plain }: PlayOptions): FrontEnd {
  if (plain) return { ...(isatty(0) ? PLAIN : PIPED), prefersWords: true };
  if (!isatty(0)) return PIPED;
  return !isatty(1) || process.env.TERM === 'dumb' ? PLAIN : SCREEN;
}
