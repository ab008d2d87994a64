import { wilson } from '@/lib/payoff/statistics';
import type { Estimate } from './estimate';
import type { Ladder } from './ladder';
import { maxBy } from './maths';
import type { RecordedShape } from './shapes';

const MAX_RUNGS = 6;
/**
 * A rung must earn its place, for it takes time and the best of many estimates flatters. It must gain
 * this share of a success, or this share of what one attempt by the best solo costs, whichever is less.
 */
const TOLL_OF_SUCCESS = 0.002;
const TOLL_OF_COST = 0.03;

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
  const tollUsd = Math.min(TOLL_OF_SUCCESS * successUsd, TOLL_OF_COST * start.expectedCostUsd);
  const score = (ladder: Ladder<S>) => ladder.worth(successUsd) - tollUsd * ladder.rungs.length;
  const build = (rungs: Estimate<S>[]) => rungs.reduce((ladder, rung) => ladder.with(rung), ground);
  for (let best = start; ; ) {
    const rungs = best.rungs.map((rung) => rung.estimate);
    const next = maxBy([...variations(rungs, pool)].map(build).filter((ladder) => allowed(ladder) && stepsDownSurelyPay(ladder, successUsd)), score);
    if (!next || score(next) <= score(best)) return best;
    best = next;
  }
}
