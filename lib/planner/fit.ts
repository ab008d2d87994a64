import { type Cohort, cohortsOf } from './cohorts';
import {
  abilityFor,
  addTo,
  type Curve,
  combine,
  curve,
  dot,
  LEVELS,
  normalised,
  successCurve,
  USUAL_COST_CURVE,
  USUAL_MIX,
} from './difficulty';
import type { History, Tally } from './history';
import { entry } from './maths';

const ROUNDS = 20;
/** Scattered rows make a cohort of nearly every task, so all but the last rounds use only the largest. */
const SAMPLE_COHORTS = 500;
const ROUNDS_ON_ALL = 3;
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

type Placed = { cohort: Cohort; difficulty: Curve }[];

class ShapeFit {
  ability = 0;
  logFail = curve(() => 0);
  private successes = 0;
  /** The difficulty of the tasks it met. */
  private readonly met = curve(() => 0);

  meet(difficulty: Curve, { weight, successes }: Tally): void {
    addTo(this.met, difficulty, weight);
    this.successes += successes;
  }

  /** Fits its ability to the tasks it has met since it was last fitted. */
  refit(mix: Curve): void {
    addTo(this.met, mix, PRIOR_ROWS);
    this.ability = abilityFor(this.successes + PRIOR_ROWS / 2, this.met, this.ability);
    this.logFail = successCurve(this.ability).map((chance) => Math.log1p(-chance));
    this.met.fill(0);
    this.successes = 0;
  }
}

function difficultyOf({ attempts, passes }: Cohort, shapes: ShapeFit[], logMix: Curve): Curve {
  // A pass is e^(ability − difficulty) times as likely as a failure, and the ability cancels out.
  const logWeights = logMix.slice();
  addTo(logWeights, LEVELS, -passes);
  for (const { shape } of attempts) {
    const fitted = shapes[shape];
    if (fitted) addTo(logWeights, fitted.logFail, 1);
  }
  const peak = Math.max(...logWeights);
  return normalised(logWeights.map((logWeight) => Math.exp(logWeight - peak)));
}

/** One round of expectation-maximisation: refits the shapes to these placings, and returns the new mix. */
function refit(placed: Placed, shapes: ShapeFit[]): Curve {
  const seen = USUAL_MIX.map((share) => share * PRIOR_TASKS);
  for (const { cohort, difficulty } of placed) {
    addTo(seen, difficulty, cohort.newTasks);
    for (const { shape, tally } of cohort.attempts) shapes[shape]?.meet(difficulty, tally);
  }
  const mix = normalised(seen);
  for (const shape of shapes) shape.refit(mix);
  return mix;
}

/** Fits the shapes' abilities and the mix of difficulties together. */
export function fit(history: History): Fit {
  const cohorts = cohortsOf(history.tasks);
  const sample = cohorts.toSorted((a, b) => b.newTasks - a.newTasks).slice(0, SAMPLE_COHORTS);
  const shapes = history.shapes.map(() => new ShapeFit());

  let placed: Placed = cohorts.map((cohort) => ({ cohort, difficulty: USUAL_MIX }));
  let mix = refit(placed, shapes);
  for (let left = ROUNDS; left > 0; left--) {
    const logMix = mix.map(Math.log);
    const placing = left > ROUNDS_ON_ALL ? sample : cohorts;
    placed = placing.map((cohort) => ({ cohort, difficulty: difficultyOf(cohort, shapes, logMix) }));
    mix = refit(placed, shapes);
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

/** Each shape's cost where the curve is 1. */
function meanCosts(placed: Placed, costCurve: Curve): Map<number, number> {
  const sums = new Map<number, { spent: number; size: number }>();
  for (const { cohort, difficulty } of placed) {
    const size = dot(difficulty, costCurve);
    for (const { shape, tally } of cohort.attempts) {
      if (tally.costWeight === 0) continue;
      const sum = entry(sums, shape, () => ({ spent: 0, size: 0 }));
      sum.spent += tally.spentUsd;
      sum.size += tally.costWeight * size;
    }
  }
  return new Map([...sums].map(([shape, { spent, size }]) => [shape, spent / size]));
}

function fitCostCurve(placed: Placed, costs: Map<number, number>, mix: Curve): Curve {
  const sizes = USUAL_COST_CURVE.map((size) => size * PRIOR_TASKS);
  const weights = curve(() => PRIOR_TASKS);
  for (const { cohort, difficulty } of placed) {
    for (const { shape, tally } of cohort.attempts) {
      const mean = costs.get(shape);
      if (!mean) continue;
      addTo(sizes, difficulty, tally.spentUsd / mean);
      addTo(weights, difficulty, tally.costWeight);
    }
  }
  const fitted = combine(sizes, weights, (size, weight) => size / weight);
  const average = dot(mix, fitted);
  return fitted.map((size) => size / average);
}
