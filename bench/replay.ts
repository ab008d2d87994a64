import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Option, program } from 'commander';
import { CARES, type Care } from '@/lib/core/words';
import { parsePayoffCsv } from '@/lib/payoff/csv';
import type { PayoffRow } from '@/lib/payoff/row';
import { sumBy } from '@/lib/planner/maths';
import { replay } from '@/lib/planner/replay';
import { isSolo } from '@/lib/planner/shapes';

interface Options {
  orders: number;
  firstSeed: number;
  care: Care;
  referee: boolean;
  warm?: number;
  models?: RegExp;
  sample?: number;
}

const options = program
  .description('Replays payoff CSV files in several task orders, against always using the strongest solo.')
  .argument('<files...>')
  .option('--orders <n>', 'how many task orders', Number, 20)
  .option('--first-seed <n>', 'the seed of the first order', Number, 1)
  .addOption(new Option('--care <care>').choices(CARES).default('high'))
  .option('--no-referee', 'one attempt a task')
  .option('--warm <n>', 'tasks of history (default: a quarter)', Number)
  .option('--models <regex>', 'keep only these models', (source) => new RegExp(source))
  .option('--sample <n>', 'keep this many models, drawn afresh for each order', Number)
  .parse()
  .opts<Options>();

/** The distinct names, in an order that depends only on the seed. */
function shuffled(names: string[], seed: number): string[] {
  return [...new Set(names)]
    .map((name) => ({ name, rank: createHash('sha256').update(`${seed} ${name}`).digest('hex') }))
    .sort((a, b) => a.rank.localeCompare(b.rank))
    .map(({ name }) => name);
}

async function trial(rows: PayoffRow[], seed: number) {
  const models = shuffled(
    rows.map((row) => row.model),
    seed,
  ).slice(0, options.sample);
  const taskIds = shuffled(
    rows.map((row) => row.taskId),
    seed,
  );
  const place = new Map(taskIds.map((taskId, index) => [taskId, index]));
  const ordered = rows
    .filter((row) => models.includes(row.model))
    .sort((a, b) => (place.get(a.taskId) ?? 0) - (place.get(b.taskId) ?? 0));

  const started = performance.now();
  const { tasks, planner, strongest } = await replay(ordered, options);
  if (!strongest) throw new Error('There are no solo rows to compare with.');
  return {
    seconds: (performance.now() - started) / 1000,
    solved: (100 * planner.solved) / planner.tasks,
    points: 100 * (planner.solved / planner.tasks - strongest.solved / strongest.tasks),
    cheaper: (strongest.costPerSolvedUsd ?? Number.NaN) / (planner.costPerSolvedUsd ?? Number.NaN),
    teams: (100 * tasks.filter(({ attempts }) => !attempts.every(isSolo)).length) / tasks.length,
  };
}

function summary(values: number[]): string {
  const mean = sumBy(values, (value) => value) / values.length;
  if (Number.isNaN(mean)) return 'unknown';
  return `${mean.toFixed(2)} (${Math.min(...values).toFixed(1)} to ${Math.max(...values).toFixed(1)})`;
}

for (const file of program.args) {
  const rows = parsePayoffCsv(readFileSync(file)).rows.filter(
    (row) => options.models?.test(row.model) ?? true,
  );
  const trials: Awaited<ReturnType<typeof trial>>[] = [];
  for (let order = 0; order < options.orders; order++)
    trials.push(await trial(rows, options.firstSeed + order));
  const of = (figure: keyof (typeof trials)[number]) => summary(trials.map((result) => result[figure]));
  console.log(`${path.basename(file)}: mean (range) of ${options.orders} orders
  solved, %                       ${of('solved')}
  points against the strongest    ${of('points')}
  times cheaper per solved task   ${of('cheaper')}
  tasks given to a team, %        ${of('teams')}
  seconds a replay                ${of('seconds')}`);
}
