import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { digestOf } from '@/lib/core/digest';
import { writeAtomically } from '@/lib/workspace/disk';
import { git, ownerGit, ownerSettings, packFrom, streamGit } from '@/lib/workspace/git';
import type { Store } from './store';

// The owner's tags are no refs in the store. Each state of them is one tree, of a list and a pack of the
// annotated ones, under a ref that never moves. So thousands cost one ref, and travel like any commit.

export interface Tag {
  ref: string;
  /** The commit, or an annotated tag's own object. */
  object: string;
  commit: string;
}

const STATES = 'refs/owners-tags';

const parse = (list: string): Tag[] =>
  Array.from(list.matchAll(/^(\w+) (.+)(?:\n(\w+) \2\^\{\}$)?/gm), ([, object = '', ref = '', peeled]) => ({
    ref,
    object,
    commit: peeled ?? object,
  }));

const isAnnotated = ({ object, commit }: Tag) => object !== commit;

/** Names the newest state. Undefined if the owner never had a tag. */
export async function tagState(store: Store): Promise<string | undefined> {
  const names = await readdir(path.join(store.dir, STATES)).catch(() => []);
  return names
    .filter((name) => /^\d+-\w+$/.test(name))
    .sort()
    .at(-1);
}

/** Notes the tags as the owner has them now. Where their repository is not to be had, the last note stands. */
export async function importTags(store: Store, repository: string | undefined): Promise<void> {
  if (!repository || !existsSync(repository)) return;
  const { stdout: list, exitCode } = await ownerGit(repository, ['show-ref', '--tags', '--dereference']);
  if (exitCode !== 0 && exitCode !== 1) return;
  const [count = '0', known = digestOf('')] = (await tagState(store))?.split('-') ?? [];
  if (known === digestOf(list)) return;

  const annotated = parse(list).filter(isAnnotated);
  const wanted = annotated.map(({ object, commit }) => `${object}\n^${commit}\n`).join('');
  // With --missing, a partial clone does not ask its remote.
  const pack = streamGit(
    repository,
    ['pack-objects', '--revs', '--missing=allow-any', '--stdout', '-q'],
    wanted,
    ownerSettings(),
  );
  const entry = async (name: string, input: string | Readable) =>
    `100644 blob ${await store.git(['hash-object', '-w', '--stdin'], { input })}\t${name}\n`;
  const entries = await Promise.all([entry('list', list), entry('pack', pack)]);
  const tree = await store.git(['mktree'], { input: entries.join('') });
  const name = `${String(Number(count) + 1).padStart(8, '0')}-${digestOf(list)}`;
  await mkdir(path.join(store.dir, STATES), { recursive: true });
  await writeAtomically(path.join(store.dir, STATES, name), `${tree}\n`);
}

/** The owner's tags that a commit reaches, and a way to pack the objects of some. */
export async function tagsAt(store: Store, commit: string) {
  const state = await tagState(store);
  const all = state ? parse(await store.git(['cat-file', 'blob', `${STATES}/${state}:list`])) : [];
  const unreached = new Set(all.map((tag) => tag.commit));
  if (all.length > 0) {
    const history = createInterface({ input: streamGit(store.dir, ['rev-list', commit, '--']) });
    for await (const each of history) unreached.delete(each);
  }

  async function pack(tags: Tag[]): Promise<Readable | null> {
    const objects = tags.filter(isAnnotated).map(({ object }) => object);
    if (objects.length === 0) return null;
    const input = streamGit(store.dir, ['cat-file', 'blob', `${STATES}/${state}:pack`]);
    await store.git(['index-pack', '--stdin'], { input });
    return packFrom(store.dir, objects, [commit]);
  }
  return { state, tags: all.filter((tag) => !unreached.has(tag.commit)), pack };
}

/** Gives a new repository at `commit` its tags, in one file and one pack. */
export async function copyTags(store: Store, commit: string, dir: string): Promise<void> {
  const { tags, pack } = await tagsAt(store, commit);
  if (tags.length === 0) return;
  const input = await pack(tags);
  if (input) await git(dir, ['index-pack', '--stdin'], { input });
  const lines = tags.map(({ object, ref }) => `${object} ${ref}\n`);
  await writeFile(path.join(dir, '.git/packed-refs'), lines.join(''));
}
