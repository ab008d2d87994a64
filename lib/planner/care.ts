import type { Care, Effort } from '@/lib/core/words';

/** What one success is worth, in dollars. Plans maximise this × the chance of success − the cost. */
export const DEFAULT_CARE_VALUES: Record<Care, number> = {
  light: 1,
  medium: 5,
  high: 20,
  xhigh: 75,
  max: 300,
};

export const EFFORT_FOR_CARE: Record<Care, Effort> = {
  light: 'low',
  medium: 'medium',
  high: 'high',
  xhigh: 'xhigh',
  max: 'max',
};

/** Cost against high effort. An assumption: more effort means more thinking and more steps. */
export const COST_AT_EFFORT: Record<Effort, number> = { low: 0.5, medium: 0.75, high: 1, xhigh: 1.4, max: 2 };
