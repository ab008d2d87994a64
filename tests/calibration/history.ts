import { git, makeRepository, writeFiles } from '../support/repository';

export const REFEREE = 'sh test/all.sh';
const RUN_ALL = 'for each in test/*.case; do . "./$each" || exit 1; done\n';

export function commit(repo: string, message: string, files: Record<string, string> = {}): string {
  writeFiles(repo, files);
  git(repo, 'add', '--all');
  git(repo, 'commit', '--allow-empty', '--message', message);
  return git(repo, 'rev-parse', 'HEAD');
}

export const secretOf = (name: string) => `solution-${name}-7f3a`;

/** The test and the solution each have a mark of their own, to search for. */
export const fix = (name: string) => ({
  [`src/${name}`]: secretOf(name),
  [`test/${name}.case`]: `test -s src/${name} # holdout-${name}\n`,
});

/** A repository whose history holds one task for each name. */
export function makeHistory(...names: string[]): string {
  const repo = makeRepository({
    'test/all.sh': RUN_ALL,
    'test/first.case': 'true\n',
    '.gitignore': 'build\n',
  });
  for (const name of names) commit(repo, `Fix ${name}`, fix(name));
  return repo;
}
