import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { program } from 'commander';
import { mean, probit } from 'simple-statistics';
import { Race } from '@/lib/calibration/race';
import type { Score } from '@/lib/calibration/types';
import { parsePayoffCsv } from '@/lib/payoff/csv';
import { DEFAULT_CARE_VALUES } from '@/lib/planner/care';
import { logistic, logit, sumBy } from '@/lib/planner/maths';
import { solosWorth } from '@/lib/planner/priors';
import { shapeKey } from '@/lib/planner/shapes';

// npx tsx bench/calibration.ts [swe-bench.csv]: how often the race names the best shape, and for what share of the full cost.

const { trials, tasks, seed } = program
  .argument('[file]', 'payoff rows in which every shape tried every task')
  .option('--trials <n>', 'for each line', Number, 200)
  .option('--tasks <n>', 'in each trial', Number, 100)
  .option('--seed <text>', 'names the draws', 'report')
  .parse()
  .opts<{ trials: number; tasks: number; seed: string }>();

const uniform = (...name: unknown[]): number =>
  (createHash('sha256')
    .update([seed, ...name].join())
    .digest()
    .readUInt32BE() +
    0.5) /
  2 ** 32;

/** Every shape's score on every task, and what each shape is truly worth. */
interface World {
  grid: Score[];
  worth: Map<string, number>;
}

/** Filled from a file's rows. A simulated shape is a solo. */
const solosIn = new Map<string, number>();

function race({ grid, worth }: World, successUsd: number) {
  const shapes = [...worth.keys()];
  const order = [...new Set(grid.map((score) => score.task))];
  const raceOn = (scores: Score[]) =>
    new Race(shapes, scores, successUsd, (shape) => solosIn.get(shape) ?? 1);
  const seen: Score[] = [];
  for (;;) {
    const [next] = raceOn(seen).remaining(order, () => true);
    if (!next) break;
    seen.push(...grid.filter(({ task, shape }) => task === next.task && next.shapes.includes(shape)));
  }
  const regretOf = (shape = '') => Math.max(...worth.values()) - (worth.get(shape) ?? 0);
  const ended = raceOn(seen);
  return {
    regret: regretOf(ended.leader),
    fullRegret: regretOf(raceOn(grid).leader),
    sure: ended.sureness(),
    share: sumBy(seen, (score) => score.costUsd) / sumBy(grid, (score) => score.costUsd),
  };
}

type Result = ReturnType<typeof race>;

function print(name: string, races: Result[]): void {
  const average = (pick: (each: Result) => number | boolean) => mean(races.map(pick).map(Number));
  const share = (pick: Parameters<typeof average>[0]) => `${(100 * average(pick)).toFixed(1)}%`;
  const usd = (pick: Parameters<typeof average>[0]) => `$${average(pick).toFixed(3)}`;
  const cells = [
    `best ${share((each) => each.regret === 0)} (full ${share((each) => each.fullRegret === 0)})`,
    `cost ${share((each) => each.share)}`,
    `regret ${usd((each) => each.regret)} (full ${usd((each) => each.fullRegret)})`,
    `said ${share((each) => each.sure)} sure`,
  ];
  console.log([name, ...cells].join(' | '));
}

const report = (name: string, worldOf: (trial: number, successUsd: number) => World): Result[] =>
  (['light', 'medium', 'high'] as const).flatMap((care) => {
    const value = DEFAULT_CARE_VALUES[care];
    const races = Array.from({ length: trials }, (_, trial) => race(worldOf(trial, value), value));
    print(`${name} | ${care}`, races);
    return races;
  });

/** The planner's prior cost of a task on each model of the catalog, cheapest first. */
const COSTS_USD = [0.03, 0.43, 0.86, 1.56];
/** Each model's chance on a task of middling difficulty. */
const CASTS: Record<string, (trial: number) => number[]> = {
  'cheapest will do': () => [0.8, 0.8, 0.82, 0.84],
  'middle is a bargain': () => [0.3, 0.8, 0.8, 0.82],
  'skill follows price': () => [0.2, 0.45, 0.65, 0.9],
  'dearest is overrated': () => [0.25, 0.55, 0.85, 0.65],
  'random skills': (trial) => COSTS_USD.map((_, model) => 0.2 + 0.75 * uniform('skill', trial, model)).sort(),
};
const DIFFICULTY_SPREAD = 1.5;
const COST_SPREAD = 0.5;
const QUANTILES = Array.from({ length: 200 }, (_, index) => (index + 0.5) / 200);

const chanceOn = (skill: number, quantile: number) =>
  logistic(logit(skill) - DIFFICULTY_SPREAD * probit(quantile));

function simulated(skills: number[], trial: number, successUsd: number): World {
  const models = skills.map((skill, index) => ({
    skill,
    shape: `model${index}`,
    usd: COSTS_USD[index] ?? 0,
  }));
  const grid = Array.from({ length: tasks }, (_, task) =>
    models.map(({ skill, shape, usd }) => ({
      task: String(task),
      shape,
      success: uniform('luck', trial, task, shape) < chanceOn(skill, uniform('task', trial, task)),
      costUsd:
        usd * Math.exp(COST_SPREAD * probit(uniform('cost', trial, task, shape)) - COST_SPREAD ** 2 / 2),
    })),
  );
  const rate = (skill: number) => mean(QUANTILES.map((quantile) => chanceOn(skill, quantile)));
  return {
    grid: grid.flat(),
    worth: new Map(models.map(({ skill, shape, usd }) => [shape, successUsd * rate(skill) - usd])),
  };
}

/** A sample of the file's tasks. A shape's true worth is its mean over all of them. */
function sampled(scores: Score[], trial: number, successUsd: number): World {
  const ids = [...new Set(scores.map((score) => score.task))];
  const rank = new Map(ids.map((id) => [id, uniform('order', trial, id)]));
  const drawn = ids.sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0)).slice(0, tasks);
  const worthOf = (shape: string) =>
    mean(
      scores
        .filter((each) => each.shape === shape)
        .map((each) => successUsd * Number(each.success) - each.costUsd),
    );
  return {
    grid: drawn.flatMap((task) => scores.filter((score) => score.task === task)),
    worth: new Map([...new Set(scores.map((score) => score.shape))].map((shape) => [shape, worthOf(shape)])),
  };
}

const [file] = program.args;
if (file) {
  const { rows } = parsePayoffCsv(readFileSync(file));
  for (const row of rows) solosIn.set(shapeKey(row), solosWorth(row));
  const scores = rows.map(
    (row): Score => ({
      task: row.taskId,
      shape: shapeKey(row),
      success: row.success,
      costUsd: row.costUsd ?? 0,
    }),
  );
  const claude = scores.filter(({ shape }) => shape.includes('claude'));
  report('Claude shapes', (trial, value) => sampled(claude, trial, value));
  report('all shapes', (trial, value) => sampled(scores, trial, value));
} else {
  const races = Object.entries(CASTS).flatMap(([name, cast]) =>
    report(name, (trial, value) => simulated(cast(trial), trial, value)),
  );
  print('overall', races);
}
