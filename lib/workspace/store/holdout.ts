import { refused } from '@/lib/core/problem';
import { matchGlobs } from '@/lib/workspace/globs';
import { listNames } from '@/lib/workspace/names';
import type { Store } from '@/lib/workspace/store/store';
import { removal } from '@/lib/workspace/store/tree-entry';
import type { TeamFiles } from '@/lib/workspace/types';

export async function withhold(store: Store, base: string, globs: string[]): Promise<string> {
  const isWithheld = matchGlobs(globs);
  async function treeWithout(commit: string) {
    const hidden = (await store.list(commit)).filter((entry) => isWithheld(entry.path));
    return store.editTree(commit, hidden.map(removal));
  }
  const owners = await store.ownersCommitBelow(await store.resolve(base));
  const tree = await treeWithout(base);
  if (!owners) return store.commit(tree, [], 'Start');
  // Set-up must still be able to tell the owner's files from what was changed on top of them.
  const ownersTree = await treeWithout(owners);
  const start = await store.keep(await store.commit(ownersTree, [], 'Start'), 'base');
  return tree === ownersTree ? start : store.commit(tree, [start], 'Work so far');
}

export async function transplant(
  store: Store,
  move: Parameters<TeamFiles['transplant']>[0],
): Promise<string> {
  const { from, work, onto, message } = move;
  await store.require(from, work, onto);
  // Two children of `from` make it the merge base, whatever their real histories are.
  const childOf = (commit: string) => store.commit(`${commit}^{tree}`, [from], 'Transplant');
  const { tree, conflicts } = await store.mergeTrees(await childOf(onto), await childOf(work));
  if (conflicts.length === 0) return store.commit(tree, [onto], message);

  // Work that made a file where one was withheld does not replace it.
  const seen = new Set((await store.list(from)).map((entry) => entry.path));
  const withheld = (await store.list(onto)).filter(({ path }) => conflicts.includes(path) && !seen.has(path));
  if (withheld.length < conflicts.length) {
    throw refused(`The work conflicts in ${listNames(conflicts)}. Have it redone on the newer commit.`);
  }
  return store.commit(await store.editTree(tree, withheld), [onto], message);
}
