import { createHash } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { removeTree } from './disk';
import { manifestOf, restoreManifest } from './manifest';
import { refereeFiles } from './referee-files';
import { Room } from './room';
import type { Sandbox } from './sandbox';
import { runSetup } from './setup';
import { removal, type Store, type TreeEntry } from './store';
import type { Check, Referee, TeamFiles } from './types';

type Job = Parameters<TeamFiles['check']>[0];

const REFEREE_MINUTES = 20;

const isFile = (entry?: TreeEntry): entry is TreeEntry => entry?.mode.startsWith('100') ?? false;
const contentOf = async (store: Store, entry?: TreeEntry) =>
  isFile(entry) ? store.git(['cat-file', 'blob', entry.object]) : null;
const byPath = (entries: TreeEntry[]) => new Map(entries.map((entry) => [entry.path, entry]));

/** The entries that put the referee's files back. Working on git's trees, no link is ever followed. */
async function restorations(store: Store, { referee, base, commit }: Job): Promise<TreeEntry[]> {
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

export async function check(store: Store, sandbox: Sandbox, scratch: string, job: Job): Promise<Check> {
  const { referee, commit, signal } = job;
  const { setup } = job.environment;
  await store.require(job.base, commit);
  const changes = await restorations(store, job);
  const restored = changes.map((entry) => entry.path).sort();
  const checked =
    changes.length === 0
      ? commit
      : await store.commit(await store.editTree(commit, changes), [commit], "Restore the referee's files");

  const room = new Room(await mkdtemp(path.join(scratch, 'check-')), sandbox);
  try {
    await room.furnish(store, checked);
    const failure = setup && (await runSetup(room, setup, signal));
    if (failure) return { commit, result: 'broken', output: failure, seconds: 0, restored };

    const started = performance.now();
    const { result, sandboxFailed } = await room.run(referee.command, {
      timeoutMs: REFEREE_MINUTES * 60_000,
      signal,
    });
    signal.throwIfAborted();
    const wasKilled = result.exitCode === null && !result.timedOut;
    return {
      commit,
      result: result.exitCode === 0 ? 'pass' : sandboxFailed || wasKilled ? 'broken' : 'fail',
      output: result.output + (result.timedOut ? `\n[Stopped after ${REFEREE_MINUTES} minutes.]` : ''),
      seconds: (performance.now() - started) / 1000,
      restored,
    };
  } finally {
    await removeTree(room.dir);
  }
}

export async function refereeDigest(store: Store, referee: Referee, base: string): Promise<string> {
  await store.require(base);
  const entries = await store.list(base);
  const isReferees = await refereeFiles(store, referee, entries);
  const hash = createHash('sha256').update(
    JSON.stringify([referee.command, referee.protect, referee.holdout ?? []]),
  );
  for (const entry of entries) {
    const part = isReferees(entry.path)
      ? [entry.mode, entry.object]
      : manifestOf(entry.path)?.settings(await contentOf(store, entry));
    if (part !== undefined) hash.update(JSON.stringify([entry.quotedPath, part]));
  }
  return hash.digest('hex');
}
