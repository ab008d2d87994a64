import type { Mutation } from '@/lib/patterns/crew/forms';
import type { JobContext } from '@/lib/supervisor/pattern';
import type { GatingTests } from './gating-tests';

export interface Mutant extends Mutation {
  fate: 'caught' | 'survived' | 'not applied';
}

/** Applies each mutation alone to `commit`, and runs the gating tests on it. */
export async function tryMutations(
  { files, check }: JobContext,
  commit: string,
  tests: GatingTests,
  mutations: Mutation[],
): Promise<Mutant[]> {
  async function fateOf({ path, find, replace }: Mutation): Promise<Mutant['fate']> {
    const exists = (await files.trees.list(commit)).includes(path);
    const parts = (exists && (await files.trees.read(commit, path))?.split(find)) || [];
    if (parts.length !== 2 || find === replace) return 'not applied';
    const mutant = await files.trees.rewrite(commit, path, parts.join(replace), 'Mutation');
    const { result, restored } = await check(tests.referee, tests.commit, mutant);
    if (restored.includes(path)) return 'not applied';
    return result === 'pass' ? 'survived' : 'caught';
  }

  const mutants: Mutant[] = [];
  for (const mutation of mutations) mutants.push({ ...mutation, fate: await fateOf(mutation) });
  return mutants;
}
