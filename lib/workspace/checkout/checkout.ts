import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, readlink, rename, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { refused } from '@/lib/core/problem';
import { removeTree, writeAtomically } from '@/lib/workspace/disk';
import { parseEnvironment, withoutCredentials } from '@/lib/workspace/environment';
import { inTurn } from '@/lib/workspace/queue';
import type { Sandbox } from '@/lib/workspace/sandbox/sandbox';
import { prepare } from '@/lib/workspace/setup/setup';
import type { Store } from '@/lib/workspace/store/store';
import { keepLeftOut } from '@/lib/workspace/strays/left-out';
import type { Checkout, Environment, TeamFiles } from '@/lib/workspace/types';
import { runCommand } from './command';
import { pendingUpdate } from './extras';
import { edit, read, write } from './files';
import { bringIn, diffSince, save } from './history';
import { Room } from './room';
import { search } from './search';

type Origin = Parameters<TeamFiles['checkout']>[1];

/** One agent's folder. Its link `current` names a room, and appears only once the room is ready. */
export interface Place {
  dir: string;
  store: Store;
  sandbox: Sandbox;
}

const linkOf = ({ dir }: Place) => path.join(dir, 'current');
const environmentFile = ({ dir }: Place) => path.join(dir, 'environment.json');

export const findCheckout = (place: Place): Checkout | null =>
  existsSync(linkOf(place)) ? openCheckout(place) : null;

export async function ensureCheckout(place: Place, origin: Origin): Promise<Checkout> {
  const environment = parseEnvironment(origin.environment);
  await inTurn(`make ${place.dir}`, async () => {
    await remember(place, environment);
    if (existsSync(linkOf(place))) return bringUpToDate(place);
    try {
      const name = await buildRoom(place, { ...origin, environment });
      await symlink(name, linkOf(place));
      await removeRoomsExcept(place, name);
    } catch (error) {
      // Another process got there first, and cleared this one's room away.
      if (!existsSync(linkOf(place))) throw error;
    }
  });
  return openCheckout(place, environment.credentials);
}

async function bringUpToDate(place: Place): Promise<void> {
  const { current, withBoth } = turnsAt(place);
  const update = await pendingUpdate(await current(), place.store);
  if (update) await withBoth(update);
}

/** Commands obey the newest environment, so a host that the owner takes off the list is closed at once. */
async function remember(place: Place, environment: Environment): Promise<void> {
  const json = JSON.stringify(withoutCredentials(environment));
  if (json === (await readFile(environmentFile(place), 'utf8').catch(() => null))) return;
  await mkdir(place.dir, { recursive: true });
  await writeAtomically(environmentFile(place), json);
}

export const removeCheckout = (place: Place): Promise<string | null> =>
  inTurn(`make ${place.dir}`, async () => {
    if (!existsSync(linkOf(place))) return null;
    return turnsAt(place).withBoth(async (room) => {
      const head = await save(room, place.store, 'Save work before the checkout is removed');
      // The link goes first, so that a crash leaves no checkout rather than half of one.
      await rm(linkOf(place));
      await removeTree(place.dir);
      return head;
    });
  });

/** Rooms are linked, not moved, into place, because set-up may record absolute paths. */
async function buildRoom(
  { dir, store, sandbox }: Place,
  { commit, environment, signal }: Origin,
): Promise<string> {
  const room = new Room(await mkdtemp(path.join(dir, 'room-')), sandbox, environment);
  try {
    const failure = await prepare({ room, store, signal }, commit);
    if (failure && !failure.isWorksFault) throw refused(failure.output);
    return path.basename(room.dir);
  } catch (error) {
    await removeTree(room.dir);
    throw error;
  }
}

async function removeRoomsExcept({ dir }: Place, kept: string): Promise<void> {
  const others = (await readdir(dir)).filter((name) => name.startsWith('room-') && name !== kept);
  for (const name of others) await removeTree(path.join(dir, name));
}

function turnsAt(place: Place) {
  const { dir, sandbox } = place;
  async function current(): Promise<Room> {
    if (!existsSync(linkOf(place)))
      throw refused('This checkout was removed. Open it again at its last commit.');
    const [name, json] = await Promise.all([
      readlink(linkOf(place)),
      readFile(environmentFile(place), 'utf8'),
    ]);
    return new Room(path.join(dir, name), sandbox, JSON.parse(json));
  }
  // File operations wait for commands, which could otherwise swap a checked path for a link.
  const withFiles = <T>(job: (room: Room) => Promise<T>) => inTurn(`files ${dir}`, () => current().then(job));
  const withGit = <T>(job: (room: Room) => Promise<T>) => inTurn(`git ${dir}`, () => current().then(job));
  const withBoth = <T>(job: (room: Room) => Promise<T>) => withFiles(() => withGit(job));
  return { current, withFiles, withGit, withBoth };
}

function openCheckout(place: Place, credentials?: Environment['credentials']): Checkout {
  const { dir, store } = place;
  const link = linkOf(place);
  const { current, withFiles, withGit, withBoth } = turnsAt(place);

  return {
    path: path.join(link, 'checkout'),
    run: (command, { timeoutMs, signal, throwaway }) =>
      withFiles(
        async (room) =>
          (await runCommand(room, command, { timeoutMs, signal, throwaway, keepOutput: true })).result,
      ),
    readFile: (file, range) => withFiles((room) => read(room, file, range)),
    writeFile: (file, content) => withFiles((room) => write(room, file, content)),
    editFile: (file, change) => withFiles((room) => edit(room, file, change)),
    search: (query) => withFiles((room) => search(room, query)),
    save: (message) => withGit((room) => save(room, store, message)),
    keepLeftOut: (written = []) => withBoth((room) => keepLeftOut(room, store, link, written)),
    diffSince: async (base) => diffSince(await current(), store, base),
    bringIn: (commit, options) =>
      withBoth((room) => bringIn(room, store, commit, options?.keepConflicts ?? false)),
    resetTo: (commit) =>
      withBoth(async (room) => {
        await save(room, store, 'Save work before starting afresh');
        const name = await buildRoom(place, { commit, environment: { ...room.environment, credentials } });
        const draft = path.join(dir, `${name}.link`);
        await symlink(name, draft);
        await rename(draft, link);
        await removeRoomsExcept(place, name);
      }),
  };
}
