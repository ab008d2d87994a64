import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import { z } from 'zod';
import { fullPath, upwardsFrom, wayFrom } from './folder';
import { scriptsOf } from './package-json';
import { findToolchain, type Language, textOf, versionsIn } from './toolchains';
import type { Environment, Service } from './types';

export interface Suggestion {
  environment: Environment;
  /** A command for the referee. */
  test: string | null;
}

/** Its data lasts as long as the checkout. It is killed with each command, so its old lock is stale. */
const POSTGRES: Service = {
  name: 'postgres',
  command: [
    'cd "$SERVICE_DIR" && rm -rf draft data/postmaster.pid',
    '{ test -d data || { initdb -D draft -U postgres -A trust -E UTF8 --no-sync && mv draft data; }; }',
    'exec postgres -D data -F -c unix_socket_directories= -c dynamic_shared_memory_type=mmap -c wal_level=logical',
  ].join(' && '),
  ready: 'pg_isready -h 127.0.0.1',
};

const USES_POSTGRES =
  /"(pg|postgres)"\s*:|^ +(pg|postgres):\r?$|^"?(pg|postgres)@|psycopg|asyncpg|jackc\/pgx|lib\/pq|tokio-postgres|gem ['"]pg['"]|org\.postgresql/m;

interface Recipe {
  language: Language;
  /** The file that gives the project away. */
  sign: string;
  setup: string;
  test: string;
}

const inVenv = (install: string) => `python3 -m venv .venv && .venv/bin/pip install ${install} pytest`;
const PYTEST = '.venv/bin/python -m pytest --junitxml="$TMPDIR/junit.xml"';

/** For each language, the first whose sign is there. */
const RECIPES: Recipe[] = [
  {
    language: 'node',
    sign: 'pnpm-lock.yaml',
    setup: 'corepack pnpm install --frozen-lockfile',
    test: 'corepack pnpm test',
  },
  {
    language: 'node',
    sign: 'yarn.lock',
    setup: 'corepack yarn install --frozen-lockfile',
    test: 'corepack yarn test',
  },
  { language: 'node', sign: 'package-lock.json', setup: 'npm ci', test: 'npm test' },
  { language: 'node', sign: 'package.json', setup: 'npm install --no-package-lock', test: 'npm test' },
  { language: 'python', sign: 'requirements.txt', setup: inVenv('-r requirements.txt'), test: PYTEST },
  { language: 'python', sign: 'pyproject.toml', setup: inVenv('-e .'), test: PYTEST },
  { language: 'python', sign: 'setup.py', setup: inVenv('-e .'), test: PYTEST },
  { language: 'rust', sign: 'Cargo.toml', setup: 'cargo fetch', test: 'cargo test --offline' },
  { language: 'go', sign: 'go.mod', setup: 'go mod download', test: 'go test ./...' },
  {
    language: 'ruby',
    sign: 'Gemfile',
    setup: 'bundle config set path ~/gems && bundle install',
    test: 'bundle exec rake',
  },
];

const recipesIn = (dir: string) => RECIPES.filter(({ sign }) => existsSync(path.join(dir, sign)));

const globs = z.array(z.string().min(1));
const workspaceRoot = z.object({
  workspaces: globs.or(z.object({ packages: globs }).transform(({ packages }) => packages)),
});

/** Whether the Node workspace in `root` has a package at this path. */
function hasMember(root: string, member: string): boolean {
  const importers = textOf(path.join(root, 'pnpm-lock.yaml')).split(/\r?\n/);
  if (importers.some((line) => line.startsWith(`  ${member}:`))) return true;
  try {
    const { workspaces } = workspaceRoot.parse(JSON.parse(textOf(path.join(root, 'package.json'))));
    const matches = (glob: string) => picomatch.isMatch(member, path.join(glob, '.'));
    return workspaces.some((glob) => !glob.startsWith('!') && matches(glob));
  } catch {
    return false;
  }
}

/** A member of a Node workspace is installed from its root. Cargo and Go find theirs by themselves. */
function inWorkspace(recipe: Recipe, top: string, folder: string | undefined): Recipe {
  if (recipe.sign !== 'package.json') return recipe;
  const root = upwardsFrom(folder)
    .slice(1)
    .find((above) => hasMember(fullPath(top, above), wayFrom(above, folder)));
  const roots = root && recipesIn(fullPath(top, root)).find(({ language }) => language === 'node');
  return roots ? { ...roots, setup: `(cd ${quote([wayFrom(folder, root)])} && ${roots.setup})` } : recipe;
}

/** A starting point for the owner to edit. It reads files, runs nothing, and never offers to copy any. */
export function suggestEnvironment(top: string, home = homedir(), folder?: string): Suggestion {
  const read = (name: string) => textOf(path.join(fullPath(top, folder), name));
  const present = recipesIn(fullPath(top, folder));
  const recipes = present
    .filter((recipe) => recipe === present.find(({ language }) => language === recipe.language))
    .map((recipe) => inWorkspace(recipe, top, folder));
  const pinning = upwardsFrom(folder).map((each) => fullPath(top, each));
  const { test: script = 'no test specified' } = scriptsOf(read('package.json'));
  const tests = recipes
    .filter(({ language }) => language !== 'node' || !script.includes('no test specified'))
    .map(({ test }) => test);
  const toolchains = recipes.flatMap(({ language }) => findToolchain(language, pinning, home) ?? []);
  const environment: Environment = {
    setup: recipes.map(({ setup }) => setup).join(' && ') || null,
    toolchains,
  };

  if (present.some(({ sign }) => USES_POSTGRES.test(read(sign)))) {
    // Debian keeps the server's programs off the PATH.
    toolchains.push(...versionsIn('/usr/lib/postgresql').slice(0, 1));
    environment.services = [POSTGRES];
    environment.variables = {
      DATABASE_URL: 'postgres://postgres@127.0.0.1/postgres',
      PGHOST: '127.0.0.1',
      PGUSER: 'postgres',
    };
  }
  return { environment, test: tests.join(' && ') || (/^test:/m.test(read('Makefile')) ? 'make test' : null) };
}
