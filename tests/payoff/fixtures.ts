import type { PayoffRow } from '@/lib/payoff/row';

export const HEADER = 'task_type,task_id,pattern,model,width,success,cost_usd';

export const file = (...lines: string[]) => Buffer.from(lines.join('\n'));

export const row = (fields: Partial<PayoffRow> = {}): PayoffRow => ({
  taskType: 'bugfix',
  taskId: 't0',
  pattern: 'solo',
  model: 'small',
  width: 1,
  success: true,
  costUsd: 1,
  ...fields,
});

/** One try at each of the tasks t0, t1 and so on, of which the first `solved` succeed. */
export const tries = (solved: number, tasks: number, fields: Partial<PayoffRow> = {}, prefix = 't') =>
  Array.from({ length: tasks }, (_, task) =>
    row({ taskId: prefix + task, success: task < solved, ...fields }),
  );

export const VOTE = { pattern: 'vote', width: 3 };
export const AFTER_SMALL = { failedRungs: [{ pattern: 'solo', model: 'small', width: 1 } as const] };
