import { git, ownerGit, ownerSettings, splitAtNul } from '@/lib/workspace/git';
import { type Contents, readFiles } from '@/lib/workspace/read-files';
import type { Trees } from '@/lib/workspace/store/trees';

/** A project's files at one commit. Each is read once. */
export interface Snapshot {
  /** Reads many files for the price of one. */
  load(paths: string[]): Promise<unknown>;
  /** Null when there is no such file. */
  lines(path: string): Promise<string[] | null>;
  /** Where a line may have gone when its file has. */
  filesWith(line: string): Promise<string[]>;
}

/** A wide team's members all start at once, and ask about the same files. */
const LINGER_MS = 2000;
const MOST_CANDIDATES = 5;

const recent = new Map<string, Snapshot>();

/** A byte order mark, line endings and trailing blanks are no change. */
const linesOf = (text?: string | null): string[] | null =>
  text
    ?.replace(/^\uFEFF|\n$/g, '')
    .split('\n')
    .map((line) => line.trimEnd()) ?? null;

const readFromOwner = (repository: string, commit: string, paths: string[]) =>
  readFiles((args, { input }) => git(repository, args, { input, env: ownerSettings() }), commit, paths);

async function grep(repository: string, commit: string, line: string): Promise<string[]> {
  const { stdout = '' } = await ownerGit(repository, [
    'grep',
    '-lzIF',
    '--no-color',
    '-e',
    line,
    commit,
    '--',
  ]);
  return splitAtNul(stdout)
    .slice(0, MOST_CANDIDATES)
    .map((name) => name.slice(commit.length + 1));
}

/** A commit that only a team has is read from its `trees`, and the owner's files then suggest where a lost file has gone. */
export function snapshotOf(repository: string, commit: string, trees?: Trees): Snapshot {
  const key = JSON.stringify([repository, commit, Boolean(trees)]);
  const files = new Map<string, Promise<string[] | null>>();
  const searches = new Map<string, Promise<string[]>>();

  // Either repository may have been cleared away.
  const read = async (paths: string[]): Promise<Contents> =>
    (await readFromOwner(repository, commit, paths).catch(() => null)) ??
    (await trees?.readAll(commit, paths).catch(() => null)) ??
    [];

  const snapshot: Snapshot = recent.get(key) ?? {
    load(paths) {
      const unread = [...new Set(paths)].filter((path) => !files.has(path));
      const contents = unread.length > 0 ? read(unread) : Promise.resolve([]);
      for (const [at, path] of unread.entries()) {
        files.set(
          path,
          contents.then((texts) => linesOf(texts[at])),
        );
      }
      return contents;
    },
    async lines(path) {
      await snapshot.load([path]);
      return files.get(path) ?? null;
    },
    filesWith(line) {
      const search = searches.get(line) ?? grep(repository, trees ? 'HEAD' : commit, line);
      searches.set(line, search);
      return search;
    },
  };
  if (!recent.has(key)) setTimeout(() => recent.delete(key), LINGER_MS).unref();
  recent.set(key, snapshot);
  return snapshot;
}
