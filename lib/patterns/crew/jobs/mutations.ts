import type { Mutation } from '@/lib/patterns/crew/forms';
import type { JobContext } from '@/lib/supervisor/pattern';
import { isRed } from '@/lib/verify/verdict';
import type { GatingTests } from './gating-tests';
import { pathsMeantBy } from './lines';

export interface Mutant extends Mutation {
  /** `waiting`: it was proposed while the tests were red, when any mutation would look caught. */
  fate: 'caught' | 'survived' | 'not applied' | 'waiting';
}

export const wasRun = ({ fate }: Mutant): boolean => fate === 'caught' || fate === 'survived';

/** A mutation can make the code loop for ever. It is caught once the tests take this many times as long. */
const PATIENCE = 10;

/** Applies each mutation alone to `commit`, and runs the gating tests on it. */
export async function tryMutations(
  { files, folder, run }: JobContext,
  { commit, tests, seconds }: { commit: string; tests: GatingTests; seconds: number },
  mutations: Mutation[],
): Promise<Mutant[]> {
  const referee = { ...tests.referee, timeoutMinutes: Math.ceil((PATIENCE * seconds + 1) / 60) };

  const paths = new Set(await files.trees.list(commit));

  async function fateOf({ find, replace, ...mutation }: Mutation): Promise<Mutant['fate']> {
    const path = pathsMeantBy(mutation.path, folder).find(
      (each) => paths.has(each) && !tests.paths.includes(each),
    );
    const source = path && (await files.trees.read(commit, path));
    if (!source?.includes(find) || !path || find === replace) return 'not applied';
    const mutant = await files.trees.rewrite(
      commit,
      path,
      source.replace(find, () => replace),
      'Mutation',
    );
    return isRed(tests.before, await run(referee, mutant)) ? 'caught' : 'survived';
  }

  const mutants: Mutant[] = [];
  for (const mutation of mutations) mutants.push({ ...mutation, fate: await fateOf(mutation) });
  return mutants;
}
