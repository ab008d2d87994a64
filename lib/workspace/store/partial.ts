import { existsSync } from 'node:fs';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { refused } from '@/lib/core/problem';
import { git, ownerGit, ownerSettings, startGit, streamGit } from '@/lib/workspace/git';
import { gitPathIn } from '@/lib/workspace/repository';
import type { Store } from './store';

// A partial clone lacks the files of older commits. So then does its store, and each checkout: they have all
// of the history's commits, whatever else the owner has, and every file of the commits that work stands on.

export const DOWNLOAD_MS = 20 * 60_000;
/** Any other variable may be one that the owner's credential helper or SSH needs. */
const NOT_FOR_LOGINS = /^(GIT_(?!SSH|SSL|ASKPASS)|LC_ALL$|ANTHROPIC_|HEADCOUNT_)/;

const markOf = (store: Store) => path.join(store.dir, 'partial');
export const isPartial = (store: Store): boolean => existsSync(markOf(store));

const lines = (text: string) => text.split('\n').filter(Boolean);
const asInput = (items: string[]) => items.map((item) => `${item}\n`).join('');

/** The remote that a partial clone gets the rest from. Undefined for a whole one. */
export async function promisorOf(repository: string): Promise<string | undefined> {
  const keys = '^(remote\\..*\\.promisor|extensions\\.partialclone)$';
  const { stdout } = await ownerGit(repository, ['config', '--get-regexp', keys]);
  return /^remote\.(.*)\.promisor true$|^extensions\.partialclone (.*)$/m.exec(stdout)?.slice(1).join('');
}

/** The environment in which the owner's git may download what it lacks, as it would for them. */
export const downloading = () => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_FOR_LOGINS.test(name))),
  ...ownerSettings(),
  GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
  GIT_TERMINAL_PROMPT: '0',
});

/** The same, but what it downloads goes to `objects`, and their repository stays as it is. */
export const downloadingTo = async (objects: string, repository: string) => ({
  ...downloading(),
  GIT_OBJECT_DIRECTORY: objects,
  GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(await gitPathIn(repository, 'objects')),
});

type Env = Record<string, string | undefined>;

/** What these revisions reach. An object that is absent has "?" before its name, and is not downloaded. */
async function objectsOf(dir: string, revisions: string[], options: string[] = [], env: Env = {}) {
  const list = ['rev-list', '--objects', '--no-object-names', '--missing=print', '--ignore-missing'];
  return lines(await git(dir, [...list, ...options, '--stdin'], { input: asInput(revisions), env }));
}

const present = (objects: string[]) => objects.filter((name) => !name.startsWith('?'));
const absent = (objects: string[]) => objects.flatMap((name) => (name.startsWith('?') ? name.slice(1) : []));
const packOf = (dir: string, objects: string[], env: Env = {}) =>
  streamGit(dir, ['pack-objects', '--stdout', '-q'], asInput(objects), env);

export async function fetchPartial(store: Store, repository: string, remote: string, commit: string) {
  const env = await downloadingTo(path.join(store.dir, 'objects'), repository);
  async function copy(objects: string[]) {
    if (objects.length > 0)
      await store.git(['index-pack', '--stdin'], { input: packOf(repository, objects, env) });
  }

  await writeFile(markOf(store), '');
  const shallow = await gitPathIn(repository, 'shallow');
  if (existsSync(shallow)) await appendFile(path.join(store.dir, 'shallow'), await readFile(shallow));
  const known = lines(await store.git(['for-each-ref', '--format=%(objectname)', 'refs/tags/base*']));
  const news = [commit, ...known.map((each) => `^${each}`)];
  await copy(present(await objectsOf(repository, news, [], ownerSettings())));

  // A merge also reads the commit at which its two sides parted.
  const forks = lines((await startGit(store.dir, ['merge-base', '--all', commit, ...known])).stdout);
  const whole = (dir: string, env?: Env) => objectsOf(dir, [commit, ...forks], ['--no-walk'], env);
  // Folders come first, and only then is it known which files they hold.
  for (const _ of ['folders', 'files']) {
    const wanted = absent(await whole(repository, env));
    if (wanted.length > 0) await download(repository, remote, wanted, env);
  }
  const inStore = new Set(await whole(store.dir));
  await copy((await whole(repository, env)).filter((name) => !inStore.has(name)));
}

async function download(repository: string, remote: string, objects: string[], env: Env): Promise<void> {
  const alone = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--filter=blob:none'];
  const fetch = [
    '-c',
    'fetch.negotiationAlgorithm=noop',
    'fetch',
    '--quiet',
    ...alone,
    '--stdin',
    '--',
    remote,
  ];
  const { failed, stderr, shortMessage } = await startGit(repository, fetch, {
    input: asInput(objects),
    env,
    unattendedMs: DOWNLOAD_MS,
  });
  if (failed)
    throw refused(
      `${repository} is a partial clone, and git could not download the files that it lacks from ${remote}. Mend that and try again:\n${stderr || shortMessage}`,
    );
}

/** A pack of as much as the store has of what `commits` reach, for one who has every file of `known`. */
export async function packPartial(store: Store, commits: string[], known: string[]): Promise<Readable> {
  const listed = (suffix: string) =>
    objectsOf(
      store.dir,
      [...commits, ...known.map((commit) => `^${commit}`)].map((name) => name + suffix),
    );
  // History alone would leave out files that an older commit names, and that the receiver never had.
  return packOf(store.dir, present([...(await listed('')), ...(await listed('^{tree}'))]));
}

/** Gives the empty repository in `dir` the branch `work`. */
export async function copyPartial(store: Store, head: string, dir: string): Promise<void> {
  await git(dir, ['index-pack', '--stdin', '--promisor'], { input: await packPartial(store, [head], []) });
  const shallow = path.join(store.dir, 'shallow');
  if (existsSync(shallow)) await writeFile(path.join(dir, '.git/shallow'), await readFile(shallow));
  await git(dir, ['update-ref', 'refs/heads/work', head]);
}
