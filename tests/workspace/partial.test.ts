import { readdirSync, readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { sh, startTeam, tempRepository } from './support';

function commit(repository: string, files: Record<string, string>) {
  writeFiles(repository, files);
  git(repository, 'add', '--all');
  git(repository, 'commit', '-m', `Write ${Object.values(files)}`);
  return git(repository, 'rev-parse', 'HEAD');
}

describe.each(['blob:none', 'tree:0'])('a clone with --filter=%s', (filter) => {
  function clone() {
    const origin = tempRepository({ 'src/deep/a.txt': 'first', 'b.txt': 'b' });
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const old = commit(origin, { 'src/deep/a.txt': 'second' });
    git(origin, 'tag', '-a', 'v1', '-m', 'One');
    commit(origin, { 'src/deep/a.txt': 'third' });
    const repository = tempDir();
    git(repository, 'clone', `--filter=${filter}`, `file://${origin}`, '.');
    return { origin, repository, old };
  }

  test('is worked on and merged into, over newer commits, with its remote out of reach', async () => {
    const { origin, repository } = clone();
    const { team, checkout, work, check, target, hire } = await startTeam(undefined, { repository });
    expect(await sh(checkout, 'cat src/deep/a.txt; echo; git log --format=%s; git describe')).toMatch(
      /^third\nWrite third\nWrite second\nStart\nv1-1-/,
    );
    const done = await work('echo new > new.txt; git add .; git commit -qm New; git gc -q');
    expect(await check('test -e new.txt', done)).toMatchObject({ result: 'pass' });
    for (const text of ['fourth', 'second']) commit(origin, { 'src/deep/a.txt': text });
    git(repository, 'pull', '--ff-only');
    renameSync(origin, path.join(tempDir(), 'away'));

    await checkout.bringIn(await team.importBase(target));
    expect(await sh(checkout, 'cat src/deep/a.txt')).toBe('second');
    expect(await team.merge(target, done, 'Add it')).toMatchObject({ merged: true });
    expect(readFileSync(path.join(repository, 'new.txt'), 'utf8')).toBe('new\n');
    expect(git(repository, 'status', '--short')).toBe('');
    expect(await sh(await hire('next', await team.importBase(target)), 'cat new.txt')).toBe('new');
  });

  test('has an older commit’s files downloaded, and no others, and is left as it was', async () => {
    const { origin, repository, old } = clone();
    const packs = () => readdirSync(path.join(repository, '.git/objects'), { recursive: true });
    const before = packs();
    const { team, target, hire, home } = await startTeam(undefined, { repository });
    const checkout = await hire('old', await team.importBase(target, old));
    expect(await sh(checkout, 'cat src/deep/a.txt b.txt')).toBe('secondb');
    expect(packs()).toEqual(before);
    const first = git(origin, 'rev-parse', 'HEAD~2:src/deep/a.txt');
    expect(() => git(path.join(home, 'teams/team/store.git'), 'cat-file', '-e', first)).toThrow();

    renameSync(origin, path.join(tempDir(), 'away'));
    await expect(team.importBase(target, `${old}~`)).rejects.toThrow('is a partial clone, and git could not');
  });
});
