import { refused } from '@/lib/core/problem';
import { type GitOptions, ownerSettings, startGit } from '@/lib/workspace/git';

/** Runs git in a repository of the owner's, where a failure is theirs to mend. */
export async function ask(dir: string, args: string[], env: GitOptions['env'] = {}): Promise<string> {
  const { stdout, stderr, shortMessage, failed } = await startGit(dir, args, {
    env: { ...ownerSettings(), ...env },
  });
  if (failed) throw refused(`Mend what git reports in ${dir}, then try again: ${stderr || shortMessage}`);
  return stdout;
}
