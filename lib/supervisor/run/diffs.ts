import type { Run } from '@/lib/supervisor/state/records';
import type { Diff, TeamFiles } from '@/lib/workspace/types';

/** What `work` adds to `other`, leaving out what `other` has gained since they parted. */
export const changesSince = async (files: TeamFiles, other: string, work: string): Promise<Diff> =>
  files.diff(await files.mergeBase(other, work), work);

export const NO_CHANGES: Diff = { files: [], patch: '', truncated: false };

export async function resultDiff(files: TeamFiles, { commit, check, base, start }: Run): Promise<Diff> {
  // Checking is what moves work from a start with files held out back onto the base.
  const from = check?.commit === commit ? base : start;
  return commit && from ? changesSince(files, from, commit) : NO_CHANGES;
}
