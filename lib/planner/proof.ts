import { type Interval, pairedDifference, unpairedDifference, wilson } from '@/lib/payoff/statistics';
import type { Estimate } from './estimate';
import type { SharedTask, TypeEvidence } from './evidence';
import { maxBy } from './maths';
import type { RecordedShape } from './shapes';

/** A team's case against the rival that it does worst against. */
export interface Proof<S extends RecordedShape> {
  holds: boolean;
  /** Null when the team, or every rival, has no rows. */
  closest: { rival: S; lead: Interval; paired: boolean } | null;
}

/** A rival with under this share of the rows on offer would only block a team by being unknown. */
const THIN = 0.25;
const ENOUGH_PAIRS = 200;
const Z_95 = 1.96;

// Only first tries count. A later rung met only tasks that others failed, which rigs any comparison.
const firstTries = ({ measured }: Estimate) => measured?.firstTries ?? { weight: 0, successes: 0 };

/** Old pairs are thinned out by their weight, so that they fade here too. */
function pairsOf(team: Estimate, rival: Estimate, tasks: SharedTask[]): [boolean, boolean][] {
  const pairs: [boolean, boolean][] = [];
  if (!team.measured || !rival.measured) return pairs;
  let weight = 0.5;
  for (const task of tasks) {
    const [ours, theirs] = [task[team.measured.index], task[rival.measured.index]];
    if (!ours?.firstTry || !theirs?.firstTry) continue;
    weight += Math.min(ours.weight, theirs.weight);
    if (weight >= pairs.length + 1) pairs.push([ours.success, theirs.success]);
  }
  return pairs;
}

function leadOver(team: Estimate, rival: Estimate, tasks: SharedTask[]): { lead: Interval; paired: boolean } {
  const [ours, theirs] = [firstTries(team), firstTries(rival)];
  const pairs = pairsOf(team, rival, tasks);
  const paired = pairs.length > Math.min(ENOUGH_PAIRS, Math.min(ours.weight, theirs.weight) / 2);
  const lead = paired
    ? pairedDifference(pairs)
    : unpairedDifference(wilson(ours.successes, ours.weight), wilson(theirs.successes, theirs.weight));
  return { lead, paired };
}

/**
 * Among many teams one is sure to look good by luck. This stretch of a 95% interval is at least
 * Bonferroni's, so the chance that luck gets any of them through stays that of one.
 */
const stretchFor = (teams: number): number => Math.sqrt(1 + (2 * Math.log(teams)) / Z_95 ** 2);

/**
 * A team must surely succeed more often than each rival that costs no more. Against a dearer rival,
 * what it surely saves must cover what it may lose.
 */
export function prover<S extends RecordedShape>(
  challengers: Estimate<S>[],
  rivals: Estimate<S>[],
  evidence: TypeEvidence,
  successUsd: number,
): (team: Estimate<S>) => Proof<S> {
  const stretch = stretchFor(challengers.filter((team) => firstTries(team).weight > 0).length);
  const mostRows = Math.max(0, ...rivals.map((rival) => firstTries(rival).weight));

  return (team) => {
    const rows = Math.min(mostRows, firstTries(team).weight);
    if (rows === 0) return { holds: false, closest: null };
    const contests = rivals
      .filter((rival) => rival.shape.model === team.shape.model || firstTries(rival).weight >= THIN * rows)
      .map((rival) => {
        const { lead, paired } = leadOver(team, rival, evidence.sharedTasks);
        const surely = lead.mean - stretch * (lead.mean - lead.low);
        const marginUsd = surely * successUsd + Math.max(0, rival.costUsd - team.costUsd);
        return { rival: rival.shape, lead, paired, marginUsd };
      });
    const closest = maxBy(contests, ({ marginUsd }) => -marginUsd) ?? null;
    return { holds: closest !== null && closest.marginUsd > 0, closest };
  };
}
