import { lstat, readFile } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { digestOf } from '@/lib/core/digest';
import type { Room } from '@/lib/workspace/checkout/room';
import { writeAtomically } from '@/lib/workspace/disk';
import type { Store } from '@/lib/workspace/store/store';
import { fold, looksBuilt } from './names';
import { contentOf, type Found, survey } from './survey';
import type { LeftFile, LeftOut } from './types';

/** For one checkout. */
const MOST = { bytes: 50_000_000, files: 2000 };

export interface Keeping {
  leftOut: LeftOut;
  /** Those that may be wanted, kept or not, one by one. */
  files: LeftFile[];
}

/** What is kept with the room from one time to the next. */
interface Note {
  written: string[];
  /** Names the files that `commit` holds, as they then were. */
  stamp?: string;
  commit?: string | null;
  unread?: string[];
}

const escaped = (bytes: string) =>
  bytes.replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);
const modeOf = ({ entry }: Found) => (entry.isSymbolicLink() ? 120000 : entry.mode & 0o100 ? 100755 : 100644);

/** A commit with no parent, which no checkout and no merge can reach. */
async function commitOf(room: Room, store: Store, files: Found[], stamp: string) {
  const unread: string[] = [];
  if (files.length === 0) return { commit: null, unread };
  const ref = `refs/tags/left${stamp.slice(0, 20)}`;
  async function* commands() {
    yield `commit ${ref}\ncommitter Headcount <headcount@localhost> now\ndata 0\n`;
    for (const file of files) {
      const content = await contentOf(room, file);
      if (!content) unread.push(file.path);
      else yield* [`M ${modeOf(file)} inline "${escaped(file.bytes)}"\ndata ${content.length}\n`, content];
    }
    yield '\ndone\n';
  }
  const input = Readable.from(commands(), { objectMode: false });
  await store.git(['fast-import', '--quiet', '--force', '--done', '--date-format=now'], { input });
  return { commit: await store.git(['rev-parse', ref]), unread };
}

/**
 * Copies to the store what the agent has made that its commit lacks. `written` are files known to be its
 * own, wherever they lie. `link` appeared when the room was ready, so anything older is set-up's.
 */
export async function keepLeftOut(
  room: Room,
  store: Store,
  link: string,
  written: string[],
): Promise<Keeping> {
  const noteFile = path.join(room.dir, 'left-out.json');
  const old: Note = await readFile(noteFile, 'utf8').then(JSON.parse, () => ({ written: [] }));
  const own = new Set([...old.written, ...written]);
  const { files, caches, unread } = await survey(room, store, (await lstat(link)).ctimeMs, [...own]);

  // Room goes to the agent's files before a build's, and to small before large.
  const isBuilt = ({ path }: Found) => looksBuilt(path) && !own.has(path);
  const ranked = files
    .map((file) => ({ ...file, built: isBuilt(file) }))
    .sort((a, b) => +a.built - +b.built || a.entry.size - b.entry.size);
  const fitting: typeof ranked = [];
  const over: typeof ranked = [];
  let used = 0;
  for (const file of ranked) {
    const fits = fitting.length < MOST.files && used + file.entry.size <= MOST.bytes;
    (fits ? fitting : over).push(file);
    if (fits) used += file.entry.size;
  }

  const stamp = digestOf([room.dir, fitting.map(({ bytes, entry }) => [bytes, entry.size, entry.ctimeMs])]);
  const made = stamp === old.stamp ? old : await commitOf(room, store, fitting, stamp);
  const note = { ...made, stamp, written: files.map(({ path }) => path).filter((path) => own.has(path)) };
  if (files.length > 0 || old.stamp) await writeAtomically(noteFile, JSON.stringify(note));

  const names = (list: Found[]) => list.map(({ path }) => path).sort();
  const { commit = null, unread: failed = [] } = note;
  const leftOut = {
    room: path.basename(room.dir),
    commit,
    kept: fold(names(fitting).filter((name) => !failed.includes(name))),
    unkept: [...new Set([...fold([...names(over.filter(({ built }) => !built)), ...failed]), ...unread])],
    caches: [
      ...new Set([
        ...caches.map((name) => name.replace(/.*\/(?=__pycache__\/$)/, '')),
        ...fold(names(over.filter(({ built }) => built))),
      ]),
    ],
  };
  return {
    leftOut,
    files: ranked.filter(({ built }) => !built).map(({ path, isInSubmodule }) => ({ path, isInSubmodule })),
  };
}
