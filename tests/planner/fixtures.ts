import fc from 'fast-check';
import type { Shape } from '@/lib/core/words';
import type { Model } from '@/lib/model/types';
import type { PayoffRow } from '@/lib/payoff/row';
import { DEFAULT_CARE_VALUES } from '@/lib/planner/care';
import { digest } from '@/lib/planner/digest';
import { type PlanContext, plan } from '@/lib/planner/plan';
import type { Forecast, PlanRequest } from '@/lib/planner/types';

export const NOW = new Date('2027-01-04T12:00:00Z');
export const daysAgo = (days: number) => new Date(NOW.getTime() - days * 86_400_000);

export const priced = (id: string, output: number): Model => ({
  id,
  label: id,
  prices: {
    input: output / 5,
    output,
    cacheWrite5m: output / 4,
    cacheWrite1h: output / 2.5,
    cacheRead: output / 100,
  },
  contextTokens: 200_000,
  maxOutputTokens: 64_000,
  checkedOn: '2027-01-04',
});

export const CATALOG = [priced('large', 30), priced('medium', 10), priced('small', 0.5)];

export const solo = (model: string): Shape => ({ pattern: 'solo', model, width: 1 });
export const team = (pattern: Shape['pattern'], model: string, width = 3): Shape => ({
  pattern,
  model,
  width,
});
export const modelsOf = ({ ladder }: Forecast) => ladder.map((shape) => shape.model);

export const request = (overrides: Partial<PlanRequest> = {}): PlanRequest => ({
  need: 'Fix the login crash',
  care: 'medium',
  notes: '',
  taskType: 'bugfix',
  hasReferee: false,
  hasRepository: true,
  pins: {},
  seeds: {},
  ...overrides,
});

export const planFor = (
  overrides: Partial<PlanRequest> = {},
  rows: PayoffRow[] = [],
  context: Partial<PlanContext> = {},
) =>
  plan(request(overrides), {
    evidence: digest(rows, NOW),
    catalog: CATALOG,
    careValues: DEFAULT_CARE_VALUES,
    ...context,
  });

/** A row for each of `tasks` tasks, of which the first `passes` succeed. Every shape meets the same tasks. */
export const record = (
  shape: Shape,
  passes: number,
  tasks: number,
  costUsd: number | null,
  extra: Partial<PayoffRow> = {},
): PayoffRow[] =>
  Array.from({ length: tasks }, (_, task) => ({
    taskType: 'bugfix',
    taskId: `task-${task}`,
    ...shape,
    success: task < passes,
    costUsd,
    ...extra,
  }));

export const onOtherTasks = (rows: PayoffRow[], prefix: string) =>
  rows.map((row) => ({ ...row, taskId: `${prefix}-${row.taskId}` }));

export function seededRandom(seed: number): () => number {
  const draws = fc.sample(fc.noBias(fc.nat(2 ** 30)), { seed, numRuns: 1 });
  let state = (draws[0] ?? 0) + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export interface Contender {
  shape: Shape;
  /** Its true chance of success. */
  chance: number;
  costUsd: number;
}

/** Every contender tries every task. Some tasks are harder for all; the rest is each one's own luck. */
export function simulate(contenders: Contender[], tasks: number, seed: number): PayoffRow[] {
  const random = seededRandom(seed);
  return Array.from({ length: tasks }, (_, task) => {
    const shared = random();
    return contenders.map(({ shape, chance, costUsd }) => ({
      taskType: 'bugfix',
      taskId: `task-${task}`,
      ...shape,
      success: (random() < 0.6 ? shared : random()) < chance,
      costUsd: costUsd * (0.5 + random()),
    }));
  }).flat();
}
