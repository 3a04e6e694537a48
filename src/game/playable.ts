import { UserError } from '../common/user-error.ts';
import { isExistingPath } from '../storage/files.ts';
import { findNearbyGame, type GameFile, readBundledGame } from '../storage/game-file.ts';
import type { Settings } from '../storage/settings.ts';
import { Machine } from '../vm/machine.ts';
import { readProgramFile } from './program-file.ts';

/** Instruction limit for detecting a self-test failure, which occurs much earlier. */
const SELF_TEST_INSTRUCTION_LIMIT = 5_000;

/** Reads the game to play when no path is given. */
export async function readDefaultGameFile(settings: Settings): Promise<GameFile> {
  const { lastGame } = settings.values;
  const path = findNearbyGame() ?? (lastGame && isExistingPath(lastGame) ? lastGame : undefined);
  return path ? readPlayableFile(path) : readBundledGame();
}

/** Like `readProgramFile`, but rejects a memory dump, which is a valid program but not playable. */
export async function readPlayableFile(path: string): Promise<GameFile> {
  const file = await readProgramFile(path);
  // Skip the check for assembly source, so that an edited listing that fails can be debugged.
  if (file.source) return file;
  const machine = new Machine(file.image);
  const { kind } = machine.run(SELF_TEST_INSTRUCTION_LIMIT);
  const failure = /self-test.*\n(no \w+ op)\s*$/s.exec(machine.takeOutput().toString())?.[1];
  if (kind !== 'halt' || !failure) return file;
  throw new UserError(
    `${path} fails its own self-test ("${failure}"), as a memory dump of a running game does. Open the original challenge.bin.`,
  );
}
