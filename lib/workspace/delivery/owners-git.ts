import { refused } from '@/lib/core/problem';
import { ownerGit, ownerSettings, packFrom, startGit } from '@/lib/workspace/git';
import type { Store } from '@/lib/workspace/store/store';

/** Runs git in a repository of the owner's, where a failure is theirs to mend. */
export async function ask(dir: string, args: string[]): Promise<string> {
  const { stdout, stderr, failed } = await ownerGit(dir, args);
  if (failed) throw refused(`Mend what git reports in ${dir}, then try again: ${stderr}`);
  return stdout;
}

/** Gives the owner's repository, which has `known`, the objects of `commit`. */
export async function copyToOwner(store: Store, repository: string, commit: string, known: string) {
  const copied = await startGit(repository, ['index-pack', '--stdin'], {
    input: packFrom(store.dir, [commit], [known]),
    env: ownerSettings(),
  });
  if (copied.failed) throw refused(`Git could not write in ${repository}: ${copied.stderr}`);
}
