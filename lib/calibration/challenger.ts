import type { Shape } from '@/lib/core/words';
import { HEADROOM, LEAST_CAP_USD, tidy } from '@/lib/planner/budget';
import { isSolo, shapeKey } from '@/lib/planner/shapes';
import type { Forecast, Plan } from '@/lib/planner/types';

/** These hire, deliver or veto on their own, so two of them cannot be set side by side. */
const UNTRIABLE = ['manager', 'crew', 'review'];
/** Once both chances are known this closely, one more pair of rows would teach next to nothing. */
const SURE_WITHIN = 0.15;

export interface Match {
  /** The planned ladder, and the one that a trial adds. One of the two is a solo. */
  planned: Shape[];
  added: Forecast;
  /** What the cap must grow by. */
  extraUsd: number;
}

const spreadOf = ({ chance }: Forecast): number => chance.high - chance.low;

const isInDoubt = (plan: Forecast, other: Forecast): boolean =>
  other.chance.high > plan.chance.low &&
  plan.chance.high > other.chance.low &&
  Math.max(spreadOf(plan), spreadOf(other)) > SURE_WITHIN;

/** The trial that is worth offering beside this plan. Null when the planner is sure. */
export function matchFor(plan: Plan, { canRunMarket }: { canRunMarket: boolean }): Match | null {
  const canRun = ({ pattern }: Shape) =>
    !UNTRIABLE.includes(pattern) && (canRunMarket || pattern !== 'market');
  const isNew = ({ ladder }: Forecast) =>
    !ladder.some((rung) => plan.ladder.map(shapeKey).includes(shapeKey(rung)));
  const rivals = isSolo(plan) ? plan.runnersUp : plan.solo ? [plan.solo] : [];
  const added = rivals.find((rival) => canRun(rival) && isNew(rival) && isInDoubt(plan, rival));
  if (!added || !canRun(plan)) return null;
  const extraUsd = tidy(Math.max(LEAST_CAP_USD, HEADROOM * added.expectedCostUsd));
  return { planned: plan.ladder, added, extraUsd };
}
