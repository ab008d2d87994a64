import { once } from 'node:events';
import { appendFile, mkdtemp, rename } from 'node:fs/promises';
import path from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { refused } from '@/lib/core/problem';
import { clip, storable } from '@/lib/core/text';
import type { Mount } from './confinement';
import { DIFF_FORMAT, readDiff } from './diff';
import { removeTree } from './disk';
import { git, PLAIN_GIT, packFrom, splitAtNul } from './git';
import type { Running } from './process';
import type { Room } from './room';
import { DIFF, LIST_NEW, MERGE, SAVE, SHARE_EXCLUDES } from './scripts';
import { commitName, type Store } from './store';
import type { Diff } from './types';

const SCRIPT_TIMEOUT_MS = 5 * 60_000;
const MESSAGE_LIMIT = 20_000;
const HEAD_LINE_LENGTH = 41;

/** Starts one of Headcount's scripts on a checkout. */
export function startScript(
  room: Room,
  script: string,
  args: string[],
  { writable = true, mounts = [] as Mount[], timeoutMs = SCRIPT_TIMEOUT_MS, checkout = room.checkout } = {},
): Running {
  return room.sandbox.start({
    argv: ['bash', '--norc', '-c', script, 'headcount', ...args],
    mounts: [{ ...checkout, writable }, room.excludes, ...mounts],
    env: { ...PLAIN_GIT, EXCLUDES: room.sandbox.pathOf(room.excludes), ORIGIN: room.originSettings },
    programsOnly: true,
    timeoutMs,
  });
}

export async function runScript(
  room: Room,
  script: string,
  purpose: string,
  { args = [], ...options }: Parameters<typeof startScript>[3] & { args?: string[] } = {},
): Promise<string> {
  const { stdout, ended } = startScript(room, script, args, options);
  const [printed, { exitCode, stderr }] = await Promise.all([text(stdout), ended]);
  if (exitCode !== 0) throw refused(`Could not ${purpose}: ${stderr}`);
  return printed;
}

/** Keeps whatever is new in the checkout at this moment out of every later commit. */
export async function excludeNewFiles(room: Room): Promise<void> {
  const names = splitAtNul(await runScript(room, LIST_NEW, 'list what set-up made'));
  const rules = names.map((name) => `/${name.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`);
  await appendFile(room.excludes.host, rules.join(''));
  await runScript(room, SHARE_EXCLUDES, 'ignore what set-up made');
}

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
  const script = startScript(room, SAVE, [saved, message]);
  const stdout = script.stdout.pipe(new PassThrough());
  const head = await readHead(stdout);
  const rejection = head ? await store.receive(stdout) : null;
  if (rejection !== null) script.kill();
  const { exitCode, stderr } = await script.ended;
  if (exitCode !== 0 || rejection !== null) return { fault: `${stderr}\n${rejection ?? ''}`.trim() };
  if (!head) return { head: saved };
  await room.markSaved(await store.keep(commitName(head)));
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

  const target = clean ? merged : commit;
  const { stdin, stdout, ended } = startScript(room, MERGE, [target]);
  const [{ exitCode, stderr }] = await Promise.all([
    ended,
    buffer(stdout),
    // If the pack breaks off, the script fails and says why.
    pipeline(packFrom(store.dir, [target], [head]), stdin).catch(() => {}),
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
    const { stdout, ended } = startScript(room, DIFF, args, { writable: false, mounts });
    const [diff, { exitCode, stderr }] = await Promise.all([readDiff(stdout), ended]);
    if (exitCode !== 0 && !diff.truncated) throw refused(`Git could not compare the checkout: ${stderr}`);
    return diff;
  } finally {
    await removeTree(scratch.host);
  }
}
