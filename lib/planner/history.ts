import type { PayoffRow } from '@/lib/payoff/row';
import { COST_AT_EFFORT } from './care';
import { entry } from './maths';
import { type RecordedShape, widthOf } from './shapes';

const HALF_LIFE_DAYS = 90;
const DAY_MS = 86_400_000;

export interface Attempt {
  /** An index into its history's shapes. */
  shape: number;
  success: boolean;
  /** As it would have been at high effort, so that runs at any care teach each other. */
  costUsd: number | null;
  /** 1 when new, halving as it ages. */
  weight: number;
  /** False for a later rung, which meets only the tasks that others failed. */
  firstTry: boolean;
}

export type Task = Attempt[];

/** One task type's rows, gathered by task. */
export interface History {
  shapes: RecordedShape[];
  tasks: Task[];
}

/** Attempts summed by weight. An unknown cost is left out, never read as free. */
export class Tally {
  weight = 0;
  successes = 0;
  costWeight = 0;
  spentUsd = 0;

  add({ weight, success, costUsd }: Attempt): void {
    this.weight += weight;
    if (success) this.successes += weight;
    if (costUsd === null) return;
    this.costWeight += weight;
    this.spentUsd += weight * costUsd;
  }

  plus(other: Tally): Tally {
    return Object.assign(new Tally(), {
      weight: this.weight + other.weight,
      successes: this.successes + other.successes,
      costWeight: this.costWeight + other.costWeight,
      spentUsd: this.spentUsd + other.spentUsd,
    });
  }
}

export const dayOf = (date: Date): number => Math.floor(date.getTime() / DAY_MS);

/** A row with no date is taken as new. */
function weightOf({ at }: PayoffRow, today: number): number {
  const days = at ? today - dayOf(at) : 0;
  return days > 0 ? Math.max(1e-6, Math.exp((-Math.LN2 * days) / HALF_LIFE_DAYS)) : 1;
}

/** Numbers shapes as they appear. It builds no key, which would take longer than all the rest of a row. */
function numberer(shapes: RecordedShape[]): (shape: RecordedShape) => number {
  const byModel = new Map<string, { pattern: string; width: number; index: number }[]>();
  return (shape) => {
    const { pattern, model } = shape;
    const width = widthOf(shape);
    const known = entry(byModel, model, () => []);
    for (const other of known) if (other.width === width && other.pattern === pattern) return other.index;
    known.push({ pattern, width, index: shapes.length });
    return shapes.push({ pattern, model, width }) - 1;
  };
}

/** The `known` shapes come first, so that they keep their numbers. */
export function gather(rows: readonly PayoffRow[], today: number, known: RecordedShape[]): History {
  const shapes: RecordedShape[] = [];
  const indexOf = numberer(shapes);
  for (const shape of known) indexOf(shape);
  const tasks = new Map<string, Task>();
  const climbs: { task: Task; failedRungs: RecordedShape[] }[] = [];
  for (const row of rows) {
    const { taskId, success, costUsd, effort, failedRungs } = row;
    const attempt: Attempt = {
      shape: indexOf(row),
      success,
      costUsd: costUsd === null ? null : costUsd / COST_AT_EFFORT[effort ?? 'high'],
      weight: weightOf(row, today),
      firstTry: !failedRungs?.length,
    };
    let task = tasks.get(taskId);
    if (task) task.push(attempt);
    else {
      task = [attempt];
      tasks.set(taskId, task);
    }
    if (failedRungs?.length) climbs.push({ task, failedRungs });
  }
  // A failed rung with no row of its own shows that the task was hard. It has no weight, as the
  // tasks that it passed are missing too.
  for (const { task, failedRungs } of climbs) {
    for (const rung of failedRungs) {
      const shape = indexOf(rung);
      if (task.some((attempt) => attempt.shape === shape)) continue;
      task.unshift({ shape, success: false, costUsd: null, weight: 0, firstTry: false });
    }
  }
  return { shapes, tasks: [...tasks.values()] };
}
