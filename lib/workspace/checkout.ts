import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, readlink, rename, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { refused } from '@/lib/core/problem';
import { removeTree } from './disk';
import { edit, read, write } from './files';
import { bringIn, diffSince, excludeNewFiles, save } from './history';
import { inTurn } from './queue';
import { Room } from './room';
import type { Sandbox } from './sandbox';
import { search } from './search';
import { runSetup } from './setup';
import type { Store } from './store';
import type { Checkout, TeamFiles } from './types';

type Origin = Parameters<TeamFiles['checkout']>[1];

/** One agent's folder. Its link `current` names a room, and appears only once the room is ready. */
export interface Place {
  dir: string;
  store: Store;
  sandbox: Sandbox;
}

const linkOf = ({ dir }: Place) => path.join(dir, 'current');

export const findCheckout = (place: Place): Checkout | null =>
  existsSync(linkOf(place)) ? openCheckout(place) : null;

export async function ensureCheckout(place: Place, origin: Origin): Promise<Checkout> {
  const make = async () => {
    try {
      const name = await buildRoom(place, origin);
      await symlink(name, linkOf(place));
      await removeRoomsExcept(place, name);
    } catch (error) {
      // Another process got there first, and cleared this one's room away.
      if (!existsSync(linkOf(place))) throw error;
    }
    return openCheckout(place);
  };
  return findCheckout(place) ?? inTurn(`make ${place.dir}`, async () => findCheckout(place) ?? make());
}

/** Rooms are linked, not moved, into place, because set-up may record absolute paths. */
async function buildRoom(
  { dir, store, sandbox }: Place,
  { commit, environment: { setup }, signal }: Origin,
): Promise<string> {
  await mkdir(dir, { recursive: true });
  const room = new Room(await mkdtemp(path.join(dir, 'room-')), sandbox);
  try {
    await room.furnish(store, commit);
    await writeFile(path.join(room.dir, 'setup'), setup ?? '');
    const failure = setup && (await runSetup(room, setup, signal));
    if (failure) throw refused(failure);
    await excludeNewFiles(room);
    return path.basename(room.dir);
  } catch (error) {
    await removeTree(room.dir);
    throw error;
  }
}

async function removeRoomsExcept({ dir }: Place, kept: string): Promise<void> {
  const others = (await readdir(dir)).filter((name) => name !== kept && name !== 'current');
  for (const name of others) await removeTree(path.join(dir, name));
}

function openCheckout(place: Place): Checkout {
  const { dir, store, sandbox } = place;
  const link = linkOf(place);
  const current = async () => new Room(path.join(dir, await readlink(link)), sandbox);
  // File operations wait for commands, which could otherwise swap a checked path for a link.
  const withFiles = <T>(job: (room: Room) => Promise<T>) => inTurn(`files ${dir}`, () => current().then(job));
  const withGit = <T>(job: (room: Room) => Promise<T>) => inTurn(`git ${dir}`, () => current().then(job));
  const withBoth = <T>(job: (room: Room) => Promise<T>) => withFiles(() => withGit(job));

  return {
    path: path.join(link, 'checkout'),
    run: (command, limits) =>
      withFiles(async (room) => (await room.run(command, { ...limits, keepOutput: true })).result),
    readFile: (file, range) => withFiles((room) => read(room, file, range)),
    writeFile: (file, content) => withFiles((room) => write(room, file, content)),
    editFile: (file, change) => withFiles((room) => edit(room, file, change)),
    search: (query) => withFiles((room) => search(room, query)),
    save: (message) => withGit((room) => save(room, store, message)),
    diffSince: async (base) => diffSince(await current(), store, base),
    bringIn: (commit, options) =>
      withBoth((room) => bringIn(room, store, commit, options?.keepConflicts ?? false)),
    resetTo: (commit) =>
      withBoth(async (room) => {
        await save(room, store, 'Save work before starting afresh');
        const setup = await readFile(path.join(room.dir, 'setup'), 'utf8');
        const name = await buildRoom(place, { commit, environment: { setup } });
        const draft = path.join(dir, `${name}.link`);
        await symlink(name, draft);
        await rename(draft, link);
        await removeRoomsExcept(place, name);
      }),
  };
}
