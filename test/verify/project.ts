import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { SandboxPool } from '../../src/verify/process/sandbox-pool.ts';
import { Workspace } from '../../src/verify/process/workspace.ts';
import { createEnvironment } from '../support/environment.ts';
import { createTempDirectory } from '../support/temp-files.ts';

export const DEFAULT_JOB = { bytes: Buffer.from('program'), input: '', timeoutSeconds: 30 };

/** Creates a temporary directory with the executable `files`. A name that ends in `/` is an empty directory. */
export function createProject(files: Record<string, string | Uint8Array> = {}) {
  const directory = realpathSync(createTempDirectory());
  for (const [name, content] of Object.entries(files)) {
    const path = join(directory, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(path, content, { mode: 0o755 });
  }
  return directory;
}

/** Creates a pool for `command` that is closed when the test finishes. It never uses the real home directory. */
export function createPool(
  command: string[],
  cwd: string,
  { at = undefined as string | undefined, home = createProject(), env = {}, limits = undefined } = {},
) {
  const pool = new SandboxPool(
    command,
    new Workspace(cwd, home, { ...createEnvironment(home), ...env }),
    at,
    limits,
  );
  onTestFinished(() => pool.close());
  return pool;
}
