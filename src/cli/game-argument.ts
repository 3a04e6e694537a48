import { UserError } from '../common/user-error.ts';
import { type ProgramFile, readProgramFile } from '../game/program-file.ts';
import { readBundledGame } from '../storage/game-file.ts';

export interface GameOption {
  readonly bundled?: boolean;
}

/** Reads the game selected by the `path` argument or by `--bundled`. */
export async function readGameArgument(
  path: string | undefined,
  { bundled }: GameOption,
  readFile = readProgramFile,
): Promise<ProgramFile> {
  if (bundled && path !== undefined) throw new UserError('Give a file or --bundled, not both.');
  if (bundled) return readBundledGame();
  if (path === undefined) throw new UserError('Name a game file, or give --bundled.');
  return readFile(path);
}
