import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { toBytes } from '../../src/storage/words.ts';

/** Creates an empty temporary directory, which is removed when the test finishes. */
export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'synacor-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  return directory;
}

/**
 * Writes `content` to a temporary file called `name`, and returns its path. The file is removed when the test finishes.
 */
export function createTempFile(name: string, content: string | Uint8Array | Uint16Array) {
  const path = join(createTempDirectory(), name);
  writeFileSync(path, content instanceof Uint16Array ? toBytes(content) : content);
  return path;
}
