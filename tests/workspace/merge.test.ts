import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { sh, startTeam, tempRepository } from './support';

const FILES = { 'a.txt': 'one\n', 'b.txt': 'two\n', '.gitignore': '*.local\n' };

/** Every byte of the repository, .git included. */
const fingerprint = (dir: string) =>
  (readdirSync(dir, { recursive: true }) as string[]).sort().map((name) => {
    const file = path.join(dir, name);
    return [name, statSync(file).isFile() && createHash('sha1').update(readFileSync(file)).digest('hex')];
  });

async function withWork(command = 'echo changed > a.txt', repository = tempRepository(FILES)) {
  const started = await startTeam(FILES, { repository });
  await sh(started.checkout, command);
  const commit = await started.checkout.save('Work');
  return {
    ...started,
    commit,
    merge: () => started.team.merge(started.target, commit, 'Merge the work'),
    read: (name: string) => readFileSync(path.join(repository, name), 'utf8'),
  };
}

function ownerCommits(repository: string, files: Record<string, string>) {
  writeFiles(repository, files);
  git(repository, 'commit', '-am', 'Meanwhile');
}

test('nothing is written in the repository before the merge, which adds one commit with the checked files', async () => {
  const repository = tempRepository(FILES, { branch: 'trunk' });
  const before = fingerprint(repository);
  const { base, check, commit, checkout, merge, read } = await withWork(undefined, repository);
  await check('true', commit);
  await sh(checkout, 'echo later > a.txt');
  await checkout.save('Later work');
  expect(fingerprint(repository)).toEqual(before);

  const result = await merge();
  expect(result).toMatchObject({ merged: true, commit: git(repository, 'rev-parse', 'trunk') });
  expect(git(repository, 'log', '-1', '--format=%P %T')).toBe(
    `${base} ${await sh(checkout, `git rev-parse ${commit}:`)}`,
  );
  expect(git(repository, 'rev-parse', 'ORIG_HEAD', 'trunk@{1}', 'HEAD@{1}')).toBe(
    [base, base, base].join('\n'),
  );
  expect(git(repository, 'diff-files')).toBe('');
  expect(read('a.txt')).toBe('changed\n');
  expect(git(repository, 'status', '--porcelain')).toBe('');

  ownerCommits(repository, { 'a.txt': 'changed again\n' });
  const after = fingerprint(repository);
  expect(await merge()).toEqual({ merged: true, commit: git(repository, 'rev-parse', 'trunk^') });
  expect(fingerprint(repository)).toEqual(after);
});

test('a branch that moved on gets one commit on its tip, and unrelated uncommitted work stays', async () => {
  const { repository, merge, read } = await withWork();
  ownerCommits(repository, { 'b.txt': 'newer\n' });
  writeFiles(repository, { 'b.txt': 'unsaved\n', 'staged.txt': 's', 'loose.txt': 'l' });
  git(repository, 'add', 'staged.txt');
  const status = git(repository, 'status', '--porcelain');

  expect(await merge()).toMatchObject({ merged: true });
  expect(git(repository, 'log', '--format=%s')).toBe('Merge the work\nMeanwhile\nStart');
  expect([read('a.txt'), read('b.txt')]).toEqual(['changed\n', 'unsaved\n']);
  expect(git(repository, 'status', '--porcelain')).toBe(status);
});

test('the named branch is merged even when another is checked out', async () => {
  const { repository, base, merge, read } = await withWork();
  git(repository, 'switch', '-c', 'other');
  await merge();
  expect(git(repository, 'rev-parse', 'main^', 'HEAD')).toBe(`${base}\n${base}`);
  expect(read('a.txt')).toBe('one\n');
});

test('a branch checked out in a linked work tree gets its files too', async () => {
  const { repository, merge } = await withWork();
  const linked = path.join(tempDir(), 'linked');
  git(repository, 'switch', '-c', 'other');
  git(repository, 'worktree', 'add', linked, 'main');
  await merge();
  expect(readFileSync(path.join(linked, 'a.txt'), 'utf8')).toBe('changed\n');
});

test.each([
  ['a conflict', 'echo changed > a.txt', 'a.txt', true],
  ['an uncommitted edit', 'echo changed > a.txt', 'a.txt', false],
  ['an untracked file', 'echo new > é new.txt; mv é "é new.txt"', 'é new.txt', false],
  ['an ignored file', 'echo new > x.local; git add -f x.local', 'x.local', false],
  ['a file where a folder must go', 'mkdir lib; echo new > lib/x', 'lib', false],
  ['a folder where a file must go', 'echo new > lib', 'lib/x.local', false],
])('%s is named, and the repository stays exactly as it was', async (_, work, file, committed) => {
  const { repository, merge } = await withWork(work);
  (committed ? ownerCommits : writeFiles)(repository, { [file]: 'mine\n' });
  const before = fingerprint(repository);
  expect(await merge()).toEqual({ merged: false, explanation: expect.stringContaining(file) });
  expect(fingerprint(repository)).toEqual(before);
});

