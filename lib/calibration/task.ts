import { clip } from '@/lib/core/text';
import type { Check, Environment, Referee, TeamFiles } from '@/lib/workspace/types';
import type { Drop } from './drops';
import type { Task } from './types';

type Commits = Pick<Task, 'commit' | 'parent' | 'tests'>;

const OUTPUT_LENGTH = 2000;

/** Copies a task to a store, and returns the commit that holds its referee: the parent's tree with the new tests. */
export async function importTask(files: TeamFiles, path: string, task: Commits): Promise<string> {
  for (const commit of [task.parent, task.commit]) await files.importBase({ path, branch: 'HEAD' }, commit);
  return files.trees.overlay(task.parent, task.commit, task.tests, 'Add the tests');
}

/** The glob that matches this file and no other. */
export const literalGlob = (file: string): string => `./${file.replace(/[\\*?[\]{}()!+@|]/g, '\\$&')}`;

export const refereeOf = (referee: Referee, { tests }: Commits): Referee => ({
  ...referee,
  protect: [...referee.protect, ...tests.map(literalGlob)],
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
  const job = { referee: refereeOf(referee, task), base: await importTask(files, repository, task) };
  const steps: [string, Check['result'], Drop][] = [
    [task.commit, 'pass', 'fails-after'],
    [task.parent, 'fail', 'passes-before'],
    [task.commit, 'pass', 'flaky'],
    [task.parent, 'fail', 'flaky'],
  ];
  for (const [commit, expected, drop] of steps) {
    const { result, output, missing = [] } = await files.check({ ...job, commit, environment, signal });
    if (result === expected) continue;
    const said = result === 'pass' ? null : [...missing, clip(output, OUTPUT_LENGTH)].join('\n\n');
    return { verdict: result === 'broken' ? 'broken' : drop, output: said };
  }
  return { verdict: 'kept', output: null };
}
