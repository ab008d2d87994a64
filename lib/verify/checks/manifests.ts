import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fieldsOf, scriptsOf } from '@/lib/workspace/package-json';
import type { Part } from './part';

// Files that mix the runner's settings with dependencies, which the work may rightly change.

const RUNNER_KEYS = [
  ...['config', 'workspaces', 'packageManager', 'wireit'],
  ...['jest', 'vitest', 'mocha', 'ava', 'tap', 'nyc', 'c8', 'babel', 'eslintConfig', 'eslintIgnore', 'xo'],
];

const pick = (json: string | null, keys: string[]) => {
  const fields = fieldsOf(json) ?? {};
  return Object.fromEntries(keys.map((key) => [key, fields[key]]));
};

/** Any script can be reached in a way that was not followed, so all are put back. Only `used` are read as checks. */
const packageJson = (used: Set<string>): Part => ({
  kind: 'settings',
  read: (json) =>
    JSON.stringify(
      {
        ...Object.fromEntries(Object.entries(scriptsOf(json)).filter(([name]) => used.has(name))),
        ...pick(json, RUNNER_KEYS),
      },
      null,
      1,
    ),
  putBack(base, work) {
    const keys = ['scripts', ...RUNNER_KEYS];
    if (isDeepStrictEqual(pick(base, keys), pick(work, keys))) return work;
    const fields = fieldsOf(work);
    return fields ? JSON.stringify({ ...fields, ...pick(base, keys) }, null, 2) : (base ?? '{}');
  },
});

const HEADING = /^(?=[ \t]*\[+[\w."' :*/-]+\]+[ \t]*(?:#.*)?\r?$)/m;

/** An INI or TOML file, which starts each section with a line in brackets. */
function sections(names: string): Part {
  const heading = new RegExp(`^\\s*\\[+\\s*"?(${names})`);
  const split = (content: string | null, wanted: boolean) =>
    (content ?? '')
      .split(HEADING)
      .filter((section) => heading.test(section) === wanted)
      .map((section) => section.trimEnd())
      .join('\n');
  return {
    kind: 'settings',
    read: (content) => split(content, true),
    putBack: (base, work) =>
      split(base, true) === split(work, true) ? work : `${split(work, false)}\n${split(base, true)}\n`,
  };
}

const PYTHON_TOOLS =
  'pytest|coverage|tox|mypy|pyright|ruff|flake8|pylint|black|isort|hatch\\.envs|poe|pdm\\.scripts';

const BY_SECTION = new Map([
  ['setup.cfg', sections(`tool:pytest|testenv|${PYTHON_TOOLS}`)],
  [
    'pyproject.toml',
    sections(`tool\\s*\\]|tool"?\\."?(${PYTHON_TOOLS})|project\\.entry-points\\."?pytest11`),
  ],
  ['Cargo.toml', sections('test\\s*\\]|(workspace\\.)?lints|profile\\.(test|dev)')],
]);

export function manifestPart(file: string, scripts: Set<string>): Part | undefined {
  const name = path.basename(file);
  return name === 'package.json' ? packageJson(scripts) : BY_SECTION.get(name);
}
