import { lstat, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { digestOf } from '@/lib/core/digest';
import { type Copy, findCopies, readCopies } from '@/lib/workspace/copies';
import { writeAtomically } from '@/lib/workspace/disk';
import { foldersOf } from '@/lib/workspace/names';
import type { Store } from '@/lib/workspace/store/store';
import { importTags, type Tag, tagState, tagsAt } from '@/lib/workspace/store/tags';
import type { TreeEntry } from '@/lib/workspace/store/tree-entry';
import type { Environment } from '@/lib/workspace/types';
import { save } from './history';
import type { Room } from './room';
import { feedScript } from './run-script';
import { TAKE_PACK, UPDATE_REFS } from './scripts';

// What a room gets beyond its commit: the project's copied files, and the owner's tags.

/** Names all that a room for this commit would get beyond it now. A file that cannot be copied throws a `Problem`. */
export async function extrasDigest(store: Store, commit: string, environment: Environment): Promise<string> {
  const copies = await currentExtras(store, environment);
  const { tags } = await tagsAt(store, await store.resolve(commit));
  return digestOf([copies.map(asTreeEntry), tags]);
}

/** Brings the store's tags up to date, and reads the files to copy. */
export async function currentExtras(store: Store, environment: Environment): Promise<Copy[]> {
  await importTags(store, environment.repository);
  return readCopies(await findCopies(environment));
}

export const asTreeEntry = ({ path, isProgram, digest }: Copy): TreeEntry => ({
  path,
  quotedPath: path,
  mode: isProgram ? '100755' : '100644',
  object: digest,
});

/** The commit's own files come first: nothing is copied over one, or through a link. */
export function fitting<File extends { path: string }>(copies: File[], tree: TreeEntry[]): File[] {
  if (copies.length === 0) return [];
  const files = new Set(tree.map((entry) => entry.path));
  const folders = new Set(tree.flatMap((entry) => foldersOf(entry.path)));
  return copies.filter(
    ({ path }) => !folders.has(path) && ![...foldersOf(path), path].some((name) => files.has(name)),
  );
}

/** Removes the file and returns its place, unless the way there is through anything but folders. */
async function clearPlace(room: Room, name: string): Promise<string | null> {
  for (const folder of foldersOf(name)) {
    const dir = path.join(room.checkout.host, folder);
    const entry = await lstat(dir).catch(() => null);
    if (!entry) await mkdir(dir);
    else if (!entry.isDirectory()) return null;
  }
  const file = path.join(room.checkout.host, name);
  if ((await lstat(file).catch(() => null))?.isDirectory()) return null;
  await rm(file, { force: true });
  return file;
}

async function place(room: Room, copies: Copy[]): Promise<void> {
  for (const { path: name, content, isProgram } of copies) {
    const file = await clearPlace(room, name);
    if (file) await writeFile(file, content, { flag: 'wx', mode: isProgram ? 0o700 : 0o600 });
  }
}

interface Note {
  /** By path, the stamp of each file that the project copies, whether or not it fitted. */
  stamps: Record<string, string>;
  tags: Tag[];
  /** The state of the owner's tags, and the commit, that the room was last fitted to. */
  state?: string;
  head?: string;
}

const noteFile = (room: Room) => path.join(room.dir, 'extras.json');
const writeNote = (room: Room, note: Note) => writeAtomically(noteFile(room), JSON.stringify(note));
const readNote = (room: Room): Promise<Note> =>
  readFile(noteFile(room), 'utf8').then(JSON.parse, () => ({ stamps: {}, tags: [] }));

const stampsOf = (files: { path: string; stamp: string }[]) =>
  Object.fromEntries(files.map(({ path, stamp }) => [path, stamp]));

/** For a newly furnished room, in which nothing has run. */
export async function copyIn(room: Room, store: Store, copies: Copy[]): Promise<void> {
  const head = await room.lastSaved();
  const placed = copies.length > 0 ? fitting(copies, await store.list(head)) : [];
  await place(room, placed);
  await room.withhold(placed.map((copy) => copy.path));
  await room.alsoExclude(placed.map((copy) => copy.path));
  const { state, tags } = await tagsAt(store, head);
  await writeNote(room, { stamps: stampsOf(copies), tags, state, head });
}

/**
 * What would bring a checkout in use up to date with the owner's files and tags, or null if it is. Finding
 * out is quick. The update must have the room to itself.
 */
export async function pendingUpdate(room: Room, store: Store) {
  const [note, sources, state] = await Promise.all([
    readNote(room),
    findCopies(room.environment),
    tagState(store),
  ]);
  const stamps = stampsOf(sources);
  const isSame = state === note.state && digestOf(stamps) === digestOf(note.stamps);
  const hasExtras = state !== undefined || sources.length > 0;
  // Another commit may reach other tags, or have made way for a file.
  if (isSame && (!hasExtras || note.head === (await room.lastSaved()))) return null;

  return async (room: Room) => {
    const note = await readNote(room);
    const had = await room.withheld();
    const gone = had.filter((name) => !Object.hasOwn(stamps, name));
    // The agent may have staged or committed one, which only a save takes out again.
    if (gone.length > 0) await save(room, store, 'Save work before copied files are taken away');
    for (const name of gone) await clearPlace(room, name);
    const head = await room.lastSaved();
    const placed = fitting(sources, await store.list(head));
    await room.withhold(placed.map((copy) => copy.path));
    const news = placed.filter(({ path, stamp }) => note.stamps[path] !== stamp || !had.includes(path));
    await place(room, await readCopies(news));
    const tags = await retag(room, store, head, note.tags);
    await writeNote(room, { stamps, tags, state, head });
  };
}

/** Returns the tags that the checkout then has. One whose repository is damaged gets them when it is repaired. */
async function retag(room: Room, store: Store, head: string, had: Tag[]): Promise<Tag[]> {
  const { tags, pack } = await tagsAt(store, head);
  const old = new Map(had.map(({ ref, object }) => [ref, object]));
  const news = tags.filter(({ ref, object }) => old.get(ref) !== object);
  for (const { ref } of tags) old.delete(ref);
  const objects = await pack(news);
  if (objects) await feedScript(room, TAKE_PACK, objects);
  // Apart, since git cannot delete v1 and make v1/a at once.
  const deletions = Array.from(old.keys(), (ref) => `delete ${ref}\n`);
  for (const lines of [deletions, news.map(({ ref, object }) => `update ${ref} ${object}\n`)]) {
    if (lines.length > 0 && !(await feedScript(room, UPDATE_REFS, Readable.from(lines)))) return had;
  }
  return tags;
}
