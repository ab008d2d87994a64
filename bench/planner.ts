import { program } from 'commander';
import { median } from 'simple-statistics';
import { DEFAULT_CATALOG } from '@/lib/model/catalog';
import type { PayoffRow } from '@/lib/payoff/row';
import { DEFAULT_CARE_VALUES } from '@/lib/planner/care';
import { digest } from '@/lib/planner/digest';
import type { Evidence } from '@/lib/planner/evidence';
import { plan } from '@/lib/planner/plan';
import type { PlanRequest } from '@/lib/planner/types';

const options = program
  .description('Times a plan over made-up rows, with the rows digested and just after a new one arrives.')
  .option('--rows <n>', 'how many rows', Number, 100_000)
  .parse()
  .opts<{ rows: number }>();

const REPEATS = 15;
const NOW = new Date();
const DAY_MS = 86_400_000;

const SHAPES = ['solo', 'ceo', 'committee', 'vote', 'market', 'rotation'].flatMap((pattern) =>
  DEFAULT_CATALOG.map(({ id }) => ({ pattern, model: id, width: pattern === 'solo' ? 1 : 3 })),
);

interface Layout {
  types: number;
  rowsPerTask: number;
  drawn?: true;
}

const LAYOUTS: Record<string, Layout> = {
  'one type, every shape on every task': { types: 1, rowsPerTask: SHAPES.length },
  'one type, one row a task': { types: 1, rowsPerTask: 1 },
  'one type, twelve shapes drawn for each task': { types: 1, rowsPerTask: 12, drawn: true },
  'seven types, three rows a task': { types: 7, rowsPerTask: 3 },
};

/** A year of rows. */
function madeUp({ types, rowsPerTask, drawn }: Layout): PayoffRow[] {
  return Array.from({ length: options.rows }, (_, index) => {
    const task = Math.floor(index / rowsPerTask);
    const shape = SHAPES[drawn ? Math.floor(Math.random() * SHAPES.length) : index % SHAPES.length];
    return {
      taskType: `type-${task % types}`,
      taskId: `task-${task}`,
      pattern: shape?.pattern ?? 'solo',
      model: shape?.model ?? '',
      width: shape?.width ?? 1,
      success: Math.random() < 0.7 + 0.3 * Math.sin(task),
      costUsd: Math.random() * (shape?.width ?? 1),
      at: new Date(NOW.getTime() - 365 * DAY_MS * (1 - index / options.rows)),
    };
  });
}

const request: PlanRequest = {
  need: 'Fix the flaky test',
  care: 'high',
  notes: '',
  taskType: 'type-0',
  hasReferee: true,
  hasRepository: true,
  pins: { budgetUsd: 10 },
  seeds: {},
};

const planOn = (evidence: Evidence) =>
  plan(request, { evidence, catalog: DEFAULT_CATALOG, careValues: DEFAULT_CARE_VALUES });

function timed(work: () => unknown): string {
  const times = Array.from({ length: REPEATS }, () => {
    const started = performance.now();
    work();
    return performance.now() - started;
  });
  return `${median(times).toFixed(1)} ms (slowest ${Math.max(...times).toFixed(0)})`;
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  const rows = madeUp(layout);
  const started = performance.now();
  const evidence = digest(rows, NOW);
  const wholeFitMs = performance.now() - started;
  const afterNewRow = () => {
    rows.push(...rows.slice(0, 1).map((row) => ({ ...row, taskId: `new-${rows.length}`, at: NOW })));
    return planOn(digest(rows, NOW));
  };
  console.log(`${options.rows} rows, ${name}: median of ${REPEATS}
  a plan                    ${timed(() => planOn(evidence))}
  a plan after a new row    ${timed(afterNewRow)}
  a whole fit, once         ${wholeFitMs.toFixed(0)} ms`);
}
