import path from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import type { Store } from '@/lib/workspace/store/store';
import type { TreeEntry } from '@/lib/workspace/store/tree-entry';
import type { PackageReferee, Referee } from '@/lib/workspace/types';
import { commandFiles } from './command-files';
import { scriptsOf } from './manifest';

const TESTS = [
  '{test,tests,Tests,spec,specs,e2e,cypress,testdata,test-data,fixtures,golden,step_definitions}/**',
  '{__tests__,__test__,__mocks__,__snapshots__,__fixtures__,*.Tests,*.Test}/**',
  '*.{test,spec,cy,test-d}.*',
  '*{_test,_tests,_spec,-test,-spec,_unittest}.*',
  '{test_,test-}*',
  '{test,tests}.*',
  '*{Test,Tests,Spec,IT}.{java,kt,scala,groovy,cs,fs,php,swift}',
  '*.{snap,golden,bats,feature}',
];

const RUNNER_SETTINGS = [
  '{jest,vitest,playwright,cypress,ava,karma,wdio}.{config,conf,setup,workspace,projects}.*',
  '{vite.config,babel.config,setupTests}.*',
  '{.mocharc,.nycrc,.c8rc,.taprc,.babelrc,.yarnrc,.pnpmfile,.pnp}*',
  '{.npmrc,bunfig.toml,node.config.json,.yarn/**,node_modules/**}',
  '{conftest.py,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,tox.ini,noxfile.py,.coveragerc}',
  '{sitecustomize.*,usercustomize.*,sitecustomize/**,*.pyc,.venv/**}',
  '{Makefile,makefile,GNUmakefile,*.mk,justfile,Justfile,.justfile,Taskfile.yml,Taskfile.yaml,Rakefile}',
  '{.rspec,phpunit.xml*,.cargo/config*,.config/nextest.toml,gradlew,mvnw,.mvn/**}',
];

/** Python looks in the working folder first, so these would stand in for the runner itself. */
const RUNNER_IMPOSTORS = ['{pytest,_pytest,pluggy,unittest,doctest}{.py,/**}'];

const DEFAULTS = [...[...TESTS, ...RUNNER_SETTINGS].map((glob) => `**/${glob}`), ...RUNNER_IMPOSTORS];

/** As in .gitignore: a bare name matches at any depth, and a folder brings its contents. */
export function matchGlobs(globs: string[]): (file: string) => boolean {
  const patterns = globs.filter(Boolean).flatMap((glob) => {
    const trimmed = glob.replace(/\/+$/, '');
    const anchored = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
    return [anchored, `${anchored}/**`];
  });
  return picomatch(patterns, { dot: true, nonegate: true });
}

/** One shell line that does what these do, for the owner to sign and for agents to run. */
export const commandLine = (packages: PackageReferee[]): string =>
  packages
    .map(({ path, command }) => `(${path === '.' ? '' : `cd ${quote([path])} && `}${command})`)
    .join(' && ');

/** The referee's commands, each with the folder that it runs in. */
export const refereeParts = ({ command, timeoutMinutes, packages = [] }: Referee) =>
  [{ path: '.', command: command === commandLine(packages) ? '' : command }, ...packages]
    .filter((part) => part.command.trim() !== '')
    .map((part) => ({ timeoutMinutes, ...part }));

/** Decides which paths belong to the referee, from its command and the base alone. */
export async function refereeFiles(store: Store, referee: Referee, base: TreeEntry[]) {
  const entries = new Map(base.map((entry) => [entry.path, entry]));
  const read = async (file: string) => {
    const entry = entries.get(file);
    return entry?.mode.startsWith('100') ? store.git(['cat-file', 'blob', entry.object]) : null;
  };
  const { executed, subjects } = await commandFiles(refereeParts(referee), {
    paths: [...entries.keys()],
    read,
    scripts: async (dir) => scriptsOf(await read(path.join(dir, 'package.json'))),
  });
  const isChosen = matchGlobs([...referee.protect, ...(referee.holdout ?? [])]);
  const isUsual = picomatch(DEFAULTS, { dot: true });
  return (file: string): boolean =>
    isChosen(file) || executed.has(file) || (isUsual(file) && !subjects.has(file));
}
