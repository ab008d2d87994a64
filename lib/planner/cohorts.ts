import { Tally, type Task } from './history';

/**
 * Tasks that met the same shapes and passed as many of them. In the difficulty model it does not
 * matter which they passed, so one calculation places them all.
 */
export interface Cohort {
  passes: number;
  /** One for each attempt on a task, summed over the cohort. */
  attempts: { shape: number; tally: Tally }[];
  /** The weight of its tasks that were met new. Those known only through a later rung are a hard sample. */
  newTasks: number;
}

/** A trie over the shapes that a task met. */
interface Branch {
  byShape: Branch[];
  byPasses: Cohort[];
}

export function cohortsOf(tasks: Task[]): Cohort[] {
  const cohorts: Cohort[] = [];
  const root: Branch = { byShape: [], byPasses: [] };
  for (const task of tasks) {
    let branch = root;
    let passes = 0;
    let newTask = 0;
    for (const { shape, success, firstTry, weight } of task) {
      branch = branch.byShape[shape] ??= { byShape: [], byPasses: [] };
      if (success) passes += 1;
      if (firstTry) newTask = weight;
    }
    let cohort = branch.byPasses[passes];
    if (!cohort) {
      cohort = { passes, attempts: task.map(({ shape }) => ({ shape, tally: new Tally() })), newTasks: 0 };
      branch.byPasses[passes] = cohort;
      cohorts.push(cohort);
    }
    cohort.newTasks += newTask;
    let at = 0;
    for (const attempt of task) cohort.attempts[at++]?.tally.add(attempt);
  }
  return cohorts;
}
