import { commitsOf, REVERTS } from './history';

/** Each commit on the branch that stands reverted, with the commit that did it. A revert that was itself reverted does not count. */
export async function revertsOn(repository: string, branch: string): Promise<Map<string, string>> {
  const search = ['--topo-order', '--grep=^This reverts commit ', `refs/heads/${branch}`];
  const revertedBy = new Map<string, string>();
  for (const { commit, message } of await commitsOf(repository, search)) {
    if (revertedBy.has(commit)) continue;
    for (const [, target = ''] of message.matchAll(REVERTS)) revertedBy.set(target, commit);
  }
  return revertedBy;
}
