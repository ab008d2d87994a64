import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '@/lib/db/open';
import { LFS_SETTINGS } from '@/lib/workspace/lfs/filters';
import { Parcels } from '@/lib/workspace/store/parcels';
import { Store } from '@/lib/workspace/store/store';
import { tempDir } from '../support/folder';
import { createTestDatabase } from '../support/postgres';
import { git, writeFiles } from '../support/repository';
import { lfsRepository, never, run, setVariable, sh, startTeam, tempRepository } from './support';

const FILES = { 'data.bin': 'real\n', 'held/answers.bin': 'secret\n', 'a.txt': 'one\n' };
const start = () => startTeam(undefined, { repository: lfsRepository(FILES) });
const contentOf = (dir: string, file: string) => readFileSync(path.join(dir, file), 'utf8');
const oidOf = (content: string) => createHash('sha256').update(content).digest('hex');
const pointerTo = (content: string) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${oidOf(content)}\nsize ${content.length}\n`;
const objectsIn = 'find .git/lfs/objects -type f -exec cat {} + | sort';
const WORK = 'echo more >> data.bin; echo new > new.bin; git lfs track "*.dat"; echo added > x.dat';

test('agents, set-up and checks read real content, and the agent’s git sees only its edits', async () => {
  const environment = { setup: 'cp data.bin made' };
  const { checkout, check, base, team } = await startTeam(undefined, {
    repository: lfsRepository(FILES),
    environment,
  });
  expect(await sh(checkout, 'cat data.bin made; git status --short')).toBe('real\nreal');
  expect(await checkout.save('Nothing')).toBe(base);
  expect(await check('grep real data.bin')).toMatchObject({ result: 'pass' });

  await checkout.editFile('data.bin', { oldText: 'real', newText: 'edit' });
  expect((await checkout.diffSince(base)).patch).toContain(oidOf('edit\n'));
  expect(await sh(checkout, 'git status --short')).toBe('M data.bin');
  expect(await sh(checkout, 'git checkout -q data.bin; cat data.bin')).toBe('real');
  await sh(checkout, 'echo mine > data.bin; git commit -qam Mine');
  const commit = await checkout.save('Work');
  expect(await team.trees.read(commit, 'data.bin')).toBe(pointerTo('mine\n'));
  expect(await check('grep mine data.bin', commit)).toMatchObject({ result: 'pass' });
});

test('edits, new files and new patterns outlive the checkout, and reach colleagues and the owner', async () => {
  const { team, work, hire, target, repository } = await start();
  const colleague = await hire('colleague');
  const commit = await work(WORK);
  await team.removeCheckout('lead');
  await colleague.bringIn(commit);
  for (const checkout of [colleague, await hire('lead', commit)])
    expect(await sh(checkout, 'cat data.bin new.bin x.dat; git status --short')).toBe(
      'real\nmore\nnew\nadded',
    );

  expect(await team.merge(target, commit, 'Work')).toMatchObject({ merged: true });
  for (const [file, content] of Object.entries({
    'data.bin': 'real\nmore\n',
    'new.bin': 'new\n',
    'x.dat': 'added\n',
  })) {
    expect(contentOf(repository, file)).toBe(content);
    expect(git(repository, 'show', `main:${file}`)).toBe(pointerTo(content).trim());
  }
  expect(git(repository, 'status', '--short')).toBe('');
  expect(git(repository, 'lfs', 'fsck')).toContain('OK');
});

test('a pull request, the owner’s copy, a hand-back and a deploy all carry the content', async () => {
  const { team, work, hire, target, repository } = await start();
  const commit = await work(WORK);
  const copy = await team.makeCopy(commit, { name: 'copy' });
  expect([contentOf(copy, 'new.bin'), git(copy, 'status', '--short')]).toEqual(['new\n', '']);
  writeFiles(copy, { 'new.bin': 'owner\n' });
  git(copy, 'commit', '-am', 'Mine');
  const head = await team.takeCopy(copy, commit);
  expect(await sh(await hire('next', head), 'cat new.bin')).toBe('owner');
  const deployed = await team.withDeployCopy(target, head, (inCopy) => inCopy('cat new.bin data.bin', never));
  expect(deployed.output).toBe('owner\nreal\nmore');

  const [remote, bin] = [tempDir(), tempDir()];
  git(remote, 'init', '--bare');
  git(repository, 'remote', 'add', 'origin', `file://${remote}`);
  appendFileSync(path.join(bin, 'gh'), '#!/bin/sh\necho https://example.com/pull/1\n', { mode: 0o755 });
  setVariable('PATH', `${bin}:${process.env.PATH}`);
  await team.openPullRequest(
    target,
    head,
    { branch: 'next', message: 'Work', title: 'Work', body: '' },
    never,
  );
  const oid = oidOf('owner\n');
  expect(contentOf(remote, `lfs/objects/${oid.slice(0, 2)}/${oid.slice(2, 4)}/${oid}`)).toBe('owner\n');
  git(repository, 'switch', 'next');
  expect(contentOf(repository, 'x.dat')).toBe('added\n');
});

