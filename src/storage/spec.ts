// A game's first code is in the accompanying specification, `arch-spec`, not in the binary. That file is often renamed
// or moved, so it is identified by content. It does not name its binary, so the search scope expands from the binary's
// directory, and the search stops once the scope contains a different game.

import { basename, dirname, posix, relative, resolve, sep } from 'node:path';
import { decodeText, FileError } from './files.ts';
import {
  findGameCandidates,
  getMemberName,
  hasSameContent,
  listDirectoryMembers,
  type MemberFile,
} from './members.ts';

/** Allows a link, and backticks or bold markers around the code, as in a Markdown conversion. */
const CODE_LINE_PATTERN =
  /\b(here(?:['\u2019]s|\s+is)\s+a\s+)?code\s+for\s+the\s+\[?challenge\s+website(?:\]\(\S*\))?[*_]*:[\s`*_"']*([A-Za-z0-9]+)[`*_"'.]*[ \t]*$/im;
const TEXT_FILE_NAME_PATTERN = /^[^.]+$|\.(txt|text|md|markdown|rst|org|adoc)$|spec/;
/** The spec is 3 kB, but may be embedded in a larger README. */
const MAX_SPEC_BYTES = 200_000;
/** Common names of a project's subdirectories. Any other directory may belong to a different project. */
const PROJECT_SUBDIRECTORY_PATTERN =
  /^(docs?|documentation|specs?|notes|challenge|bin|data|inputs?|files|assets|res|resources|src|main)$/i;

/** Returns the code from the spec nearest to `game` among `members`, or undefined if it is missing or ambiguous. */
export function findSpecCode(game: MemberFile, members: readonly MemberFile[]): string | undefined {
  for (const scopeMembers of generateSearchScopes(game, members)) {
    if (!findGameCandidates(scopeMembers).every((other) => hasSameContent(game, other))) return undefined;
    const matches = scopeMembers.flatMap((member) => extractSpecCode(member) ?? []);
    const hasSpec = matches.some(({ isSpec }) => isSpec);
    const codes = new Set(matches.filter(({ isSpec }) => isSpec === hasSpec).map(({ code }) => code));
    if (codes.size > 0) return codes.size === 1 ? [...codes][0] : undefined;
  }
  return undefined;
}

/** Like `findSpecCode`, for the binary at `path`. Searches its inferred project directory. */
export function findSpecCodeNear(path: string): string | undefined {
  let root = dirname(resolve(path));
  while (PROJECT_SUBDIRECTORY_PATTERN.test(basename(root))) root = dirname(root);
  const members = listDirectoryMembers(root, (name) => PROJECT_SUBDIRECTORY_PATTERN.test(name));
  const gamePath = relative(root, path).replaceAll(sep, '/');
  const game = members.find((member) => member.path === gamePath);
  return game && findSpecCode(game, members);
}

/** Yields the siblings of `game`, then all members under its directory, then those under each ancestor directory. */
function* generateSearchScopes(
  game: MemberFile,
  members: readonly MemberFile[],
): Generator<readonly MemberFile[]> {
  yield members.filter(({ path }) => posix.dirname(path) === posix.dirname(game.path));
  const pathSegments = game.path.split('/');
  for (let depth = pathSegments.length - 1; depth > 0; depth--) {
    const directory = `${pathSegments.slice(0, depth).join('/')}/`;
    yield members.filter(({ path }) => path.startsWith(directory));
  }
  yield members;
}

/**
 * `isSpec` is true if the name or a heading identifies the file. Any other file must have the spec's whole sentence,
 * and ranks lower, because a player's notes may also mention a code.
 */
function extractSpecCode(member: MemberFile): { code: string; isSpec: boolean } | undefined {
  if (member.size > MAX_SPEC_BYTES || !TEXT_FILE_NAME_PATTERN.test(getMemberName(member))) return undefined;
  try {
    const text = decodeText(member.read());
    const isSpec = getMemberName(member).includes('spec') || /opcode\s+listing/i.test(text);
    const [, sentenceStart, code] = CODE_LINE_PATTERN.exec(text) ?? [];
    return code && (isSpec || sentenceStart) ? { code, isSpec } : undefined;
  } catch (error) {
    // The user did not request this file, so a read error is ignored.
    if (error instanceof FileError) return undefined;
    throw error;
  }
}
