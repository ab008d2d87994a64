import { clip } from '@/lib/core/text';
import type { Check, Referee } from '@/lib/verify/types';
import { canProve, verdictOf } from '@/lib/verify/verdict';
import { verifierFor } from '@/lib/verify/verifier';
import { literalGlob } from '@/lib/workspace/globs';
import type { Environment, TeamFiles } from '@/lib/workspace/types';
import type { Drop } from './drops';
import type { Task } from './types';

type Commits = Pick<Task, 'commit' | 'parent' | 'tests'>;

const OUTPUT_LENGTH = 2000;

/** Copies a task to a store, and returns the commit that holds its referee: the parent's tree with the new tests. */
export async function importTask(files: TeamFiles, path: string, task: Commits): Promise<string> {
  for (const commit of [task.parent, task.commit]) await files.importBase({ path, branch: 'HEAD' }, commit);
  return files.trees.overlay(task.parent, task.commit, task.tests, 'Add the tests');
}

export const refereeOf = (referee: Referee, { tests }: Commits): Referee => ({
  ...referee,
  protect: [...referee.protect, ...tests.map(literalGlob)],
  isFinal: true,
});

export interface Bench {
  files: TeamFiles;
  repository: string;
  referee: Referee;
  environment: Environment;
  signal: AbortSignal;
}

/** Checks the commit and its parent just as an agent's work will be, twice each. */
export async function proveTask(
  { files, repository, referee, environment, signal }: Bench,
  task: Commits,
): Promise<{ verdict: 'kept' | Drop; output: string | null }> {
  const verifier = verifierFor(files, environment, signal);
  const [final, base] = [refereeOf(referee, task), await importTask(files, repository, task)];
  const dropped = (drop: Drop, { result, output, missing = [] }: Check) => ({
    verdict: result === 'broken' ? 'broken' : drop,
    output: result === 'pass' ? null : [...missing, clip(output, OUTPUT_LENGTH)].join('\n\n'),
  });
  const before = await verifier.baseline(final, base);
  if (!canProve(before)) return dropped(before.isFlaky ? 'flaky' : 'passes-before', before);
  for (const drop of ['fails-after', 'flaky'] as const) {
    const after = await verifier.check(final, { base, before, commit: task.commit });
    if (after.isFlaky) return dropped('flaky', after);
    if (verdictOf({ before, after }).result !== 'pass') return dropped(drop, after);
  }
  return { verdict: 'kept', output: null };
}
