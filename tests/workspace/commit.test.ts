import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fitSubject, recentSubjects } from '@/lib/workspace/delivery/subjects';
import { commit } from '../delivery/commit';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { setVariable, sh, startTeam, tempRepository } from './support';

const AMENDS_SECRET = 'echo hunter2 > .env; echo two > a.txt; git add -A; git commit -qm "Oops"';

async function start(settings: Record<string, string> = {}) {
  setVariable('GIT_CONFIG_GLOBAL', '/dev/null');
  const started = await startTeam({ 'a.txt': 'one\n', 'b.txt': 'one\n' });
  for (const [key, value] of Object.entries(settings)) git(started.repository, 'config', key, value);
  const merge = (work: string, options = {}) => started.team.merge(started.target, work, 'Count on', options);
  const last = (format: string) => git(started.repository, 'log', '-1', `--format=${format}`);
  const everyObject = () => git(started.repository, 'cat-file', '--batch', '--batch-all-objects');
  return { ...started, merge, last, everyObject };
}

const ADA = { 'user.name': 'Ada', 'user.email': 'ada@example.com' };

test('the commit is the owner’s, with the message given and a trailer, and brings nothing that was amended away', async () => {
  const { team, target, work, last, everyObject } = await start(ADA);
  await work(AMENDS_SECRET);
  const amended = await work('git rm -q .env; git commit -q --amend -m Done');
  expect(await team.merge(target, amended, ' \n')).toMatchObject({
    explanation: expect.stringContaining('empty'),
  });
  expect(await team.merge(target, amended, 'fix: cöunt $(on)\n\n# Why\n---\nBecause.')).toEqual({
    merged: true,
    commit: last('%H'),
  });
  expect(last('%an %ae %cn %ce')).toBe('Ada ada@example.com Ada ada@example.com');
  expect(last('%B')).toBe(
    'fix: cöunt $(on)\n\n# Why\n---\nBecause.\n\nCo-authored-by: Headcount <headcount@localhost>',
  );
  expect(everyObject()).not.toMatch(/hunter2|Oops/);
});

test('with no identity the commit is Headcount’s and says the cure, unless the owner forbids a guess', async () => {
  const { repository, work, merge, last } = await start({ 'user.name': '', 'user.useConfigOnly': 'true' });
  const done = await work('echo two > a.txt');
  expect(await merge(done)).toEqual({ merged: false, explanation: expect.stringContaining('user.email') });
  git(repository, 'config', 'user.useConfigOnly', 'false');
  expect(await merge(done)).toMatchObject({ merged: true, note: expect.stringContaining('user.email') });
  expect(last('%ae')).toBe('headcount@localhost');
});

test('the commit is signed with the owner’s ssh key, and without the key nothing is merged', async () => {
  const keys = tempDir();
  const [key, signers] = [path.join(keys, 'key'), path.join(keys, 'signers')];
  const { base, work, merge, last } = await start({
    ...ADA,
    'commit.gpgSign': 'true',
    'gpg.format': 'ssh',
    'user.signingKey': key,
    'gpg.ssh.allowedSignersFile': signers,
  });
  const done = await work('echo two > a.txt');
  expect(await merge(done)).toEqual({
    merged: false,
    explanation: expect.stringMatching(/could not sign.*key/s),
  });
  expect(last('%H')).toBe(base);

  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  writeFiles(keys, { signers: `ada@example.com ${readFileSync(`${key}.pub`)}` });
  await merge(done);
  expect(last('%G? %GS %s')).toBe('G ada@example.com Count on');
});

test('the commit is signed with the owner’s gpg key', async () => {
  const { repository, work, merge } = await start({ ...ADA, 'commit.gpgSign': 'true' });
  const env = { ...process.env, GNUPGHOME: tempDir() };
  setVariable('GNUPGHOME', env.GNUPGHOME);
  onTestFinished(() => void execFileSync('gpgconf', ['--kill', 'gpg-agent'], { env }));
  const make = ['--batch', '--passphrase=', '--quick-generate-key', 'Ada <ada@example.com>', 'ed25519'];
  execFileSync('gpg', make, { env, stdio: 'ignore' });
  await merge(await work('echo two > a.txt'));
  expect(String(execFileSync('git', ['-C', repository, 'log', '-1', '--format=%G? %s'], { env }))).toBe(
    'G Count on\n',
  );
});

test('asked for exactly the checked files, a merge gives no others', async () => {
  const { repository, work, merge } = await start();
  const done = await work('echo two > a.txt');
  commit(repository, { 'b.txt': 'theirs\n' });
  expect(await merge(done, { exactly: true })).toMatchObject({ merged: false, moved: true });
  commit(repository, { 'b.txt': 'one\n' });
  expect(await merge(done, { exactly: true })).toMatchObject({ merged: true });
});

test('a second change to the same lines does not conflict with the first, and shows only what is new', async () => {
  const { repository, team, target, work, merge, last } = await start();
  await merge(await work('echo two > a.txt; echo new > c.txt'));
  const second = await work('echo three > a.txt');
  const tip = await team.importBase(target);
  const { files } = await team.diff((await team.forkOf(tip, second))!, second);
  expect(files.map((file) => file.path)).toEqual(['a.txt']);
  expect(await merge(second, { exactly: true })).toMatchObject({ merged: true });
  expect([last('%P'), git(repository, 'show', 'HEAD:a.txt')]).toEqual([tip, 'three']);
});

