import { createHash } from 'node:crypto';
import type { Store } from '@/lib/workspace/store/store';
import { removal, type TreeEntry } from '@/lib/workspace/store/tree-entry';
import type { Referee } from '@/lib/workspace/types';
import { manifestOf, restoreManifest } from './manifest';
import { refereeFiles } from './referee-files';

const isFile = (entry?: TreeEntry): entry is TreeEntry => entry?.mode.startsWith('100') ?? false;
const contentOf = async (store: Store, entry?: TreeEntry) =>
  isFile(entry) ? store.git(['cat-file', 'blob', entry.object]) : null;
const byPath = (entries: TreeEntry[]) => new Map(entries.map((entry) => [entry.path, entry]));

/** The entries that put the referee's files back. Working on git's trees, no link is ever followed. */
export async function restorations(
  store: Store,
  referee: Referee,
  base: string,
  commit: string,
): Promise<TreeEntry[]> {
  const [before, after] = await Promise.all([store.list(base), store.list(commit)]);
  const isReferees = await refereeFiles(store, referee, before);
  const [old, now] = [byPath(before), byPath(after)];
  const changes = before.filter(
    (entry) => !now.has(entry.path) && (isReferees(entry.path) || manifestOf(entry.path)),
  );
  for (const entry of after) {
    const original = old.get(entry.path);
    if (original?.object === entry.object && original.mode === entry.mode) continue;
    const manifest = manifestOf(entry.path);
    if (isReferees(entry.path) || (manifest && !isFile(entry))) {
      // Removals go first: a link may stand where a restored folder belongs.
      if (original) changes.push(original);
      else changes.unshift(removal(entry));
    } else if (manifest) {
      const [was, is] = await Promise.all([contentOf(store, original), contentOf(store, entry)]);
      const input = restoreManifest(manifest, was, is ?? '');
      if (input === null) continue;
      changes.push({ ...entry, object: await store.git(['hash-object', '-w', '--stdin'], { input }) });
    }
  }
  return changes;
}

export async function refereeDigest(store: Store, referee: Referee, base: string): Promise<string> {
  await store.require(base);
  const entries = await store.list(base);
  const isReferees = await refereeFiles(store, referee, entries);
  const hash = createHash('sha256').update(
    JSON.stringify([referee.command, referee.protect, referee.holdout ?? [], referee.packages ?? []]),
  );
  for (const entry of entries) {
    const part = isReferees(entry.path)
      ? [entry.mode, entry.object]
      : manifestOf(entry.path)?.settings(await contentOf(store, entry));
    if (part !== undefined) hash.update(JSON.stringify([entry.quotedPath, part]));
  }
  return hash.digest('hex');
}
