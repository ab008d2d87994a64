// Runs before anything is installed, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const BUILD_STAMP = path.join(root, '.next/headcount-sources');
const INSTALL_STAMP = path.join(root, 'node_modules/.headcount-lock');

const SOURCE_FOLDERS = ['app', 'components', 'demo', 'lib', 'public', 'simulator'];
const SOURCE_FILES = /^(package-lock\.json|tsconfig\.json|(next|postcss)\.config\..*)$/;

/** Exits if the program fails. Its output goes to stderr, leaving stdout to the command being prepared. */
export function run(program, args, env = {}) {
  const options = { cwd: root, stdio: ['inherit', 2, 2], env: { ...process.env, ...env } };
  const { status, error } = spawnSync(program, args, options);
  if (status === 0) return;
  console.error(`\n\`${[program, ...args].join(' ')}\` failed${error ? `: ${error.message}` : '.'}`);
  process.exit(status ?? 1);
}

function digestOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(path.join(root, file)));
  return hash.digest('hex');
}

export function sourceDigest() {
  const entries = readdirSync(root);
  const nested = entries
    .filter((name) => SOURCE_FOLDERS.includes(name))
    .flatMap((folder) =>
      readdirSync(path.join(root, folder), { recursive: true }).map((name) => path.join(folder, name)),
    )
    .filter((file) => statSync(path.join(root, file)).isFile());
  return digestOf([...entries.filter((name) => SOURCE_FILES.test(name)), ...nested].sort());
}

const isStamped = (file, digest) => existsSync(file) && readFileSync(file, 'utf8') === digest;

/** Installs and builds, each only when what it is made from has changed. */
export function prepare() {
  if (!isStamped(INSTALL_STAMP, digestOf(['package-lock.json']))) {
    // These undo what an outer `npm install -g` or `npm pack --dry-run` passes down.
    const here = ['--global=false', '--location=project', '--dry-run=false', '--include=dev'];
    run('npm', ['install', ...here, '--ignore-scripts', '--no-save', '--no-audit', '--no-fund']);
    writeFileSync(INSTALL_STAMP, digestOf(['package-lock.json']));
  }
  if (!isStamped(BUILD_STAMP, sourceDigest()) || !existsSync(path.join(root, 'dist/headcount.js'))) {
    run(process.execPath, ['scripts/build.mjs']);
  }
}
