import { groupBy } from '@/lib/payoff/group';
import { memoised } from '@/lib/payoff/memo';
import type { PayoffRow } from '@/lib/payoff/row';
import type { Evidence, Measured, SharedTask, TypeEvidence } from './evidence';
import { fit } from './fit';
import { type Attempt, dayOf, gather, Tally, type Task } from './history';
import { shrink } from './maths';
import { type RecordedShape, shapeKey } from './shapes';

/** Bounds the time a plan takes. More would move an estimate by about a point. */
const SHARED_TASKS_KEPT = 1000;
/** A task type with this many rows is refitted once a batch, and its newest rows are fitted apart. */
const MANY_ROWS = 16_000;
const BATCH_ROWS = 1000;

function latestShared(tasks: Task[]): SharedTask[] {
  const byFreshness = groupBy(
    tasks.filter((task) => task.length > 1),
    (task) => task.at(-1)?.weight ?? 0,
  );
  const latest: Task[] = [];
  for (const [, group] of [...byFreshness].sort(([a], [b]) => b - a)) {
    if (latest.length < SHARED_TASKS_KEPT) latest.push(...group.slice(latest.length - SHARED_TASKS_KEPT));
  }
  return latest.map((task) => {
    const byShape: Attempt[] = [];
    for (const attempt of task) byShape[attempt.shape] = attempt;
    return byShape;
  });
}

function digestType(rows: readonly PayoffRow[], today: number, known: RecordedShape[] = []): TypeEvidence {
  const history = gather(rows, today, known);
  const { mix, costCurve, shapes } = fit(history);
  const measured = history.shapes.map((shape, index): Measured => {
    const { rate = 0, costUsd = null } = shapes[index] ?? {};
    return { shape, index, rows: 0, all: new Tally(), firstTries: new Tally(), rate, costUsd };
  });
  for (const task of history.tasks) {
    for (const attempt of task) {
      const record = measured[attempt.shape];
      if (!record || attempt.weight === 0) continue;
      record.rows += 1;
      record.all.add(attempt);
      if (attempt.firstTry) record.firstTries.add(attempt);
    }
  }
  return {
    mix,
    costCurve,
    measured: new Map(measured.map((record) => [shapeKey(record.shape), record])),
    sharedTasks: latestShared(history.tasks),
  };
}

const digestTypeOnce = memoised(digestType);

function pooled(old: Measured, fresh: Measured): Measured {
  const { weight, costWeight } = fresh.all;
  const costUsd =
    old.costUsd === null || fresh.costUsd === null
      ? (old.costUsd ?? fresh.costUsd)
      : shrink(fresh.costUsd * costWeight, costWeight, old.costUsd, old.all.costWeight);
  return {
    ...old,
    rows: old.rows + fresh.rows,
    all: old.all.plus(fresh.all),
    firstTries: old.firstTries.plus(fresh.firstTries),
    rate: weight > 0 ? shrink(fresh.rate * weight, weight, old.rate, old.all.weight) : old.rate,
    costUsd,
  };
}

/** The cut depends on the number of rows alone, so the same rows always give the same evidence. */
function digestInBatches(rows: PayoffRow[], today: number): TypeEvidence {
  const cut = rows.length < MANY_ROWS ? rows.length : rows.length - (rows.length % BATCH_ROWS);
  const old = digestTypeOnce(rows.slice(0, cut), today);
  if (cut === rows.length) return old;
  const known = [...old.measured.values()].map(({ shape }) => shape);
  const fresh = digestType(rows.slice(cut), today, known);
  for (const [key, record] of fresh.measured) {
    const before = old.measured.get(key);
    if (before) fresh.measured.set(key, pooled(before, record));
  }
  const sharedTasks = [...fresh.sharedTasks, ...old.sharedTasks].slice(0, SHARED_TASKS_KEPT);
  return { ...old, measured: fresh.measured, sharedTasks };
}

/** A new row costs a fit of its own task type only. */
export function digest(rows: readonly PayoffRow[], now: Date): Evidence {
  const byType = groupBy(rows, (row) => row.taskType);
  return new Map([...byType].map(([taskType, own]) => [taskType, digestInBatches(own, dayOf(now))]));
}
