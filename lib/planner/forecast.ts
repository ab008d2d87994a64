import type { Shape } from '@/lib/core/words';
import { wilson } from '@/lib/payoff/statistics';
import type { Ladder } from './ladder';
import { sumBy } from './maths';
import type { Forecast } from './types';

/** The number of rows at which one measured rate would be as uncertain as the whole ladder (delta method). */
function strengthOf(ladder: Ladder<Shape>): number {
  const logVariance = sumBy(ladder.rungs, ({ chance, strength }) => chance / ((1 - chance) * strength));
  return Math.min(
    ladder.chance / (ladder.failure * logVariance),
    sumBy(ladder.rungs, (rung) => rung.strength),
  );
}

export const rowsBehind = (ladder: Ladder<Shape>): number =>
  sumBy(ladder.rungs, ({ estimate }) => estimate.measured?.rows ?? 0);

export function forecastOf(ladder: Ladder<Shape>, why: string): Forecast {
  const strength = strengthOf(ladder);
  return {
    ...ladder.first.estimate.shape,
    ladder: ladder.rungs.map(({ estimate }) => estimate.shape),
    rungChances: ladder.rungs.map(({ chance }) => chance),
    chance: wilson(ladder.chance * strength, strength),
    expectedCostUsd: ladder.expectedCostUsd,
    rows: rowsBehind(ladder),
    why,
  };
}
