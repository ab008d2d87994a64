import { setImmediate as nextTurn } from 'node:timers/promises';
import { badInput } from '@/lib/core/problem';
import type { Care } from '@/lib/core/words';
import { groupBy } from '@/lib/payoff/group';
import type { PayoffRow } from '@/lib/payoff/row';
import { successRate } from '@/lib/payoff/shapes';
import { DEFAULT_CARE_VALUES } from './care';
import { Learner } from './learner';
import { entry, maxBy, sumBy } from './maths';
import { isSolo, type RecordedShape, shapeKey } from './shapes';

export interface ReplayOptions {
  /** How many tasks are history. A quarter of them, unless given. */
  warm?: number;
  care: Care;
  referee: boolean;
  careValues?: Record<Care, number>;
}

export interface ReplayTotals {
  tasks: number;
  solved: number;
  /** Of the attempts whose cost is known. */
  costUsd: number;
  unknownCosts: number;
  /** Null when nothing was solved, or when a cost is unknown. */
  costPerSolvedUsd: number | null;
}

export interface ReplayReport {
  warm: number;
  tasks: { taskId: string; taskType: string; attempts: RecordedShape[]; solved: boolean }[];
  planner: ReplayTotals;
  /** Always using the solo that, in hindsight, did best on these tasks, over those that it tried. Null with no solo rows. */
  strongest: (ReplayTotals & { models: string[] }) | null;
}

/** A replay takes seconds, so it lets the server answer others this often. */
const TURN_MS = 20;

function totalsOf(tasks: PayoffRow[][]): ReplayTotals {
  const attempts = tasks.flat();
  const solved = tasks.filter((task) => task.some((attempt) => attempt.success)).length;
  const costUsd = sumBy(attempts, (attempt) => attempt.costUsd ?? 0);
  const unknownCosts = attempts.filter((attempt) => attempt.costUsd === null).length;
  const costPerSolvedUsd = solved > 0 && unknownCosts === 0 ? costUsd / solved : null;
  return { tasks: tasks.length, solved, costUsd, unknownCosts, costPerSolvedUsd };
}

/** A task's first row for each shape: what an attempt with that shape would find. */
function outcomesOf(task: PayoffRow[]): Map<string, PayoffRow> {
  const outcomes = new Map<string, PayoffRow>();
  for (const row of task) entry(outcomes, shapeKey(row), () => row);
  return outcomes;
}

interface Solo {
  rows: PayoffRow[];
  tried: Set<string>;
}

/**
 * A model's smallest lead over any other, on the tasks that both tried. A count of successes would
 * favour a ladder's first rung, which tries every task. Models that share no task compare by rate.
 */
function leastLead(own: Solo, models: Solo[]): number {
  const rateBeside = ({ rows }: Solo, { tried }: Solo) => {
    const shared = rows.filter((row) => tried.has(row.taskId));
    return successRate(shared.length > 0 ? shared : rows);
  };
  return Math.min(...models.map((rival) => rateBeside(own, rival) - rateBeside(rival, own)));
}

function strongestOn(tasks: PayoffRow[][]): ReplayReport['strongest'] {
  const solos = tasks.flatMap((task) => [...outcomesOf(task).values()]).filter(isSolo);
  const rows = [...groupBy(solos, (row) => row.taskType).values()].flatMap((ofType) => {
    const models = [...groupBy(ofType, (row) => row.model).values()].map((rows) => ({
      rows,
      tried: new Set(rows.map((row) => row.taskId)),
    }));
    return maxBy(models, (own) => leastLead(own, models))?.rows ?? [];
  });
  if (rows.length === 0) return null;
  return { ...totalsOf(rows.map((row) => [row])), models: [...new Set(rows.map((row) => row.model))] };
}

/** Plays the planner through past tasks, showing it only history and the outcomes of its own attempts. */
export async function replay(rows: readonly PayoffRow[], options: ReplayOptions): Promise<ReplayReport> {
  const all = [...groupBy(rows, (row) => `${row.taskType}\0${row.taskId}`).values()];

  const { warm = Math.floor(all.length / 4), care, referee, careValues = DEFAULT_CARE_VALUES } = options;
  if (all.length === 0)
    throw badInput('There are no rows to replay. Import or export some payoff rows first.');
  if (!Number.isInteger(warm) || warm < 0 || warm > all.length) {
    throw badInput(`The history cannot be ${warm} tasks. Give a whole number from 0 to ${all.length}.`);
  }

  await nextTurn();
  const learner = new Learner(all.slice(0, warm), careValues[care], referee);
  const later = all.slice(warm);
  const played: { taskId: string; taskType: string; attempts: PayoffRow[] }[] = [];
  let turnEnds = 0;
  for (const task of later) {
    if (performance.now() > turnEnds) {
      await nextTurn();
      turnEnds = performance.now() + TURN_MS;
    }
    const outcomes = outcomesOf(task);
    const offered = [...outcomes.values()].map(({ pattern, model, width }) => ({ pattern, model, width }));
    const { taskId = '', taskType = '' } = task[0] ?? {};
    const attempts: PayoffRow[] = [];
    for (const shape of learner.ladderFor(taskType, offered)) {
      const row = outcomes.get(shapeKey(shape));
      if (row) attempts.push(row);
      if (row?.success) break;
    }
    learner.learn(attempts);
    played.push({ taskId, taskType, attempts });
  }
  await nextTurn();

  return {
    warm,
    tasks: played.map(({ attempts, ...task }) => ({
      ...task,
      attempts: attempts.map(({ pattern, model, width }) => ({ pattern, model, width })),
      solved: attempts.some((attempt) => attempt.success),
    })),
    planner: totalsOf(played.map(({ attempts }) => attempts)),
    strongest: strongestOn(later),
  };
}
