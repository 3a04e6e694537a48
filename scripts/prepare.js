// npm runs this after `npm install`, before `npm pack`, and in its own clone when it installs from git.
import './ready.js';
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

// For `npm install -g git+URL`, npm 10 and 11 run `npm install` in the clone without removing `-g`, which symlinks the
// clone into the global directory. The package is then unpacked through the symlink and deleted with the clone
// (npm/cli#9406). Workaround: replace the symlink with the empty directory that npm had created.
const { _PACOTE_NO_PREPARE_: isInClone, npm_config_global_prefix: prefix } = process.env;
if (isInClone && prefix) {
  const installPath = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'synacor');
  const isLink = lstatSync(installPath, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && realpathSync(installPath) === realpathSync('.')) {
    unlinkSync(installPath);
    mkdirSync(installPath);
  }
}
