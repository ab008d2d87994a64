import { sumSimple as sum } from 'simple-statistics';
import { splitBy } from './group';
import { MIN_TASKS } from './limits';
import type { PayoffRow } from './row';
import { knownCosts, meanCost, type RatedShape, successRate } from './shapes';
import { type Interval, normalInterval, varianceOf } from './statistics';

/** What runs spent, against what the strongest model alone would have. */
export interface Saving {
  tasks: number;
  /** Tasks left out because part of their cost is unknown. */
  tasksLeftOut: number;
  solved: number;
  spent: { planningUsd: number; failedRungsUsd: number; lastRungsUsd: number; totalUsd: number };
  /** Null until the strongest model's own cost has been measured. */
  strongest: { model: string; costUsd: number; solved: number; savedUsd: Interval } | null;
  /** What is still lacking for a conclusion, in words; null when nothing is. */
  lacking: string | null;
}

interface Job {
  taskId: string;
  solved: boolean;
  planningUsd: number;
  failedRungsUsd: number;
  lastRungUsd: number;
}

const totalOf = (job: Job): number => job.planningUsd + job.failedRungsUsd + job.lastRungUsd;
const rungOf = (row: PayoffRow): number => row.failedRungs?.length ?? 0;

/** A market's solo entrant has a row of its own, but its cost is already in the market's. */
function withoutEntrants(rows: PayoffRow[]): PayoffRow[] {
  if (rows.length === 1) return rows;
  const teamRungs = new Set(rows.filter((row) => row.pattern !== 'solo').map(rungOf));
  return rows.filter((row) => row.pattern !== 'solo' || !teamRungs.has(rungOf(row)));
}

/** One run's climb on one task; null unless each rung has one row, of known cost. */
function jobOf(rows: PayoffRow[]): Job | null {
  const rungs = withoutEntrants(rows).sort((a, b) => rungOf(a) - rungOf(b));
  const job = { taskId: '', solved: false, planningUsd: 0, failedRungsUsd: 0, lastRungUsd: 0 };
  for (const [rung, row] of rungs.entries()) {
    if (row.costUsd === null || rungOf(row) !== rung) return null;
    job.taskId = row.taskId;
    job.solved = row.success;
    job.failedRungsUsd += job.lastRungUsd;
    job.lastRungUsd = row.costUsd;
  }
  for (const row of rows) job.planningUsd += row.planningUsd ?? 0;
  return job;
}

/** The strongest model's result on the same task where it has one, and its average elsewhere. */
function against(jobs: Job[], { summary, tries }: RatedShape): Saving['strongest'] {
  const averageUsd = summary.costUsd;
  if (averageUsd === null) return null;
  const alone = { costUsd: 0, solved: 0 };
  let averaged = 0;
  const savings = jobs.map((job) => {
    const same = tries.get(job.taskId);
    const measuredUsd = same ? meanCost(same) : null;
    if (measuredUsd === null) averaged += 1;
    alone.costUsd += measuredUsd ?? averageUsd;
    alone.solved += same ? successRate(same) : summary.success.mean;
    return (measuredUsd ?? averageUsd) - totalOf(job);
  });
  // The average is itself an estimate, and its error repeats in every task that borrows it.
  const costs = knownCosts([...tries.values()].flat());
  const variance = savings.length * varianceOf(savings) + (averaged ** 2 * varianceOf(costs)) / costs.length;
  return { model: summary.model, ...alone, savedUsd: normalInterval(sum(savings), variance) };
}

/** The best solo so far is no yardstick if ladders climb from it to a model with too few first tries. */
function unmeasuredAbove(best: RatedShape, rows: PayoffRow[], solos: RatedShape[]): string | undefined {
  const measured = new Set(
    solos.filter(({ summary }) => summary.tasks >= MIN_TASKS).map(({ summary }) => summary.model),
  );
  const { model } = best.summary;
  return rows.findLast(
    (row) =>
      row.model !== model &&
      !measured.has(row.model) &&
      row.failedRungs?.some((rung) => rung.model === model),
  )?.model;
}

function yardstick(rows: PayoffRow[], solos: RatedShape[]): RatedShape | string {
  const [best] = solos;
  const above = best && unmeasuredAbove(best, rows, solos);
  if (above)
    return `Ladders climb to ${above}, which needs ${MIN_TASKS} first tries of its own. Pin it on some runs.`;
  if (!best || solos.length < 2) return 'It takes two models tried solo to tell which is the strongest.';
  return best.summary.costUsd === null ? `No cost is known for ${best.summary.model}.` : best;
}

/** Takes solos with the most successful first. Null when no row came from a run. */
export function estimateSaving(rows: PayoffRow[], solos: RatedShape[]): Saving | null {
  const ofRuns = rows.filter((row) => row.runId);
  if (ofRuns.length === 0) return null;
  const climbs = splitBy(
    ofRuns,
    (row) => row.runId,
    (row) => row.taskId,
  );
  const jobs = climbs.map(jobOf).filter((job) => job !== null);
  const total = (part: (job: Job) => number) => jobs.reduce((soFar, job) => soFar + part(job), 0);
  const spending = {
    tasks: jobs.length,
    tasksLeftOut: climbs.length - jobs.length,
    solved: total((job) => +job.solved),
    spent: {
      planningUsd: total((job) => job.planningUsd),
      failedRungsUsd: total((job) => job.failedRungsUsd),
      lastRungsUsd: total((job) => job.lastRungUsd),
      totalUsd: total(totalOf),
    },
  };
  const strongest = yardstick(rows, solos);
  if (typeof strongest === 'string') return { ...spending, strongest: null, lacking: strongest };
  const { model, rows: tries, unknownCosts } = strongest.summary;
  const isThin = Math.min(jobs.length, tries - unknownCosts) < MIN_TASKS;
  return {
    ...spending,
    strongest: against(jobs, strongest),
    lacking: isThin ? `It takes ${MIN_TASKS} tasks run, and ${MIN_TASKS} first tries by ${model}.` : null,
  };
}
