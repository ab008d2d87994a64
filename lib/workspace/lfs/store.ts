import { constants, existsSync } from 'node:fs';
import { appendFile, chmod, copyFile, mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { git, splitAtNul } from '@/lib/workspace/git';
import { requireFreeSpace } from '@/lib/workspace/sandbox/disk-meter';
import type { Store } from '@/lib/workspace/store/store';
import { isLfsInstalled, LFS_SETTINGS, requireFetched, surveyFilters } from './filters';
import { LfsObjects, pointersAmong, pointersIn, sizeOf } from './objects';

// How LFS objects pass between a store and folders that no agent has had. Git-lfs itself is not run for
// this, because it would read a commit's .lfsconfig.

const PRE_PUSH = '#!/bin/sh\ngit lfs pre-push "$@"\n';

const offMark = (store: Store) => path.join(store.dir, 'lfs-off');

export const isLfsOff = (store: Store): boolean => existsSync(offMark(store));

/** Checkouts use Git LFS unless the owner's git does not. */
export const lfsSettings = (store: Store): string =>
  !isLfsOff(store) && isLfsInstalled() ? LFS_SETTINGS : '';

/** Copies the objects of an owner's commit to the store. Says whether their git is set up for Git LFS. */
export async function importLfs(store: Store, repository: string, commit: string): Promise<boolean> {
  const { hasLfs, pointers } = await surveyFilters(repository, commit);
  const wanted = pointers.filter((pointer) => !store.lfs.has(pointer));
  if (wanted.length > 0) {
    const owners = await requireFetched(repository, commit, wanted);
    requireFreeSpace(store.dir, sizeOf(wanted));
    await store.lfs.take(owners, wanted);
  }
  return hasLfs;
}

export const noteLfs = (store: Store, hasLfs: boolean): Promise<void> =>
  hasLfs ? rm(offMark(store), { force: true }) : writeFile(offMark(store), '');

/** Puts real content in place of the pointers in a repository that has just been checked out. */
export async function fillLfs(store: Store, dir: string): Promise<void> {
  if (!store.lfs.isUsed) return;
  const entries = splitAtNul(await git(dir, ['ls-files', '-z', '--stage', '--', ':(attr:filter=lfs)']));
  const blobOf = (entry: string) => entry.slice(7, 47);
  const files = entries.filter((entry) => entry.startsWith('100'));
  const pointers = (await pointersAmong(dir, files.map(blobOf))).filter((pointer) => store.lfs.has(pointer));
  if (pointers.length === 0) return;
  requireFreeSpace(dir, 2 * sizeOf(pointers));

  const own = new LfsObjects(path.join(dir, '.git/lfs/objects'));
  const oids = new Map(pointers.map(({ blob, oid }) => [blob, oid]));
  const top = await realpath(dir);
  const copy = (oid: string, to: string) => copyFile(store.lfs.fileOf(oid), to, constants.COPYFILE_FICLONE);
  for (const entry of files) {
    const [oid, file] = [oids.get(blobOf(entry)), path.join(top, entry.slice(entry.indexOf('\t') + 1))];
    // Where names ignore case, a link can take the place of the file, or of a folder on the way.
    if (!oid || (await realpath(file).catch(() => null)) !== file) continue;
    await mkdir(path.dirname(own.fileOf(oid)), { recursive: true });
    await copy(oid, own.fileOf(oid));
    await copy(oid, file);
    await chmod(file, entry.startsWith('100755') ? 0o755 : 0o644);
  }
  // The index must forget the pointers' sizes, by which git would take the files for edited.
  await git(dir, ['update-index', '-z', '--index-info'], { input: `${files.join('\0')}\0` });
  await appendFile(path.join(dir, '.git/config'), LFS_SETTINGS);
  await mkdir(path.join(dir, '.git/hooks'));
  await writeFile(path.join(dir, '.git/hooks/pre-push'), PRE_PUSH, { mode: 0o755 });
}

/** Gives the owner's repository the objects that `commit` has and `known` lacks. */
export async function giveLfs(
  store: Store,
  repository: string,
  commit: string,
  known: string,
): Promise<void> {
  if (!store.lfs.isUsed) return;
  await (await LfsObjects.of(repository)).take(store.lfs, await pointersIn(store.dir, [commit, `^${known}`]));
}

/** The same the other way, for commits that the store has just been given. */
export async function takeLfs(
  store: Store,
  repository: string,
  commit: string,
  known: string,
): Promise<void> {
  const owners = await LfsObjects.of(repository);
  if (owners.isUsed) await store.lfs.take(owners, await pointersIn(store.dir, [commit, `^${known}`]));
}
