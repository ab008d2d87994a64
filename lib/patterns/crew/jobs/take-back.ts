import type { JobContext } from '@/lib/supervisor/pattern';
import type { GatingTests } from './gating-tests';

interface SentBack {
  commit: string;
  base: string;
  tests: GatingTests | null;
}

/**
 * A slice can come back with the branch's newer commits in it, which are no part of the Builder's change,
 * and with the owner's own edits to the gating tests, which do count.
 */
export async function takeBack(
  { commit, base: old, tests }: SentBack,
  { files, tip }: JobContext,
): Promise<SentBack> {
  const fork = await files.mergeBase(await tip(), commit);
  const base = (await files.mergeBase(fork, old)) === old ? fork : old;
  if (!tests) return { commit, base, tests };
  const edited = await files.trees.overlay(base, commit, tests.paths, 'The gating tests, as sent back');
  return { commit, base, tests: { ...tests, commit: edited } };
}