test('a checkout holds only its own commit’s content, and a pointer fetches no other', async () => {
  const { team, base, hire, work } = await start();
  await work('echo unshared > other.bin');
  const checkout = await hire('blind', await team.withhold(base, ['held/**']));
  expect(await sh(checkout, objectsIn)).toBe('real');
  for (const content of ['secret\n', 'unshared\n']) {
    await checkout.writeFile('copy.bin', pointerTo(content));
    await expect(checkout.save('Work')).rejects.toThrow('copy.bin is a Git LFS pointer to content that');
  }
  await sh(checkout, 'rm copy.bin; echo done > a.txt');
  expect(await sh(await hire('again', await checkout.save('Work')), objectsIn)).toBe('real');
});

test('an agent can go back to a version in its own history', async () => {
  const { work, hire, base } = await start();
  const checkout = await hire('later', await work('echo newer > data.bin'));
  await run(checkout, `git checkout ${base} -- data.bin`);
  expect(await sh(await hire('last', await checkout.save('Go back')), 'cat data.bin')).toBe('real');
});

test('a filter that an agent sets up is not run by a save', async () => {
  const { checkout, work, team } = await start();
  const commit = await work(`git config filter.lfs.process 'touch ran'; echo new > new.bin`);
  expect(await team.trees.read(commit, 'new.bin')).toBe(pointerTo('new\n'));
  expect(existsSync(path.join(checkout.path, 'ran'))).toBe(false);
});

test('content that the owner never fetched is refused, and the cure works', async () => {
  const origin = lfsRepository(FILES);
  const repository = tempDir();
  git(repository, 'clone', `file://${origin}`, '.');
  appendFileSync(path.join(repository, '.git/config'), LFS_SETTINGS);
  const { message } = await startTeam(undefined, { repository }).catch((error) => error);
  expect(message).toContain('has not fetched the Git LFS content of data.bin, held/answers.bin');
  git(repository, ...(/`git (.*)`/.exec(message)?.[1]?.split(' ') ?? []));
  expect(await sh((await startTeam(undefined, { repository })).checkout, 'cat data.bin')).toBe('real');
});

test('content travels to another machine with its commits', async () => {
  const { home, work } = await start();
  const commit = await work(WORK);
  const { db, close } = await openDatabase({ url: await createTestDatabase() });
  onTestFinished(close);
  const [there, dir] = [new Store(path.join(tempDir(), 'store.git')), tempDir()];
  await new Parcels(db, 'team', new Store(path.join(home, 'teams/team/store.git'))).send();
  rmSync(path.join(home, 'teams'), { recursive: true });
  await new Parcels(db, 'team', there).receive();
  await there.checkOut(dir, commit);
  expect(['data.bin', 'x.dat'].map((file) => contentOf(dir, file))).toEqual(['real\nmore\n', 'added\n']);
});

test('line endings, ident and encodings make no change of their own, and an edit keeps them', async () => {
  const repository = tempRepository({
    'legacy.txt': 'committed\r\nbefore\r\n',
    'raw.bin': 'never a pointer\n',
  });
  appendFileSync(path.join(repository, '.git/config'), LFS_SETTINGS);
  const attributes =
    '*.txt text\n*.bat eol=crlf\n*.c ident\n*.ps1 working-tree-encoding=UTF-16LE\n*.bin filter=lfs\n*.x filter=unset-up\n';
  const files = {
    'a.bat': 'one\r\n',
    'a.c': '$Id$\n',
    'a.ps1': 'a\0\n\0',
    'a.x': 'x\n',
    '.gitattributes': attributes,
  };
  writeFiles(repository, files);
  git(repository, 'add', ...Object.keys(files));
  git(repository, 'commit', '-m', 'Add attributes');
  const { checkout, base, work, team } = await startTeam(undefined, { repository });
  expect(await sh(checkout, 'cat a.bat a.c a.ps1 | cat -v')).toMatch(/^one\^M\n\$Id: \w{40} \$\na\^@\n\^@$/);
  await sh(checkout, 'touch *');
  expect((await checkout.diffSince(base)).files).toEqual([]);
  expect(await checkout.save('Nothing')).toBe(base);

  const commit = await work(String.raw`printf 'two\r\n' >> a.bat; echo b >> a.c; printf 'b\0\n\0' >> a.ps1`);
  expect(await team.trees.readAll(commit, ['a.bat', 'a.c', 'a.ps1'])).toEqual([
    'one\ntwo\n',
    '$Id$\nb\n',
    'a\nb\n',
  ]);
  expect((await team.diff(base, commit)).files).toHaveLength(3);
});
