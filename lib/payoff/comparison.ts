import { MIN_TASKS } from './limits';
import { byCost, type RatedShape, successRate } from './shapes';
import { type Interval, outlastsLuck, pairedDifference, unpairedDifference } from './statistics';

/** `promising` is ahead at 95%, but by no more than the luckiest of this many shapes could be. */
export type Verdict = 'better' | 'promising' | 'level' | 'worse' | 'not-enough-evidence';

/** One team shape against solo. Both are named by `ShapeSummary.id`. */
export interface Comparison {
  team: string;
  verdict: Verdict;
  /** Null when no solo has had a first try. */
  against: {
    solo: string;
    /** Why this solo: the best that the team's cost buys, or a stand-in when there is none. */
    basis: 'equal-budget' | 'cheapest-solo' | 'cost-unknown';
    /** The team's success rate minus the solo's. */
    difference: Interval;
    /** How many shared tasks the difference is paired over; null when it compares different tasks. */
    pairedTasks: number | null;
  } | null;
}

/** Two shapes are level when the whole interval lies within this much of zero. */
const LEVEL_WITHIN = 0.05;

function rivalOf({ summary: { costUsd: budget } }: RatedShape, solos: RatedShape[]) {
  const priced = solos.filter(({ summary }) => summary.costUsd !== null);
  if (budget === null || priced.length === 0) return { solo: solos[0], basis: 'cost-unknown' } as const;
  const solo = priced.find(({ summary }) => summary.costUsd !== null && summary.costUsd <= budget);
  if (solo) return { solo, basis: 'equal-budget' } as const;
  return { solo: priced.sort(byCost)[0], basis: 'cheapest-solo' } as const;
}

function verdictOn(difference: Interval, comparisons: number): Verdict {
  if (difference.low > 0) return outlastsLuck(difference, comparisons) ? 'better' : 'promising';
  if (difference.high < 0) return 'worse';
  return Math.max(-difference.low, difference.high) <= LEVEL_WITHIN ? 'level' : 'not-enough-evidence';
}

function compare(team: RatedShape, solos: RatedShape[], comparisons: number): Comparison {
  const { solo, basis } = rivalOf(team, solos);
  if (!solo) return { team: team.summary.id, verdict: 'not-enough-evidence', against: null };
  const pairs: [number, number][] = [];
  for (const [taskId, teamTries] of team.tries) {
    const soloTries = solo.tries.get(taskId);
    if (soloTries) pairs.push([successRate(teamTries), successRate(soloTries)]);
  }
  const tasks = Math.min(team.summary.tasks, solo.summary.tasks);
  const isPaired = pairs.length >= Math.min(MIN_TASKS, tasks);
  const difference = isPaired
    ? pairedDifference(pairs)
    : unpairedDifference(team.summary.success, solo.summary.success);
  const canJudge = tasks >= MIN_TASKS && basis !== 'cost-unknown';
  return {
    team: team.summary.id,
    verdict: canJudge ? verdictOn(difference, comparisons) : 'not-enough-evidence',
    against: { solo: solo.summary.id, basis, difference, pairedTasks: isPaired ? pairs.length : null },
  };
}

/** Takes shapes with the most successful first. Keeps that order, but for teams that beat solo, which lead. */
export function compareWithSolo(teams: RatedShape[], solos: RatedShape[]): Comparison[] {
  const rank = ({ verdict }: Comparison) => ['promising', 'better'].indexOf(verdict);
  return teams.map((team) => compare(team, solos, teams.length)).sort((a, b) => rank(b) - rank(a));
}
