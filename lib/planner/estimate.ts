import { borrow, type Lesson } from './borrow';
import { abilityFor, type Curve, successCurve } from './difficulty';
import { type Evidence, type Measured, NO_EVIDENCE } from './evidence';
import { clamp, logit, shrink } from './maths';
import { type RecordedShape, shapeKey } from './shapes';

/** What is believed of a shape before any row. */
export type Prior = (shape: RecordedShape) => {
  /** Its chance of success, on tasks that are `ease` log-odds easier than usual. */
  chance(ease: number): number;
  costUsd: number;
};

/** What is believed of one shape on a new task of one type. */
export interface Estimate<S extends RecordedShape = RecordedShape> {
  shape: S;
  measured: Measured | undefined;
  chance: number;
  /** How many rows that chance is worth, its prior included. */
  strength: number;
  chanceByDifficulty: Curve;
  costUsd: number;
}

/** What a prior, once its neighbours have moved it, counts for beside a shape's own rows. */
const PRIOR_ROWS = 4;
const PRIOR_COST_ROWS = 0.5;
/** However many rows a cell has, it is one voice among its neighbours. */
const LOUDEST_VOICE = 25;
const LEAST_COST_USD = 1e-6;

const voice = (weight: number) => (weight * LOUDEST_VOICE) / (weight + LOUDEST_VOICE);

function lessonsFrom(evidence: Evidence, prior: Prior): { success: Lesson[]; cost: Lesson[] } {
  const success: Lesson[] = [];
  const cost: Lesson[] = [];
  for (const [taskType, { measured }] of evidence) {
    for (const { shape, rate, costUsd, all } of measured.values()) {
      const { weight, costWeight } = all;
      const expected = prior(shape);
      success.push({
        taskType,
        shape,
        pull(shift) {
          const chance = expected.chance(shift);
          return { force: voice(weight) * (rate - chance), stiffness: voice(weight) * chance * (1 - chance) };
        },
      });
      if (costUsd === null || costUsd < LEAST_COST_USD || expected.costUsd < LEAST_COST_USD) continue;
      const gap = Math.log(costUsd / expected.costUsd);
      const stiffness = voice(costWeight);
      cost.push({ taskType, shape, pull: (shift) => ({ force: stiffness * (gap - shift), stiffness }) });
    }
  }
  return { success, cost };
}

/** Three sources, each outweighing the last: the prior, the neighbours' rows, the shape's own rows. */
export function estimator(evidence: Evidence, prior: Prior) {
  const lessons = lessonsFrom(evidence, prior);
  const successShift = borrow(lessons.success);
  const costShift = borrow(lessons.cost);

  return <S extends RecordedShape>(taskType: string, shape: S): Estimate<S> => {
    const { mix, measured: byShape } = evidence.get(taskType) ?? NO_EVIDENCE;
    const measured = byShape.get(shapeKey(shape));
    const { rate = 0, costUsd = null } = measured ?? {};
    const { weight = 0, costWeight = 0 } = measured?.all ?? {};
    const expected = prior(shape);
    const borrowedChance = expected.chance(successShift({ taskType, shape }));
    const borrowedCost = expected.costUsd * Math.exp(costShift({ taskType, shape }));
    const chance = clamp(shrink(rate * weight, weight, borrowedChance, PRIOR_ROWS), 0.001, 0.999);
    return {
      shape,
      measured,
      chance,
      strength: weight + PRIOR_ROWS,
      chanceByDifficulty: successCurve(abilityFor(chance, mix, logit(chance))),
      // In logs, or a dear prior would swamp the first rows of a cheap shape.
      costUsd:
        costUsd === null
          ? borrowedCost
          : costUsd *
            (borrowedCost / Math.max(costUsd, LEAST_COST_USD)) ** shrink(0, costWeight, 1, PRIOR_COST_ROWS),
    };
  };
}
