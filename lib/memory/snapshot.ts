import { ownerGit, splitAtNul } from '@/lib/workspace/git';
import type { Trees } from '@/lib/workspace/trees';

/** A project's files at one commit. */
export interface Snapshot {
  /** Null when there is no such file. */
  lines(path: string): Promise<string[] | null>;
  /** Where a line may have gone when its file has. */
  filesWith(line: string): Promise<string[]>;
}

/** A wide team's members all start at once, and ask about the same files. */
const LINGER_MS = 2000;
const MOST_CANDIDATES = 5;

const recent = new Map<string, Promise<unknown>>();

function shared<T>(names: string[], work: () => Promise<T>): Promise<T> {
  const key = JSON.stringify(names);
  const known = recent.get(key) as Promise<T> | undefined;
  if (known) return known;
  const answer = work().finally(() => setTimeout(() => recent.delete(key), LINGER_MS).unref());
  recent.set(key, answer);
  return answer;
}

/** Line endings and trailing blanks are no change. */
const linesOf = (text: string | null): string[] | null =>
  text?.split('\n').map((line) => line.trimEnd()) ?? null;

export const ownerSnapshot = (repository: string, commit: string): Snapshot => ({
  lines: (path) =>
    shared(['read', repository, commit, path], async () => {
      const { failed, stdout } = await ownerGit(repository, ['cat-file', 'blob', `${commit}:${path}`]);
      return linesOf(failed ? null : stdout);
    }),
  filesWith: (line) =>
    shared(['grep', repository, commit, line], async () => {
      const { stdout = '' } = await ownerGit(repository, ['grep', '-lzIF', '-e', line, commit, '--']);
      return splitAtNul(stdout)
        .slice(0, MOST_CANDIDATES)
        .map((name) => name.slice(commit.length + 1));
    }),
});

/** A team's commit may not be in the owner's repository, which then only suggests where to look. */
export const teamSnapshot = (repository: string, trees: Trees, commit: string): Snapshot => ({
  ...ownerSnapshot(repository, 'HEAD'),
  lines: (path) =>
    shared(['team', commit, path], async () => linesOf(await trees.read(commit, path).catch(() => null))),
});
