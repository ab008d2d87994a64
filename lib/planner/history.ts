import type { PayoffRow } from '@/lib/payoff/row';
import { entry } from './maths';
import { type RecordedShape, shapeKey } from './shapes';

const HALF_LIFE_DAYS = 90;
const DAY_MS = 86_400_000;

export interface Attempt {
  /** An index into its history's shapes. */
  shape: number;
  success: boolean;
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

/** A row with no date is taken as new. Whole days, so that a fresh row weighs exactly 1. */
function weightOf({ at }: PayoffRow, now: Date): number {
  const days = at ? Math.floor((now.getTime() - at.getTime()) / DAY_MS) : 0;
  return Math.max(1e-6, 0.5 ** (Math.max(0, days) / HALF_LIFE_DAYS));
}

export function gather(rows: readonly PayoffRow[], now: Date): History {
  const shapes: RecordedShape[] = [];
  const indexes = new Map<string, number>();
  const indexOf = (shape: RecordedShape) =>
    entry(indexes, shapeKey(shape), () => {
      return shapes.push({ pattern: shape.pattern, model: shape.model, width: shape.width }) - 1;
    });

  const tasks = new Map<string, Task>();
  for (const row of rows) {
    const { success, costUsd, failedRungs = [] } = row;
    const firstTry = failedRungs.length === 0;
    const attempt = { shape: indexOf(row), success, costUsd, weight: weightOf(row, now), firstTry };
    entry(tasks, row.taskId, () => []).push(attempt);
  }
  // A failed rung with no row of its own shows that the task was hard. It has no weight, as the
  // tasks that it passed are missing too.
  const met = new Map<Task, Set<number>>();
  for (const { taskId, failedRungs = [] } of rows) {
    for (const shape of failedRungs.map(indexOf)) {
      const task = entry(tasks, taskId, () => []);
      const known = entry(met, task, () => new Set(task.map((attempt) => attempt.shape)));
      if (!known.has(shape)) task.push({ shape, success: false, costUsd: null, weight: 0, firstTry: false });
      known.add(shape);
    }
  }
  return { shapes, tasks: [...tasks.values()] };
}
