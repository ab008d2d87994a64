import {
  abilityFor,
  addTo,
  type Curve,
  combine,
  curve,
  dot,
  normalised,
  successCurve,
  USUAL_COST_CURVE,
  USUAL_MIX,
} from './difficulty';
import type { History, Task } from './history';
import { entry } from './maths';

const ROUNDS = 12;
/** How many tasks the usual mix and the usual cost curve count as. */
const PRIOR_TASKS = 10;
/** Keeps the ability of a shape that has never failed, or never passed, finite. */
const PRIOR_ROWS = 0.2;

export interface Fit {
  /** The share of new tasks at each difficulty. */
  mix: Curve;
  /** Cost at each difficulty; it averages 1 over the mix. */
  costCurve: Curve;
  /** For each shape: what it would do on new tasks, whichever tasks it happened to meet. */
  shapes: { rate: number; costUsd: number | null }[];
}

/** Tasks with the same outcomes tell the same story, so it is worked out once for them all. */
interface Cohort {
  example: Task;
  tasks: Task[];
  /** The weight of its tasks that were met new. Those known only through a later rung are a hard sample. */
  newTasks: number;
  /** Summed over its tasks, by shape. */
  weights: Map<number, number>;
}

function cohortsOf(tasks: Task[]): Cohort[] {
  const cohorts = new Map<string, Cohort>();
  for (const task of tasks) {
    const outcomes = task.map(({ shape, success }) => 2 * shape + Number(success));
    const cohort = entry(cohorts, outcomes.join(), () => ({
      example: task,
      tasks: [],
      newTasks: 0,
      weights: new Map(),
    }));
    cohort.tasks.push(task);
    cohort.newTasks += task.findLast((attempt) => attempt.firstTry)?.weight ?? 0;
    for (const { shape, weight } of task) {
      cohort.weights.set(shape, (cohort.weights.get(shape) ?? 0) + weight);
    }
  }
  return [...cohorts.values()];
}

class ShapeFit {
  successes = 0;
  /** The difficulty of the tasks it met. */
  met = curve(() => 0);
  ability = 0;
  logPass = curve(() => 0);
  logFail = curve(() => 0);

  refit(mix: Curve): void {
    addTo(this.met, mix, PRIOR_ROWS);
    this.ability = abilityFor(this.successes + PRIOR_ROWS / 2, this.met, this.ability);
    const chances = successCurve(this.ability);
    this.logPass = chances.map(Math.log);
    this.logFail = chances.map((chance) => Math.log1p(-chance));
    this.met.fill(0);
  }
}

function difficultyOf(task: Task, shapes: ShapeFit[], logMix: Curve): Curve {
  const logWeights = logMix.slice();
  for (const attempt of task) {
    const shape = shapes[attempt.shape];
    if (shape) addTo(logWeights, attempt.success ? shape.logPass : shape.logFail, 1);
  }
  const peak = Math.max(...logWeights);
  return normalised(logWeights.map((logWeight) => Math.exp(logWeight - peak)));
}

/** Fits abilities and the mix of difficulties together, by expectation-maximisation. */
export function fit(history: History): Fit {
  const cohorts = cohortsOf(history.tasks);
  const shapes = history.shapes.map(() => new ShapeFit());
  for (const { shape, success, weight } of history.tasks.flat()) {
    const fitted = shapes[shape];
    if (fitted && success) fitted.successes += weight;
  }

  let mix = USUAL_MIX;
  let placed = cohorts.map((cohort) => ({ cohort, difficulty: mix }));
  for (let round = 0; round <= ROUNDS; round++) {
    const logMix = mix.map(Math.log);
    if (round > 0) {
      placed = cohorts.map((cohort) => ({
        cohort,
        difficulty: difficultyOf(cohort.example, shapes, logMix),
      }));
    }
    const seen = USUAL_MIX.map((share) => share * PRIOR_TASKS);
    for (const { cohort, difficulty } of placed) {
      addTo(seen, difficulty, cohort.newTasks);
      for (const [index, weight] of cohort.weights) {
        const shape = shapes[index];
        if (shape) addTo(shape.met, difficulty, weight);
      }
    }
    mix = normalised(seen);
    for (const shape of shapes) shape.refit(mix);
  }

  const usual = meanCosts(placed, USUAL_COST_CURVE);
  const costCurve = fitCostCurve(placed, usual, mix);
  const costs = meanCosts(placed, costCurve);
  return {
    mix,
    costCurve,
    shapes: shapes.map(({ ability }, index) => ({
      rate: dot(mix, successCurve(ability)),
      costUsd: costs.get(index) ?? null,
    })),
  };
}

type Placed = { cohort: Cohort; difficulty: Curve }[];

/** Each shape's cost where the curve is 1. Rows with no cost are left out, never read as free. */
function meanCosts(placed: Placed, costCurve: Curve): Map<number, number> {
  const sums = new Map<number, { spent: number; size: number }>();
  for (const { cohort, difficulty } of placed) {
    const size = dot(difficulty, costCurve);
    for (const { shape, costUsd, weight } of cohort.tasks.flat()) {
      if (costUsd === null) continue;
      const sum = entry(sums, shape, () => ({ spent: 0, size: 0 }));
      sum.spent += weight * costUsd;
      sum.size += weight * size;
    }
  }
  return new Map([...sums].map(([shape, { spent, size }]) => [shape, spent / size]));
}

function fitCostCurve(placed: Placed, costs: Map<number, number>, mix: Curve): Curve {
  const sizes = USUAL_COST_CURVE.map((size) => size * PRIOR_TASKS);
  const weights = curve(() => PRIOR_TASKS);
  for (const { cohort, difficulty } of placed) {
    for (const { shape, costUsd, weight } of cohort.tasks.flat()) {
      const mean = costs.get(shape);
      if (costUsd === null || !mean) continue;
      addTo(sizes, difficulty, (weight * costUsd) / mean);
      addTo(weights, difficulty, weight);
    }
  }
  const fitted = combine(sizes, weights, (size, weight) => size / weight);
  const average = dot(mix, fitted);
  return fitted.map((size) => size / average);
}
