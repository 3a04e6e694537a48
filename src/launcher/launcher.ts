#!/usr/bin/env node
// The `synacor` executable. Starts the bundle built from cli/main.ts, from cached bytecode or, with SYNACOR_DEBUG=1,
// with source maps.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { compileBundle, getCachePath, runBundle } from './code-cache.ts';

const bundlePath = join(__dirname, 'main.js');

if (process.env.SYNACOR_DEBUG === '1') {
  // Node reads a source map only for a module that it loads itself.
  process.setSourceMapsEnabled(true);
  require(bundlePath);
} else {
  const canUseFullScreen = process.stdout.isTTY && !process.argv.includes('--plain');
  const cacheNames = [process.argv[2], canUseFullScreen ? undefined : '--plain'];
  const cachePath = cacheNames.map((name) => getCachePath(bundlePath, name)).find(existsSync);
  runBundle(bundlePath, compileBundle(bundlePath, cachePath), require);
}
