import { wilson } from '@/lib/payoff/statistics';
import type { Estimate } from './estimate';
import type { Ladder } from './ladder';
import { maxBy, sumBy } from './maths';
import type { RecordedShape } from './shapes';

const MAX_RUNGS = 6;
/** A rung takes time, so it must gain at least this share of what one attempt by the best solo costs. */
const TOLL_OF_COST = 0.003;

/**
 * A later rung's cost is sure, but its chance is the least certain figure in a plan. Unless it is the
 * strongest, which the ladder is there to fall back on, it must repay its cost and this share again.
 */
const MARGIN = 0.6;

function speculativeUsd({ rungs }: Ladder<RecordedShape>): number {
  const strongest = maxBy(rungs, ({ estimate }) => estimate.chance);
  return sumBy(rungs.slice(1), (rung) => (rung === strongest ? 0 : rung.reach * rung.costUsd));
}

/** Every ladder that is one rung added, dropped or replaced away. */
function* variations<T>(rungs: T[], pool: T[]): Generator<T[]> {
  const unused = pool.filter((rung) => !rungs.includes(rung));
  for (let at = 0; at <= rungs.length; at++) {
    if (at < rungs.length && rungs.length > 1) yield rungs.toSpliced(at, 1);
    for (const rung of unused) {
      if (rungs.length < MAX_RUNGS) yield rungs.toSpliced(at, 0, rung);
      if (at < rungs.length) yield rungs.with(at, rung);
    }
  }
}

/**
 * That a weaker model will rescue a task on which a stronger one failed is the forecast most easily
 * wrong, so such a rung must pay even at the low end of its interval.
 */
function stepsDownSurelyPay({ rungs }: Ladder<RecordedShape>, successUsd: number): boolean {
  return rungs.every(({ estimate, chance, strength, costUsd }, at) => {
    const isStepDown = rungs.slice(0, at).some((below) => below.estimate.chance > estimate.chance);
    return !isStepDown || wilson(chance * strength, strength).low * successUsd >= costUsd;
  });
}

/** Improves a ladder one change at a time, until no allowed change pays. */
export function climb<S extends RecordedShape>(
  ground: Ladder<S>,
  start: Ladder<S>,
  pool: Estimate<S>[],
  successUsd: number,
  allowed: (ladder: Ladder<S>) => boolean,
): Ladder<S> {
  const tollUsd = TOLL_OF_COST * start.expectedCostUsd;
  const score = (ladder: Ladder<S>) =>
    ladder.worth(successUsd) - tollUsd * ladder.rungs.length - MARGIN * speculativeUsd(ladder);
  const build = (rungs: Estimate<S>[]) => rungs.reduce((ladder, rung) => ladder.with(rung), ground);
  for (let best = start; ; ) {
    const rungs = best.rungs.map((rung) => rung.estimate);
    const nearby = [...variations(rungs, pool)].map(build);
    const next = maxBy(
      nearby.filter((ladder) => allowed(ladder) && stepsDownSurelyPay(ladder, successUsd)),
      score,
    );
    if (!next || score(next) <= score(best)) return best;
    best = next;
  }
}
