import { existsSync } from 'node:fs';
import { readFile, realpath, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isProblem } from '@/lib/core/problem';
import type { Room } from '@/lib/workspace/checkout/room';
import { splitAtNul } from '@/lib/workspace/git';
import type { Store } from './store';
import { isSubmodule, type TreeEntry } from './tree-entry';

/** Copies each submodule's commit from the owner's own copy of it. Returns those that were not to be had. */
export async function importSubmodules(store: Store, repository: string, commit: string): Promise<string[]> {
  const absent: string[] = [];
  for (const entry of (await store.list(commit)).filter(isSubmodule)) {
    const dir = path.join(repository, entry.path);
    try {
      await store.fetch(dir, entry.object, 'submodule');
      const nested = await importSubmodules(store, dir, entry.object);
      absent.push(...nested.map((name) => path.join(entry.path, name)));
    } catch (error) {
      if (!isProblem(error)) throw error;
      absent.push(entry.path);
    }
  }
  return absent;
}

/** Only commits imported as submodules: a pointer that an agent wrote could name work it may not see. */
async function importedSubmodules(store: Store, commit: string): Promise<TreeEntry[]> {
  return (await store.list(commit)).filter(
    (entry) => isSubmodule(entry) && store.isMarked(entry.object, 'submodule'),
  );
}

/** Checks the submodules out, in a folder where nothing untrusted has run yet. */
export async function fillSubmodules(store: Store, top: string, commit: string): Promise<void> {
  if (!existsSync(path.join(top, '.gitmodules'))) return;
  for (const entry of await importedSubmodules(store, commit)) {
    const dir = path.join(top, entry.path);
    // Where names ignore case, a link can take the folder's place.
    if ((await realpath(dir)) !== dir) continue;
    await store.checkOut(dir, entry.object);
    await fillSubmodules(store, dir, entry.object);
  }
}

const listFile = (room: Room) => path.join(room.dir, 'submodules');

export async function noteSubmodules(room: Room, store: Store, commit: string): Promise<void> {
  const hasAny = existsSync(path.join(room.checkout.host, '.gitmodules'));
  const entries = hasAny ? (await store.list(commit)).filter(isSubmodule) : [];
  await writeFile(listFile(room), entries.map((entry) => entry.path).join('\0'));
}

export const submodulesOf = async (room: Room): Promise<string[]> =>
  splitAtNul(await readFile(listFile(room), 'utf8'));
