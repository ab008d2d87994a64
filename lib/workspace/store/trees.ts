import { type Contents, readFiles } from '@/lib/workspace/read-files';
import { commitName, type Store } from './store';
import { removal } from './tree-entry';

/** Reads and makes commits in a team's store, with no checkout. */
export interface Trees {
  list(commit: string): Promise<string[]>;
  /** Null when there is no such file. */
  read(commit: string, path: string): Promise<string | null>;
  /** Many files for the price of one. Null when the store lacks the commit. */
  readAll(commit: string, paths: string[]): Promise<Contents | null>;
  /** A child of `commit` in which this file, which must exist there, has new content. */
  rewrite(commit: string, path: string, content: string, message: string): Promise<string>;
  /** A child of `onto` in which these paths are as at `from`, or gone if it lacks them. It reaches nothing else of `from`. */
  overlay(onto: string, from: string, paths: string[], message: string): Promise<string>;
  /** A commit that contains both. */
  combine(ours: string, theirs: string, message: string): Promise<string | { conflicts: string[] }>;
}

export const treesIn = (store: Store): Trees => ({
  list: async (commit) => (await store.list(commit)).map((entry) => entry.path),

  read: async (commit, path) =>
    (await readFiles(store.git.bind(store), commitName(commit), [path]))?.[0] ?? null,

  readAll: async (commit, paths) => readFiles(store.git.bind(store), commitName(commit), paths),

  async rewrite(commit, path, content, message) {
    const entry = (await store.list(commit)).find((each) => each.path === path);
    if (!entry) throw new Error(`${commit} has no file ${path}`);
    const object = await store.git(['hash-object', '-w', '--stdin'], { input: content });
    return store.commit(await store.editTree(commit, [{ ...entry, object }]), [commit], message);
  },

  async overlay(onto, from, paths, message) {
    const wanted = new Set(paths);
    const at = async (commit: string) => (await store.list(commit)).filter((entry) => wanted.has(entry.path));
    const changes = [...(await at(onto)).map(removal), ...(await at(from))];
    return store.commit(await store.editTree(onto, changes), [onto], message);
  },

  combine: (ours, theirs, message) => store.merge(ours, theirs, message),
});
