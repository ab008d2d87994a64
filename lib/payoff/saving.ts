import { sumSimple as sum } from 'simple-statistics';
import { groupBy } from './group';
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

/** One run's climb on one task; null when a cost is blank or a rung has no row. */
function jobOf(rows: PayoffRow[]): Job | null {
  // A market's solo entrant has a row of its own, but its cost is already in the market's.
  const teamRungs = new Set(rows.filter((row) => row.pattern !== 'solo').map(rungOf));
  const attempts = rows
    .filter((row) => row.pattern !== 'solo' || !teamRungs.has(rungOf(row)))
    .sort((a, b) => rungOf(a) - rungOf(b));
  const costs = knownCosts(attempts);
  const last = attempts.at(-1);
  if (!last || costs.length < attempts.length || attempts.length <= rungOf(last)) return null;
  return {
    taskId: last.taskId,
    solved: last.success,
    planningUsd: sum(rows.map((row) => row.planningUsd ?? 0)),
    failedRungsUsd: sum(costs.slice(0, -1)),
    lastRungUsd: sum(costs.slice(-1)),
  };
}

/** The strongest model's result on the same task where it has one, and its average elsewhere. */
function against(jobs: Job[], { summary, tries }: RatedShape): Saving['strongest'] {
  const averageUsd = summary.costUsd;
  if (averageUsd === null) return null;
  const alone = jobs.map((job) => {
    const same = tries.get(job.taskId);
    const measuredUsd = meanCost(same ?? []);
    const costUsd = measuredUsd ?? averageUsd;
    const solved = same ? successRate(same) : summary.success.mean;
    return { costUsd, solved, savedUsd: costUsd - totalOf(job), isAverage: measuredUsd === null };
  });
  const savings = alone.map((task) => task.savedUsd);
  const costs = knownCosts([...tries.values()].flat());
  const averaged = alone.filter((task) => task.isAverage).length;
  const variance = savings.length * varianceOf(savings) + (averaged ** 2 * varianceOf(costs)) / costs.length;
  return {
    model: summary.model,
    costUsd: sum(alone.map((task) => task.costUsd)),
    solved: sum(alone.map((task) => task.solved)),
    savedUsd: normalInterval(sum(savings), variance),
  };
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
  const climbs = groupBy(ofRuns, (row) => `${row.runId}\n${row.taskId}`);
  const jobs = Array.from(climbs.values(), jobOf).filter((job) => job !== null);
  const total = (part: (job: Job) => number) => sum(jobs.map(part));
  const spending = {
    tasks: jobs.length,
    tasksLeftOut: climbs.size - jobs.length,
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