test('a checkout that holds merged work takes in the branch, and conflicts only where the two differ anew', async () => {
  const { repository, team, target, checkout, work, merge } = await start();
  await merge(await work('echo two > a.txt'));
  commit(repository, { 'a.txt': 'three\n' });
  expect(await checkout.bringIn(await team.importBase(target))).toEqual({ conflicts: [] });
  expect(await sh(checkout, 'cat a.txt; git status --porcelain')).toBe('three');

  await merge(await work('echo four > a.txt'));
  await work('echo five > a.txt; echo ours > b.txt');
  commit(repository, { 'b.txt': 'theirs\n' });
  const brought = await checkout.bringIn(await team.importBase(target), { keepConflicts: true });
  expect(brought).toEqual({ conflicts: ['b.txt'] });
  expect(await sh(checkout, 'cat a.txt; git diff --name-only --diff-filter=U')).toBe('five\nb.txt');
});

test('the agents’ commits can be kept, but never those that an earlier merge left out', async () => {
  const { repository, team, target, checkout, work, merge, everyObject } = await start(ADA);
  const keep = { keepCommits: true };
  const subjects = () => git(repository, 'log', '--topo-order', '--format=%s').split('\n');
  const first = await work('echo x > c.txt; git add -A; git commit -qm First');
  expect(await merge(first, keep)).toEqual({ merged: true, commit: first });

  await work(AMENDS_SECRET);
  await merge(await work('git rm -q .env; git commit -q --amend -m Done'));
  await checkout.bringIn(await team.importBase(target));
  await merge(await work('echo three > a.txt; git commit -qam Third'), keep);
  expect(subjects()).toEqual(['Third', 'Count on', 'First', 'Start']);

  await merge(await work('echo four > a.txt; git commit -qam Fourth'));
  const fifth = await work('echo five > a.txt; git commit -qam Fifth');
  commit(repository, { 'b.txt': 'theirs\n' });
  const merged = await merge(fifth, keep);
  expect(subjects().slice(0, 5)).toEqual(['Count on', 'Fifth', 'By the owner', 'Count on', 'Third']);
  expect(await merge(fifth, keep)).toEqual(merged);
  expect(everyObject()).not.toMatch(/hunter2|Fourth/);
  git(repository, 'fsck', '--strict');
});

test('a branch gets one commit, on the tip or else where the checked work left it, and only once', async () => {
  const { repository, team, target, base, work, everyObject } = await start(ADA);
  await work(AMENDS_SECRET);
  const done = await work('git rm -q .env');
  const leave = (branch: string, exactly = false) =>
    team.leaveBranch(target, done, { branch, message: branch, exactly });
  const parentOf = async (left: Promise<string>) => git(repository, 'rev-parse', `${await left}^@`);
  const tip = commit(repository, { 'b.txt': 'theirs\n' });
  const left = await leave('clean');
  expect([git(repository, 'rev-parse', 'clean', 'clean^@'), await leave('clean')]).toEqual([
    `${left}\n${tip}`,
    left,
  ]);
  expect(await parentOf(leave('checked', true))).toBe(base);
  commit(repository, { 'a.txt': 'theirs\n' });
  expect(await parentOf(leave('conflicting'))).toBe(base);
  expect(everyObject()).not.toContain('hunter2');
});

test('the sample of subjects leaves out what git and bots wrote', async () => {
  const repository = tempRepository({ 'a.txt': 'one\n' });
  const add = (...args: string[]) => git(repository, 'commit', '--allow-empty', '-m', ...args);
  add('fix: one\n\nBody.');
  add('Bump x', '--author', 'bot <1+renovate[bot]@example.com>');
  add('fixup! fix: one');
  add('feat: two');
  expect(await recentSubjects({ path: repository, branch: 'main' })).toEqual([
    'feat: two',
    'fix: one',
    'Start',
  ]);
});

test.each([
  ['Fix the sum.', ['feat: add x', 'fix(ui): mend y', 'Start'], 'fix: fix the sum'],
  ['Add a total', ['feat: Add x', 'chore: Bump y'], 'feat: Add a total'],
  ['Fix(sum)!: Carry', ['feat: add x'], 'fix(sum)!: carry'],
  ['fix: handle an empty list', ['Add x.', 'Mend y.'], 'Handle an empty list.'],
  ['parser: Read tabs', ['lexer: skip x', 'cli: print y'], 'parser: read tabs'],
  ['API keys expire', ['add x'], 'API keys expire'],
  ['sum.js adds', [], 'sum.js adds'],
  [
    'Read the settings once at the start and keep them in the cache',
    Array(10).fill('Add x'),
    'Read the settings once at the start and keep them in the cache',
  ],
])('the draft "%s" is fitted to %j', (draft, subjects, fitted) => {
  expect(fitSubject(draft, subjects)).toBe(fitted);
  expect(fitSubject(fitted, subjects)).toBe(fitted);
});
