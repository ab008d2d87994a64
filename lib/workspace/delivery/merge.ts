import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { isProblem, refused } from '@/lib/core/problem';
import { splitAtNul } from '@/lib/workspace/git';
import { listNames } from '@/lib/workspace/names';
import { inTurn } from '@/lib/workspace/queue';
import { branchTip, requirePresent } from '@/lib/workspace/repository';
import type { Store } from '@/lib/workspace/store/store';
import type { MergeResult } from '@/lib/workspace/types';
import type { Journal } from './landing/desk';
import { commonDirOf, land, settleAbandoned } from './landing/landing';
import { ask } from './owners-git';
import { type CommitOptions, deliveredAs, makeResult, treeOf } from './result';

/** A branch in the owner's repository. */
export interface Target {
  path: string;
  branch: string;
}

/** Where work comes from: a team's store, in Headcount's data folder. */
export interface Source {
  store: Store;
  home: string;
}

export type MergeOutcome = MergeResult & { moved?: true };

export async function merge(
  { store, home }: Source,
  target: Target,
  commit: string,
  message: string,
  options: CommitOptions = {},
): Promise<MergeOutcome> {
  const work = await store.resolve(commit);
  const attempt = async (): Promise<MergeOutcome> => {
    requirePresent(target.path);
    const commonDir = await commonDirOf(target.path);
    const [earlier] = await settleAbandoned(home, commonDir);
    if (earlier) return { merged: false, explanation: earlier };

    const tip = await store.fetch(target.path, await branchTip(target));
    const [{ tree, conflicts }, before, checked] = await Promise.all([
      store.mergeTrees(tip, work),
      treeOf(store, tip),
      treeOf(store, work),
    ]);
    if (conflicts.length > 0) {
      throw refused(
        `The work conflicts with newer commits on ${target.branch}, in ${listNames(conflicts)}. ` +
          'Send it back to have that resolved, or undo those commits and try again.',
      );
    }
    if (tree === before) {
      const commit = await deliveredAs(store, work, tip);
      return commit ? { merged: true, commit } : { merged: true, commit: tip, wasThere: true };
    }
    if (options.exactly && tree !== checked) {
      const explanation = `Nothing was merged yet: ${target.branch} has moved since the referee checked this work.`;
      return { merged: false, moved: true, explanation };
    }

    const ref = `refs/heads/${target.branch}`;
    const workTree = await workTreeOf(target.path, ref);
    const draft = { tree, parents: [tip], message };
    const made = await makeResult(store, workTree?.dir ?? target.path, work, draft, options);
    const { fault, unsettled } = await land(store, home, {
      commonDir,
      ref,
      tip,
      result: made.commit,
      workTree,
    });
    if (!fault) return { merged: true, ...made, ...(unsettled && { note: unsettled }) };
    if (unsettled) return { merged: false, explanation: `${fault}\n${unsettled}` };
    throw refused(fault);
  };
  return inTurn(target.path, attempt).catch((error) => {
    if (!isProblem(error)) throw error;
    return { merged: false, explanation: `Nothing was merged. ${error.message}` };
  });
}

/** Where the branch is checked out, if anywhere. Refuses while git is in the middle of something on it. */
async function workTreeOf(repository: string, ref: string): Promise<Journal['workTree']> {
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
    if (isHere) return { dir, gitDir };
  }
  return null;
}
