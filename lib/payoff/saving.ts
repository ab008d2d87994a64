import { sumSimple as sum } from 'simple-statistics';
import { splitBy } from './group';
import { MIN_TASKS } from './limits';
import type { PayoffRow } from './row';
import { knownCostOf, meanCost, type RatedShape, successRate } from './shapes';
import { type Interval, normalInterval, varianceOf } from './statistics';

/** What runs spent, against what the strongest model alone would have. */
export interface Saving {
  tasks: number;
  /** Tasks left out because a rung's cost is unknown, or its row is missing or doubled. */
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

/** A hire with a referee has rows too, but its cost is already in that of the run's dearest manager. */
function withoutHires(rows: PayoffRow[]): PayoffRow[] {
  const managers = rows.filter((row) => row.pattern === 'manager');
  if (managers.length === 0) return rows;
  managers.sort((a, b) => (a.costUsd ?? 0) - (b.costUsd ?? 0));
  const needs = new Map(managers.map((row) => [row.runId, row.taskId]));
  return rows.filter((row) => (needs.get(row.runId) ?? row.taskId) === row.taskId);
}

/** The rungs in order. A market's solo entrant has a row too, but its cost is already in the market's. */
function rungsIn(rows: PayoffRow[]): PayoffRow[] {
  if (rows.length === 1) return rows;
  const teamRungs = new Set(rows.filter((row) => row.pattern !== 'solo').map(rungOf));
  return rows
    .filter((row) => row.pattern !== 'solo' || !teamRungs.has(rungOf(row)))
    .sort((a, b) => rungOf(a) - rungOf(b));
}

/** One run's climb on one task; null unless each rung has one row, of known cost. */
function jobOf(rows: PayoffRow[]): Job | null {
  const rungs = rungsIn(rows);
  const last = rungs.at(-1);
  if (!last || rungs.some((row, rung) => row.costUsd === null || rungOf(row) !== rung)) return null;
  return {
    taskId: last.taskId,
    solved: last.success,
    planningUsd: rows.reduce((usd, row) => usd + (row.planningUsd ?? 0), 0),
    failedRungsUsd: knownCostOf(rungs) - (last.costUsd ?? 0),
    lastRungUsd: last.costUsd ?? 0,
  };
}

function totalsOf(jobs: Job[]): Pick<Saving, 'solved' | 'spent'> {
  const spent = { planningUsd: 0, failedRungsUsd: 0, lastRungsUsd: 0, totalUsd: 0 };
  for (const job of jobs) {
    spent.planningUsd += job.planningUsd;
    spent.failedRungsUsd += job.failedRungsUsd;
    spent.lastRungsUsd += job.lastRungUsd;
    spent.totalUsd += totalOf(job);
  }
  return { solved: jobs.filter((job) => job.solved).length, spent };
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
  const costs = [...tries.values()].flat().flatMap((row) => row.costUsd ?? []);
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
  const ofRuns = withoutHires(rows.filter((row) => row.runId));
  if (ofRuns.length === 0) return null;
  const climbs = splitBy(
    ofRuns,
    (row) => row.runId,
    (row) => row.taskId,
  );
  const jobs = climbs.map(jobOf).filter((job) => job !== null);
  const spending = { tasks: jobs.length, tasksLeftOut: climbs.length - jobs.length, ...totalsOf(jobs) };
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
