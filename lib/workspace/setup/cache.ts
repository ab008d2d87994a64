import { existsSync } from 'node:fs';
import {
  cp,
  link,
  mkdir,
  readdir,
  readFile,
  rename,
  rm,
  rmdir,
  stat,
  symlink,
  utimes,
  writeFile,
} from 'node:fs/promises';
import path from 'node:path';
import { digestOf } from '@/lib/core/digest';
import { newId } from '@/lib/core/id';
import type { Room } from '@/lib/workspace/checkout/room';
import { runScript } from '@/lib/workspace/checkout/run-script';
import { COPY_SETUP } from '@/lib/workspace/checkout/scripts';
import { removeTree } from '@/lib/workspace/disk';
import { NODE } from '@/lib/workspace/sandbox/mounts';
import { type Contents, type Inputs, inputsDigest, lockfileDigest, type Traces } from './inputs';

const UNUSED_KEPT = 4;
const JUST_USED_MS = 10 * 60_000;

/** Whose commit set-up ran on, and the hosts that it visited. */
interface Origin {
  isOwners: boolean;
  hosts: string[];
}

interface Note extends Origin {
  inputs: Inputs | null;
  digest: string;
  changed: string[];
}

/** What one run of set-up made: a checkout less the files that it was given, a home, and a note on them. */
export interface SetupResult extends Note {
  dir: string;
}

const cacheOf = (room: Room) => path.join(room.sandbox.home, 'setups');
/** Each room that lies over a result holds a hard link to its note, so the link count says who needs it. */
const noteOf = (dir: string) => path.join(dir, 'note.json');

function keyOf({ environment }: Room, { tree, copied }: Contents): string {
  const { setup, folder = '', toolchains = [], variables = {}, credentials = {} } = environment;
  return digestOf([
    setup,
    folder,
    // Set-up may only have asked whether one exists.
    copied,
    toolchains,
    variables,
    Object.keys(credentials),
    NODE,
    process.version,
    lockfileDigest(tree),
  ]);
}

/** The newest result of a set-up that saw nothing in which these contents differ. */
export async function findResult(
  room: Room,
  contents: Contents,
  ownersOnly: boolean,
): Promise<SetupResult | null> {
  const key = keyOf(room, contents);
  const names = await readdir(cacheOf(room)).catch(() => []);
  for (const name of names
    .filter((name) => name.startsWith(key))
    .sort()
    .reverse()) {
    const dir = path.join(cacheOf(room), name);
    const note: Note | null = await readFile(noteOf(dir), 'utf8').then(JSON.parse, () => null);
    if (!note || (ownersOnly && !note.isOwners)) continue;
    if (note.digest !== inputsDigest(contents, note.inputs)) continue;
    await utimes(noteOf(dir), new Date(), new Date());
    return { ...note, dir };
  }
  return null;
}

/** Turns the room in which set-up ran into a result that others can share. */
export async function publishResult(
  room: Room,
  contents: Contents,
  traces: Traces,
  origin: Origin,
): Promise<SetupResult> {
  const { changed, untouched } = traces;
  // An agent's commit can steer set-up, so its result serves that very tree and no other.
  const inputs = origin.isOwners ? traces.inputs : null;
  for (const name of untouched.slice(1).reverse()) {
    const file = path.join(room.checkout.host, name);
    // A folder stays if set-up put something in it.
    await rm(file).catch(() => rmdir(file).catch(() => {}));
  }
  await Promise.all([path.join(room.checkout.host, '.git'), room.tmp.host].map(removeTree));
  const note: Note = { ...origin, inputs, digest: inputsDigest(contents, inputs), changed };
  await writeFile(noteOf(room.dir), JSON.stringify(note));
  const dir = path.join(cacheOf(room), `${keyOf(room, contents)}-${newId(String(Date.now()))}`);
  await mkdir(cacheOf(room), { recursive: true, mode: 0o700 });
  await rename(room.dir, dir);
  await removeUnused(cacheOf(room));
  return { ...note, dir };
}

/** Gives a newly furnished room what set-up made. Nothing done in the room can reach the shared files. */
export async function useResult(room: Room, result: SetupResult): Promise<void> {
  const { dir, changed } = result;
  await room.exclude(await readFile(path.join(dir, 'excludes'), 'utf8'));
  for (const name of changed) {
    const [from, to] = [path.join(dir, 'checkout', name), path.join(room.checkout.host, name)];
    await removeTree(to);
    if (existsSync(from)) await cp(from, to, { recursive: true, verbatimSymlinks: true });
  }
  if (room.sandbox.confinement?.overlays) {
    await link(noteOf(dir), noteOf(room.dir));
    for (const { host } of [room.checkout, room.home]) await mkdir(`${host}-work`);
    await symlink(path.relative(room.dir, dir), room.layer);
  } else {
    await copyResult(room, result);
  }
}

export async function copyResult(room: Room, { dir }: SetupResult): Promise<void> {
  const mounts = [{ host: dir, inside: '/headcount/layer' }, room.home];
  const args = mounts.map((mount) => room.sandbox.pathOf(mount));
  await runScript(room, COPY_SETUP, 'copy what set-up made', { mounts, args });
}

async function removeUnused(cache: string): Promise<void> {
  const results = await Promise.all(
    (await readdir(cache)).map(async (name) => {
      const dir = path.join(cache, name);
      const { nlink = 1, mtimeMs = 0 } = (await stat(noteOf(dir)).catch(() => null)) ?? {};
      return { dir, isInUse: nlink > 1, usedAt: mtimeMs };
    }),
  );
  const unused = results.filter(({ isInUse }) => !isInUse).sort((a, b) => b.usedAt - a.usedAt);
  for (const { dir, usedAt } of unused.slice(UNUSED_KEPT)) {
    if (Date.now() - usedAt < JUST_USED_MS) continue;
    await rm(noteOf(dir), { force: true });
    await removeTree(dir);
  }
}
