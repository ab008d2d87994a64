import { digestOf } from '@/lib/core/digest';
import { commitsOf, REVERTS, readGit } from './history';

/** A run's work, from `base` to `commit`, which reached the branch as `mergedAs`. */
export interface Merged {
  base: string;
  commit: string;
  mergedAs: string;
}

/** The newest commit that made a change or undid it. */
export interface LastWord {
  commit: string;
  isUndone: boolean;
}

const COMMITS_READ = 2000;
const DIFFS = ['diff-tree', '--stdin', '-r', '--no-renames'];

// Each line of `diffs` is a commit, followed by the one to compare it with unless that is its parent.

/** By commit: the names of the files that it changes. */
async function filesChanged(repository: string, diffs: string[]): Promise<Map<string, string>> {
  const listed = await readGit(repository, [...DIFFS, '--name-only', '--format=%x00%H'], diffs);
  const records = listed.split('\0').map((record) => record.trim());
  return new Map(records.map((record) => [record.split('\n', 1)[0] ?? '', record.replace(/.*/, '')]));
}

/** By commit: a digest of the lines that it adds and removes, wherever in their files they have moved to. */
async function patchIds(repository: string, diffs: string[], ...options: string[]) {
  const patch = ['--patch', '--unified=0', '--no-prefix', '--full-index', ...options];
  const patches = await readGit(repository, [...DIFFS, ...patch], diffs);
  const ids = await readGit(repository, ['patch-id', '--stable'], [patches]);
  return new Map([...ids.matchAll(/^(\w+) (\w+)$/gm)].map(([, id, commit]) => [commit, id]));
}

async function readLastWords(repository: string, tip: string, changes: Merged[]) {
  const history = await commitsOf(repository, ['--topo-order', '--reverse', `-${COMMITS_READ}`, tip]);
  const commits = history.map(({ commit }) => commit);
  // Work that was merged as one commit left its own in the team's store.
  const found = await readGit(
    repository,
    ['cat-file', '--batch-check'],
    changes.map(({ commit }) => commit),
  );
  const isHere = ({ commit }: Merged) => found.includes(`${commit} commit`);
  const works = changes.map((each) => (isHere(each) ? `${each.commit} ${each.base}` : each.mergedAs));
  const [made, undone, ofWorks, ofCommits] = await Promise.all([
    patchIds(repository, works),
    patchIds(repository, works, '-R'),
    filesChanged(repository, works),
    filesChanged(repository, commits),
  ]);
  // A patch is slow to make, and can match only if it changes the same files.
  const fileLists = new Set(ofWorks.values());
  const alike = commits.filter((commit) => fileLists.has(ofCommits.get(commit) ?? ''));
  const patches = await patchIds(repository, alike);
  const steps = history.map(({ commit, message }) => {
    const reverts = [...message.matchAll(REVERTS)].map(([, target]) => target);
    return { commit, reverts, patch: patches.get(commit) ?? commit };
  });

  return changes.map((change) => {
    const work = isHere(change) ? change.commit : change.mergedAs;
    const makers = new Set<string | undefined>([change.commit, change.mergedAs]);
    const undoers = new Set<string | undefined>();
    let last: LastWord | null = null;
    for (const { commit, reverts, patch } of steps) {
      const isUndone = patch === undone.get(work) || reverts.some((each) => makers.has(each));
      const isMade = patch === made.get(work) || reverts.some((each) => undoers.has(each));
      if (!isUndone && !isMade && !makers.has(commit)) continue;
      (isUndone ? undoers : makers).add(commit);
      last = { commit, isUndone };
    }
    return last;
  });
}

const lastRead = new Map<string, { asked: string; words: (LastWord | null)[] }>();

/**
 * For each change, whether it stands. A commit undoes or remakes one if its message says what it reverts, or
 * its patch is the same. Null when the branch's newest commits do not say. Kept until the branch moves.
 */
export async function lastWordsOn(repository: string, branch: string, changes: Merged[]) {
  const tip = await readGit(repository, ['rev-parse', '--verify', `refs/heads/${branch}`]);
  const [place, asked] = [`${repository}\0${branch}`, digestOf([tip, changes])];
  const known = lastRead.get(place);
  const words = known?.asked === asked ? known.words : await readLastWords(repository, tip, changes);
  lastRead.set(place, { asked, words });
  return words;
}
