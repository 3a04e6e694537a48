import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Makes this process's writes of settings and of the bundled game's saves under `home` fail, as on a full disk, by
 * putting a directory at the path of the temporary file. Reads still succeed. Returns a function that undoes this.
 */
export function blockWrites(home: string) {
  const paths = ['settings', 'saves/bundled'].map((directory) =>
    join(home, directory, `.synacor-${process.pid}.tmp`),
  );
  for (const path of paths) mkdirSync(path, { recursive: true });
  return () => {
    for (const path of paths) rmSync(path, { recursive: true, force: true });
  };
}
