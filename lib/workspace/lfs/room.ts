import { existsSync } from 'node:fs';
import { link, mkdir, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { refused } from '@/lib/core/problem';
import type { Room } from '@/lib/workspace/checkout/room';
import { feedScript } from '@/lib/workspace/checkout/run-script';
import { COPY_LFS } from '@/lib/workspace/checkout/scripts';
import { removeTree } from '@/lib/workspace/disk';
import { startGit } from '@/lib/workspace/git';
import { requireFreeSpace } from '@/lib/workspace/sandbox/disk-meter';
import type { Store } from '@/lib/workspace/store/store';
import { LfsObjects, type Pointer, pointersIn, sizeOf } from './objects';

// How LFS objects pass between a store and an agent's checkout: on a tray that holds no others, and that
// only a script in the sandbox fills or empties, since the agent's own folder may hold links.

const IN_CHECKOUT = '.git/lfs/objects';

const usesLfs = (room: Room): boolean => existsSync(path.join(room.checkout.host, IN_CHECKOUT));

async function withTray<T>(room: Room, use: (tray: LfsObjects) => Promise<T>): Promise<T> {
  const tray = new LfsObjects(await mkdtemp(path.join(room.dir, 'lfs-')));
  return use(tray).finally(() => removeTree(tray.dir));
}

async function carry(room: Room, tray: LfsObjects, pointers: Pointer[], way: 'in' | 'out'): Promise<void> {
  const mount = { host: tray.dir, inside: '/headcount/lfs', writable: way === 'out' };
  const folders = [IN_CHECKOUT, room.sandbox.pathOf(mount)];
  const names = Readable.from(pointers.map(({ oid }) => `${path.relative(tray.dir, tray.fileOf(oid))}\n`));
  const args = way === 'out' ? folders : folders.reverse();
  if (!(await feedScript(room, COPY_LFS, names, { args, mounts: [mount], meter: room.meter() })))
    throw refused('The checkout’s Git LFS files could not be copied. See that the disk has room for them.');
}

/**
 * Keeps the content of the pointers that the agent has committed since `saved`. Every pointer of a saved
 * commit is later filled from the store, so this returns a fault if one names what the agent may not see.
 */
export async function collectLfs(
  room: Room,
  store: Store,
  head: string,
  saved: string,
): Promise<string | null> {
  if (!store.lfs.isUsed && !usesLfs(room)) return null;
  const pointers = await pointersIn(store.dir, [head, `^${saved}`]);
  if (pointers.length === 0) return null;
  const firstWith = async ({ blob }: Pointer, commit: string) =>
    (
      await startGit(store.dir, [
        'log',
        '-1',
        '-m',
        '--format=',
        '--name-only',
        `--find-object=${blob}`,
        commit,
      ])
    ).stdout;

  return withTray(room, async (tray) => {
    await carry(room, tray, pointers, 'out');
    for (const pointer of pointers) {
      if (await tray.proves(pointer)) {
        await store.lfs.add(pointer.oid, (draft) => link(tray.fileOf(pointer.oid), draft));
      } else if (store.lfs.has(pointer) && !(await firstWith(pointer, saved))) {
        const file = await firstWith(pointer, head);
        return `${file} is a Git LFS pointer to content that this checkout never had. Delete it, or write its content.`;
      }
    }
    return null;
  });
}

/** Gives a checkout at `head` the content that it needs to go to these commits. */
export async function supplyLfs(room: Room, store: Store, commits: string[], head: string): Promise<void> {
  if (!store.lfs.isUsed) return;
  const trees = [...commits, `^${head}`].map((commit) => `${commit}^{tree}`);
  const pointers = (await pointersIn(store.dir, trees)).filter((pointer) => store.lfs.has(pointer));
  if (pointers.length === 0) return;
  requireFreeSpace(room.dir, 2 * sizeOf(pointers), room.environment.limits);
  await withTray(room, async (tray) => {
    for (const oid of new Set(pointers.map((pointer) => pointer.oid))) {
      await mkdir(path.dirname(tray.fileOf(oid)), { recursive: true });
      await link(store.lfs.fileOf(oid), tray.fileOf(oid));
    }
    await carry(room, tray, pointers, 'in');
  });
}
