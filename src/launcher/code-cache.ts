// Compiling the bundle takes as long as Node's own start-up, so the build caches its V8 bytecode. Node has a built-in
// compile cache only from version 22.
//
// A cache file is the bytecode, followed by a CRC-32 of the bundle and the bytecode. V8 itself checks only the length of
// the source, so it would run stale bytecode after an edit and crash on damaged bytecode. The checksum is last because
// V8 copies bytecode that is not aligned to 8 bytes.

import { isAscii } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

const CHECKSUM_BYTES = 4;

/**
 * The path includes the Node version, platform and architecture, because bytecode is valid only for the build that
 * produced it. Other builds compile the bundle normally.
 */
export function getCachePath(bundlePath: string, subcommand = 'all'): string {
  return `${bundlePath}.${subcommand}.${process.version}-${process.platform}-${process.arch}.cache`;
}

/** Compiles the bundle. The cache at `cachePath` is ignored if its checksum does not match. */
export function compileBundle(bundlePath: string, cachePath?: string): Script {
  const bundle = readFileSync(bundlePath);
  const cache = cachePath ? readFileSync(cachePath) : Buffer.alloc(0);
  const bytecode = cache.subarray(0, -CHECKSUM_BYTES);
  const isValid = computeChecksum(bundle, bytecode).equals(cache.subarray(-CHECKSUM_BYTES));
  // Decoding as Latin-1 is a plain copy, which is several times faster than decoding UTF-8.
  const source = bundle.toString(isAscii(bundle) ? 'latin1' : 'utf8');
  return new Script(source, { filename: bundlePath, cachedData: isValid ? bytecode : undefined });
}

/** Runs `script`. Its CommonJS variables are globals, because wrapping the source in a function would copy it. */
export function runBundle(bundlePath: string, script: Script, require: NodeJS.Require): void {
  Object.assign(globalThis, { require, __filename: bundlePath });
  script.runInThisContext();
}

/** Writes the bytecode that `script` has compiled so far, as the cache for `subcommand`. */
export function writeCache(bundlePath: string, script: Script, subcommand?: string): void {
  const bytecode = script.createCachedData();
  const checksum = computeChecksum(readFileSync(bundlePath), bytecode);
  writeFileSync(getCachePath(bundlePath, subcommand), Buffer.concat([bytecode, checksum]));
}

function computeChecksum(bundle: Buffer, bytecode: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytecode, crc32(bundle)));
  return checksum;
}
