import { createHash } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { refused } from '@/lib/core/problem';
import type { Room } from '@/lib/workspace/checkout/room';
import { startScript } from '@/lib/workspace/checkout/run-script';
import { LIST_UNTRACKED } from '@/lib/workspace/checkout/scripts';
import { splitAtNul } from '@/lib/workspace/git';
import { foldersOf } from '@/lib/workspace/names';
import { unquote } from '@/lib/workspace/patch';
import type { Store } from '@/lib/workspace/store/store';
import { submodulesOf } from '@/lib/workspace/store/submodules';
import { decode, isSubmodule } from '@/lib/workspace/store/tree-entry';
import { isCache } from './names';
import type { LeftFile } from './types';

// Names are held as Latin-1, a character a byte, so that those that are not UTF-8 can be opened.

/** How many entries are looked at in one ignored folder or submodule. */
const MOST_ENTRIES = 50_000;
/** Names that git will not have in a tree. */
const GITS_OWN = /(^|\/)(\.git|git~1)[. ]*$/i;
const HASHED_UP_TO = 50_000_000;

export interface Found extends LeftFile {
  bytes: string;
  entry: Stats;
}

const hostPath = (top: string, bytes: string) =>
  Buffer.concat([Buffer.from(`${top}/`), Buffer.from(bytes, 'latin1')]);
const entryAt = (top: string, bytes: string) => lstat(hostPath(top, bytes)).catch(() => null);

/** A file's content, or where a link points. Null if it cannot be read. */
export function contentOf(room: Room, { bytes, entry }: Found): Promise<Buffer | null> {
  const file = hostPath(room.checkout.host, bytes);
  const reading = entry.isSymbolicLink()
    ? readlink(file, 'buffer')
    : readFile(file, { flag: constants.O_RDONLY | constants.O_NOFOLLOW });
  return reading.catch(() => null);
}

async function untrackedIn(room: Room): Promise<string[]> {
  const { stdout, ended } = startScript(room, LIST_UNTRACKED, []);
  const [listing, { exitCode, stderr }] = await Promise.all([buffer(stdout), ended]);
  if (exitCode !== 0) throw refused(`Git could not list the files that are not committed: ${stderr}`);
  return splitAtNul(listing.toString('latin1')).map((name) => name.replace(/\/$/, ''));
}

/** The submodules of a commit, and by name the blob that each of their files should be. */
async function pinnedIn(store: Store, commit: string, prefix = '', blobs = new Map<string, string>()) {
  const submodules: string[] = [];
  for (const entry of await store.list(commit)) {
    const name = prefix + unquote(entry.quotedPath);
    if (!isSubmodule(entry)) blobs.set(name, entry.object);
    else {
      submodules.push(name);
      if (store.isMarked(entry.object, 'submodule')) await pinnedIn(store, entry.object, `${name}/`, blobs);
    }
  }
  return { submodules, blobs };
}

/**
 * What has been made in a saved room since it was ready, and is not in its commit. No command may be
 * running, since one could swap a folder for a link. Caches are not entered, but for `written` files.
 */
export async function survey(room: Room, store: Store, readyAt: number, written: string[]) {
  const [untracked, copied, listed] = await Promise.all([
    untrackedIn(room),
    room.withheld(),
    submodulesOf(room),
  ]);
  const pinned = listed.length > 0 ? await pinnedIn(store, await room.lastSaved()) : null;
  const wanted = new Set(written.flatMap((file) => [...foldersOf(file), file]));
  const result = { files: [] as Found[], caches: [] as string[], unread: [] as string[] };
  let entriesLeft = 0;

  async function isAsGiven(file: Found): Promise<boolean> {
    const { bytes, entry } = file;
    if (entry.ctimeMs < readyAt || copied.includes(file.path)) return true;
    // Reading one of set-up's files can copy it up from the shared layer.
    const shared = await entryAt(`${room.layer}/checkout`, bytes);
    if (shared?.size === entry.size && shared.mtimeMs === entry.mtimeMs) return true;
    const blob = pinned?.blobs.get(bytes);
    const content = blob && entry.size <= HASHED_UP_TO && (await contentOf(room, file));
    return (
      !!content &&
      createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex') === blob
    );
  }

  async function visit(bytes: string, isInSubmodule: boolean, isInCache: boolean): Promise<void> {
    const path = decode(bytes);
    if (GITS_OWN.test(path) || (isInCache && !wanted.has(path)) || entriesLeft-- <= 0) return;
    const entry = await entryAt(room.checkout.host, bytes);
    if (!entry) return;
    const isFolder = entry.isDirectory();
    if (!isInCache && isCache(path) && (isFolder || !wanted.has(path))) {
      if (entry.ctimeMs >= readyAt) result.caches.push(isFolder ? `${path}/` : path);
      if (!wanted.has(path)) return;
      isInCache = true;
    }
    if (isFolder) {
      const names = await readdir(hostPath(room.checkout.host, bytes), 'latin1').catch(() => null);
      if (!names) result.unread.push(`${path}/`);
      for (const name of names ?? []) await visit(`${bytes}/${name}`, isInSubmodule, isInCache);
    } else if (entry.isFile() || entry.isSymbolicLink()) {
      const file = { path, bytes, entry, isInSubmodule };
      if (!(await isAsGiven(file))) result.files.push(file);
    }
  }

  for (const top of [...untracked, ...(pinned?.submodules ?? [])]) {
    const way = await Promise.all(foldersOf(top).map((folder) => entryAt(room.checkout.host, folder)));
    if (!way.every((entry) => entry?.isDirectory())) continue;
    entriesLeft = MOST_ENTRIES;
    await visit(top, pinned?.submodules.includes(top) ?? false, false);
    if (entriesLeft < 0) result.unread.push(`${decode(top)}/`);
  }
  return result;
}
