// Runs one subcommand of the bundle and caches the bytecode of only the functions that it executed.

import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { compileBundle, runBundle, writeCache } from '../src/launcher/code-cache.ts';

const bundlePath = resolve('dist/main.js');
const script = compileBundle(bundlePath);
process.on('exit', () => writeCache(bundlePath, script, process.argv[2]));
runBundle(bundlePath, script, createRequire(bundlePath));
