import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { FileError, isDirectory, isExistingPath, isSameFile, readBytes } from './files.ts';
import { readImage, startsWithOpcode } from './image.ts';
import {
  DEFAULT_GAME_FILE_NAME,
  findGameCandidates,
  hasSameContent,
  listDirectoryMembers,
  MAX_ARCHIVE_BYTES,
  type MemberFile,
} from './members.ts';
import { findSpecCode, findSpecCodeNear } from './spec.ts';

export interface GameFile {
  /** Name of the game's subdirectory in the saves directory. */
  readonly id: string;
  readonly name: string;
  /** Absolute path. Undefined for the bundled adventure. */
  readonly path?: string;
  /** The files that the game was read from. No output may overwrite them. */
  readonly inputPaths: readonly string[];
  readonly image: Uint16Array;
  /** Searches for the accompanying `arch-spec` file, and returns its code. */
  findSpecCode(): string | undefined;
}

/** Maximum number of paths listed in the error for multiple games. */
const MAX_LISTED_GAMES = 5;

/** Reads a program from `path`, which may be a binary, an archive or a directory. */
export async function readGameFile(path: string): Promise<GameFile> {
  if (isDirectory(path)) return chooseGame(path, listDirectoryMembers(path, shouldSearchDirectory));
  const bytes = readBytes(path, MAX_ARCHIVE_BYTES);
  const members = startsWithOpcode(bytes)
    ? undefined
    : await (await import('./archive.ts')).unpackArchive(path, bytes);
  if (members) return chooseGame(path, members);
  return createGameFile(path, readImage(path, bytes), () => findSpecCodeNear(path));
}

/** The bundled game has a fixed `id`, so that its saves are still found after its image changes. */
export function readBundledGame(): GameFile {
  const path = createRequire(import.meta.url).resolve('#adventure');
  const image = readImage(path, readBytes(path, MAX_ARCHIVE_BYTES));
  return { id: 'bundled', name: 'bundled game', inputPaths: [path], image, findSpecCode: () => undefined };
}

/** Searches for `challenge.bin` in the working directory and in the checkout that `npm start` runs from. */
export function findNearbyGame(): string | undefined {
  return ['.', process.env.SYNACOR_CHECKOUT ?? '.']
    .flatMap((directory) => [
      join(directory, DEFAULT_GAME_FILE_NAME),
      join(directory, 'challenge', DEFAULT_GAME_FILE_NAME),
    ])
    .find(isExistingPath);
}

export function assertNotInputFile({ inputPaths }: GameFile, outputPath: string): void {
  const inputPath = inputPaths.find((path) => isSameFile(path, outputPath));
  if (inputPath) throw new FileError(`That would overwrite the program, ${inputPath}. Choose another file.`);
}

function shouldSearchDirectory(directoryName: string): boolean {
  return !directoryName.startsWith('.') && directoryName !== 'node_modules';
}

function chooseGame(path: string, members: readonly MemberFile[]): GameFile {
  const candidates = findGameCandidates(members);
  const topLevelCandidates = candidates.filter((member) => !member.path.includes('/'));
  const games = topLevelCandidates.length > 0 ? topLevelCandidates : candidates;
  const [game] = games;
  if (!game) throw new FileError(`${path} contains no game: there is no .bin file in it.`);
  if (!games.every((other) => hasSameContent(game, other))) {
    const names = games.slice(0, MAX_LISTED_GAMES).map((member) => member.path);
    throw new FileError(
      `${path} contains several games (${names.join(', ')}). Unpack it if necessary, and open one.`,
    );
  }
  const image = readImage(`${game.path} in ${path}`, game.read());
  const inputPaths = [isDirectory(path) ? join(path, game.path) : path];
  return { ...createGameFile(path, image, () => findSpecCode(game, members)), inputPaths };
}

export function createGameFile(
  path: string,
  image: Uint16Array,
  findCode: GameFile['findSpecCode'],
): GameFile {
  return {
    id: `${crc32(image).toString(16).padStart(8, '0')}-${image.length}`,
    name: basename(resolve(path)),
    path: resolve(path),
    inputPaths: [path],
    image,
    findSpecCode: findCode,
  };
}
