import { AS_DELIVERED, deliveriesOf, descendsFrom, noteDelivery } from '@/lib/workspace/store/lineage';
import type { Store } from '@/lib/workspace/store/store';
import { type Draft, signOff } from './sign-off';

export interface CommitOptions {
  /** The result must have this commit's files and no others, because no others have been checked. */
  exactly?: boolean;
  /** Delivers the agents' commits as they are, in place of one of the owner's. */
  keepCommits?: boolean;
}

export const treeOf = (store: Store, commit: string): Promise<string> =>
  store.git(['rev-parse', `${commit}^{tree}`]);

/** The commit below `tip` that was made to deliver `work`. */
export async function deliveredAs(store: Store, work: string, tip: string): Promise<string | null> {
  for (const commit of await deliveriesOf(store, work)) {
    if (await descendsFrom(store, tip, commit)) return commit;
  }
  return null;
}

/** The commit that delivers `work` as `draft`, made in the store. `dir` is where the owner's settings are read. */
export async function makeResult(
  store: Store,
  dir: string,
  work: string,
  draft: Draft,
  { keepCommits }: CommitOptions,
): Promise<{ commit: string; note?: string }> {
  const [tip] = draft.parents;
  const kept = keepCommits && (tip ? await withoutDelivered(store, work, tip) : work);
  const isEnough =
    kept && (!tip || (await descendsFrom(store, kept, tip))) && (await treeOf(store, kept)) === draft.tree;
  const parents = kept ? [...draft.parents, kept] : draft.parents;
  const result = isEnough ? { commit: kept } : await signOff(store, dir, { ...draft, parents });
  // Before the owner has it, so that it is recognised after a crash.
  await noteDelivery(store, result.commit, work);
  return result;
}

/** The work's history, less the commits that an earlier delivery kept from the owner. */
async function withoutDelivered(store: Store, work: string, tip: string): Promise<string> {
  const list = async (args: string[], env = {}) =>
    (await store.git(['rev-list', '--topo-order', '--reverse', ...args], { env })).split('\n');
  const news = new Set(await list([`${tip}..${work}`], AS_DELIVERED));
  /** Null for a commit that is left out. */
  const copies = new Map<string, string | null>();

  async function standIn(commit: string): Promise<string> {
    for (const later of await list(['--ancestry-path', `${commit}..${tip}`], AS_DELIVERED)) {
      if (await descendsFrom(store, tip, later)) return later;
    }
    return tip;
  }

  async function copy(commit: string, old: string[]): Promise<string> {
    const left = old.map((parent) => (copies.has(parent) ? copies.get(parent) : parent));
    if (left.every((parent, index) => parent === old[index])) return commit;
    const [first = await standIn(old[0] ?? tip), ...others] = left.filter((parent) => !!parent);
    const isIdle =
      first && others.length === 0 && (await treeOf(store, first)) === (await treeOf(store, commit));
    if (isIdle) return first;
    const parents = [first, ...others].map((parent) => `parent ${parent}\n`).join('');
    const text = (await store.git(['cat-file', 'commit', commit])).replace(/(^parent \w+\n)+/m, parents);
    return store.git(['hash-object', '-t', 'commit', '-w', '--stdin'], { input: `${text}\n` });
  }

  for (const line of await list(['--parents', `${tip}..${work}`])) {
    const [commit = '', ...parents] = line.split(' ');
    copies.set(commit, news.has(commit) ? await copy(commit, parents) : null);
  }
  return copies.get(work) ?? work;
}
