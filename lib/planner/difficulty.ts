import { clamp, logistic } from './maths';

/**
 * Every task has a hidden difficulty and every shape an ability, both in log-odds: a shape succeeds
 * with chance logistic(ability − difficulty). That is why a failure says something about the next rung.
 */
export const LEVELS: Curve = Array.from({ length: 15 }, (_, step) => (step - 7) * 1.25);

/** One number for each level of difficulty. */
export type Curve = number[];

export const curve = (at: (difficulty: number) => number): Curve => LEVELS.map(at);

export function dot(a: Curve, b: Curve): number {
  let total = 0;
  for (let level = 0; level < a.length; level++) total += (a[level] ?? 0) * (b[level] ?? 0);
  return total;
}

/** Adds `scale` × `source` to `target`, in place, because fitting does it for every attempt. */
export function addTo(target: Curve, source: Curve, scale: number): void {
  for (let level = 0; level < target.length; level++) {
    target[level] = (target[level] ?? 0) + scale * (source[level] ?? 0);
  }
}

export const combine = (a: Curve, b: Curve, join: (a: number, b: number) => number): Curve =>
  a.map((value, level) => join(value, b[level] ?? 0));

const total = (values: Curve): number => values.reduce((sum, value) => sum + value, 0);

export function normalised(weights: Curve): Curve {
  const sum = total(weights);
  return weights.map((weight) => weight / sum);
}

/** The mix of tasks before any are seen. It is wide: models mostly fail on the same tasks. */
export const USUAL_MIX: Curve = normalised(curve((difficulty) => Math.exp(-0.5 * (difficulty / 3) ** 2)));

/** Cost at each level against a middling task, before any is seen: hard tasks take more steps. */
export const USUAL_COST_CURVE: Curve = curve((difficulty) => Math.exp(0.08 * difficulty));

export const successCurve = (ability: number): Curve => curve((difficulty) => logistic(ability - difficulty));

/** The ability at which a shape expects `successes` from `tasks`, a weight for each level. */
export function abilityFor(successes: number, tasks: Curve, guess = 0): number {
  let ability = guess;
  for (let round = 0; round < 30; round++) {
    const chances = successCurve(ability);
    const slope = dot(
      tasks,
      chances.map((chance) => chance * (1 - chance)),
    );
    const step = clamp((successes - dot(tasks, chances)) / slope, -2, 2);
    ability += step;
    if (Math.abs(step) < 1e-4) break;
  }
  return ability;
}

/** The mix of tasks that is left once a shape has failed. */
export const afterFailure = (mix: Curve, chances: Curve): Curve =>
  normalised(combine(mix, chances, (share, chance) => share * (1 - chance)));
