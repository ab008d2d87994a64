import { once } from 'node:events';
import { mkdtemp, rename } from 'node:fs/promises';
import path from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { refused } from '@/lib/core/problem';
import { clip, storable } from '@/lib/core/text';
import { removeTree } from '@/lib/workspace/disk';
import { git } from '@/lib/workspace/git';
import { collectLfs, supplyLfs } from '@/lib/workspace/lfs/room';
import { DIFF_FORMAT, readDiff } from '@/lib/workspace/store/diff';
import { marksAt } from '@/lib/workspace/store/generated';
import { withFork } from '@/lib/workspace/store/lineage';
import { commitName, type Store } from '@/lib/workspace/store/store';
import type { Diff } from '@/lib/workspace/types';
import type { Room } from './room';
import { runScript, startScript } from './run-script';
import { DIFF, MERGE, SAVE, SHARE_EXCLUDES } from './scripts';

const MESSAGE_LIMIT = 20_000;
const HEAD_LINE_LENGTH = 41;

export async function save(room: Room, store: Store, message: string): Promise<string> {
  const subject = clip(storable(message), MESSAGE_LIMIT).trim() || 'Save work';
  let attempt = await trySave(room, store, subject);
  if ('fault' in attempt) {
    // The files are the work. A repository that is gone or damaged is replaced from the store.
    await replaceRepository(room, store);
    attempt = await trySave(room, store, subject);
  }
  if ('head' in attempt) return attempt.head;
  throw refused(`The checkout could not be saved, though its files are intact. Git said: ${attempt.fault}`);
}

async function trySave(
  room: Room,
  store: Store,
  message: string,
): Promise<{ head: string } | { fault: string }> {
  const saved = await room.lastSaved();
  const meter = room.meter();
  // A checkout that is full already can still save a little, so its size must be known.
  await meter.excess();
  const script = startScript(room, SAVE, [saved, message], { meter });
  const stdout = script.stdout.pipe(new PassThrough());
  const head = await readHead(stdout);
  const rejection = head ? await store.receive(stdout) : null;
  if (rejection !== null) script.kill();
  const { exitCode, stderr, overLimit } = await script.ended;
  if (overLimit === 'disk' || overLimit === 'free disk')
    throw refused(
      `${meter.explain(overLimit)}, so the work could not be saved. Its files are intact: have some deleted, or raise the project’s limits.`,
    );
  if (exitCode !== 0 || rejection !== null) return { fault: `${stderr}\n${rejection ?? ''}`.trim() };
  if (!head) return { head: saved };
  const fault = await collectLfs(room, store, commitName(head), saved);
  if (fault) return { fault };
  await room.markSaved(await store.keep(head));
  return { head };
}

/** Takes the first line and leaves the pack that follows it in the stream. */
async function readHead(stream: Readable): Promise<string | null> {
  const ended = once(stream, 'end').then(
    () => true,
    () => true,
  );
  for (;;) {
    const line: Buffer | null = stream.read(HEAD_LINE_LENGTH);
    if (line) return line.toString().trim();
    if ((await Promise.race([once(stream, 'readable'), ended])) === true) return null;
  }
}

async function replaceRepository(room: Room, store: Store): Promise<void> {
  const draft = await mkdtemp(path.join(room.dir, 'repair-'));
  const repository = path.join(room.checkout.host, '.git');
  try {
    await store.copyTo(draft, await room.lastSaved());
    await git(draft, ['read-tree', 'HEAD']);
    // Set aside, not deleted: it may hold a branch or a stash that was never saved.
    await rename(repository, `${draft}-old.git`).catch((error) => {
      if (error.code !== 'ENOENT') throw error;
    });
    await rename(path.join(draft, '.git'), repository);
  } finally {
    await removeTree(draft);
  }
  await runScript(room, SHARE_EXCLUDES, 'repair the checkout');
}

export async function bringIn(room: Room, store: Store, commit: string, keepConflicts: boolean) {
  await store.require(commit);
  const head = await save(room, store, 'Save work before a merge');
  const merged = await store.merge(head, commit, `Merge ${commit.slice(0, 10)}`);
  const clean = typeof merged === 'string';
  if (merged === head) return { conflicts: [] };
  if (!clean && !keepConflicts) return merged;

  // The checkout's git knows nothing of deliveries, so each side must descend from the fork.
  const targets = clean
    ? [merged]
    : [await withFork(store, head, commit), await withFork(store, commit, head)];
  await supplyLfs(room, store, targets, head);
  const pack = await store.pack(targets, [head]);
  const { stdin, stdout, ended } = startScript(room, MERGE, targets);
  const [{ exitCode, stderr }] = await Promise.all([
    ended,
    buffer(stdout),
    // If the pack breaks off, the script fails and says why.
    pipeline(pack, stdin).catch(() => {}),
  ]);
  if (exitCode !== 0) throw refused(`Git could not bring in ${commit}: ${stderr}`);
  if (!clean) return merged;
  await room.markSaved(merged);
  return { conflicts: [] };
}

export async function diffSince(room: Room, store: Store, base: string): Promise<Diff> {
  await store.require(base);
  const objects = { host: path.join(store.dir, 'objects'), inside: '/headcount/objects' };
  const scratch = { host: await mkdtemp(path.join(room.dir, 'diff-')), inside: '/scratch', writable: true };
  const mounts = [objects, scratch];
  const args = [await room.lastSaved(), ...mounts.map((m) => room.sandbox.pathOf(m)), ...DIFF_FORMAT, base];
  try {
    const { stdout, ended } = startScript(room, DIFF, args, { writable: false, mounts, meter: room.meter() });
    const [diff, { exitCode, stderr, overLimit }] = await Promise.all([
      readDiff(stdout, marksAt(store, base)),
      ended,
    ]);
    if (exitCode !== 0)
      throw refused(
        `Git could not compare the checkout: ${overLimit ? 'it has no room on the disk.' : stderr}`,
      );
    return diff;
  } finally {
    await removeTree(scratch.host);
  }
}
