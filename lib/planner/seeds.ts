import type { Shape } from '@/lib/core/words';
import { weightOfAll } from './evidence';
import { sumBy } from './maths';
import { type Choice, type Option, select } from './select';
import { SHAPE_FIELDS } from './shapes';
import type { Steering } from './types';

/** A seed has no say left once its shape has this many rows. */
const SEED_ROWS = 30;
/** Rows of other shapes wear a seed down too, but they do not test it. */
const OTHER_ROW = 0.1;

/** From 1 with no rows, down to 0. */
export function seedStrength(ownRows: number, allRows: number): number {
  const rows = ownRows + OTHER_ROW * (allRows - ownRows);
  return Math.max(0, 1 - rows / SEED_ROWS) ** 2;
}

/** Keeps each seeded value that some allowed shape has. A seed gives way to pins and to earlier seeds. */
function seededShapes(shapes: Shape[], seeds: Steering): Shape[] {
  return SHAPE_FIELDS.reduce((kept, name) => {
    const matching = kept.filter((shape) => shape[name] === seeds[name]);
    return matching.length > 0 ? matching : kept;
  }, shapes);
}

export type SeedFate = 'followed' | 'outweighed' | 'unaffordable' | 'ruled out';

/** Gives the seeded shape the benefit of the doubt, for as long as there is doubt. */
export function weighSeeds(
  choice: Choice<Shape>,
  unseeded: Option<Shape>,
  seeds: Steering,
): { pick: Option<Shape>; fate: SeedFate | null } {
  const shapes = choice.estimates.map((estimate) => estimate.shape);
  const seeded = new Set(seededShapes(shapes, seeds));
  if (seeded.has(unseeded.shape)) {
    const isMet = SHAPE_FIELDS.every(
      (name) => seeds[name] === undefined || seeds[name] === unseeded.shape[name],
    );
    return { pick: unseeded, fate: isMet ? null : 'ruled out' };
  }

  const { pick } = select({ ...choice, startsWith: (shape) => seeded.has(shape) });
  if (!pick.fits && unseeded.fits) return { pick: unseeded, fate: 'unaffordable' };

  const strength = seedStrength(
    sumBy(choice.estimates, ({ shape, measured }) => (seeded.has(shape) ? (measured?.all.weight ?? 0) : 0)),
    weightOfAll(choice.evidence),
  );
  const { successUsd } = choice;
  const doubtUsd = strength * (successUsd + pick.ladder.expectedCostUsd);
  const followed =
    strength > 0 && pick.ladder.worth(successUsd) + doubtUsd >= unseeded.ladder.worth(successUsd);
  return followed ? { pick, fate: 'followed' } : { pick: unseeded, fate: 'outweighed' };
}
