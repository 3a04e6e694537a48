import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';

/**
 * Resolves `path` in `../shared`. Official binaries and puzzle inputs have no licence, so they are stored outside the
 * repository.
 */
export const getSharedPath = (path = '') =>
  fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));

export const readSharedText = (path: string) => readFileSync(getSharedPath(path), 'utf8');

export const readSharedImage = (path: string) =>
  new Uint16Array(new Uint8Array(readFileSync(getSharedPath(path))).buffer);

/** Defines a suite that reads `../shared`. `body` is not called if that directory is missing. */
export function describeShared(name: string, body: () => void) {
  if (existsSync(getSharedPath())) describe(name, body);
  else {
    console.warn(`Skipped "${name}": it requires the directory ../shared.`);
    it.skip(`${name} (needs ../shared)`);
  }
}

/** Lists each official binary as [path under `../shared`, its seven codes]. */
export const listOfficialGames = () =>
  Object.entries<{ codes?: string[] }>(JSON.parse(readSharedText('synacor/expected.json')))
    .filter(([, game]) => game.codes)
    .map(([path, game]) => [`synacor/${path}`, game.codes] as [string, string[]]);

export const readWalkthrough = () => readSharedText('synacor/walkthrough.txt').trim().split('\n');
