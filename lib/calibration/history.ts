import picomatch from 'picomatch';
import { refused } from '@/lib/core/problem';
import { clip } from '@/lib/core/text';
import { checkFiles } from '@/lib/verify/checks/check-files';
import type { Referee } from '@/lib/verify/types';
import { splitAtNul, startGit } from '@/lib/workspace/git';
import { downloading } from '@/lib/workspace/store/partial';
import { Store } from '@/lib/workspace/store/store';
import type { Repository } from '@/lib/workspace/types';
import type { Drop } from './drops';

export interface Candidate {
  commit: string;
  parent: string;
  time: number;
  need: string;
  tests: string[];
  /** `pending` means that only running its tests can tell. */
  verdict: 'pending' | Drop;
}

const MOST_SOURCE_FILES = 30;
const NEED_LENGTH = 10_000;
const isProse = picomatch(['**/*.{md,rst,adoc}', '**/{CHANGE*,HISTORY*,NEWS*,README*,AUTHORS*,LICEN[CS]E*}']);

/** What `git revert` writes. */
export const REVERTS = /^This reverts commit ([0-9a-f]{40})/gm;
const TRAILERS = /^([\w-]+-by|Change-Id): .*$|^\(cherry picked from commit \w+\)$/gim;

export async function readGit(repository: string, args: string[], lines: string[] = []): Promise<string> {
  const input = lines.map((line) => `${line}\n`).join('');
  const { stdout, stderr, failed } = await startGit(repository, args, { input, env: downloading() });
  if (failed) throw refused(`Git could not read ${repository}. Mend it and try again: ${stderr}`);
  return stdout;
}

/** The owner's settings can change what `git log` prints, so this reads through plumbing alone. */
export async function commitsOf(repository: string, args: string[], paths: string[] = []) {
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%H %ct %P%n%B%x00'];
  const records = (
    await readGit(repository, ['--literal-pathspecs', 'rev-list', ...format, ...args, '--', ...paths])
  )
    .split('\0')
    .slice(0, -1);
  return records.map((record) => {
    const [header = '', ...lines] = record.trimStart().split('\n');
    const [commit = '', time, ...parents] = header.trim().split(' ');
    return { commit, time: Number(time), parents, message: lines.join('\n') };
  });
}

type Commit = Awaited<ReturnType<typeof commitsOf>>[number];

/** A shallow clone's oldest commit looks like a first one, but its object still names a parent. */
async function dropOfOrphan(repository: string, commit: string): Promise<Drop> {
  return /^tree \w+\nparent /.test(await readGit(repository, ['cat-file', 'commit', commit]))
    ? 'shallow'
    : 'first';
}

async function sift(
  repository: string,
  { commit, time, parents: [parent = '', merged], message }: Commit,
  isTest: (file: string) => boolean,
): Promise<Candidate> {
  const need = clip(message.replace(TRAILERS, '').trim(), NEED_LENGTH);
  const judged = (verdict: Candidate['verdict'], tests: string[] = []): Candidate => {
    return { commit, parent, time, need, tests, verdict };
  };
  if (!parent) return judged(await dropOfOrphan(repository, commit));
  if (merged) return judged('merge');
  if (message.match(REVERTS)) return judged('revert');

  // A renamed test is listed under both names, so that the old one is gone when the referee runs.
  const files = splitAtNul(
    await readGit(repository, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', parent, commit]),
  );
  const tests = files.filter(isTest);
  const sources = files.filter((file) => !isTest(file) && !isProse(file));
  if (tests.length === 0) return judged('no-tests');
  if (sources.length === 0) return judged('no-source');
  if (sources.length > MOST_SOURCE_FILES) return judged('too-large');
  return judged(need ? 'pending' : 'no-message', tests);
}

/** The newest commits to touch the folder, with those ruled out that can be without running anything. Writes nothing. */
export async function readHistory(
  { path, folder, commit: tip }: Repository,
  referee: Referee,
  count: number,
): Promise<Candidate[]> {
  const objects = new Store(await readGit(path, ['rev-parse', '--absolute-git-dir']));
  const { kindOf } = await checkFiles(objects, { referee }, await objects.list(tip));
  const isTest = (file: string) => kindOf(file) !== null;
  const candidates: Candidate[] = [];
  for (const commit of await commitsOf(path, [`--max-count=${count}`, tip], folder ? [folder] : []))
    candidates.push(await sift(path, commit, isTest));
  return candidates;
}
