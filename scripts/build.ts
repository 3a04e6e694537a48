// Builds dist/: the bundled adventure, the whole program as one script, and the launcher that starts it.

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { buildAdventure } from '../challenge/build.ts';
import { compileBundle, writeCache } from '../src/launcher/code-cache.ts';
import { INK_ALIASES } from './aliases.ts';
import { excludeUnusedPlugin } from './excluded-modules.ts';
import { collectLicenseNotices } from './licences.ts';

const BUNDLE_PATH = 'dist/main.js';
const ADVENTURE_PATH = 'dist/adventure.bin';
const NODE_BUILD_OPTIONS: BuildOptions = { bundle: true, platform: 'node', target: 'node20' };

/**
 * Converts imports of Node built-ins to `require` calls: a script cannot use `import`, and `require` defers loading
 * until a subcommand needs the module. The replacement is an ES module, whose unused exports are tree-shaken: esbuild
 * would copy every property of a CommonJS module for each importer at run time.
 */
const requireBuiltinsPlugin: Plugin = {
  name: 'require-builtins',
  setup(bundler) {
    // `suffix` gives dynamic imports, which prevent tree-shaking, their own copy of the module.
    bundler.onResolve({ filter: /^[a-z]/ }, ({ path, kind }) =>
      isBuiltin(path) && kind !== 'require-call'
        ? { path, namespace: 'builtin', suffix: `?${kind}` }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== 'default');
      const statements = [
        `const builtin = require('${path}'), getExport = (name) => builtin[name];`,
        'export default builtin;',
        ...names.map((name) => `export const ${name} = /* @__PURE__ */ getExport('${name}');`),
      ];
      return { contents: statements.join('\n') };
    });
  },
};

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
writeFileSync(ADVENTURE_PATH, buildAdventure().image);
// Only a CommonJS script can be started from cached bytecode.
writeFileSync(
  'dist/package.json',
  JSON.stringify({ type: 'commonjs', imports: { '#adventure': './adventure.bin' } }),
);

const { metafile } = await build({
  ...NODE_BUILD_OPTIONS,
  entryPoints: ['src/cli/main.ts'],
  outfile: BUNDLE_PATH,
  // Yoga uses top-level await, which esbuild supports only in ESM output, so the ESM bundle is wrapped in an async
  // function.
  format: 'esm',
  banner: { js: "'use strict'; (async () => {" },
  footer: { js: '})();' },
  minify: true,
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  define: {
    'process.env.NODE_ENV': '"production"',
    // `import.meta.url` is only passed to `createRequire`, which also accepts a file path.
    'import.meta.url': '__filename',
    // If `fetch` is defined, Yoga loads Node's HTTP client just to read its inlined WebAssembly data URL.
    fetch: 'undefined',
  },
  alias: INK_ALIASES,
  plugins: [excludeUnusedPlugin, requireBuiltinsPlugin],
});
writeFileSync('dist/licences.txt', collectLicenseNotices(metafile));

// Disables lazy compilation so that the cache covers every function. The flag must be restored before
// `createCachedData`, because V8 rejects a cache created under different flags.
setFlagsFromString('--no-lazy');
const script = compileBundle(BUNDLE_PATH);
setFlagsFromString('--lazy');
writeCache(BUNDLE_PATH, script);

// Loading the full cache takes 25% of the run time of a fast subcommand, so these subcommands get smaller caches. They
// run with a temporary home directory so that they do not write to the developer's settings.
const tempHome = mkdtempSync(join(tmpdir(), 'synacor-'));
const env = {
  ...process.env,
  HOME: tempHome,
  APPDATA: tempHome,
  LOCALAPPDATA: tempHome,
  XDG_CONFIG_HOME: tempHome,
  XDG_DATA_HOME: tempHome,
};
const buildSubcommandCache = (args: string[], input?: string): unknown =>
  spawnSync(process.execPath, ['--import', 'tsx', 'scripts/build-subcommand-cache.ts', ...args], {
    input,
    env,
  });
buildSubcommandCache(['monad', '-'], 'inp w\ninp z\nadd z w\nmod z 7');
buildSubcommandCache(['solve', ADVENTURE_PATH]);
buildSubcommandCache(['--plain', ADVENTURE_PATH], 'look\n');
rmSync(tempHome, { recursive: true });

// Must be built last: scripts/ready.js uses this file's mtime as the completion time of the build.
await build({ ...NODE_BUILD_OPTIONS, entryPoints: ['src/launcher/launcher.ts'], outfile: 'dist/synacor.js' });
