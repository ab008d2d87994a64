import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { giveLfs } from '@/lib/workspace/lfs/store';
import type { Store } from '@/lib/workspace/store/store';
import type { Desk } from './desk';

// The one way by which anything passes from a store to the owner's repository.

const objectsOn = (desk: Desk) => path.join(desk.dir, 'objects');

/** Puts on the desk what the result has and the tip lacks. The owner's repository gains only LFS content, which their filter needs. */
export async function bringObjects(store: Store, desk: Desk): Promise<void> {
  const { commonDir, tip, result } = desk.journal;
  await giveLfs(store, commonDir, result, tip);
  const packs = path.join(objectsOn(desk), 'pack');
  await mkdir(packs, { recursive: true });
  await store.git(['pack-objects', '--revs', '--window=0', '-q', path.join(packs, 'pack')], {
    input: `${result}\n^${tip}\n`,
    env: { GIT_OBJECT_DIRECTORY: objectsOn(desk), ...reading(path.join(store.dir, 'objects')) },
  });
}

/** Quoted, since the variable is a list. */
const reading = (objects: string) => ({ GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) });

/** The environment in which the owner's git can read what is on the desk. */
export const withObjectsOn = (desk: Desk) => reading(objectsOn(desk));

/** Moves the objects into the repository. */
export async function admitObjects(desk: Desk): Promise<void> {
  const from = path.join(objectsOn(desk), 'pack');
  const to = path.join(desk.journal.commonDir, 'objects', 'pack');
  await mkdir(to, { recursive: true });
  // Git finds a pack by its .idx, which therefore goes last.
  for (const name of (await readdir(from)).sort().reverse())
    await rename(path.join(from, name), path.join(to, name));
}

/** Removes a pack that was cut off from its .idx, which git would call garbage. */
export async function withdrawObjects(desk: Desk): Promise<void> {
  const waiting = await readdir(path.join(objectsOn(desk), 'pack')).catch(() => []);
  const packs = path.join(desk.journal.commonDir, 'objects', 'pack');
  for (const index of waiting.filter((name) => name.endsWith('.idx'))) {
    if (existsSync(path.join(packs, index))) continue;
    for (const kind of ['pack', 'rev'])
      await rm(path.join(packs, index.replace(/idx$/, kind)), { force: true });
  }
}
