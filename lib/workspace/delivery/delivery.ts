import { existsSync } from 'node:fs';
import path from 'node:path';
import { removeTree } from '@/lib/workspace/disk';
import { ownerGit } from '@/lib/workspace/git';
import { inTurn } from '@/lib/workspace/queue';
import type { Store } from '@/lib/workspace/store/store';
import { runAsOwner } from './as-owner';
import { type MergeOutcome, merge, type Target } from './merge';
import { draftMessage, type MessageSource } from './message';
import { copyRemotes, makeCopy, takeCopy } from './owner-copy';
import { leaveBranch, type NewBranch, openPullRequest, type PullRequest } from './publish';
import type { CommitOptions } from './result';

const DEPLOY_MINUTES = 30;

export type RunInCopy = (command: string, signal: AbortSignal) => ReturnType<typeof runAsOwner>;

/** The ways in which work leaves a team's store for the owner. */
export interface Deliveries {
  /** The newest commit that both contain, where a delivered commit contains its work. Null when they share no history. */
  forkOf(first: string, second: string): Promise<string | null>;
  /** Whether `later` contains `commit`, in that same sense. */
  contains(later: string, commit: string): Promise<boolean>;
  /** Whether, in the owner's repository, `later` contains `commit`. */
  isBefore(target: Target, commit: string, later: string): Promise<boolean>;
  /** A merge of the two whose files hold conflict markers. */
  markConflicts(ours: string, theirs: string, message: string): Promise<string>;
  /** A commit message for the work, in the style of the branch's own. */
  draftMessage(target: Target, source: MessageSource): Promise<string>;
  /** Adds one commit of the owner's. Work that is in already adds nothing, and gives the commit that brought it. */
  merge(target: Target, commit: string, message: string, options?: CommitOptions): Promise<MergeOutcome>;
  /** Returns the commit that the new branch is at. */
  leaveBranch(target: Target, commit: string, request: NewBranch): Promise<string>;
  /** Pushes a new branch and returns the address of its pull request. */
  openPullRequest(target: Target, commit: string, request: PullRequest, signal: AbortSignal): Promise<string>;
  /** An editable copy for the owner, in `to` or else in the data folder, where an earlier one is left as it is. */
  makeCopy(commit: string, place: { name: string; to?: string }): Promise<string>;
  /** The head of a copy that was made at `known`. */
  takeCopy(dir: string, known: string): Promise<string>;
  /** Lends a clean copy of `commit` in which commands run as the owner. A repository's deploys take turns. */
  withDeployCopy<T>(target: Target, commit: string, use: (run: RunInCopy) => Promise<T>): Promise<T>;
}

/** `dir` is the team's folder. */
export const deliveriesFrom = (store: Store, dir: string, home: string): Deliveries => ({
  forkOf: (first, second) => store.mergeBase(first, second),
  contains: async (later, commit) => (await store.mergeBase(later, commit)) === commit,
  isBefore: async (target, commit, later) =>
    !(await ownerGit(target.path, ['merge-base', '--is-ancestor', commit, later])).failed,
  markConflicts: async (ours, theirs, message) =>
    store.commit((await store.mergeTrees(ours, theirs)).tree, [ours, theirs], message),
  draftMessage: (target, source) => draftMessage(store, target, source),
  merge: (target, commit, message, options) => merge({ store, home }, target, commit, message, options),
  leaveBranch: (target, commit, request) => leaveBranch({ store, home }, target, commit, request),
  openPullRequest: (target, commit, request, signal) =>
    openPullRequest({ store, home }, target, commit, request, signal),

  async makeCopy(commit, { name, to }) {
    const copy = to ?? path.join(dir, 'copies', `${name}-${commit.slice(0, 7)}`);
    if (to || !existsSync(copy)) await makeCopy(store, commit, copy, 'work');
    return copy;
  },
  takeCopy: (copy, known) => takeCopy(store, copy, known),

  withDeployCopy: (target, commit, use) =>
    inTurn(`deploy ${target.path}`, async () => {
      const cwd = path.join(dir, 'deploy');
      const env = { HEADCOUNT_COMMIT: commit, HEADCOUNT_REPOSITORY: target.path };
      // A crash leaves the last one behind.
      await removeTree(cwd);
      try {
        await makeCopy(store, commit, cwd, target.branch);
        await copyRemotes(target.path, cwd);
        return await use((command, signal) =>
          runAsOwner('bash', ['-c', command], { cwd, env, signal, minutes: DEPLOY_MINUTES }),
        );
      } finally {
        await removeTree(cwd);
      }
    }),
});
