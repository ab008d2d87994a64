import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { refused } from '@/lib/core/problem';
import { ownerGit, splitAtNul, startGit } from '@/lib/workspace/git';
import { listNames } from '@/lib/workspace/names';
import { SYSTEM_PATH } from '@/lib/workspace/sandbox/mounts';
import { DOWNLOAD_MS, downloadingTo } from '@/lib/workspace/store/partial';
import { LfsObjects, type Pointer, pointersAmong } from './objects';

/** Where the sandbox would find it. */
export const isLfsInstalled = (): boolean =>
  SYSTEM_PATH.split(':').some((dir) => existsSync(path.join(dir, 'git-lfs')));

/** The only filter that a checkout has. Content that it was not given stays a pointer. */
export const LFS_SETTINGS = `[filter "lfs"]
\tclean = git-lfs clean -- %f
\tsmudge = git-lfs smudge -- %f
\tprocess = git-lfs filter-process
\trequired = true
[lfs]
\tskipdownloaderrors = true
`;

interface Filtered {
  path: string;
  blob: string;
  filter: string;
}

export interface Survey {
  /** The owner's git is set up for Git LFS. */
  hasLfs: boolean;
  /** The files that the owner's git passes through another filter. */
  others: Filtered[];
  pointers: (Pointer & { path: string })[];
}

/** Which files of a commit the owner's git filters. A filter that they have not set up does nothing for them. */
export async function surveyFilters(repository: string, commit: string): Promise<Survey> {
  const keys = '^filter\\..*\\.(clean|smudge|process)$';
  const { stdout: settings } = await ownerGit(repository, ['config', '-z', '--get-regexp', keys]);
  const names = new Set(
    splitAtNul(settings).flatMap((each) => /^filter\.(.*)\.\w+\n./.exec(each)?.[1] ?? []),
  );
  if (names.size === 0) return { hasLfs: false, others: [], pointers: [] };

  const scratch = await mkdtemp(path.join(tmpdir(), 'headcount-filters-'));
  try {
    const env = {
      ...(await downloadingTo(scratch, repository)),
      GIT_INDEX_FILE: path.join(scratch, 'index'),
    };
    async function ask(args: string[], input?: string) {
      const plain = ['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false'];
      const { stdout, stderr, failed } = await startGit(repository, [...plain, ...args], {
        env,
        input,
        unattendedMs: DOWNLOAD_MS,
      });
      if (failed) throw refused(`Git could not read ${repository}. Mend it and try again:\n${stderr}`);
      return stdout;
    }
    const [tree] = await Promise.all([ask(['ls-tree', '-r', '-z', commit]), ask(['read-tree', commit])]);
    const blobs = new Map(
      Array.from(tree.matchAll(/(?<=^|\0)100\d+ blob (\w+)\t([^\0]+)/g), ([, blob = '', file = '']) => [
        file,
        blob,
      ]),
    );
    const answers = await ask(
      ['check-attr', '--cached', '-z', '--stdin', 'filter'],
      [...blobs.keys()].join('\0'),
    );
    const filtered = Array.from(answers.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g))
      .map(([, file = '', filter = '']) => ({ path: file, blob: blobs.get(file) ?? '', filter }))
      .filter(({ filter }) => names.has(filter));
    const paths = new Map(
      filtered.flatMap((file) => (file.filter === 'lfs' ? [[file.blob, file.path]] : [])),
    );
    const pointers = await pointersAmong(repository, [...paths.keys()], env);
    return {
      hasLfs: names.has('lfs'),
      others: filtered.filter(({ filter }) => filter !== 'lfs'),
      pointers: pointers.map((pointer) => ({ ...pointer, path: paths.get(pointer.blob) ?? '' })),
    };
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/** The owner's LFS objects, which must include those that these pointers name. */
export async function requireFetched(repository: string, commit: string, pointers: Survey['pointers']) {
  if (!isLfsInstalled())
    throw refused(
      `${repository} uses Git LFS. Install git-lfs for the whole machine (\`apt install git-lfs\`).`,
    );
  const objects = await LfsObjects.of(repository);
  const lacking = pointers.filter((pointer) => !objects.has(pointer)).map((pointer) => pointer.path);
  if (lacking.length > 0) {
    throw refused(
      `${repository} has not fetched the Git LFS content of ${listNames(lacking)}. ` +
        `Run \`git lfs fetch --exclude= --include= origin ${commit}\` there, and try again.`,
    );
  }
  return objects;
}

/** Refuses a commit whose files agents could not be given as the owner has them. Says whether it uses Git LFS. */
export async function requireReadable(repository: string, commit: string): Promise<boolean> {
  const { others, pointers } = await surveyFilters(repository, commit);
  if (others.length > 0) {
    const filters = listNames([...new Set(others.map(({ filter }) => `"${filter}"`))]);
    throw refused(
      `${repository} passes ${listNames(others.map((file) => file.path))} through the git filter ${filters}, ` +
        'and the only one that Headcount can run is Git LFS. Use a clone in which that filter is not set up.',
    );
  }
  if (pointers.length > 0) await requireFetched(repository, commit, pointers);
  return pointers.length > 0;
}
