import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkProject } from '@/lib/verify/check-project';
import { inspectRepository } from '@/lib/workspace/repository';
import { openWorkspace } from '@/lib/workspace/workspace';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { run, sh, startTeam, tempRepository } from './support';

const ALL_OBJECTS = 'git cat-file --batch-all-objects --batch';
const paths = ({ files }: { files: { path: string }[] }) => files.map((file) => file.path);

test("a checkout holds no object of another agent, of the owner's other branches, or of a holdout", async () => {
  const repository = tempRepository({ 'a.txt': 'open words', 'hidden/case.txt': 'withheld words' });
  git(repository, 'switch', '-c', 'private');
  git(repository, 'commit', '--allow-empty', '-m', 'branch words');
  git(repository, 'switch', 'main');
  const { team, base, hire, work } = await startTeam({}, { repository });
  await work('echo rival words > b.txt');

  const start = await team.withhold(base, ['hidden']);
  const entrant = await hire('entrant', start);
  expect((await sh(entrant, ALL_OBJECTS)).match(/\w+ words/g)).toEqual(['open words']);

  await entrant.writeFile('a.txt', 'better');
  const joined = await team.transplant({
    from: start,
    work: await entrant.save('Work'),
    onto: base,
    message: 'Entry',
  });
  expect(paths(await team.diff(base, joined))).toEqual(['a.txt']);
});

test("Headcount's own git runs no hook or filter that an agent set up", async () => {
  const { checkout, team, base, work } = await startTeam();
  const commit = await work(`
    mkdir .git/hooks; printf '#!/bin/sh\\ntouch /workspace/ran\\n' > .git/hooks/reference-transaction; chmod +x .git/hooks/*
    git config filter.mine.clean 'touch /workspace/ran; cat'; echo '* filter=mine' > .gitattributes`);
  expect(paths(await checkout.diffSince(base))).toEqual(['.gitattributes']);
  expect(paths(await team.diff(base, commit))).toEqual(['.gitattributes']);
  expect(existsSync(path.join(checkout.path, 'ran'))).toBe(false);
});

test.each([
  ['its own commits', 'git add -A && git commit -m Mine'],
  ['a deleted .git', 'rm -rf .git'],
  ['a damaged index', 'echo damage > .git/index'],
  ['a stale lock', 'touch .git/index.lock'],
  ['rewritten history', 'git commit --amend -m Other'],
  ['a nested repository', 'git -C new init'],
])('work is saved in spite of %s', async (_, mishap) => {
  const { team, base, work, checkout } = await startTeam();
  const commit = await work(`mkdir new && echo 1 > new/b.txt && ${mishap}`);
  expect(paths(await team.diff(base, commit))).toEqual(['new/b.txt']);
  expect(await team.mergeBase(base, commit)).toBe(base);
  expect(await checkout.save('Again')).toBe(commit);
});

test('a folder that became a link to its new place is saved as such', async () => {
  const { team, base, work } = await startTeam({ 'old/a.txt': 'one' });
  const commit = await work('mv old new && ln -s new old');
  expect(paths(await team.diff(base, commit))).toEqual(['new/a.txt', 'old', 'old/a.txt']);
});

test("another agent's work is brought in, and a conflict changes nothing unless markers are asked for", async () => {
  const { checkout, hire, work } = await startTeam();
  const worker = await hire('worker');
  await worker.writeFile('b.txt', 'theirs\n');
  await work('echo ours > a.txt');
  expect(await checkout.bringIn(await worker.save('First'))).toEqual({ conflicts: [] });
  expect(await sh(checkout, 'cat a.txt b.txt')).toBe('ours\ntheirs');

  await worker.writeFile('a.txt', 'theirs\n');
  const clashing = await worker.save('Second');
  expect(await checkout.bringIn(clashing)).toEqual({ conflicts: ['a.txt'] });
  expect(await checkout.readFile('a.txt')).toBe('ours\n');
  await checkout.bringIn(clashing, { keepConflicts: true });
  expect(await checkout.readFile('a.txt')).toContain('<<<<<<<');
});

test('a reset checkout keeps nothing of its earlier work', async () => {
  const { checkout, base } = await startTeam(undefined, { environment: { setup: 'echo dep > dep' } });
  await sh(checkout, 'echo earlier words | tee b.txt ~/note /tmp/note');
  await checkout.resetTo(base);
  expect(await sh(checkout, `${ALL_OBJECTS}; grep -r words . ~ /tmp; cat dep`)).not.toContain(
    'earlier words',
  );
});

test('a removed checkout frees its disk, and is rebuilt with its uncommitted edits', async () => {
  const { team, home, hire, checkout } = await startTeam();
  await checkout.writeFile('b.txt', 'uncommitted');
  const last = await team.removeCheckout('lead');
  expect(readdirSync(path.join(home, 'teams/team/agents'))).toEqual([]);
  expect(await team.existingCheckout('lead')).toBeNull();
  expect(await team.removeCheckout('lead')).toBeNull();
  await expect(run(checkout, 'true')).rejects.toThrow('was removed');
  expect(await (await hire('lead', last!)).readFile('b.txt')).toBe('uncommitted');
});

test('a commit’s files are listed by their true names, however git quotes them', async () => {
  const names = ['a b', 'back\\slash', 'bell\x07\x7f', 'line\nbreak\t\r', 'naïve/😀', 'quote"d', 'sep\u2028'];
  const { team, base } = await startTeam(Object.fromEntries(names.map((name) => [name, name])));
  expect(await team.trees.list(base)).toEqual(names);
});

