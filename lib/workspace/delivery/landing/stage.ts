import { cp, mkdir, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { refused } from '@/lib/core/problem';
import { ask } from '@/lib/workspace/delivery/owners-git';
import { ownerGit, splitAtNul, streamGit } from '@/lib/workspace/git';
import { foldersOf, listNames } from '@/lib/workspace/names';
import type { Store } from '@/lib/workspace/store/store';
import { decode, parseChanges } from '@/lib/workspace/store/tree-entry';
import type { Desk } from './desk';
import { withObjectsOn } from './objects';
import { type Places, planSwap, type Swap, stampFiles } from './swap';

export const placesOf = (desk: Desk, workTree: string): Places => ({
  workTree,
  staged: path.join(desk.filesDir, 'new'),
  aside: path.join(desk.filesDir, 'old'),
});

export const indexOn = (desk: Desk): string => path.join(desk.dir, 'index');

/** Runs the owner's git on the desk's index, and with its objects. */
export const askAt = (desk: Desk, dir: string, args: string[], env = {}): Promise<string> =>
  ask(dir, ['-c', 'core.splitIndex=false', ...args], {
    GIT_INDEX_FILE: indexOn(desk),
    ...withObjectsOn(desk),
    ...env,
  });

/** Has git note which files are unedited, so that it need not read them again. */
export const refresh = (desk: Desk, dir: string) =>
  askAt(desk, dir, ['update-index', '-q', '--unmerged', '--refresh']);

/** Has the owner's git write the new files and index on the desk, with their filters and line endings. */
export async function stage(
  store: Store,
  desk: Desk,
  { dir, gitDir }: { dir: string; gitDir: string },
): Promise<Swap> {
  const { tip, result } = desk.journal;
  const places = placesOf(desk, dir);
  const listing = await buffer(streamGit(store.dir, ['diff-tree', '-r', '-z', '--raw', tip, result]));
  const changes = parseChanges(listing.toString('latin1'));
  const stamps = await stampFiles(dir, changes);
  await requireClearWay(
    dir,
    changes.map(({ name }) => decode(name)),
  );

  const index = path.join(gitDir, 'index');
  await cp(index, indexOn(desk), { preserveTimestamps: true });
  await refresh(desk, dir);
  const readTree = ['read-tree', '-m', '-u', '--no-recurse-submodules', tip, result];
  // This finds the edits that the owner has told `git status` to overlook.
  await askAt(desk, dir, [...readTree, '--dry-run']);

  for (const folder of [places.staged, places.aside]) await mkdir(folder);
  const elsewhere = { GIT_DIR: gitDir, GIT_WORK_TREE: places.staged, OWNERS_WORK_TREE: dir };
  await askAt(desk, dir, [...(await filtersInPlace(dir)), ...readTree], elsewhere);
  // Git distrusts the times of files that are no older than the index, and has not seen the owner's just now.
  const { atime, mtime } = await stat(index);
  await utimes(indexOn(desk), atime, mtime);
  return planSwap(places, changes, stamps);
}

/** Settings that run each filter in the real work tree, where it may have its script or its keys. */
async function filtersInPlace(dir: string): Promise<string[]> {
  const { stdout } = await ownerGit(dir, [
    'config',
    '-z',
    '--get-regexp',
    '^filter\\..*\\.(smudge|process)$',
  ]);
  const enter = 'cd "$OWNERS_WORK_TREE" && export GIT_WORK_TREE="$PWD" || exit; ';
  return splitAtNul(stdout).flatMap((record) => [
    '-c',
    record.replace(/\n(.*)/s, (_, command) => `=${command && enter + command}`),
  ]);
}

async function requireClearWay(workTree: string, changed: string[]): Promise<void> {
  const status = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored'];
  const files = new Set(changed);
  const folders = new Set(changed.flatMap(foldersOf));
  const inTheWay = splitAtNul(await ask(workTree, status))
    .map((record) => record.slice(3).replace(/\/$/, ''))
    .filter((file) => files.has(file) || folders.has(file) || foldersOf(file).some((dir) => files.has(dir)));
  if (inTheWay.length > 0) {
    throw refused(
      `The merge would overwrite your uncommitted ${listNames(inTheWay)}. ` +
        'Commit, stash or move what you want to keep, and try again.',
    );
  }
}
