import { badInput, refused } from '@/lib/core/problem';
import { ownerGit, startGit } from '@/lib/workspace/git';
import { branchTip, requirePresent } from '@/lib/workspace/repository';
import { deliveriesOf } from '@/lib/workspace/store/lineage';
import type { Store } from '@/lib/workspace/store/store';
import { runAsOwner } from './as-owner';
import { commonDirOf, landNewBranch } from './landing/landing';
import type { Source, Target } from './merge';
import { ask } from './owners-git';
import { type CommitOptions, makeResult, treeOf } from './result';

const MINUTES = 5;

export interface NewBranch extends CommitOptions {
  branch: string;
  message: string;
}

export interface PullRequest extends NewBranch {
  title: string;
  body: string;
}

export async function requireBranchName(repository: string, branch: string): Promise<void> {
  requirePresent(repository);
  const isValid =
    !/^-|^HEAD$|\0/.test(branch) &&
    !(await ownerGit(repository, ['check-ref-format', `refs/heads/${branch}`])).failed;
  if (!isValid) throw badInput(`"${branch}" cannot name a branch. Choose one like headcount/fix-login.`);
}

/** Returns the branch's commit. Only ever makes a branch, so that no commit of the owner's is left without one. */
export async function leaveBranch(
  { store, home }: Source,
  target: Target,
  commit: string,
  { branch, message, ...options }: NewBranch,
): Promise<string> {
  const work = await store.resolve(commit);
  const ref = `refs/heads/${branch}`;
  const { stdout: existing } = await ownerGit(target.path, ['show-ref', '--verify', '--hash', ref]);
  if (existing === work || (await deliveriesOf(store, work)).includes(existing)) return existing;
  if (existing) throw refused(`${target.path} already has a branch ${branch}. Choose another name.`);

  const tip = await store.fetch(target.path, await branchTip(target));
  const draft = { ...(await footing(store, tip, work, options)), message };
  const { commit: result } = await makeResult(store, target.path, work, draft, options);
  const commonDir = await commonDirOf(target.path);
  await landNewBranch(store, home, { commonDir, ref, tip, result, workTree: null });
  return result;
}

/** The tip, unless the work conflicts with it or would not be what was checked. Then, where the two parted. */
async function footing(store: Store, tip: string, work: string, { exactly }: CommitOptions) {
  const checked = await treeOf(store, work);
  const { stdout: fork } = await startGit(store.dir, ['merge-base', tip, work]);
  if (!fork) return { tree: checked, parents: [] };
  const { tree, conflicts } = await store.mergeTrees(tip, work);
  const fits = conflicts.length === 0 && (!exactly || tree === checked);
  return fits ? { tree, parents: [tip] } : { tree: checked, parents: [fork] };
}

/** The remote that the branch follows, or else origin, or else the only one. */
async function remoteOf({ path, branch }: Target): Promise<string> {
  requirePresent(path);
  const remotes = (await ask(path, ['remote'])).split('\n').filter(Boolean);
  const { stdout: followed } = await ownerGit(path, ['config', `branch.${branch}.remote`]);
  const only = remotes.length === 1 ? remotes : [];
  const remote = [followed, 'origin', ...only].find((name) => remotes.includes(name));
  if (!remote) throw refused(`${path} has no remote to push to. Add one with \`git remote add origin URL\`.`);
  return remote;
}

/** Returns its address. Asked twice, it finds the one that it opened before. */
export async function openPullRequest(
  source: Source,
  target: Target,
  work: string,
  request: PullRequest,
  signal: AbortSignal,
): Promise<string> {
  const remote = await remoteOf(target);
  const commit = await leaveBranch(source, target, work, request);
  const { branch, title, body } = request;
  const place = { cwd: target.path, minutes: MINUTES, signal };

  const ref = `refs/heads/${branch}`;
  // A lease on nothing refuses any branch that the remote already has at another commit.
  const alone = ['--no-follow-tags', '--recurse-submodules=no', `--force-with-lease=${ref}:`];
  const push = ['-c', 'core.hooksPath=/dev/null', 'push', ...alone, '--', remote, `${commit}:${ref}`];
  // No hook runs, so nothing else would upload what Git LFS holds.
  const upload = ['-c', 'core.hooksPath=/dev/null', 'lfs', 'push', '--', remote, branch];
  const uploaded = source.store.lfs.isUsed ? await runAsOwner('git', upload, place) : null;
  const pushed = uploaded?.passed === false ? uploaded : await runAsOwner('git', push, place);
  if (!pushed.passed)
    throw refused(`Git could not push ${branch} to ${remote}. Mend it and try again:\n${pushed.output}`);

  const create = ['pr', 'create', '--head', branch, '--base', target.branch, '--title', title];
  const { passed, output } = await runAsOwner('gh', [...create, '--body-file', '-'], {
    ...place,
    input: body,
  });
  const url = output.match(/^https?:\/\/\S+$/gm)?.at(-1);
  if (url && (passed || output.includes('already exists'))) return url;
  throw refused(
    `${branch} is pushed to ${remote}, but \`gh\` opened no pull request. ` +
      `Install it, sign in with \`gh auth login\`, and try again:\n${output}`,
  );
}