test('a deleted branch and an unfinished rebase are explained', async () => {
  const { repository, merge } = await withWork();
  ownerCommits(repository, { 'b.txt': 'newer\n' });
  expect(() => git(repository, 'rebase', '--exec', 'false', 'HEAD^')).toThrow();
  expect(await merge()).toMatchObject({ explanation: expect.stringContaining('under way') });
  git(repository, 'rebase', '--abort');
  git(repository, 'branch', '-m', 'renamed');
  expect(await merge()).toMatchObject({ explanation: expect.stringContaining('no longer a branch main') });
});

test('no hook runs', async () => {
  const { repository, merge } = await withWork();
  const mark = path.join(tempDir(), 'ran');
  for (const hook of ['post-merge', 'reference-transaction', 'post-index-change']) {
    writeFiles(repository, { [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch ${mark}\n` });
    chmodSync(path.join(repository, '.git/hooks', hook), 0o755);
  }
  expect(await merge()).toMatchObject({ merged: true });
  expect(existsSync(mark)).toBe(false);
});

test('a shallow clone at a path with spaces and accents works from import to merge', async () => {
  const origin = tempRepository(FILES);
  ownerCommits(origin, { 'b.txt': 'second\n' });
  const clone = path.join(tempDir(), 'mön projet');
  git(origin, 'clone', '--depth=1', `file://${origin}`, clone);
  const { merge, read } = await withWork(undefined, clone);
  ownerCommits(clone, { 'b.txt': 'third\n' });
  expect(await merge()).toMatchObject({ merged: true });
  expect(read('a.txt')).toBe('changed\n');
  git(clone, 'fsck');
});

test.each(['--assume-unchanged', '--skip-worktree'])(
  'an edit hidden by %s is not overwritten',
  async (flag) => {
    const { repository, merge, read } = await withWork();
    git(repository, 'update-index', flag, 'a.txt');
    writeFiles(repository, { 'a.txt': 'my own\n' });
    expect(await merge()).toEqual({ merged: false, explanation: expect.stringContaining('a.txt') });
    expect(read('a.txt')).toBe('my own\n');
  },
);

test.each(['index.lock', 'refs/heads/main.lock'])(
  '%s, when it is not ours, is named and left',
  async (lock) => {
    const { repository, merge } = await withWork();
    writeFiles(repository, { [`.git/${lock}`]: '' });
    const before = fingerprint(repository);
    expect(await merge()).toEqual({ merged: false, explanation: expect.stringContaining(lock) });
    expect(fingerprint(repository)).toEqual(before);
  },
);

test('files go through the owner’s filters and line endings, under the attributes that the merge brings', async () => {
  const { repository, merge, read } = await withWork(
    'echo "*.loud filter=loud -text" > .gitattributes; echo quiet > new.loud; echo changed > a.txt',
  );
  writeFiles(repository, { 'upper.local': 'tr a-z A-Z\n' });
  git(repository, 'config', 'filter.loud.smudge', 'sh ./upper.local');
  git(repository, 'config', 'filter.loud.clean', 'tr A-Z a-z');
  git(repository, 'config', 'core.autocrlf', 'true');
  expect(await merge()).toMatchObject({ merged: true });
  expect([read('new.loud'), read('a.txt')]).toEqual(['QUIET\n', 'changed\r\n']);
  expect(git(repository, 'status', '--porcelain')).toBe('');
});

test('a sparse checkout stays sparse, and a packed branch moves', async () => {
  const { repository, merge, read } = await withWork('mkdir in out; echo 1 > in/x; echo 2 > out/x');
  git(repository, 'sparse-checkout', 'set', 'in');
  git(repository, 'pack-refs', '--all');
  expect(await merge()).toMatchObject({ merged: true });
  expect([read('in/x'), existsSync(path.join(repository, 'out'))]).toEqual(['1\n', false]);
  expect([git(repository, 'show', 'main:out/x'), git(repository, 'status', '--porcelain')]).toEqual([
    '2',
    '',
  ]);
});

test('a submodule that is added gets its folder, and one that is removed keeps its files', async () => {
  const repository = tempRepository(FILES);
  git(repository, '-c', 'protocol.file.allow=always', 'submodule', 'add', tempRepository(FILES), 'old');
  git(repository, 'commit', '-m', 'Add a submodule');
  const { merge, read } = await withWork(
    `git rm -q --cached old; rm -rf old; mkdir new; git update-index --add --cacheinfo 160000,${'1'.repeat(40)},new`,
    repository,
  );
  expect(await merge()).toMatchObject({ merged: true });
  expect([read('old/a.txt'), readdirSync(path.join(repository, 'new'))]).toEqual(['one\n', []]);
  expect(git(repository, 'status', '--porcelain')).toBe('?? old/');
});
