import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commit } from '../delivery/commit';
import { git } from '../support/repository';
import { never, run, sh, startTeam, tempRepository } from './support';

function tagged() {
  const repository = tempRepository({ 'a.txt': 'one\n' });
  git(repository, 'tag', '--annotate', '--message', 'First', 'v1.0.0');
  commit(repository, { 'a.txt': 'two\n' });
  git(repository, 'tag', 'baseline/é');
  return repository;
}

test('checkouts, checks and copies have the tags that their commit reaches, and nothing of the others', async () => {
  const repository = tagged();
  git(repository, 'tag', '--annotate', '--message', 'Inner', 'inner', 'HEAD~');
  git(repository, 'tag', '--annotate', '--message', 'Outer', 'outer', 'inner');
  git(repository, 'tag', '--delete', 'inner');
  git(repository, 'switch', '--create', 'next');
  commit(repository, { 'answer.txt': 'the solution' });
  git(repository, 'tag', '--annotate', '--message', 'Later', 'v2.0.0');
  git(repository, 'tag', 'a-blob', 'HEAD:answer.txt');
  git(repository, 'switch', 'main');

  const { team, target, base, checkout, check, work, hire } = await startTeam({}, { repository });
  await team.importBase(target, 'next');
  const listed = 'baseline/é\nouter\nv1.0.0';
  expect(await sh(checkout, 'git describe --match "v*"')).toBe(git(repository, 'describe', '--match', 'v*'));
  const commitOfWork = await work('echo three > a.txt');
  expect((await check('git describe --tags --abbrev=0', commitOfWork)).output).toBe('baseline/é\n');
  expect(git(await team.makeCopy(base, { name: 'mine' }), 'tag')).toBe(listed);

  const late = await hire('late', commitOfWork);
  expect(await sh(late, 'git tag; git fsck --unreachable')).toBe(listed);
  for (const object of git(repository, 'rev-parse', 'v2.0.0', 'next', 'a-blob').split('\n'))
    expect((await run(late, `git cat-file -e ${object}`)).exitCode).toBe(1);
});

test('an owner’s tag that is named like a mark of the store’s changes nothing', async () => {
  const repository = tagged();
  const name = `base${git(repository, 'rev-parse', 'HEAD').slice(0, 20)}`;
  git(repository, 'tag', name, 'HEAD~');
  const { checkout, base } = await startTeam({}, { repository });
  expect(await sh(checkout, `git rev-parse HEAD ${name}`)).toBe(
    `${base}\n${git(repository, 'rev-parse', 'HEAD~')}`,
  );
});

test('tags that are added, moved or deleted reach checkouts in use, baselines and a set-up that reads them', async () => {
  const repository = tagged();
  const environment = { setup: 'git describe > version', repository };
  const { team, target, base, hire, check } = await startTeam({}, { repository, environment });
  expect((await check('cat version')).output).toMatch(/^v1.0.0-1-g/);

  git(repository, 'tag', '--annotate', '--message', 'Second', 'v1.1.0');
  git(repository, 'tag', '--delete', 'baseline/é');
  git(repository, 'tag', 'baseline');
  git(repository, 'tag', '--force', 'v1.0.0');
  expect((await check('cat version')).output).toBe('v1.1.0\n');
  expect(await sh(await hire('lead'), 'git show-ref --tags -d')).toBe(
    git(repository, 'show-ref', '--tags', '-d'),
  );

  commit(repository, { 'b.txt': '' });
  git(repository, 'tag', '--annotate', '--message', 'Third', 'v1.2.0');
  const newer = await team.importBase(target);
  const lead = await team.checkout('lead', { commit: base, environment, signal: never });
  expect(await sh(lead, 'git tag --list v1.2.0')).toBe('');
  await lead.bringIn(newer);
  expect(await sh(await hire('lead'), 'git describe')).toBe('v1.2.0');
});

test('thousands of tags take one file of refs, and no loose object', async () => {
  const repository = tagged();
  const tag = (n: number) =>
    `tag t${n}\nfrom refs/heads/main^0\ntagger O <o@example.com> ${n + 1} +0000\ndata 0\n`;
  const input = Array.from({ length: 2000 }, (_, n) => tag(n)).join('');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repository, input });
  const { checkout } = await startTeam({}, { repository });
  const counts =
    'git tag | wc -l; find .git/refs/tags .git/objects/?? -type f 2>/dev/null | wc -l; git describe';
  expect(await sh(checkout, counts)).toBe('2002\n0\nt1999');
});
