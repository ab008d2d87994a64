import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { refused } from '@/lib/core/problem';
import { isInside, removeTree } from '@/lib/workspace/disk';
import { ownerSettings, splitAtNul, startGit } from '@/lib/workspace/git';
import { foldersOf } from '@/lib/workspace/names';
import { readFiles } from '@/lib/workspace/read-files';
import type { Store } from '@/lib/workspace/store/store';

/** Those of these files that the owner's git would not add, with the .gitignore files of any of these commits. */
export async function excludedAmong(
  store: Store,
  repository: string | undefined,
  commits: string[],
  files: string[],
): Promise<string[]> {
  if (files.length === 0) return [];
  const names = [...new Set(['.', ...files.flatMap(foldersOf)])].map((dir) => path.join(dir, '.gitignore'));
  const owners = repository && path.join(repository, '.git');
  // Another machine has no copy of the owner's repository. The card is drawn up where it is.
  const gitDir = owners && existsSync(owners) ? owners : store.dir;

  async function excludedBy(rules: (string | null)[]): Promise<string[]> {
    const dir = await mkdtemp(path.join(tmpdir(), 'headcount-excludes-'));
    try {
      for (const [at, text] of rules.entries()) {
        const file = path.join(dir, names[at] ?? '');
        if (text === null || !isInside(dir, file)) continue;
        await mkdir(path.dirname(file), { recursive: true });
        await writeFile(file, text);
      }
      const { stdout, stderr, exitCode } = await startGit(
        dir,
        ['check-ignore', '--no-index', '-z', '--stdin'],
        {
          env: { ...ownerSettings(), GIT_DIR: gitDir, GIT_WORK_TREE: dir },
          // So that no name is read as a pathspec's magic.
          input: files.map((file) => `./${file}\0`).join(''),
        },
      );
      if (exitCode !== 0 && exitCode !== 1)
        throw refused(`Git could not read the ignore rules of ${repository}. Mend them: ${stderr}`);
      return splitAtNul(stdout).map((file) => file.slice('./'.length));
    } finally {
      await removeTree(dir);
    }
  }

  const versions = await Promise.all(
    commits.map((commit) => readFiles(store.git.bind(store), commit, names)),
  );
  const distinct = new Map(versions.map((rules) => [JSON.stringify(rules), rules ?? []]));
  return [...new Set((await Promise.all([...distinct.values()].map(excludedBy))).flat())];
}
