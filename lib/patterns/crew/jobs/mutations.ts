import type { Mutation } from '@/lib/patterns/crew/forms';
import type { JobContext } from '@/lib/supervisor/pattern';
import type { GatingTests } from './gating-tests';

export interface Mutant extends Mutation {
  fate: 'caught' | 'survived' | 'not applied';
}

/** A mutation can make the code loop for ever. It is caught once the tests take this many times as long. */
const PATIENCE = 10;

/** Applies each mutation alone to `commit`, and runs the gating tests on it. */
export async function tryMutations(
  { files, check }: JobContext,
  { commit, tests, seconds }: { commit: string; tests: GatingTests; seconds: number },
  mutations: Mutation[],
): Promise<Mutant[]> {
  const referee = { ...tests.referee, timeoutMinutes: Math.ceil((PATIENCE * seconds + 1) / 60) };

  async function fateOf({ path, find, replace }: Mutation): Promise<Mutant['fate']> {
    const exists = (await files.trees.list(commit)).includes(path);
    const parts = (exists && (await files.trees.read(commit, path))?.split(find)) || [];
    if (parts.length !== 2 || find === replace) return 'not applied';
    const mutant = await files.trees.rewrite(commit, path, parts.join(replace), 'Mutation');
    const { result, restored } = await check(referee, tests.commit, mutant);
    if (restored.includes(path)) return 'not applied';
    return result === 'pass' ? 'survived' : 'caught';
  }

  const mutants: Mutant[] = [];
  for (const mutation of mutations) mutants.push({ ...mutation, fate: await fateOf(mutation) });
  return mutants;
}
