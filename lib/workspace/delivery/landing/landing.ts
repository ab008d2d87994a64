import { existsSync } from 'node:fs';
import { cp, rename } from 'node:fs/promises';
import path from 'node:path';
import { log } from '@/lib/core/log';
import { isProblem, messageOf, refused } from '@/lib/core/problem';
import { ask } from '@/lib/workspace/delivery/owners-git';
import { ownerGit } from '@/lib/workspace/git';
import type { Store } from '@/lib/workspace/store/store';
import { hasMoved, holdBranch, logMove, moveBranch } from './branch';
import { Desk, type Journal } from './desk';
import { admitObjects, bringObjects, withdrawObjects } from './objects';
import { askAt, indexOn, placesOf, refresh, stage } from './stage';
import { removeEmptied, swapBack, swapFiles } from './swap';

// Whatever can fail for long (objects, filters, room on the disk) is done on a desk beside the owner's files.
// Then the files are swapped in and the branch moves. `settle` ends every landing, well or badly, now or later.

const journalsIn = (home: string) => path.join(home, 'merges');
const NO_FILES = { steps: [], made: [], emptied: [] };

export const commonDirOf = (repository: string): Promise<string> =>
  ask(repository, ['rev-parse', '--path-format=absolute', '--git-common-dir']);

/** `fault` is why the branch did not move. `unsettled` says that the repository is not yet as it should be. */
export interface Landed {
  fault?: string;
  unsettled?: string;
}

async function atDesk(home: string, journal: Journal, job: (desk: Desk) => Promise<void>): Promise<Landed> {
  const desk = await Desk.open(journalsIn(home), journal);
  const fault = await desk
    .setUp()
    .then(() => job(desk))
    .then(
      () => undefined,
      (error) => (isProblem(error) ? error.message : `Mend this, then try again: ${messageOf(error)}`),
    );
  return { fault, unsettled: await trySettle(desk) };
}

/** Moves an existing branch from `tip` to `result`, with its files if it is checked out. */
export const land = (store: Store, home: string, journal: Journal): Promise<Landed> =>
  atDesk(home, journal, async (desk) => {
    const { workTree } = journal;
    await holdBranch(desk);
    await bringObjects(store, desk);
    const swap = workTree ? await stage(store, desk, workTree) : NO_FILES;
    await desk.note({ swap });
    if (workTree) {
      await swapFiles(placesOf(desk, workTree.dir), swap);
      await refresh(desk, workTree.dir);
    }
    await admitObjects(desk);
    await moveBranch(desk);
  });

/** Makes a branch that does not exist, at `result`. The repository has `tip`. */
export async function landNewBranch(store: Store, home: string, journal: Journal): Promise<void> {
  const { commonDir, ref, result } = journal;
  const { fault } = await atDesk(home, journal, async (desk) => {
    await bringObjects(store, desk);
    await admitObjects(desk);
    await ask(commonDir, ['update-ref', '--create-reflog', '-m', 'branch by Headcount', ref, result, '']);
  });
  if (fault) throw refused(fault);
}

/** Finishes or undoes the merges of processes that died, in one repository or in all. Returns what it could not. */
export async function settleAbandoned(home: string, commonDir?: string): Promise<string[]> {
  const unsettled: string[] = [];
  for await (const desk of Desk.abandoned(journalsIn(home), commonDir)) {
    const left = await trySettle(desk);
    if (left) unsettled.push(left);
  }
  return unsettled;
}

async function trySettle(desk: Desk): Promise<string | undefined> {
  try {
    await settle(desk);
  } catch (error) {
    const { workTree, commonDir } = desk.journal;
    const left =
      `A merge in ${workTree?.dir ?? commonDir} stopped partway. Mend this, and the next merge or start of ` +
      `Headcount will finish or undo it: ${messageOf(error)}`;
    log.warn(left);
    return left;
  } finally {
    desk.leave();
  }
}

async function settle(desk: Desk): Promise<void> {
  const { swap, workTree } = desk.journal;
  if (swap && existsSync(desk.dir)) {
    const isMade = await hasMoved(desk);
    if (workTree && existsSync(workTree.dir)) {
      if (isMade) await installIndex(desk, workTree);
      // `git clean` may have taken the desk from a linked work tree.
      if (existsSync(desk.filesDir))
        await (isMade ? removeEmptied : swapBack)(placesOf(desk, workTree.dir), swap);
    }
    if (isMade) await logMove(desk);
  }
  await withdrawObjects(desk);
  await desk.clear();
}

async function installIndex(desk: Desk, { dir, gitDir }: { dir: string; gitDir: string }): Promise<void> {
  if (!existsSync(indexOn(desk))) return;
  const index = path.join(gitDir, 'index');
  const { tip, result, isIndexStale } = desk.journal;
  if (isIndexStale || !(await desk.holds(desk.indexLock))) {
    // The owner broke the lock, and may have staged or committed since.
    await desk.note({ isIndexStale: true });
    if (!(await desk.holds(desk.indexLock))) await desk.lock(desk.indexLock);
    if ((await ownerGit(dir, ['rev-parse', 'HEAD'])).stdout !== result) return;
    await cp(index, indexOn(desk), { preserveTimestamps: true });
    // Git declines if they staged one of the merge's own files, and their index is then theirs to keep.
    const isUpdated = await askAt(desk, dir, ['read-tree', '-i', '-m', tip, result]).then(
      () => true,
      () => false,
    );
    if (!isUpdated) return;
  }
  await rename(indexOn(desk), index);
}
