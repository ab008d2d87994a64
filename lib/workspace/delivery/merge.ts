import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { isProblem, refused } from '@/lib/core/problem';
import { splitAtNul } from '@/lib/workspace/git';
import { foldersOf, listNames } from '@/lib/workspace/names';
import { inTurn } from '@/lib/workspace/queue';
import { branchTip } from '@/lib/workspace/repository';
import type { Store } from '@/lib/workspace/store/store';
import type { MergeResult } from '@/lib/workspace/types';
import { ask, copyToOwner } from './owners-git';

/** A branch in the owner's repository. */
export interface Target {
  path: string;
  branch: string;
}

export interface MergeOptions {
  /** The branch may become this commit and no other, because no other has been checked. */
  exactly?: boolean;
}

export type MergeOutcome = MergeResult & { moved?: true };

export async function merge(
  store: Store,
  target: Target,
  commit: string,
  message: string,
  { exactly }: MergeOptions = {},
): Promise<MergeOutcome> {
  const work = await store.resolve(commit);
  const attempt = async (): Promise<MergeOutcome> => {
    const tip = await store.fetch(target.path, await branchTip(target));
    const result = await store.merge(tip, work, message);
    if (result === tip) return { merged: true, commit: tip };
    if (typeof result !== 'string') {
      throw refused(
        `The work conflicts with newer commits on ${target.branch}, in ${listNames(result.conflicts)}. ` +
          'Send it back to have that resolved, or undo those commits and try again.',
      );
    }
    if (exactly && result !== work) {
      const explanation = `Nothing was merged yet: ${target.branch} has moved since the referee checked this work.`;
      return { merged: false, moved: true, explanation };
    }
    await advance(store, target, tip, result);
    return { merged: true, commit: result };
  };
  return inTurn(target.path, attempt).catch((error) => {
    if (!isProblem(error)) throw error;
    return { merged: false, explanation: `Nothing was merged. ${error.message}` };
  });
}

/** The merge is made in the store, so all that the owner's repository ever does is fast-forward. */
async function advance(store: Store, { path: repository, branch }: Target, tip: string, result: string) {
  const ref = `refs/heads/${branch}`;
  const workTree = await workTreeOf(repository, ref);
  if (workTree) {
    const changed = splitAtNul(await store.git(['diff-tree', '-r', '-z', '--name-only', tip, result]));
    await requireClearWay(workTree, changed);
  }
  await copyToOwner(store, repository, result, tip);
  if (workTree) {
    const careful = ['--ff-only', '--no-overwrite-ignore', '--no-autostash', '--no-verify-signatures'];
    await ask(workTree, ['-c', `branch.${branch}.mergeOptions=`, 'merge', ...careful, '--quiet', result]);
  } else {
    await ask(repository, ['update-ref', '-m', 'merge by Headcount', ref, result, tip]);
  }
}

/** Where the branch is checked out, if anywhere. Refuses while git is in the middle of something on it. */
async function workTreeOf(repository: string, ref: string): Promise<string | null> {
  const records = await ask(repository, ['worktree', 'list', '--porcelain', '-z']);
  for (const [first = '', ...fields] of records.split('\0\0').map(splitAtNul)) {
    const dir = first.replace('worktree ', '');
    if (!existsSync(dir) || fields.includes('bare')) continue;
    const gitDir = await ask(dir, ['rev-parse', '--absolute-git-dir']);
    const state = (name: string) => readFile(path.join(gitDir, name), 'utf8').catch(() => null);
    const rebasing = await Promise.all(['rebase-merge/head-name', 'rebase-apply/head-name'].map(state));
    const isHere = fields.includes(`branch ${ref}`);
    const unfinished = await Promise.all(['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'].map(state));
    if (rebasing.includes(`${ref}\n`) || (isHere && unfinished.some(Boolean))) {
      throw refused(
        `A merge, rebase or cherry-pick is under way in ${dir}. Finish or abort it and try again.`,
      );
    }
    if (isHere) return dir;
  }
  return null;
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
