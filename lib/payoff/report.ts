import { notFound } from '@/lib/core/problem';
import { oneLine } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { type Comparison, compareWithSolo } from './comparison';
import { groupBy } from './group';
import { MAX_SHAPES } from './limits';
import { type CalibrationBand, predictedAgainstActual } from './predictions';
import type { PayoffRow } from './row';
import { estimateSaving, type Saving } from './saving';
import { isRated, measureShapes, type ShapeSummary, splitByShape } from './shapes';
import { fromRows } from './store';

export interface TaskTypeReport {
  taskType: string;
  rows: number;
  tasks: number;
  /** The most successful first. */
  shapes: ShapeSummary[];
  shapesLeftOut: number;
  comparisons: Comparison[];
  saving: Saving | null;
  calibration: CalibrationBand[];
}

export interface PayoffReport {
  /** The one with the most rows first. */
  taskTypes: { name: string; rows: number }[];
  /** The type asked for, or else the first; null while there are no rows. */
  selected: TaskTypeReport | null;
  /** Rows that are left out, since only an agent's command or a judge stands behind them. */
  unvouchedRows: number;
}

/** Takes the rows of that one task type. */
export function reportOn(taskType: string, rows: PayoffRow[]): TaskTypeReport {
  const groups = splitByShape(rows).sort((a, b) => b.length - a.length);
  const shapes = measureShapes(groups.slice(0, MAX_SHAPES));
  const solos = shapes.filter(isRated).filter(({ summary }) => summary.pattern === 'solo');
  const teams = shapes.filter(isRated).filter(({ summary }) => summary.pattern !== 'solo');
  return {
    taskType,
    rows: rows.length,
    tasks: new Set(rows.map((row) => row.taskId)).size,
    shapes: shapes.map(({ summary }) => summary),
    shapesLeftOut: groups.length - shapes.length,
    comparisons: compareWithSolo(teams, solos),
    saving: estimateSaving(rows, solos),
    calibration: predictedAgainstActual(rows),
  };
}

const sortedRows = fromRows((rows, unvouchedRows) => {
  const byType = groupBy(rows, (row) => row.taskType);
  const taskTypes = Array.from(byType, ([name, { length }]) => ({ name, rows: length }));
  taskTypes.sort((a, b) => b.rows - a.rows);
  return { byType, taskTypes, unvouchedRows, reports: new Map<string, TaskTypeReport>() };
});

export async function payoffReport(db: Db, taskType?: string): Promise<PayoffReport> {
  const { byType, taskTypes, unvouchedRows, reports } = await sortedRows(db);
  const name = taskType ?? taskTypes[0]?.name;
  if (name === undefined) return { taskTypes, selected: null, unvouchedRows };
  const rows = byType.get(name);
  if (!rows) {
    const known = oneLine(taskTypes.map((type) => type.name).join(', '), 300);
    const cure = known ? `Choose one of ${known}.` : 'Finish a run or import rows first.';
    throw notFound(`There are no payoff rows of the task type "${name}". ${cure}`);
  }
  const selected = reports.get(name) ?? reportOn(name, rows);
  reports.set(name, selected);
  return { taskTypes, selected, unvouchedRows };
}
