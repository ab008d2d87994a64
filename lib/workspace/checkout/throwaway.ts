import { mkdir, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { removeTree } from '@/lib/workspace/disk';
import type { Mount } from '@/lib/workspace/sandbox/confinement';
import type { Room } from './room';

/** The checkout and the home as one command has them. */
export interface Folders {
  checkout: Mount;
  home: Mount;
  /** Whatever else it must be able to read. */
  beside: Mount[];
}

export const ownFolders = (room: Room): Folders => ({
  checkout: room.layered(room.checkout),
  home: room.layered(room.home),
  beside: [],
});

/** Lends folders that look like the room's, and that are thrown away with all that was written in them. */
export async function withThrowaway<T>(room: Room, use: (folders: Folders) => Promise<T>): Promise<T> {
  const { overlays, namespaces } = room.sandbox.confinement ?? {};
  const dir = await mkdtemp(path.join(room.dir, 'throwaway-'));

  async function standIn(mount: Mount): Promise<Mount> {
    const host = path.join(dir, path.basename(mount.host));
    if (!overlays) {
      await execa('cp', ['-a', mount.host, host]);
      return { ...mount, host };
    }
    const work = `${host}-work`;
    for (const folder of [host, work]) await mkdir(folder);
    const shared = [mount.host, ...(room.layered(mount).over?.shared ?? [])];
    return { ...mount, host, over: { shared, work } };
  }

  try {
    // Where a copy has a path of its own, what set-up made may still name the original's.
    const beside = namespaces
      ? []
      : [room.checkout, room.home].map((mount) => ({ ...mount, writable: false }));
    return await use({ checkout: await standIn(room.checkout), home: await standIn(room.home), beside });
  } finally {
    await removeTree(dir);
  }
}
