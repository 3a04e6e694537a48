// Installs missing dependencies and rebuilds stale output, so that every npm script works on a fresh clone. Plain
// JavaScript, because it runs before the TypeScript tooling is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const getModifiedTime = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const listFiles = (directory) =>
  readdirSync(join(root, directory), { recursive: true }).map((name) => join(directory, name));

function runCommand(command, args, options) {
  // stdin and stdout are reserved for the game, so the child writes to stderr.
  const { status } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

const readJson = (path) =>
  existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), 'utf8')) : {};

// Optional packages are skipped, because most are binaries for other platforms.
const hasStaleDependencies = Object.entries(readJson('package-lock.json').packages).some(
  ([path, { version, optional }]) =>
    path !== '' && !optional && readJson(join(path, 'package.json')).version !== version,
);
if (hasStaleDependencies) {
  console.error('Installing dependencies…');
  // A global install from git runs this script with its own flags in the environment: override them.
  runCommand('npm ci --global=false --prefix . --include=dev --ignore-scripts', [], { shell: true });
}

const buildTime = getModifiedTime('dist/synacor.js');
const sourcePaths = [
  'package.json',
  'package-lock.json',
  ...['src', 'challenge', 'scripts'].flatMap(listFiles),
];
const isStale = sourcePaths.some((path) => getModifiedTime(path) > buildTime);
// The bytecode caches are named after the Node version that built them.
if (
  process.argv.includes('--force') ||
  isStale ||
  !listFiles('dist').some((path) => path.includes(`.${process.version}-`))
) {
  runCommand(process.execPath, ['--import', 'tsx', 'scripts/build.ts']);
}
