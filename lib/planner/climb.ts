import type { Estimate } from './estimate';
import type { Ladder } from './ladder';
import { maxBy } from './maths';
import type { RecordedShape } from './shapes';

const MAX_RUNGS = 6;
/** A change to a ladder must gain this share of a success: less is noise, and every rung takes time. */
const LEAST_GAIN = 0.0002;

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

/** Improves a ladder one change at a time, until no allowed change pays. */
export function climb<S extends RecordedShape>(
  ground: Ladder<S>,
  start: Ladder<S>,
  pool: Estimate<S>[],
  successUsd: number,
  allowed: (ladder: Ladder<S>) => boolean,
): Ladder<S> {
  const score = (ladder: Ladder<S>) =>
    ladder.worth(successUsd) - LEAST_GAIN * successUsd * ladder.rungs.length;
  const build = (rungs: Estimate<S>[]) => rungs.reduce((ladder, rung) => ladder.with(rung), ground);
  for (let best = start; ; ) {
    const rungs = best.rungs.map((rung) => rung.estimate);
    const next = maxBy([...variations(rungs, pool)].map(build).filter(allowed), score);
    if (!next || score(next) <= score(best)) return best;
    best = next;
  }
}
