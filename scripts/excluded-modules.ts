// esbuild plugin that excludes unused library modules that are slow to load or have harmful side effects on load.

import type { Plugin } from 'esbuild';

interface ExcludedModule {
  /** Name of the package that imports the module. */
  readonly library: string;
  readonly specifierPattern: RegExp;
  /** Source of a replacement module, for when the library does call it. By default, any use of the module throws. */
  readonly stubSource?: string;
}

const EXCLUDED_MODULES: readonly ExcludedModule[] = [
  // Used only for schemas, migrations and encryption.
  { library: 'conf', specifierPattern: /^(ajv\/.*|ajv-formats|semver|node:crypto)$/ },
  // Used only for React DevTools, which Ink starts whenever DEV=true is set.
  { library: 'ink', specifierPattern: /^\.\/devtools\.js$/ },
  { library: 'ink', specifierPattern: /^\.\/utils\.js$/, stubSource: 'export const isDev = () => false;' },
  // Its signal handlers would race with those of `Terminal`.
  { library: 'atomically', specifierPattern: /^when-exit$/, stubSource: 'export default () => {};' },
];

/**
 * Returns the source of a module that throws on use, except for esbuild's interop reads of `__esModule` and the
 * prototype.
 */
const createThrowingStub = (name: string): string => `
  const fail = () => { throw new Error('${name} is excluded from the build'); };
  const get = (_, key) => (key === '__esModule' ? undefined : fail());
  module.exports = new Proxy(class {}, { get, apply: fail, construct: fail, getPrototypeOf: () => module.exports });`;

export const excludeUnusedPlugin: Plugin = {
  name: 'exclude-unused',
  setup(bundler) {
    for (const { library, specifierPattern, stubSource } of EXCLUDED_MODULES) {
      bundler.onResolve({ filter: specifierPattern }, ({ path, importer }) =>
        importer.replaceAll('\\', '/').includes(`/node_modules/${library}/`)
          ? {
              path: `${library}/${path}`,
              namespace: 'excluded',
              pluginData: stubSource ?? createThrowingStub(path),
            }
          : undefined,
      );
    }
    bundler.onLoad({ filter: /./, namespace: 'excluded' }, ({ pluginData }) => ({ contents: pluginData }));
  },
};
