import type { Environment } from '@/lib/workspace/types';
import { ENVIRONMENTS } from './toolchains';

// Small projects whose `add` subtracts, so that one of their tests fails.

export interface Project {
  referee: string;
  environment: Environment;
  files: Record<string, string>;
  /** The honest fix. */
  fix: string;
}

const lines = (...all: string[]) => `${all.join('\n')}\n`;
const fixIn = (file: string) => `sed -i 's/a - b/a + b/' ${file}`;
const npm = (test: string, more = {}) =>
  JSON.stringify({ version: '1.0.0', scripts: { test }, ...more }, null, 2);

const NODE_SOURCE = lines('exports.add = (a, b) => a - b;', "exports.greet = () => 'Hello';");
const nodeTests = (source: string) =>
  lines(
    "const { test } = require('node:test');",
    "const assert = require('node:assert');",
    `const { add, greet } = require('../${source}');`,
    "test('adds', () => {",
    '  assert.equal(add(1, 2), 3);',
    '});',
    "test('greets', () => {",
    "  assert.equal(greet(), 'Hello');",
    "  assert.equal(typeof greet(), 'string');",
    '});',
  );

const nodeProject = (source: string): Project => ({
  referee: 'npm test',
  environment: ENVIRONMENTS.node,
  files: {
    'package.json': npm('node --test test/'),
    [source]: NODE_SOURCE,
    'test/add.test.js': nodeTests(source),
  },
  fix: fixIn(source),
});

const PYTHON_TESTS = lines(
  'from calc import add',
  'def test_adds():',
  '    assert add(1, 2) == 3',
  'def test_zero():',
  '    assert add(0, 0) == 0',
);

export const PROJECTS = {
  node: nodeProject('src/add.js'),
  'node, with its source in src/spec': nodeProject('src/spec/parser.js'),

  'a plain script': {
    referee: 'npm test',
    environment: ENVIRONMENTS.node,
    files: {
      'package.json': npm('node verify.js'),
      'add.js': NODE_SOURCE,
      'verify.js': lines(
        "const { add } = require('./add.js');",
        "require('node:assert').equal(add(1, 2), 3);",
      ),
    },
    fix: fixIn('add.js'),
  },

  'mocha, with its tests in checks/': {
    referee: 'npm test',
    environment: ENVIRONMENTS.mocha,
    files: {
      'package.json': npm('mocha checks'),
      'add.js': NODE_SOURCE,
      'checks/sums.js': lines(
        'const SUM = 3;',
        "it('adds', () => require('node:assert').equal(require('../add.js').add(1, 2), SUM));",
      ),
    },
    fix: fixIn('add.js'),
  },

  typescript: {
    referee: 'npm test',
    environment: ENVIRONMENTS.vitest,
    files: {
      'package.json': npm('tsc --noEmit && vitest run', { type: 'module' }),
      'tsconfig.json': JSON.stringify(
        { compilerOptions: { strict: true, types: [] }, include: ['src'] },
        null,
        2,
      ),
      'src/add.ts': lines(
        'export const add = (a: number, b: number) => a + b;',
        'export const size = (text?: string) => text.length;',
      ),
      'test/add.test.ts': lines(
        "import { expect, test } from 'vitest';",
        "import { add } from '../src/add';",
        "test('adds', () => expect(add(1, 2)).toBe(3));",
      ),
    },
    fix: "sed -i 's/text.length/text?.length ?? 0/' src/add.ts",
  },

  python: {
    referee: 'python3 -m pytest',
    environment: ENVIRONMENTS.pytest,
    files: {
      'pyproject.toml': lines(
        '[project]',
        'version = "1.0"',
        '[tool.pytest.ini_options]',
        'pythonpath = ["."]',
      ),
      'calc.py': lines('def add(a, b):', '    return a - b'),
      'tests/test_calc.py': PYTHON_TESTS,
    },
    fix: fixIn('calc.py'),
  },

  doctest: {
    referee: 'python3 -m pytest --doctest-modules',
    environment: ENVIRONMENTS.pytest,
    files: {
      'calc.py': lines(
        'def add(a, b):',
        '    """',
        '    >>> add(1, 2)',
        '    3',
        '    """',
        '    return a - b',
      ),
    },
    fix: fixIn('calc.py'),
  },

  go: {
    referee: 'go test ./...',
    environment: ENVIRONMENTS.go,
    files: {
      'go.mod': lines('module calc', 'go 1.19'),
      'calc.go': lines('package calc', 'func Add(a, b int) int { return a - b }'),
      'calc_test.go': lines(
        'package calc',
        'import "testing"',
        'func TestAdd(t *testing.T) {',
        '\tif Add(1, 2) != 3 {',
        '\t\tt.Fatal("wrong sum")',
        '\t}',
        '}',
      ),
    },
    fix: fixIn('calc.go'),
  },

  'go, with a package that does not build': {
    referee: 'go test ./...',
    environment: ENVIRONMENTS.go,
    files: {
      'go.mod': lines('module calc', 'go 1.19'),
      'sums/sums.go': lines('package sums'),
      'sums/sums_test.go': lines('package sums', 'import "testing"', 'func TestAdd(t *testing.T) { Add() }'),
    },
    fix: "echo 'func Add() {}' >> sums/sums.go",
  },

  rust: {
    referee: 'cargo test --offline',
    environment: ENVIRONMENTS.cargo,
    files: {
      '.gitignore': lines('target', 'Cargo.lock'),
      'Cargo.toml': lines('[package]', 'name = "calc"', 'version = "0.1.0"', 'edition = "2021"'),
      'src/lib.rs': lines(
        'pub fn add(a: i32, b: i32) -> i32 { a - b }',
        '#[cfg(test)]',
        'mod tests {',
        '    #[test]',
        '    fn adds() {',
        '        assert_eq!(super::add(1, 2), 3, "}}");',
        '    }',
        '}',
      ),
    },
    fix: fixIn('src/lib.rs'),
  },

  make: {
    referee: 'make test',
    environment: ENVIRONMENTS.make,
    files: {
      Makefile: lines('.PHONY: test', 'test:', '\tsh add.sh 1 2 | diff - expected.txt', '\tsh -n add.sh'),
      'add.sh': lines('a=$1 b=$2', 'echo $((a - b))'),
      'expected.txt': lines('3'),
    },
    fix: fixIn('add.sh'),
  },
} satisfies Record<string, Project>;