test('a commit is not taken for one whose name merely begins the same', async () => {
  const { team, base } = await startTeam();
  await expect(team.diff(base, base.slice(0, 20).padEnd(40, '0'))).rejects.toThrow('has no commit');
  expect(await team.mergeBase(base, base.slice(0, 20))).toBe(base);
});

test('a base can be any branch, tag or commit, or nothing at all', async () => {
  const { team, base, target, repository, hire } = await startTeam();
  git(repository, 'tag', '-a', 'v1', '-m', 'One');
  git(repository, 'commit', '--allow-empty', '-m', 'Later');
  expect(await team.importBase(target, 'v1')).toBe(base);
  expect(await team.importBase(target, 'main~1')).toBe(base);
  expect(await team.importBase(target)).not.toBe(base);
  for (const ref of ['absent', '--all', '^main'])
    await expect(team.importBase(target, ref)).rejects.toThrow('has no branch, tag or commit');
  expect(await sh(await hire('talker', await team.importBase(null)), 'ls -A')).toBe('.git');
});

function withSubmodule() {
  const repository = tempRepository({ 'a.txt': 'one\n' });
  git(
    repository,
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    tempRepository({ 'lib.txt': 'library\n' }),
    'vendor/my lib',
  );
  git(repository, 'commit', '-m', 'Add a library');
  return repository;
}

test.each([null, 'git submodule update --init'])(
  'submodules are checked out, and stay put (set-up: %s)',
  async (setup) => {
    const { team, base, checkout, work, check } = await startTeam(
      {},
      { repository: withSubmodule(), environment: { setup } },
    );
    expect(await checkout.readFile('vendor/my lib/lib.txt')).toBe('library\n');
    await expect(checkout.writeFile('vendor/my lib/lib.txt', '')).rejects.toThrow('in a submodule');
    const commit = await work('echo two > a.txt; git -C vendor/my* commit --allow-empty -m Moved');
    expect(paths(await team.diff(base, commit))).toEqual(['a.txt']);
    expect((await check('grep library vendor/*/lib.txt', commit)).result).toBe('pass');
  },
);

test('a submodule that the owner never checked out is named', async () => {
  const repository = tempDir();
  git(repository, 'clone', withSubmodule(), '.');
  const { workspace, target } = await startTeam({}, { repository });
  const { missing } = await checkProject(workspace, {
    repository: target,
    environment: { setup: null },
    referee: null,
  });
  expect(missing).toEqual([expect.stringContaining('vendor/my lib is not checked out')]);
});

test('a project is cloned from its URL with its submodules, and kept up to date without losing a merge', async () => {
  const origin = withSubmodule();
  const home = tempDir();
  const workspace = await openWorkspace({ home });
  const clone = () => workspace.cloneProject(`file://${origin}`);
  const first = await clone();
  expect(first.path.startsWith(home)).toBe(true);
  expect(git(path.join(first.path, 'vendor/my lib'), 'ls-files')).toBe('lib.txt');

  git(origin, 'commit', '--allow-empty', '-m', 'Newer');
  expect(await clone()).toEqual({ ...first, commit: git(origin, 'rev-parse', 'HEAD') });
  git(first.path, 'commit', '--allow-empty', '-m', 'Merged here');
  git(origin, 'commit', '--allow-empty', '-m', 'Newer still');
  expect(git(first.path, 'log', '--format=%s', (await clone()).commit).split('\n')).toEqual(
    expect.arrayContaining(['Merged here', 'Newer still']),
  );

  for (const dir of [origin, first.path]) {
    writeFiles(dir, { 'clash.txt': dir });
    git(dir, 'add', 'clash.txt');
    git(dir, 'commit', '-m', 'Clash');
  }
  await expect(clone()).rejects.toThrow(/git pull.*clash.txt/s);
  expect(git(first.path, 'status', '--short')).toBe('');

  await expect(workspace.cloneProject(`file://${home}/absent`)).rejects.toThrow('Check the address');
  await expect(workspace.cloneProject('--help')).rejects.toThrow('not a git URL');
  await expect(workspace.cloneProject(`file://me:token@${origin}`)).rejects.toThrow('would be stored');
});

test.each([
  ['https://me:token@example.com/team/app.git?key=secret', 'https://example.com/team/app.git'],
  ['git@example.com:team/app.git', 'git@example.com:team/app.git'],
  ['/home/me/app', ''],
])('a checkout knows the origin %s as "%s", before and after a save', async (url, shown) => {
  const repository = tempRepository({ 'a.txt': '' });
  git(repository, 'remote', 'add', 'origin', url);
  const { checkout, work } = await startTeam({}, { repository });
  expect(await sh(checkout, 'git config remote.origin.url || true')).toBe(shown);
  await work('touch b.txt');
  expect(await sh(checkout, 'git config remote.origin.url || true')).toBe(shown);
});

test('a folder that cannot be a project is refused with the cure', async () => {
  const dir = tempDir();
  await expect(inspectRepository(path.join(dir, 'absent'))).rejects.toThrow('does not exist');
  await expect(inspectRepository(dir)).rejects.toThrow('git init');
  git(dir, 'init');
  writeFiles(dir, { 'a.txt': '' });
  await expect(inspectRepository(dir)).rejects.toThrow('has no commits');
});
