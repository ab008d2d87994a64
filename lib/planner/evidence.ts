import { groupBy } from '@/lib/payoff/group';
import type { PayoffRow } from '@/lib/payoff/row';
import { type Curve, dot, USUAL_COST_CURVE, USUAL_MIX } from './difficulty';
import { fit } from './fit';
import { type Attempt, dayOf, gather, Tally, type Task } from './history';
import { sumBy } from './maths';
import { type RecordedShape, shapeKey } from './shapes';

/** What the rows say of one shape on one task type. */
export interface Measured {
  shape: RecordedShape;
  /** Its number in the attempts of its task type. */
  index: number;
  rows: number;
  /** Its rows, with old ones counting for less. */
  all: Tally;
  /** Those that no failed rung came before. */
  firstTries: Tally;
  /** Success and cost on new tasks, even if it has only ever been a later rung. */
  rate: number;
  costUsd: number | null;
}

/** The last attempt of each shape on one task, by the shape's index. */
export type SharedTask = readonly (Attempt | undefined)[];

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

function digestType(rows: readonly PayoffRow[], today: number): TypeEvidence {
  const history = gather(rows, today);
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

/** By a task type's first row. Rows are never changed in place, so the same rows mean the same result. */
const digested = new WeakMap<PayoffRow, { rows: PayoffRow[]; today: number; evidence: TypeEvidence }>();

function digestTypeOnce(rows: PayoffRow[], today: number): TypeEvidence {
  const [first] = rows;
  if (!first) return NO_EVIDENCE;
  const last = digested.get(first);
  const isSame = last?.rows.length === rows.length && last.rows.every((row, at) => row === rows[at]);
  const evidence = isSame && last.today === today ? last.evidence : digestType(rows, today);
  digested.set(first, { rows, today, evidence });
  return evidence;
}

/** A new row costs a fit of its own task type only. */
export function digest(rows: readonly PayoffRow[], now: Date): Evidence {
  const byType = groupBy(rows, (row) => row.taskType);
  return new Map([...byType].map(([taskType, own]) => [taskType, digestTypeOnce(own, dayOf(now))]));
}

/** How many rows a task type has, with old ones counting for less. */
export const weightOfAll = ({ measured }: TypeEvidence): number =>
  sumBy(measured.values(), ({ all }) => all.weight);
