import type { Shape } from '@/lib/core/words';
import { sumBy } from './maths';
import { type Choice, type Option, select } from './select';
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
  return (['pattern', 'model', 'width'] as const).reduce((kept, name) => {
    const matching = kept.filter((shape) => shape[name] === seeds[name]);
    return matching.length > 0 ? matching : kept;
  }, shapes);
}

export type SeedFate = 'followed' | 'outweighed' | 'unaffordable';

/** Gives the seeded shape the benefit of the doubt, for as long as there is doubt. */
export function weighSeeds(
  choice: Choice<Shape>,
  unseeded: Option<Shape>,
  seeds: Steering,
): { pick: Option<Shape>; fate: SeedFate | null } {
  const shapes = choice.estimates.map((estimate) => estimate.shape);
  const seeded = new Set(seededShapes(shapes, seeds));
  if (seeded.size === shapes.length || seeded.has(unseeded.shape)) return { pick: unseeded, fate: null };

  const { pick } = select({ ...choice, startsWith: (shape) => seeded.has(shape) });
  if (!pick.fits && unseeded.fits) return { pick: unseeded, fate: 'unaffordable' };

  const strength = seedStrength(
    sumBy(choice.estimates, ({ shape, measured }) => (seeded.has(shape) ? (measured?.weight ?? 0) : 0)),
    sumBy(choice.evidence.measured.values(), (measured) => measured.weight),
  );
  const { successUsd } = choice;
  const doubtUsd = strength * (successUsd + pick.ladder.expectedCostUsd);
  const followed =
    strength > 0 && pick.ladder.worth(successUsd) + doubtUsd >= unseeded.ladder.worth(successUsd);
  return followed ? { pick, fate: 'followed' } : { pick: unseeded, fate: 'outweighed' };
}
