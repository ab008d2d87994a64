import path from 'node:path';
import picomatch from 'picomatch';
import { refereeParts } from '@/lib/verify/referee';
import type { Referee } from '@/lib/verify/types';
import { matchGlobs } from '@/lib/workspace/globs';
import { foldersOf } from '@/lib/workspace/names';
import { scriptsOf } from '@/lib/workspace/package-json';
import type { Store } from '@/lib/workspace/store/store';
import type { TreeEntry } from '@/lib/workspace/store/tree-entry';
import { commandFiles } from './command-files';

// Which whole files decide what runs and how strictly, as far as names and the command can tell.

const anywhere = (globs: string[]) =>
  picomatch(
    globs.map((glob) => `**/${glob}`),
    { dot: true },
  );

export const isNamedAsTest = anywhere([
  '*.{test,spec,cy,test-d}.*',
  '*{_test,_tests,_spec,_unittest}.*',
  'test_*',
  '{test,tests}.*',
  '*{Test,Tests,Spec,IT}.{java,kt,scala,groovy,cs,fs,php,swift}',
  '*.{snap,golden,bats,feature}',
  '{__tests__,__test__,__mocks__,__snapshots__,__fixtures__,*.Tests,*.Test}/**',
  '{cypress,testdata,test-data,golden,step_definitions}/**',
]);

/** A product has specs, fixtures and test runners of its own, so these names prove less. */
const TEST_FOLDER = /(^|\/)(tests?|Tests|specs?|e2e|fixtures)$/;
const isLooselyNamed = anywhere(['*-{test,spec}.*', 'test-*']);
const AMONG_SOURCES = /(^|\/)(src|lib|app|pkg|internal|source|specs?)\//;
export const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kt|cs|php|swift|c|cc|cpp|h|hpp|sh|bash|pl|lua|exs?)$/;
const USES_A_TEST_TOOL =
  /\b(require|import|from|use)\b.*\b(assert|node:test|vitest|jest|mocha|chai|sinon|pytest|unittest|testing|junit|spec_helper)\b|^\s*(describe|it|test|before\w*)[( ]['"`(]|\b(jest|vi|expect)\.\w+\(/m;

const isSettings = anywhere([
  '{jest,vitest,playwright,cypress,ava,karma,wdio}.{config,conf,setup,workspace,projects}.*',
  '{vite.config,babel.config,eslint.config,prettier.config,xo.config,setupTests}.*',
  '{.mocharc,.nycrc,.c8rc,.taprc,.babelrc,.yarnrc,.pnpmfile,.pnp,.eslint,.prettier,.oxlintrc}*',
  '{tsconfig*.json,jsconfig.json,biome.json,biome.jsonc,deno.json,turbo.json}',
  '{.npmrc,bunfig.toml,node.config.json,.yarn/**,node_modules/**}',
  '{conftest.py,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,tox.ini,noxfile.py,.coveragerc}',
  '{mypy.ini,.mypy.ini,ruff.toml,.ruff.toml,.flake8,.pylintrc,pyrightconfig.json}',
  '{sitecustomize.*,usercustomize.*,sitecustomize/**,*.pyc,.venv/**}',
  '{Makefile,makefile,GNUmakefile,*.mk,justfile,Justfile,.justfile,Taskfile.yml,Taskfile.yaml,Rakefile}',
  '{.golangci.*,clippy.toml,.clippy.toml,.cargo/config*,.config/nextest.toml}',
  '{.rspec,.rubocop.yml,phpunit.xml*,gradlew,mvnw,.mvn/**}',
]);

/** Python looks in the working folder first, so these would stand in for the runner itself. */
const isImpostor = picomatch('{pytest,_pytest,pluggy,unittest,doctest}{.py,/**}');

export type CheckKind = 'tests' | 'settings';

export interface CheckFiles {
  /** Null for the product's own files. `content` settles a doubtful name, which without it counts as the product's. */
  kindOf(file: string, content?: string | null): CheckKind | null;
  /** The names of the package scripts that the referee runs. */
  scripts: Set<string>;
}

/** `observed` are the files in which tests were seen to run. */
export async function checkFiles(
  store: Store,
  { referee, folder = '.' }: { referee: Referee; folder?: string },
  base: TreeEntry[],
  observed: string[] = [],
): Promise<CheckFiles> {
  const entries = new Map(base.map((entry) => [entry.path, entry]));
  const read = async (file: string) => {
    const entry = entries.get(file);
    return entry?.mode.startsWith('100') ? store.git(['cat-file', 'blob', entry.object]) : null;
  };
  const parts = refereeParts(referee).map((part) => ({ ...part, path: path.join(folder, part.path) }));
  const { executed, subjects, scripts } = await commandFiles(parts, {
    paths: [...entries.keys()],
    read,
    scripts: async (dir) => scriptsOf(await read(path.join(dir, 'package.json'))),
  });
  const isChosen = matchGlobs([...referee.protect, ...(referee.holdout ?? [])]);
  const withTests = new Set(
    [...[...entries.keys()].filter((file) => isNamedAsTest(file)), ...observed, ...executed].flatMap(
      foldersOf,
    ),
  );

  function isAmongTests(file: string, content?: string | null): boolean {
    const folders = foldersOf(file).filter((dir) => TEST_FOLDER.test(dir));
    if (folders.length === 0 && !isLooselyNamed(file)) return false;
    const isDoubtful =
      CODE.test(file) && AMONG_SOURCES.test(file) && !folders.some((dir) => withTests.has(dir));
    return !isDoubtful || USES_A_TEST_TOOL.test(content ?? '');
  }

  function kindOf(file: string, content?: string | null): CheckKind | null {
    const within = path.relative(folder, file);
    const isOwn = executed.has(file) || isChosen(file) || isChosen(within);
    if (!isOwn && subjects.has(file)) return null;
    if (isSettings(file) || isImpostor(within)) return 'settings';
    return isOwn || isNamedAsTest(file) || isAmongTests(file, content) ? 'tests' : null;
  }
  return { kindOf, scripts };
}
