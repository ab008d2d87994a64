import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { writeAtomically } from '@/lib/workspace/disk';
import { startGit } from '@/lib/workspace/git';
import type { Store } from './store';

// Work reaches the owner as a new commit, which does not descend from it. For each, the store keeps a
// replacement that does, and heeds it only to merge and to find forks. No pack follows a replacement.

/** The environment in which a delivered commit contains the work that it stands for. */
export const AS_DELIVERED = { GIT_NO_REPLACE_OBJECTS: undefined };

export async function noteDelivery(store: Store, delivered: string, work: string): Promise<void> {
  if (delivered === work) return;
  const parents = (await store.git(['rev-parse', `${delivered}^@`])).split('\n').filter(Boolean);
  const twin = await store.commit(`${delivered}^{tree}`, [...new Set([...parents, work])], 'Delivered');
  const replacements = path.join(store.dir, 'refs', 'replace');
  await mkdir(replacements, { recursive: true });
  await writeAtomically(path.join(replacements, await store.keep(delivered)), `${twin}\n`);
}

/** The commits that were made to deliver `work`. Not all of them reached a branch. */
export async function deliveriesOf(store: Store, work: string): Promise<string[]> {
  const listed = await store.git(['for-each-ref', '--format=%(refname:lstrip=2) %(parent)', 'refs/replace']);
  return listed.split('\n').flatMap((line) => (line.endsWith(work) ? line.slice(0, 40) : []));
}

/** By its own parents, as any other repository would see it. */
export const descendsFrom = async (store: Store, commit: string, ancestor: string): Promise<boolean> =>
  !(await startGit(store.dir, ['merge-base', '--is-ancestor', ancestor, commit])).failed;

/** `commit` or, if it holds its fork with `other` only by a delivery, a copy that descends from that fork. */
export async function withFork(store: Store, commit: string, other: string): Promise<string> {
  const fork = await store.mergeBase(commit, other);
  if (!fork || (await descendsFrom(store, commit, fork))) return commit;
  return store.commit(`${commit}^{tree}`, [commit, fork], 'Take in the work that was merged');
}
