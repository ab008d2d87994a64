import { type BigIntStats, lstatSync, lutimesSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { digestOf } from '@/lib/core/digest';
import type { Room } from '@/lib/workspace/checkout/room';
import { foldersOf } from '@/lib/workspace/names';
import type { Tag } from '@/lib/workspace/store/tags';
import { isSubmodule, type TreeEntry } from '@/lib/workspace/store/tree-entry';

/** These count even where absent or unread, since set-up may only have asked whether they exist. */
const LOCKFILES =
  /(^|\/)(package\.json|.*[.-]lock(b|\.json|\.yaml|file)?|npm-shrinkwrap\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc.*|binding\.gyp|requirements.*\.txt|pyproject\.toml|setup\.(py|cfg)|Pipfile|Cargo\.toml|go\.(mod|sum|work)|Gemfile|composer\.json|pom\.xml|.*\.gradle(\.kts)?)$/;

/** What a set-up result depends on, besides the lockfiles. */
export interface Inputs {
  read: string[];
  /** Folders that it listed, where a new name could matter. */
  listed: string[];
}

/** All that set-up finds in a room. */
export interface Contents {
  /** The commit's files, and those that are copied in. */
  tree: TreeEntry[];
  copied: string[];
  tags: Tag[];
}

export const lockfileDigest = (tree: TreeEntry[]): string =>
  digestOf(tree.filter((entry) => LOCKFILES.test(entry.path) || isSubmodule(entry)));

/** Two rooms with the same digest look the same to this set-up. Null inputs stand for everything. */
export function inputsDigest({ tree, tags }: Contents, inputs: Inputs | null): string {
  if (!inputs) return digestOf([tree, tags]);
  const [read, listed] = [new Set(inputs.read), new Set(inputs.listed)];
  const names = namesIn(tree).filter((name) => listed.has(path.dirname(name)));
  return digestOf([tree.filter((entry) => read.has(entry.path)), names]);
}

/** Every file and folder, each folder before what is in it. */
const namesIn = (tree: TreeEntry[]): string[] => [
  ...new Set(tree.flatMap((entry) => [...foldersOf(entry.path), entry.path])),
];

export interface Traces {
  /** Null when set-up may depend on anything in the commit. */
  inputs: Inputs | null;
  /** The commit's files that set-up rewrote or deleted. */
  changed: string[];
  /** The rest of its files and folders, each folder before what is in it. None lies behind a link. */
  untouched: string[];
}

const statOf = (file: string) => lstatSync(file, { bigint: true, throwIfNoEntry: false });
const wasOpened = (stats?: BigIntStats) => stats?.atimeMs !== 0n;

/**
 * Finds out which of the commit's files set-up uses, by their access times. Without this, a set-up that
 * also builds would hand stale output to a later commit with the same lockfile. Call the result afterwards.
 */
export async function traceSetup(room: Room, tree: TreeEntry[]): Promise<() => Promise<Traces>> {
  const top = room.checkout.host;
  const names = ['.', ...namesIn(tree.filter((entry) => !isSubmodule(entry)))];
  const packs = path.join(top, '.git/objects/pack');
  const history = readdirSync(packs).map((name) => path.join(packs, name));
  const sentinel = path.join(room.dir, 'sentinel');
  writeFileSync(sentinel, 'read me');
  const before = new Map<string, BigIntStats | undefined>();
  for (const file of [sentinel, ...history, ...names.map((name) => path.join(top, name))]) {
    const stats = statOf(file);
    if (stats) lutimesSync(file, 0, stats.mtime);
    before.set(file, statOf(file));
    if (before.size % 500 === 0) await setImmediate();
  }
  readFileSync(sentinel);
  // The clock for file times ticks coarsely.
  await setTimeout(20);

  return async () => {
    // A disk mounted with noatime tells nothing, and git's history holds every file.
    let isTraced = wasOpened(statOf(sentinel)) && !history.some((file) => wasOpened(statOf(file)));
    const inputs: Inputs = { read: [], listed: [] };
    const [changed, untouched]: [string[], string[]] = [[], []];
    const folders = new Set(['.']);
    for (const [index, name] of names.entries()) {
      if (index % 500 === 0) await setImmediate();
      if (!folders.has(path.dirname(name))) continue;
      const file = path.join(top, name);
      const [was, is] = [before.get(file), statOf(file)];
      if (was?.isDirectory() && is?.isDirectory()) {
        folders.add(name);
        untouched.push(name);
        if (wasOpened(is)) inputs.listed.push(name);
        continue;
      }
      if (!was || was.isDirectory()) isTraced = false;
      if (wasOpened(is) || is?.ctimeNs !== was?.ctimeNs) inputs.read.push(name);
      const isSame = is?.mtimeNs === was?.mtimeNs && is?.ino === was?.ino && is?.mode === was?.mode;
      (isSame ? untouched : changed).push(name);
    }
    return { inputs: isTraced ? inputs : null, changed, untouched };
  };
}
