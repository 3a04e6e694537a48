import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { excludeUnusedPlugin } from '../../scripts/excluded-modules.ts';

/** Bundles `contents` as a module of `library`, and runs it. */
async function runAsLibraryModule(library: string, contents: string) {
  const { outputFiles } = await build({
    stdin: { contents, sourcefile: `/node_modules/${library}/index.js` },
    bundle: true,
    write: false,
    plugins: [excludeUnusedPlugin],
  });
  new Function(outputFiles[0].text)();
}

it.each([
  ['conf', "import semver from 'semver'", 'semver.clean("1")'],
  ['conf', "import { Ajv2020 } from 'ajv/dist/2020.js'", 'new Ajv2020()'],
  ['conf', "import formats from 'ajv-formats'", 'formats()'],
])(
  'a dependency of %s that is excluded from the bundle can be imported (%s), and throws when used',
  async (library, importStatement, usageExpression) => {
    await runAsLibraryModule(library, `${importStatement}; globalThis.never?.(() => ${usageExpression})`);
    await expect(runAsLibraryModule(library, `${importStatement}; ${usageExpression}`)).rejects.toThrow(
      'is excluded from the build',
    );
  },
);
