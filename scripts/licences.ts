import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** Concatenates the licence notices of the packages in `inputs`, which must be distributed with the bundle. */
export function collectLicenseNotices({ inputs }: Metafile): string {
  const packageDirectories = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(packageDirectories)]
    .sort()
    .map((directory) => {
      const { name, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
      const licenseFile = readdirSync(directory).find((fileName) => /^licen[cs]e/i.test(fileName));
      return `${name} (${license})\n\n${licenseFile ? readFileSync(join(directory, licenseFile), 'utf8') : ''}`;
    })
    .join('\n\n');
}
