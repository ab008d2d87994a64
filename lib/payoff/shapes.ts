import { sumSimple } from 'simple-statistics';
import { groupBy, splitBy } from './group';
import { MIN_TASKS } from './limits';
import { memoised } from './memo';
import { isConditional, type PayoffRow } from './row';
import { type Sources, sourcesOf } from './sources';
import { type Interval, wilson } from './statistics';

/** What one shape has done. `rows`, `tasks`, `success` and the costs count first tries alone. */
export interface ShapeSummary extends Pick<PayoffRow, 'pattern' | 'model' | 'width'> {
  id: string;
  rows: number;
  tasks: number;
  /** Null when it has only ever been tried after a failure. */
  success: Interval | null;
  /** The mean of the known costs; null when none is known. */
  costUsd: number | null;
  unknownCosts: number;
  afterFailure: { rows: number; successes: number };
  onFrontier: boolean;
  sources: Sources;
}

export interface MeasuredShape {
  summary: ShapeSummary;
  /** First tries by task. */
  tries: Map<string, PayoffRow[]>;
}

/** A shape with first tries, so with a success rate. */
export type RatedShape = MeasuredShape & { summary: { success: Interval } };
export const isRated = (shape: MeasuredShape): shape is RatedShape => shape.summary.success !== null;

const widthOf = (row: PayoffRow) => row.width ?? (row.pattern === 'solo' ? 1 : null);
export const shapeId = (row: PayoffRow): string => `${row.pattern}\n${row.model}\n${widthOf(row) ?? ''}`;

export const splitByShape = (rows: PayoffRow[]): PayoffRow[][] =>
  splitBy(
    rows,
    (row) => row.model,
    (row) => row.pattern,
    widthOf,
  );

export const successesIn = (rows: PayoffRow[]): number =>
  rows.reduce((count, row) => (row.success ? count + 1 : count), 0);
export const successRate = (rows: PayoffRow[]): number => successesIn(rows) / rows.length;

const unknownCostsIn = (rows: PayoffRow[]): number =>
  rows.reduce((count, row) => (row.costUsd === null ? count + 1 : count), 0);
export const knownCostOf = (rows: PayoffRow[]): number =>
  rows.reduce((usd, row) => usd + (row.costUsd ?? 0), 0);

export function meanCost(rows: PayoffRow[]): number | null {
  const known = rows.length - unknownCostsIn(rows);
  return known > 0 ? knownCostOf(rows) / known : null;
}

const measure = memoised((rows): MeasuredShape | null => {
  const [first] = rows;
  if (!first) return null;
  const firstTries = rows.filter((row) => !isConditional(row));
  const laterRungs = rows.filter(isConditional);
  const tries = groupBy(firstTries, (row) => row.taskId);
  // A task counts once however often it was tried: repeats say little about the next task.
  const solved = sumSimple([...tries.values()].map(successRate));
  const summary: ShapeSummary = {
    id: shapeId(first),
    pattern: first.pattern,
    model: first.model,
    width: widthOf(first),
    rows: firstTries.length,
    tasks: tries.size,
    success: tries.size > 0 ? wilson(solved, tries.size) : null,
    costUsd: meanCost(firstTries),
    unknownCosts: unknownCostsIn(firstTries),
    afterFailure: { rows: laterRungs.length, successes: successesIn(laterRungs) },
    onFrontier: false,
    sources: sourcesOf(rows),
  };
  return { summary, tries };
});

/** Unknown costs sort last. */
export const byCost = (a: MeasuredShape, b: MeasuredShape): number =>
  (a.summary.costUsd ?? Number.MAX_VALUE) - (b.summary.costUsd ?? Number.MAX_VALUE);

/** A lucky try or two would hide the real frontier, so thinly measured shapes stay off it. */
function markFrontier(shapes: MeasuredShape[]): void {
  const candidates = shapes
    .filter(isRated)
    .filter(({ summary }) => summary.costUsd !== null && summary.tasks >= MIN_TASKS)
    .sort((a, b) => byCost(a, b) || b.summary.success.mean - a.summary.success.mean);
  let best = 0;
  for (const { summary } of candidates) {
    summary.onFrontier = summary.success.mean > best;
    best = Math.max(best, summary.success.mean);
  }
}

/** Takes each shape's rows. Returns the most successful first. */
export function measureShapes(groups: PayoffRow[][]): MeasuredShape[] {
  // Copied, since the frontier is marked on them and depends on the other shapes.
  const shapes = groups
    .flatMap((rows) => measure(rows) ?? [])
    .map(({ summary, tries }) => ({ summary: { ...summary }, tries }));
  markFrontier(shapes);
  return shapes.sort((a, b) => standing(b) - standing(a) || byCost(a, b));
}

/** Laplace's rule, so that one success in one try does not outrank 90 in 100. */
const standing = ({ summary: { success, tasks } }: MeasuredShape): number =>
  success ? (success.mean * tasks + 1) / (tasks + 2) : -1;
