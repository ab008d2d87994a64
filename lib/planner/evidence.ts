import type { PayoffRow } from '@/lib/payoff/row';
import { type Curve, dot, USUAL_COST_CURVE, USUAL_MIX } from './difficulty';
import { fit } from './fit';
import { type Attempt, gather, type Task } from './history';
import { entry } from './maths';
import { type RecordedShape, shapeKey } from './shapes';

/** What the rows say of one shape on one task type. */
export interface Measured {
  shape: RecordedShape;
  /** Its number in the attempts of its task type. */
  index: number;
  rows: number;
  /** Its rows, with old ones counting for less. */
  weight: number;
  /** The same, for rows with a known cost. */
  costWeight: number;
  /** Weighted counts of the rows that no failed rung came before. */
  firstTries: { weight: number; successes: number };
  /** Success and cost on new tasks, even if it has only ever been a later rung. */
  rate: number;
  costUsd: number | null;
}

/** The last attempt of each shape on one task. */
export type SharedTask = ReadonlyMap<number, Attempt>;

export interface TypeEvidence {
  mix: Curve;
  costCurve: Curve;
  /** By `shapeKey`. */
  measured: Map<string, Measured>;
  /** The latest tasks that more than one shape met, which show who succeeds where another fails. */
  sharedTasks: SharedTask[];
}

/** The rows, boiled down so that a plan need not read them again. By task type. */
export type Evidence = ReadonlyMap<string, TypeEvidence>;

/** Bounds the time a plan takes. More would move an estimate by about a point. */
const SHARED_TASKS_KEPT = 1000;

export const NO_EVIDENCE: TypeEvidence = {
  mix: USUAL_MIX,
  costCurve: USUAL_COST_CURVE.map((size) => size / dot(USUAL_MIX, USUAL_COST_CURVE)),
  measured: new Map(),
  sharedTasks: [],
};

function latestShared(tasks: Task[]): SharedTask[] {
  const freshness = (task: Task) => task.findLast((attempt) => attempt.weight > 0)?.weight ?? 0;
  return tasks
    .filter((task) => task.length > 1)
    .sort((a, b) => freshness(a) - freshness(b))
    .slice(-SHARED_TASKS_KEPT)
    .map((task) => new Map(task.map((attempt) => [attempt.shape, attempt])));
}

export function digestType(rows: readonly PayoffRow[], now: Date): TypeEvidence {
  const history = gather(rows, now);
  const { mix, costCurve, shapes } = fit(history);
  const measured = history.shapes.map((shape, index): Measured => {
    const firstTries = { weight: 0, successes: 0 };
    return {
      shape,
      index,
      rows: 0,
      weight: 0,
      costWeight: 0,
      firstTries,
      rate: 0,
      costUsd: null,
      ...shapes[index],
    };
  });
  for (const attempt of history.tasks.flat()) {
    const record = measured[attempt.shape];
    if (!record || attempt.weight === 0) continue;
    record.rows += 1;
    record.weight += attempt.weight;
    if (attempt.costUsd !== null) record.costWeight += attempt.weight;
    if (attempt.firstTry) record.firstTries.weight += attempt.weight;
    if (attempt.firstTry && attempt.success) record.firstTries.successes += attempt.weight;
  }
  return {
    mix,
    costCurve,
    measured: new Map(measured.map((record) => [shapeKey(record.shape), record])),
    sharedTasks: latestShared(history.tasks),
  };
}

export function digest(rows: readonly PayoffRow[], now: Date): Evidence {
  const byType = new Map<string, PayoffRow[]>();
  for (const row of rows) entry(byType, row.taskType, () => []).push(row);
  return new Map([...byType].map(([taskType, own]) => [taskType, digestType(own, now)]));
}
