import { Readable } from 'node:stream';
import { text as textOf } from 'node:stream/consumers';
import { startGit, streamGit } from '@/lib/workspace/git';
import { foldersOf } from '@/lib/workspace/names';
import { AS_DELIVERED } from '@/lib/workspace/store/lineage';
import type { Store } from '@/lib/workspace/store/store';
import type { Environment } from '@/lib/workspace/types';
import { readBlobs } from './blobs';
import { excludedAmong } from './excludes';
import { fold, isDependencies, secretByName } from './names';
import { type Hit, secretScanner } from './secrets';
import type { Suspect } from './types';

/** Either end of a conflict, with its label. A row of equals signs alone is as likely an underline. */
const MARKER = /^(?:<{7}|>{7}) \S/m;
const MOST_IN_A_FILE = 1000;
const CHANGE = /:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|\w+)\0([^\0]+)\0/gy;

interface Change {
  path: string;
  /** Null for a submodule. */
  blob: string | null;
  /** The file that it was, under this name or another. */
  was: { path: string; blob: string | null } | null;
}

async function changesIn(store: Store, from: string, to: string): Promise<Change[]> {
  const args = ['diff-tree', '-r', '-z', '--find-renames', '--diff-filter=d', from, to];
  const listing = await textOf(streamGit(store.dir, args));
  const blobOf = (mode = '', object = '') => (mode === '160000' ? null : object);
  return Array.from(listing.matchAll(CHANGE), ([, oldMode, mode, old, object, source, path = '']) => ({
    path,
    blob: blobOf(mode, object),
    was: Number(oldMode) ? { path: source ?? path, blob: blobOf(oldMode, old) } : null,
  }));
}

/** A repository that tracks such a folder already does so on purpose. */
async function newDependencies(store: Store, from: string, files: string[]): Promise<string[]> {
  const names = [
    ...new Set(
      files.flatMap((file) => [...foldersOf(file), file].find((name) => isDependencies(name)) ?? []),
    ),
  ];
  if (names.length === 0) return [];
  const tracked = new Set((await store.list(from)).flatMap(({ path }) => [...foldersOf(path), path]));
  return names.filter((name) => !tracked.has(name));
}

/** Those that the commit holds nowhere, so that a secret which the work only moved is not put down to it. */
async function absentFrom<Found extends Hit>(store: Store, commit: string, hits: Found[]): Promise<Found[]> {
  if (hits.length === 0) return [];
  const longestLine = ({ text }: Hit) =>
    text.split(/[\r\n\0]/).reduce((a, b) => (b.length > a.length ? b : a));
  const input = Readable.from([Buffer.from(hits.map(longestLine).filter(Boolean).join('\n'), 'latin1')]);
  const { stdout } = await startGit(store.dir, ['grep', '-ahoF', '-f', '-', commit], { input });
  const old = new Set(stdout.split('\n'));
  return hits.filter((hit) => !old.has(Buffer.from(longestLine(hit), 'latin1').toString()));
}

async function inContents(store: Store, from: string, changes: Change[], environment: Environment) {
  const files = changes.filter(({ blob, was }) => blob && blob !== was?.blob);
  if (files.length === 0) return [];
  const scan = await secretScanner(environment);
  const marked: (Change & { line: number })[] = [];
  const hits: (Hit & { path: string; line: number })[] = [];
  let at = 0;
  for await (const content of readBlobs(
    store,
    files.flatMap(({ blob }) => blob ?? []),
  )) {
    const file = files[at++] as Change;
    const lineAt = (index: number) => content.slice(0, index).split('\n').length;
    const marker = content.includes('\0') ? -1 : content.search(MARKER);
    if (marker >= 0) marked.push({ ...file, line: lineAt(marker) });
    for (const hit of scan(file.path, content).slice(0, MOST_IN_A_FILE))
      hits.push({ ...hit, path: file.path, line: lineAt(hit.index) });
  }

  const found: Suspect[] = [];
  const before = readBlobs(
    store,
    marked.flatMap(({ was }) => was?.blob ?? []),
  );
  for (const { path, line, was } of marked) {
    const old = was?.blob ? (await before.next()).value : '';
    if (!MARKER.test(old ?? '')) found.push({ kind: 'conflict', path, line, what: 'conflict markers' });
  }
  await before.next();
  for (const { path, line, what } of await absentFrom(store, from, hits))
    found.push({ kind: 'secret', path, line, what: `a likely secret (${what})` });
  return found;
}

/** The same finding at another line, or in another commit, is no news. */
export const keyOf = ({ kind, path }: Suspect): string => `${kind} ${path}`;

const firstOfEach = (suspects: Suspect[]): Suspect[] => {
  const seen = new Set<string>();
  return suspects.filter((each) => !seen.has(keyOf(each)) && seen.add(keyOf(each)));
};

/** What `to` adds to `from` that should probably not be merged. */
export async function findSuspects(store: Store, from: string, to: string, environment: Environment) {
  await store.require(from, to);
  const all = await changesIn(store, from, to);
  const isNew = ({ path, was }: Change) => was?.path !== path;
  const folders = await newDependencies(
    store,
    from,
    all.filter(isNew).map(({ path }) => path),
  );
  const changes = all.filter(({ path }) => !folders.some((name) => `${path}/`.startsWith(`${name}/`)));
  const added = changes.filter(isNew);
  const named = added.flatMap(({ path, was }): Suspect[] => {
    const what = secretByName(path);
    return what && !secretByName(was?.path ?? '')
      ? [{ kind: 'secret', path, what: `a likely secret (${what})` }]
      : [];
  });
  const others = added
    .filter(({ path }) => !named.some((each) => each.path === path))
    .map(({ path }) => path);
  const [contents, excluded] = await Promise.all([
    inContents(store, from, changes, environment),
    excludedAmong(store, environment.repository, [from, to], others),
  ]);
  return firstOfEach([
    ...named,
    ...contents,
    ...folders.map(
      (name): Suspect => ({ kind: 'dependencies', path: `${name}/`, what: 'a dependency folder' }),
    ),
    ...fold(excluded).map((path): Suspect => ({ kind: 'excluded', path, what: 'excluded by your git' })),
  ]);
}

/** The same for each commit on the way, so also what was added and later removed or amended away. */
export async function findSuspectsInHistory(
  store: Store,
  from: string,
  to: string,
  environment: Environment,
) {
  await store.require(from, to);
  const args = ['rev-list', '--reverse', '--topo-order', '--parents', `${from}..${to}`];
  const found: Suspect[] = [];
  for (const line of (await store.git(args, { env: AS_DELIVERED })).split('\n').filter(Boolean)) {
    const [commit = '', first = from, ...others] = line.split(' ');
    let own = await findSuspects(store, first, commit, environment);
    // A merge adds only what none of its parents had.
    for (const parent of own.length > 0 ? others : []) {
      const keys = (await findSuspects(store, parent, commit, environment)).map(keyOf);
      own = own.filter((each) => keys.includes(keyOf(each)));
    }
    found.push(...own.map((each) => ({ ...each, commit })));
  }
  return firstOfEach(found);
}
